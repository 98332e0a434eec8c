"""What every reader gives: texts as the file has them, before they are named, cleaned and identified."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from whowrote.corpus.texts import Sentence
from whowrote.progress import Item, track


@dataclass(frozen=True)
class Record:
    text: str = ""
    part: str | None = None
    """Names the record among others of its file."""
    fields: Mapping[str, str] = field(default_factory=dict)
    """`id`, `author`, `language`, `file` and any metadata, by lower-case name."""
    sentences: tuple[Sentence, ...] | None = None
    sender: str = ""
    """Who sent this message, by the file's own word."""
    byline: str = ""
    """The author that a document names, for when its place names none."""


def track_parts(parts: Sequence[Item], file_name: str) -> Iterable[Item]:
    """Show progress inside a file that has very many pages or messages."""
    return track(parts, f"Reading {file_name}") if len(parts) > 300 else parts
