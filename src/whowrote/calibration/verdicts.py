"""From probabilities and notes to a name, "probably none of these", or "cannot tell"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from whowrote.arrays import Doubles
from whowrote.corpus import Text

NOBODY = 0.6
"""From this probability of an outsider, a text is said to be probably by none of the candidates."""
CANNOT_TELL = "cannot tell"
USE_THE_TEXTS = "Give the known texts in place of the model."
UNCALIBRATED = "This method is not calibrated: its probabilities only rank the candidates, and it always names one."


@dataclass(frozen=True)
class Note:
    text: str
    withholds: bool = False
    """Whether no verdict may be given."""
    incomplete: bool = False
    """Whether a candidate could not be tried, so that a name may be given but "none of these" may not."""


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

    @classmethod
    def of(
        cls,
        text: Text,
        authors: Sequence[str],
        shares: Doubles,
        outsider: float | None,
        notes: list[Note],
        needed: float,
    ) -> Self:
        """The first candidate is named if no note withholds that, and the probability reaches `needed`."""
        order = np.argsort(-shares, kind="stable").tolist()
        ranking = tuple(map(Candidate, [authors[index] for index in order], shares[order].tolist()))
        withheld, incomplete = any(note.withholds for note in notes), any(note.incomplete for note in notes)
        named = not withheld and ranking[0].probability * (1 - (outsider or 0)) >= needed
        author, said = ranking[0].author if named else None, tuple(dict.fromkeys(note.text for note in notes))
        return cls(text.id, text.language, text.words, author, outsider, ranking, said, withheld, incomplete)

    @property
    def chances(self) -> list[Candidate]:
        """The ranking after allowing for an outsider."""
        return [Candidate(author, share * (1 - (self.outsider or 0))) for author, share in self.ranking]

    @property
    def clears_all(self) -> bool:
        return not (self.withheld or self.incomplete) and (self.outsider or 0) >= NOBODY

    @property
    def verdict(self) -> str:
        if self.author is not None:
            return self.author
        return "probably none of these" if self.clears_all else CANNOT_TELL

    def to_dict(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("id", "language", "words", "author", "outsider")}
        ranking = [{"author": author, "probability": probability} for author, probability in self.ranking]
        return plain | {"ranking": ranking, "notes": list(self.notes), "set_aside": self.set_aside}


def needed_when_closed(candidates: int) -> float:
    """With no outsider there is no risk to set a bar by. A guess is right more often among few, so they need more."""
    return 0.5 + 0.45 / candidates
