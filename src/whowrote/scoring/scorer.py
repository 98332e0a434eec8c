"""A scorer says how well questioned passages fit each candidate, in one view."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, TypeVar

import numpy as np
from scipy.sparse import csr_array

from whowrote.arrays import Doubles, Integers, Keys, Reals
from whowrote.features import Counts, View, Vocabulary
from whowrote.scoring.adaptation import LanguageShift

Questioned = TypeVar("Questioned")
_FOLDS = 5


class Scorer(ABC, Generic[Questioned]):
    constants: ClassVar[tuple[float, ...]] = ()
    """The tuned numbers that its scores depend on."""

    @classmethod
    def signature(cls) -> str:
        return f"{cls.__name__}{cls.constants}"

    @abstractmethod
    def scores(self, questioned: Questioned) -> Reals:
        """Of shape (passages, candidates), and higher for a better fit. No row depends on another."""


@dataclass(frozen=True)
class Training:
    """The known passages in one view. `authors` and `works` have an entry for each, and count from 0."""

    view: View
    counts: Counts
    authors: Integers
    works: Integers
    shift: Callable[[Keys, csr_array], LanguageShift] | None = None
    """Across languages, says how the language moves these features."""
    solution: Doubles | None = None
    """What a saved model kept of the scorer."""


class TrainedScorer(Scorer[Counts]):
    """Learns the candidates from a case's own texts. A subclass learns in `__init__`, and supplies `scores`."""

    solution: Doubles | None = None
    """What a saved model should keep of it, to spare it the work. It gets that back in `Training.solution`."""

    def __init__(self, training: Training) -> None:
        self.training = replace(training, shift=None)  # That function holds arrays, and is needed only once.
        self.vocabulary = Vocabulary(training.counts.keys)
        """The columns that questioned passages are counted under."""

    def held_out_scores(self, sample: Integers) -> Reals:
        """For some known passages, by a scorer that has not seen their work. A column for each author among them."""
        from sklearn.model_selection import GroupKFold

        counts, works = self.training.counts.rows(sample), self.training.works[sample]
        authors = np.unique(self.training.authors[sample], return_inverse=True)[1]
        scores = np.zeros((len(sample), authors.max() + 1))
        for train, test in GroupKFold(min(_FOLDS, len(np.unique(works)))).split(sample, groups=works):
            present, columns = np.unique(authors[train], return_inverse=True)
            scorer = type(self)(Training(self.training.view, counts.rows(train), columns, works[train]))
            scores[np.ix_(test, present)] = scorer.scores(counts.rows(test).onto(scorer.vocabulary.keys))
        return scores
