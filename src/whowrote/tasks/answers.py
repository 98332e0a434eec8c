"""What attribution gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from whowrote.corpus import Corpus, Skipped
from whowrote.features.documents import Document
from whowrote.models.fusion import FusionModel
from whowrote.models.settings import Settings


class Candidate(NamedTuple):
    author: str
    probability: float


@dataclass(frozen=True)
class Answer:
    id: str
    language: str
    words: int
    author: str | None
    """The verdict, or None when the evidence supports no candidate."""
    outsider: float | None
    """The probability that no candidate wrote it. None for a method that is not calibrated."""
    ranking: tuple[Candidate, ...]
    """Best first, with probabilities given that one of the candidates wrote it."""
    notes: tuple[str, ...] = ()
    withheld: bool = False
    """Whether the case lies outside the conditions under which verdicts were tested."""
    incomplete: bool = False
    """Whether some candidate could not be tried."""
    set_aside: int = 0
    """How many of its words were not judged, since a known or reference text has them too."""

    @property
    def clears_all(self) -> bool:
        return not (self.withheld or self.incomplete) and (self.outsider or 0) >= NOBODY

    @property
    def verdict(self) -> str:
        if self.author is not None:
            return self.author
        return "probably none of these" if self.clears_all else "cannot tell"

    def to_dict(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("id", "language", "words", "author", "outsider")}
        ranking = [{"author": author, "probability": probability} for author, probability in self.ranking]
        return plain | {"ranking": ranking, "notes": list(self.notes), "set_aside": self.set_aside}


NOBODY = 0.6
"""From this probability of an outsider, a text is said to be probably by none of the candidates."""


@dataclass(frozen=True)
class Case:
    """All that an attribution was made from, for its evidence and its report."""

    settings: Settings
    closed: bool
    known: Corpus | None
    """None when a saved model stood for the known texts."""
    questioned: Corpus
    documents: Sequence[Document]
    """The questioned texts as the method saw them."""
    reference: Corpus | None
    model: FusionModel | None
    """None for other methods than `fusion` and `surface`."""


@dataclass(frozen=True)
class Attribution:
    method: str
    documents: tuple[Answer, ...]
    skipped: tuple[Skipped, ...]
    case: Case = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "method": self.method,
            "documents": [answer.to_dict() for answer in self.documents],
            "skipped": [skipped.to_dict() for skipped in self.skipped],
        }
