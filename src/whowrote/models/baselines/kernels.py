"""The spectrum, presence and intersection kernels (the thesis's Equations 4.4 and 4.5), and an SVM on them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from numba import njit
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.svm import SVC

from whowrote.arrays import Doubles, Reals
from whowrote.features import Counts, Input, as_documents, count_view
from whowrote.models.parameters import checked
from whowrote.models.ranker import Ranker, as_columns, require_at_most
from whowrote.parallel import thread_map
from whowrote.progress import track

KernelName = Literal["spectrum", "presence", "intersection"]
MOST_TEXTS = 20_000
_BLOCK = 128


@dataclass(eq=False, repr=False)
class KernelSVM(Ranker, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """libsvm on a normalised kernel over the grams of an `NGrams` or a `DTGrams`.

    >>> from whowrote.features import NGrams
    >>> KernelSVM(NGrams("char")).fit(["aaaa", "bbbb"], ["a", "b"]).predict(["abbb"]).tolist()
    ['b']
    """

    grams: Any
    kernel: KernelName = "intersection"
    C: float = 10.0

    def fit(self, X: Iterable[Input], y: Any) -> Self:
        require_at_most(MOST_TEXTS, len(y), "A kernel")
        self.counts_ = self._count(X)
        numbers = self._numbered(y, len(self.counts_.totals))
        gram = normalised_kernel(self.counts_, self.counts_, self.kernel)
        self.svm_ = SVC(C=self.C, kernel="precomputed").fit(gram, numbers)
        return self

    def _scores(self, X: Iterable[Input]) -> Reals:
        return as_columns(self.svm_.decision_function(normalised_kernel(self._count(X), self.counts_, self.kernel)))

    def _count(self, texts: Iterable[Input]) -> Counts:
        """With no vocabulary, since a text's kernel with itself takes in the grams that no known text has."""
        view = self.grams.view()
        documents = as_documents(texts, parse=view.needs_trees, language=self.grams.language)
        return count_view(documents, view)


def normalised_kernel(left: Counts, right: Counts, kernel: KernelName) -> Doubles:
    """k(x, y) / sqrt(k(x, x) k(y, y)) for each row x of `left` and y of `right`, or 0 where either is empty."""
    checked("kernel", kernel)
    rows, columns = _values(left.onto(right.keys), kernel), _values(right, kernel).tocsc()
    row_scales, column_scales = _scales(left, kernel), _scales(right, kernel)
    result = np.zeros((rows.shape[0], columns.shape[0]))

    def fill(start: int) -> None:
        block, part = rows[start : start + _BLOCK], result[start : start + _BLOCK]
        _add_shared(
            (block.data, block.indices, block.indptr),
            (columns.data, columns.indices, columns.indptr),
            kernel == "intersection",
            part,
        )
        part *= row_scales[start : start + _BLOCK, None] * column_scales

    starts = range(0, len(result), _BLOCK)
    list(track(thread_map(fill, starts), "Comparing texts", len(starts)))
    return result


def _values(counts: Counts, kernel: KernelName) -> csr_array:
    matrix = counts.matrix.astype(np.float64)
    return matrix.sign() if kernel == "presence" else matrix


def _scales(counts: Counts, kernel: KernelName) -> Doubles:
    selves = _values(counts, kernel).power(2 if kernel == "spectrum" else 1).sum(axis=1)
    scales: Doubles = 1 / np.sqrt(np.maximum(selves, 1))
    return scales


@njit(cache=True, nogil=True)
def _add_shared(rows: Any, columns: Any, least: bool, result: Any) -> None:
    """Only pairs of texts that share a gram cost anything."""
    values, grams, ends = rows
    their_values, texts, their_ends = columns
    for row in range(len(result)):
        sums = result[row]
        for entry in range(ends[row], ends[row + 1]):
            value, gram = values[entry], grams[entry]
            for other in range(np.uint64(their_ends[gram]), np.uint64(their_ends[gram + 1])):
                theirs = their_values[other]
                sums[np.uint32(texts[other])] += min(value, theirs) if least else value * theirs
