"""Whether the cohort is of the same kind as the texts compared.

What both sides share and the cohort lacks passes for one writer's habits, be it a genre or a program that rewrote
both. scripts/score_verification.py prints what the limits catch, and what they cost.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from whowrote.arrays import Doubles, Integers
from whowrote.corpus import PASSAGE_WORDS
from whowrote.features import Counts

WITHIN_VIEWS = ("characters", "words", "punctuation", "function words", "connectives")
ACROSS_VIEWS = ("glosses", "cognates", "frames", "connectives")
"""The views in which texts of another kind stand out most."""
REGISTER_VIEWS = "connectives", "function words"
REGISTER_UNITS = (1.0, 1.6), (1.6, 1.6)
"""In the cohort's standard deviations, above its mean and below: for the length of words, and for the share of
grammatical words. Longer words raise doubt soonest, since they are all that gives a language model's rewriting away."""
CHECKABLE_WORDS = 200
"""With less on both sides, a high ratio comes from a cohort of a slightly wrong kind as often as from one writer."""
_LEAST_SPREAD = 0.02


class Match(Enum):
    GOOD = auto()
    UNCHECKED = auto()
    MIXED = auto()
    DOUBTFUL = auto()
    OTHER_KIND = auto()


@dataclass(frozen=True)
class Distance:
    """How far from the cohort the nearer of the two sides lies. Across languages, that is the questioned one."""

    remoteness: float
    """By what share it is less like the cohort's passages than they are like each other."""
    register: float
    """The most that both sides lie above the cohort in an index of register, or both below, in its units."""

    def match(self, most_words: int, mixed: bool) -> Match:
        """`most_words` is the length of the longer side, and `mixed` says that the cohort's passages were joined."""
        if self._beyond(_PLAINLY_OTHER):
            return Match.OTHER_KIND
        if self._beyond(_PERHAPS_OTHER):
            return Match.DOUBTFUL
        if mixed:
            return Match.MIXED
        return Match.GOOD if most_words >= CHECKABLE_WORDS else Match.UNCHECKED

    def _beyond(self, limit: "Distance") -> bool:
        return self.remoteness > limit.remoteness or self.register > limit.register


_PERHAPS_OTHER, _PLAINLY_OTHER = Distance(0.05, 1.15), Distance(0.08, 2)


def as_if_uncut(remoteness: float, words: int, passage_words: float) -> float:
    """Short passages differ so much by chance that a text cut into them seems nearer to any cohort than it is."""
    return float(remoteness * max(min(words, PASSAGE_WORDS) / max(passage_words, 1), 1) ** 0.25)


def register_indices(letters: Integers, words: Integers, counts: Mapping[str, Counts]) -> Doubles:
    """For each row, the logarithms of its words' length and, up to a constant, of its share of grammatical words."""
    grammatical, tokens = (counts[name].totals + 1 for name in REGISTER_VIEWS)
    return np.log(np.column_stack([(letters + 1) / (words + 1), grammatical / tokens]))


def shared_deviation(one: Doubles, other: Doubles, cohort: Doubles, writers: int) -> float:
    """The furthest that both lie on one side of the cohort's mean in an index, in its units.

    >>> cohort = np.array([[1.0, 1], [3, 3]])
    >>> round(shared_deviation(np.array([5, 2]), np.array([4, 9]), cohort, 1000), 2)
    2.0
    >>> shared_deviation(np.array([5, 9]), np.array([0, -9]), cohort, 3)
    0.0
    """
    middle, spread = cohort.mean(axis=0), np.maximum(cohort.std(axis=0), _LEAST_SPREAD)
    spread *= np.sqrt((writers + 1) / max(writers - 1, 1))  # What to expect of a further writer, after so few.
    beyond = np.array([np.minimum(one, other) - middle, middle - np.maximum(one, other)])
    return float((beyond / spread / REGISTER_UNITS).max(initial=0))
