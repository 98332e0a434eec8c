"""One view's linear model of the candidates."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from whowrote.features.kernel import Counts, Keys, Vocabulary, sparse_rows
from whowrote.models.products import Floats, column_moments, root_frequencies, standardise
from whowrote.models.ridge import Design, Doubles

_AUTHORS_AT_ONCE = 128


@dataclass(frozen=True)
class Shift:
    """How to take language out of a view, in square roots of relative frequencies."""

    centres: Floats
    """Where the candidates' mean text lies in each language. The questioned language comes last."""
    centre_of: NDArray[np.int64]
    """Each known passage's row of `centres`."""
    nuisances: Floats
    """Ways in which texts differ without saying who wrote them. The model learns to score each as zero."""
    reference_rows: int = 0
    """How many of the last nuisances are reference texts."""


@dataclass(frozen=True)
class Space:
    """Turns counts into rows of unit length: square roots of frequencies, centred and scaled."""

    vocabulary: Vocabulary
    scale: Floats
    centre: Floats | None
    known: Design
    """The known passages, followed by any nuisances."""
    reference_rows: int = 0

    @classmethod
    def of(cls, keys: Keys, matrix: csr_array, evenness: float, shift: Shift | None = None) -> "Space":
        """Takes over a matrix of root frequencies, dividing each by its standard deviation to the power `evenness`."""
        rows, width = matrix.shape
        means, spreads = column_moments(matrix)
        # With few passages, a feature can be nearly constant by chance.
        scale = (np.maximum(spreads, means / rows) ** -evenness).astype(np.float32)
        vocabulary = Vocabulary(keys)
        if shift is None:
            return cls(vocabulary, scale, None, _uncentred(matrix, scale))
        centres = shift.centres * scale
        lengths = standardise(matrix, scale, centres, shift.centre_of)
        extra = len(shift.nuisances)
        shares = np.zeros((rows + extra, len(centres) + extra), np.float32)
        shares[np.arange(rows), shift.centre_of] = -1 / lengths
        shares[rows:, len(centres) :] = np.eye(extra) * np.median(1 / lengths)
        matrix = sparse_rows(matrix.data, matrix.indices, np.pad(matrix.indptr, (0, extra), "edge"), width)
        design = Design(matrix, shares, np.vstack([centres, shift.nuisances * scale]))
        return cls(vocabulary, scale, centres[-1:], design, shift.reference_rows)

    def place(self, counts: Counts) -> Design:
        """Questioned passages in this space."""
        matrix = root_frequencies(counts)
        if self.centre is None:
            return _uncentred(matrix, self.scale)
        lengths = standardise(matrix, self.scale, self.centre, np.zeros(matrix.shape[0], np.int64))
        return Design(matrix, (-1 / lengths[:, None]).astype(np.float32), self.centre)

    def scores(self, questioned: Design, duals: Doubles) -> Floats:
        """A score for each questioned passage and each column of `duals`."""
        wanted = np.zeros(len(self.scale), bool)
        wanted[questioned.sparse.indices] = True
        blocks = np.array_split(duals, -(-duals.shape[1] // _AUTHORS_AT_ONCE), axis=1)
        return np.hstack([self.known.scores(questioned, block, wanted) for block in blocks])


def _uncentred(matrix: csr_array, scale: Floats) -> Design:
    rows, width = matrix.shape
    standardise(matrix, scale, np.zeros((1, width), np.float32), np.zeros(rows, np.int64))
    return Design(matrix, np.zeros((rows, 0), np.float32), np.zeros((0, width), np.float32))
