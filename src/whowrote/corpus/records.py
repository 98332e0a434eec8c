"""What every reader gives: texts as the file has them, before they are named, cleaned and identified."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from whowrote.corpus.texts import AuthorSource, Dropped, Sentence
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
    dropped: tuple[Dropped, ...] = ()
    """What the reader left out of the text."""
    author_source: AuthorSource = "stated"
    fault: str = ""
    """Why this part of a file cannot be read, in the words of an `UnreadableError`."""
    sifted: bool = False
    """Quotations are already set aside, so a ">" that is left is the writer's."""
    split: "Callable[[str], list[Record]] | None" = None
    """Gives the text's parts of a kind, such as "act", where its file marks any."""


def track_parts(parts: Sequence[Item], file_name: str) -> Iterable[Item]:
    """Show progress inside a file that has very many pages or messages."""
    return track(parts, f"Reading {file_name}") if len(parts) > 300 else parts
