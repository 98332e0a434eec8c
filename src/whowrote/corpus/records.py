"""What every reader gives: texts as the file has them, before they are named, cleaned and identified."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from whowrote.corpus.texts import Sentence


@dataclass(frozen=True)
class Record:
    text: str = ""
    part: str | None = None
    """Names the record among others of its file."""
    fields: Mapping[str, str] = field(default_factory=dict)
    """`id`, `author`, `language`, `file` and any metadata, by lower-case name."""
    sentences: tuple[Sentence, ...] | None = None


Reader = Callable[[Path, str | None], Iterable[Record]]
"""Takes a file and the encoding that the user named, if any."""
