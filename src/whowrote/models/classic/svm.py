"""The linear SVM that `LinearSVC` defines, solved for all classes in each pass over the texts."""

from typing import Any, Self

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from sklearn.base import BaseEstimator, ClassifierMixin

from whowrote.models.classic.ranking import Ranker, Scores
from whowrote.models.products import Floats
from whowrote.parallel import cores, thread_map
from whowrote.progress import stage

TOLERANCE = 1e-4
MOST_PASSES = 1000
_LANES = 8
"""Classes are padded to a multiple of this, to fill the processor's wide registers."""
_LEAST_BLOCK = 16


class LinearSVM(Ranker, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """One class against the rest, with squared hinge loss and a penalised intercept, on rows of about unit length.

    >>> LinearSVM().fit([[1, 0], [0, 1]], ["a", "b"]).predict([[0.2, 0.9]]).tolist()
    ['b']
    """

    def __init__(self, C: float = 1.0, random_state: int = 0) -> None:
        self.C = C
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        rows = csr_array(X, dtype=np.float32)
        numbers = self._numbered(y, rows.shape[0])
        rows = hstack([rows, csr_array(np.ones((len(numbers), 1), np.float32))], format="csr")
        lengths = rows.power(2).sum(axis=1)
        wanted = np.arange(len(self.classes_)) if len(self.classes_) > 2 else np.array([1])

        def solve(block: NDArray[np.intp]) -> Floats:
            signs = signs_of(numbers, block)
            weights = np.zeros((rows.shape[1], signs.shape[1]), np.float32)
            descend(rows, rows, lengths, signs, self.C, np.zeros_like(signs), weights, self.random_state)
            return weights[:, : len(block)]

        blocks = np.array_split(wanted, min(cores(), -(-len(wanted) // _LEAST_BLOCK)))
        with stage("Fitting the SVM"):
            weights = np.hstack(list(thread_map(solve, blocks))).astype(np.float64)
        self.coef_, self.intercept_ = weights[:-1].T, weights[-1]
        return self

    def _scores(self, X: Any) -> Scores:
        margins: Scores = csr_array(X) @ self.coef_.T + self.intercept_
        return margins if len(self.classes_) > 2 else np.hstack([-margins, margins])


def signs_of(numbers: NDArray[np.intp], classes: NDArray[np.intp]) -> Floats:
    """1 where a text is of a class and -1 where not, then columns of 0 as padding."""
    signs = np.where(numbers[:, None] == classes, np.float32(1), np.float32(-1))
    return np.pad(signs, ((0, 0), (0, -len(classes) % _LANES)))


def descend(
    reads: csr_array,
    writes: csr_array,
    diagonal: Floats,
    signs: Floats,
    cost: float,
    duals: Floats,
    weights: Floats,
    seed: int = 0,
) -> None:
    """Dual coordinate descent (Hsieh et al. 2008), in place, from any `duals` and the `weights` that go with them.

    `reads @ writes.T` is the Gram matrix, with that `diagonal`: both are the texts' rows, or one is the Gram matrix
    and the other the identity. The margins are `reads @ weights`. Each class stops on its own, so that its result
    does not depend on which others are solved with it.
    """
    parts = [(matrix.data, matrix.indices, matrix.indptr) for matrix in (reads, writes)]
    _descend(parts[0], parts[1], diagonal, signs, np.float32(0.5 / cost), duals, weights, seed)


@njit(cache=True, nogil=True, fastmath={"contract"}, error_model="numpy")
def _descend(
    reads: Any, writes: Any, diagonal: Any, signs: Any, ridge: Any, duals: Any, weights: Any, seed: int
) -> None:
    texts, classes = signs.shape
    np.random.seed(seed)
    order = np.arange(texts)
    moving = np.abs(signs[0])
    margins, steps, worst = np.zeros((3, classes), np.float32)
    for _ in range(MOST_PASSES):
        np.random.shuffle(order)
        worst[:] = 0
        for text in order:
            _gather(reads, text, weights, margins)
            curvature = np.float32(diagonal[text] + ridge)
            for place in range(classes):
                dual, sign = duals[text, place], signs[text, place]
                gradient = sign * margins[place] - np.float32(1) + ridge * dual
                change = max(-gradient / curvature, -dual) * moving[place]
                worst[place] = max(worst[place], abs(change) * curvature)
                duals[text, place], steps[place] = dual + change, change * sign
            _scatter(writes, text, steps, weights)
        moving[worst < TOLERANCE] = 0
        if not moving.any():
            break


@njit(cache=True, nogil=True, fastmath={"contract"})
def _gather(matrix: Any, row: int, weights: Any, sums: Any) -> None:
    values, indices, ends = matrix
    sums[:] = 0
    for entry in range(np.uint64(ends[row]), np.uint64(ends[row + 1])):
        value, column = values[entry], np.uint32(indices[entry])
        for place in range(len(sums)):
            sums[place] += value * weights[column, place]


@njit(cache=True, nogil=True, fastmath={"contract"})
def _scatter(matrix: Any, row: int, steps: Any, weights: Any) -> None:
    values, indices, ends = matrix
    for entry in range(np.uint64(ends[row]), np.uint64(ends[row + 1])):
        value, column = values[entry], np.uint32(indices[entry])
        for place in range(len(steps)):
            weights[column, place] += value * steps[place]
