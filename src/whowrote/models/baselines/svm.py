"""The linear SVM that `LinearSVC` defines, solved on all cores and, for few texts, on their Gram matrix."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numba import njit
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin

from whowrote._linalg.products import lower_gram, transposed_times
from whowrote.arrays import Floats, Integers, Reals
from whowrote.models.parameters import checked
from whowrote.models.ranker import Ranker
from whowrote.parallel import thread_map
from whowrote.progress import track

TOLERANCE = 1e-4
MOST_PASSES = 1000
GRAM_TEXTS_A_CLASS, GRAM_TEXTS = 200, 8_000
"""Up to these sizes, one Gram matrix for all classes costs less than each class's passes over the features."""
_CLASSES_A_JOB = 4


@dataclass(eq=False, repr=False)
class LinearSVM(Ranker, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """One class against the rest, with squared hinge loss and a penalised intercept.

    >>> LinearSVM().fit([[1, 0], [0, 1]], ["a", "b"]).predict([[0.2, 0.9]]).tolist()
    ['b']
    """

    C: float = 1.0
    random_state: int = 0

    def fit(self, X: Any, y: Any) -> Self:
        cost, rows = float(checked("C", self.C)), csr_array(X)
        # SciPy's own conversion would sort each row's columns first, which takes longer than solving.
        rows = csr_array((rows.data.astype(np.float32), rows.indices, rows.indptr), rows.shape)
        numbers = self._numbered(y, rows.shape[0])
        wanted = np.arange(len(self.classes_)) if len(self.classes_) > 2 else np.array([1])
        signs = signs_of(numbers, wanted)
        shares = np.zeros_like(signs)
        few = len(numbers) <= min(GRAM_TEXTS_A_CLASS * len(wanted), GRAM_TEXTS)
        gram, sparse = (gram_of(rows), None) if few else (None, (rows.data, rows.indices, rows.indptr, rows.shape[1]))

        def solve(start: int) -> None:
            block = slice(start, start + _CLASSES_A_JOB)
            descend(gram, sparse, signs[block], cost, shares[block], self.random_state)

        starts = range(0, len(wanted), _CLASSES_A_JOB)
        list(track(thread_map(solve, starts), "Fitting the SVM", len(starts)))
        self.coef_ = transposed_times(rows, shares.T).astype(np.float64).T
        self.intercept_ = shares.sum(axis=1, dtype=np.float64)
        return self

    def _scores(self, X: Any) -> Reals:
        margins: Reals = csr_array(X) @ self.coef_.T + self.intercept_
        return margins if len(self.classes_) > 2 else np.hstack([-margins, margins])


def signs_of(numbers: Integers, classes: Integers) -> Floats:
    """A row for each class: 1 for its texts and -1 for the rest."""
    return np.where(classes[:, None] == numbers, np.float32(1), np.float32(-1))


def gram_of(rows: csr_array) -> Floats:
    lower = lower_gram(rows)
    return np.where(np.tri(len(lower), dtype=bool), lower, lower.T)


@njit(cache=True, nogil=True, error_model="numpy")
def descend(gram: Any, sparse: Any, signs: Floats, cost: float, shares: Floats, seed: int) -> None:
    """Dual coordinate descent with shrinking (Hsieh et al. 2008), in place, from any `shares` of the right signs.

    A class's weights are the sum of the texts' rows times its shares, and its intercept is the sum of the shares.
    The texts come as a Gram matrix or as sparse rows, with None for the other. Each class is seeded afresh, so that
    the result does not depend on how classes are shared out among threads.
    """
    texts, ridge = signs.shape[1], 0.5 / cost
    state, lengths = _start(gram, sparse, texts)
    for place in range(len(signs)):
        sign, share = signs[place], shares[place]
        np.random.seed(seed)
        state[:] = 0
        for text in np.flatnonzero(share):
            _move(gram, sparse, int(text), share[text], state)
        intercept = share.astype(np.float64).sum()
        active, order, slack = texts, np.arange(texts), np.inf
        for _ in range(MOST_PASSES):
            whole, worst, done = active == texts, 0.0, 0
            while done < active:
                drawn = done + int(np.random.random() * (active - done))
                text = order[drawn]
                gradient = sign[text] * (_margin(gram, sparse, text, state) + intercept + ridge * share[text]) - 1
                if share[text] == 0 and gradient > slack:  # Far beyond the margin: rest until the others are solved.
                    active -= 1
                    order[drawn], order[active] = order[active], text
                    continue
                order[drawn], order[done] = order[done], text
                done += 1
                violation = -gradient if share[text] == 0 else abs(gradient)
                if violation > TOLERANCE:
                    worst = max(worst, violation)
                    dual = max(sign[text] * share[text] - gradient / (lengths[text] + 1 + ridge), 0.0)
                    moved = np.float32(sign[text] * dual)
                    step, share[text] = moved - share[text], moved
                    intercept += step
                    _move(gram, sparse, text, step, state)
            if worst == 0 and whole:
                break
            active, slack = (active, worst) if worst else (texts, np.inf)


@njit(cache=True, nogil=True)
def _start(gram: Any, sparse: Any, texts: int) -> tuple[Floats, Floats]:
    """Room for the state, which is the texts' margins or else the features' weights; and each row's squared length."""
    state, lengths = np.zeros(texts, np.float32), np.zeros(texts, np.float32)
    if gram is not None:
        lengths[:] = np.diag(gram)
    if sparse is not None:
        values, _, ends, width = sparse
        state = np.zeros(width, np.float32)
        for text in range(texts):
            lengths[text] = np.square(values[ends[text] : ends[text + 1]]).sum()
    return state, lengths


@njit(cache=True, nogil=True, fastmath=True)
def _margin(gram: Any, sparse: Any, text: int, state: Floats) -> Any:
    total = np.float32(0)
    if gram is not None:
        total = state[text]
    if sparse is not None:
        values, columns, ends, _ = sparse
        for entry in range(np.uint64(ends[text]), np.uint64(ends[text + 1])):
            total += values[entry] * state[np.uint32(columns[entry])]
    return total


@njit(cache=True, nogil=True, fastmath=True)
def _move(gram: Any, sparse: Any, text: int, step: Any, state: Floats) -> None:
    if gram is not None:
        for other in range(len(state)):
            state[other] += step * gram[text, other]
    if sparse is not None:
        values, columns, ends, _ = sparse
        for entry in range(np.uint64(ends[text]), np.uint64(ends[text + 1])):
            state[np.uint32(columns[entry])] += step * values[entry]
