"""Which comments are kept: sections 3.5 and 3.6 of the thesis, with or without our additions."""

import hashlib
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from whowrote.errors import InputError
from whowrote.reddit.languages import by_cld2, by_langdetect
from whowrote.reddit.markup import own_text

REASONS = {
    "oversized": "line too long",
    "malformed": "malformed line",
    "short": "too few characters",
    "deleted": "deleted author",
    "bot": "bot",
    "short_when_cleaned": "too few characters once cleaned",
    "few_words": "too few words",
    "repetitive": "too few distinct words",
    "unsure_language": "language unsure",
}
"""Why a line is dropped, in the order of the tests. A line counts under the first that it fails."""
LAST_SECOND = 253_402_300_799
"""The end of the year 9999."""
_OPENING_CHARACTERS = 500
_PUNCTUATION = re.compile(r"[^\w\s]|_")
_BOT_NAME = re.compile(r"^automoderator$|^bot[_-]|bot[\d_-]*$")
_BOT_NOTICE = re.compile(r"\bI(?: am|['’]m) a bot\b")


@dataclass(frozen=True)
class Rules:
    name: Literal["default", "thesis"] = "default"
    min_characters: int = 1000
    min_words: int = 50
    min_distinct_words: int = 20
    min_language_probability: float = 0.99
    max_line_bytes: int = 1 << 20
    bots: tuple[str, ...] = ()
    """Accounts to drop as bots, in lower case, besides those that the default rules recognise."""

    def __post_init__(self) -> None:
        if min(self.min_characters, self.min_words, self.min_distinct_words) < 0 or self.max_line_bytes < 1:
            raise InputError("A threshold is below zero, or the line limit below one. Give 0 to turn a threshold off.")
        if not 0 <= self.min_language_probability <= 1:
            raise InputError("The language probability must be from 0 to 1, such as 0.99.")


class Comment(NamedTuple):
    id: str
    author: str
    subreddit: str
    thread: str
    created: int | None
    language: str
    characters: int
    digest: bytes
    """Equal for texts that differ only in white space."""
    text: str


def judge(line: bytes, rules: Rules) -> Comment | str:
    """The comment on a line of a dump, or the key in `REASONS` that drops it."""
    try:
        fields = json.loads(line.decode("utf-8-sig"))
        body, author, subreddit = fields["body"], fields["author"], fields["subreddit"]
        id_, thread = str(fields.get("id") or ""), str(fields.get("link_id") or "")
        "".join((body, author, subreddit, id_, thread)).encode()  # Fails unless all are strings of real characters.
    except (ValueError, KeyError, TypeError, RecursionError):
        return "malformed"
    thesis = rules.name == "thesis"
    if len(body) < rules.min_characters:
        return "short"
    if author in ("[deleted]", ""):
        return "deleted"
    if author.lower() in rules.bots or (not thesis and _is_bot(author, body)):
        return "bot"
    text = own_text(body, thesis)
    if len(text) < max(rules.min_characters, 1):
        return "short_when_cleaned"
    # Most texts have enough words in their opening, which spares counting the rest.
    if _lacks_words(text[:_OPENING_CHARACTERS].rpartition(" ")[0], rules) and (reason := _lacks_words(text, rules)):
        return reason
    language, probability = (by_langdetect if thesis else by_cld2)(text)
    if probability < rules.min_language_probability:
        return "unsure_language"
    digest = hashlib.sha256(b"".join(text.encode().split())).digest()[:16]
    created = _seconds(fields.get("created_utc"))
    return Comment(id_ or digest.hex(), author, subreddit, thread, created, language, len(text), digest, text)


def _is_bot(author: str, body: str) -> bool:
    return bool(_BOT_NAME.search(author.lower()) or ("m a bot" in body and _BOT_NOTICE.search(body)))


def _lacks_words(text: str, rules: Rules) -> str | None:
    words = _PUNCTUATION.sub("", text).lower().split()
    if len(words) < rules.min_words:
        return "few_words"
    return "repetitive" if len(set(words)) < rules.min_distinct_words else None


def _seconds(value: str | float) -> int | None:
    """Dumps of different years write the time as an integer, a float or a string."""
    with suppress(TypeError, ValueError, OverflowError):
        if 0 <= (seconds := int(float(value))) <= LAST_SECOND:
            return seconds
    return None
