"""WhatsApp exports, from Android and iPhone in any date format: one text a sender."""

import re
from collections import defaultdict

from whowrote.corpus.records import Record

_DATE = r"(?:\d{1,4}\u200f?[./-] ?){2}\d{1,4}\.?"
_HALF_DAY = r"(?:[^\W\d]{1,6}\.?(?:\s?[mM]\.)?)"
_TIME = rf"(?:{_HALF_DAY}\s?)?\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?:\s?{_HALF_DAY})?"
_WHEN = rf"(?:{_DATE}[,،]?\s{_TIME}|{_TIME},\s{_DATE})"
_STAMP = re.compile(rf"^[ \t\u200e\u200f]*(?:\[{_WHEN}\]|{_WHEN}(?:\s[-–]|:))\s", re.M)
_MESSAGE = re.compile(r'([^:\n"“«„]{1,60}):(?:\s|$)(.*)', re.S)
_MARKS = re.compile("^[~\\s]+|[\u200e\u200f\u202a-\u202e]")
_LINES_ABOVE = 3
_NOTICE = re.compile(
    r"\u200e.*"  # The iPhone marks all its own words so, in every language.
    r"|null|POLL:\n.*|location: https?://\S+|live location shared|Missed (?:voice|video) call"
    r"|(?:image|video|audio|sticker|GIF|document|Contact card) omitted|Waiting for this message"
    r"|(?:This message was deleted|You deleted this message|Diese Nachricht wurde gelöscht"
    r"|Du hast diese Nachricht gelöscht|Se eliminó este mensaje|Eliminaste este mensaje"
    r"|Ce message a été supprimé|Vous avez supprimé ce message|Questo messaggio è stato eliminato"
    r"|Hai eliminato questo messaggio|Dit bericht is verwijderd|Mensagem apagada)\.?",
    re.S,
)
# "<Media omitted>", "<This message was edited>", "IMG-1.jpg (file attached)", and their like in other languages.
_INSERTION = re.compile(
    r"\u200e?<[^\W\d][^<>\n]{3,80}>$|^\u200e?[^\n]{1,120}\.[a-z]\w{1,3} \([^()\n]{4,30}\)$|\u200e\w+ omitted$", re.M
)


def chat_records(text: str) -> list[Record]:
    """Nothing, if the text is not a chat."""
    opening = "\n".join(text[:400].splitlines())
    first = _STAMP.search(opening)
    if not first or sum(1 for line in opening[: first.start()].split("\n") if line.strip()) > _LINES_ABOVE:
        return []
    entries = _STAMP.split("\n".join(line.rstrip() for line in text.splitlines()))[1:]
    messages = [message for entry in entries if (message := _MESSAGE.match(entry))]
    if len(entries) < 2 or len(messages) < len(entries) / 4:  # A diary or a log has stamps too, but no senders.
        return []
    by_sender: dict[str, list[str]] = defaultdict(list)
    for message in messages:
        own = _INSERTION.sub("", message[2]).strip()
        if own and not _NOTICE.fullmatch(own):
            by_sender[" ".join(_MARKS.sub("", message[1]).split())].append(own)
    return [
        Record("\n".join(own), sender, {"messages": str(len(own))}, sender=sender) for sender, own in by_sender.items()
    ] or [Record()]
