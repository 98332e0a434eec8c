"""What all chats share: one text a sender, made of that sender's own words."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from whowrote.corpus.cleaning import without_quotations
from whowrote.corpus.records import Record
from whowrote.corpus.texts import Dropped

FORWARDED = "forwarded"


class Message(NamedTuple):
    sender: str
    text: str
    dropped: tuple[Dropped, ...] = ()


def by_sender(messages: Iterable[Message]) -> list[Record]:
    """A sender with no words at all, such as a group that posts its own notices, gets no text."""
    texts: dict[str, list[str]] = defaultdict(list)
    dropped: dict[str, list[Dropped]] = defaultdict(list)
    for message in messages:
        kept, quoted = without_quotations(message.text)
        dropped[message.sender] += (*message.dropped, *quoted)
        if kept.strip():
            texts[message.sender].append(kept.strip())
    return [
        Record("\n".join(parts), sender, {"messages": str(len(parts))}, sender=sender, dropped=tuple(dropped[sender]))
        for sender, parts in texts.items()
    ] or [Record()]
