"""From true and predicted labels to figures."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from whowrote.arrays import Array, Doubles, Integers, Strings
from whowrote.models.ranker import macro_f1

ROUNDS = 9_999
_ROUNDS_AT_ONCE = 101


class Scores(NamedTuple):
    macro_f1: float
    accuracy: float
    mcc: float


@dataclass(frozen=True)
class Tally:
    """Labels as numbers into `classes`, which holds all that are true or predicted."""

    classes: Strings
    truth: Integers
    predicted: Integers

    @classmethod
    def of(cls, truth: Strings, predicted: Strings) -> Self:
        classes, codes = np.unique(np.concatenate([truth, predicted]), return_inverse=True)
        return cls(classes, codes[: len(truth)], codes[len(truth) :])

    def counts(self) -> Doubles:
        """Three rows: for each class, how often it was rightly predicted, true, and predicted."""
        kinds = self.truth[self.truth == self.predicted], self.truth, self.predicted
        return np.array([np.bincount(kind, minlength=len(self.classes)) for kind in kinds], np.float64)

    def scores(self) -> Scores:
        """As scikit-learn defines them. MCC is Gorodkin's, for any number of classes.

        >>> Tally.of(np.array(list("aabb")), np.array(list("aaba"))).scores().accuracy
        0.75
        """
        hits, true, named = self.counts()
        total = true.sum()
        spread = np.sqrt((total**2 - named @ named) * (total**2 - true @ true))
        mcc = (hits.sum() * total - true @ named) / spread if spread else 0
        return Scores(float(macro_f1(hits, true + named)), float(hits.sum() / total), float(mcc))

    def by_class(self) -> list[dict[str, Any]]:
        return [
            {"label": label, "texts": int(true), "precision": hits / max(named, 1), "recall": hits / max(true, 1)}
            | {"f1": 2 * hits / (true + named)}
            for label, (hits, true, named) in zip(self.classes.tolist(), self.counts().T.tolist(), strict=True)
        ]

    def confusion(self) -> Integers:
        """A row for each true class, a column for each predicted one."""
        size = len(self.classes)
        return np.bincount(self.truth * size + self.predicted, minlength=size**2).reshape(size, size)

    def confusion_shares(self) -> Doubles:
        """Each count as a share of its true class."""
        shares: Doubles = self.confusion() / np.maximum(self.counts()[1], 1)[:, None]
        return shares


def mean_and_spread(scores: list[Scores]) -> dict[str, float | None]:
    """Each figure's mean over splits, and its sample standard deviation if there are several."""
    summary: dict[str, float | None] = {}
    for name, values in zip(Scores._fields, np.transpose(scores), strict=True):
        summary |= {name: float(values.mean()), f"{name}_sd": float(values.std(ddof=1)) if len(values) > 1 else None}
    return summary


def paired_test(
    truth: Strings, first: Strings, second: Strings, groups: Integers, seed: int = 0
) -> tuple[float, float]:
    """The first's lead in macro F1, and how often swapping the two's answers, group by group, gives as large a gap."""
    classes, codes = np.unique(np.stack([truth, first, second]), return_inverse=True)
    true, *answers = codes.reshape(3, -1)
    (hits, wanted, named), (other_hits, _, other_named) = (Tally(classes, true, answer).counts() for answer in answers)
    differ = answers[0] != answers[1]
    units, rows = np.unique(groups[differ], return_inverse=True)

    def moved(weights: list[Any]) -> Any:
        """What each group's swap takes from the second and gives to the first."""
        ones = [
            csr_array((1.0 * weight[differ], (rows, answer[differ])), (len(units), len(classes)))
            for answer, weight in zip(answers, weights, strict=True)
        ]
        return ones[1] - ones[0]

    hits_moved, named_moved = moved([answer == true for answer in answers]), moved([np.ones(len(true))] * 2)

    def lead(swaps: Array) -> Any:
        gained, also_named = swaps @ hits_moved, swaps @ named_moved
        theirs = macro_f1(other_hits - gained, wanted + other_named - also_named)
        return macro_f1(hits + gained, wanted + named + also_named) - theirs

    observed, rng = float(lead(np.zeros((1, len(units))))[0]), np.random.default_rng(seed)
    as_large = sum(
        int((abs(lead(rng.integers(2, size=(_ROUNDS_AT_ONCE, len(units))))) >= abs(observed) - 1e-12).sum())
        for _ in range(ROUNDS // _ROUNDS_AT_ONCE)
    )
    return observed, (as_large + 1) / (ROUNDS + 1)


def holm(p_values: list[float]) -> list[float]:
    """Corrected for the number of tests.

    >>> holm([0.04, 0.01, 0.03])
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(p_values)
    raised = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    corrected: list[float] = np.minimum(raised, 1)[np.argsort(order)].tolist()
    return corrected
