"""The verification collections of PAN 2014."""

import json
from dataclasses import dataclass
from pathlib import Path

from whowrote.corpus import Text, read_corpus
from whowrote.corpus.language_codes import language_code
from whowrote.corpus.pan.descriptions import described_in, plain_name
from whowrote.errors import InputError
from whowrote.progress import log

CONTENTS = "contents.json"
QUESTIONED = "unknown.txt"


@dataclass(frozen=True)
class Collection:
    """Problems share texts, so each distinct one is kept once and the problems hold its number."""

    known: list[Text]
    questioned: list[Text]
    problems: dict[str, tuple[list[int], int] | None]
    """Known texts and the questioned one. None for a problem that lacks either."""


def read_verification(folder: Path) -> Collection:
    with described_in(folder / CONTENTS) as path:
        contents = json.loads(path.read_bytes())
        names, language = [plain_name(name) for name in contents["problems"]], contents.get("language")
        language = language and language_code(language)
    known: dict[str, tuple[int, Text]] = {}
    questioned: dict[str, tuple[int, Text]] = {}
    problems: dict[str, tuple[list[int], int] | None] = dict.fromkeys(names)
    for name in names:
        try:
            texts = read_corpus(folder / name, authored=False, language=language).texts
        except InputError as error:
            log.warning(f"{name} gets no answer: {error}")
            continue
        samples, asked = [t for t in texts if t.id.startswith("known")], [t for t in texts if t.id == QUESTIONED]
        if samples and asked:
            numbers = [known.setdefault(text.text, (len(known), text))[0] for text in samples]
            problems[name] = numbers, questioned.setdefault(asked[0].text, (len(questioned), asked[0]))[0]
        else:
            log.warning(f"{name} gets no answer: it needs text in known01.txt and in {QUESTIONED}.")
    if not known:
        raise InputError(f"{folder} holds no problem with known01.txt and {QUESTIONED}. Unpack the collection again.")
    return Collection([text for _, text in known.values()], [text for _, text in questioned.values()], problems)
