"""The default scorer: ridge regression from a view's vectors to the candidates."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from whowrote._linalg.descent import solve_iteratively
from whowrote._linalg.products import column_moments, standardise
from whowrote._linalg.ridge import DesignMatrix, solve_directly
from whowrote.arrays import Doubles, Floats, Integers
from whowrote.features import Counts, DenseView, sparse_rows
from whowrote.scoring.adaptation import LanguageShift
from whowrote.scoring.scorer import TrainedScorer, Training
from whowrote.scoring.validation import direct_rows

# These were chosen on the cases of scripts/calibration_cases.py, and the growth on a split of IMDb62.
PENALTY = 0.05
PENALTY_GROWTH = 2 / 3
"""With more rows than the sample has, a fixed penalty overfits the small views and takes far more sweeps."""
EVENNESS, TOPIC_FREE_EVENNESS = 0.5, 0.3
"""A count is divided by its standard deviation to this power. At 1, rare features would drown the common ones."""
_MANY_PASSAGES = 1000
_AUTHORS_AT_ONCE = 128


class Ridge(TrainedScorer):
    """Regresses centred one-hot authors on rows of unit length. It takes over the training counts, to save memory."""

    constants = PENALTY, round(PENALTY_GROWTH, 4), EVENNESS, TOPIC_FREE_EVENNESS

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        view, matrix = training.view, self._values(training.counts, overwrite=True)
        shift = training.shift(training.counts.keys, matrix) if training.shift else None
        evenness = EVENNESS if shift or view.topical else TOPIC_FREE_EVENNESS
        if isinstance(view, DenseView):  # Its zero means nothing, so it is centred and standardised in full.
            shift, evenness = shift or LanguageShift.to_mean(matrix), 1
        self.space = FeatureSpace.of(matrix, evenness, shift)
        self.solution = self.duals = self._solve() if training.solution is None else training.solution
        """A row for each row of `space.known`, whose `weights` turns them into weights of features."""
        self._predictor: Callable[[DesignMatrix], Floats] | None = None

    def scores(self, questioned: Counts) -> Floats:
        placed, known, candidates = self.place(questioned), self.space.known, self.duals.shape[1]
        # Many passages are likely one batch of several. Keep the weights, unless they dwarf the known texts' rows.
        if len(placed) >= _MANY_PASSAGES and len(self.space.scale) * candidates <= 4 * known.sparse.nnz:
            self._predictor = self._predictor or known.predictor(self.duals)
        if self._predictor:
            return self._predictor(placed)
        wanted = np.zeros(len(self.space.scale), bool)
        wanted[placed.sparse.indices] = True
        blocks = np.array_split(self.duals, -(-candidates // _AUTHORS_AT_ONCE), axis=1)
        return np.hstack([known.predictor(block, wanted)(placed) for block in blocks])

    def held_out_scores(self, sample: Integers) -> Doubles:
        """Solving gave them exactly. Those of any reference texts follow."""
        return self._held_out

    def place(self, questioned: Counts) -> DesignMatrix:
        return self.space.place(self._values(questioned))

    def _values(self, counts: Counts, overwrite: bool = False) -> csr_array:
        dense = isinstance(self.training.view, DenseView)
        return counts.matrix.copy() if dense else counts.root_frequencies(overwrite)

    def _solve(self) -> Doubles:
        design, authors, works = self.space.known, self.training.authors, self.training.works
        sample, nuisances = direct_rows(authors, works), np.arange(len(authors), len(design))
        whole = len(sample) == len(authors)
        groups = np.concatenate([works[sample], works.max() + 1 + np.arange(len(nuisances))])
        part = design if whole else design.rows(np.concatenate([sample, nuisances]))
        duals, held_out = solve_directly(part, _targets(authors[sample], len(part)), PENALTY, groups)
        self._held_out = np.delete(held_out, np.s_[len(sample) : len(part) - self.space.reference_rows], axis=0)
        if not whole:
            penalty = PENALTY * (len(authors) / len(sample)) ** PENALTY_GROWTH
            duals = solve_iteratively(design, _targets(authors, len(design)), penalty)
        return duals.astype(np.float32).astype(np.float64)  # As a saved model keeps them.


@dataclass(frozen=True)
class FeatureSpace:
    """Scales and centres a view's vectors, and brings each to unit length."""

    scale: Floats
    centre: Floats | None
    known: DesignMatrix
    """The known passages, followed by any nuisances."""
    reference_rows: int = 0

    @classmethod
    def of(cls, matrix: csr_array, evenness: float, shift: LanguageShift | None = None) -> Self:
        """Takes over the matrix, and divides each column by its standard deviation to the power `evenness`."""
        rows, width = matrix.shape
        means, spreads = column_moments(matrix)
        # With few passages, a feature can be nearly constant by chance.
        scale = (np.maximum(spreads, means / rows).clip(1e-12) ** -evenness).astype(np.float32)
        if shift is None:
            return cls(scale, None, _uncentred(matrix, scale))
        centres = shift.centres * scale
        lengths = standardise(matrix, scale, centres, shift.centre_of)
        extra = len(shift.nuisances)
        shares = np.zeros((rows + extra, len(centres) + extra), np.float32)
        shares[np.arange(rows), shift.centre_of] = -1 / lengths
        shares[rows:, len(centres) :] = np.eye(extra) * np.median(1 / lengths)
        matrix = sparse_rows(matrix.data, matrix.indices, np.pad(matrix.indptr, (0, extra), "edge"), width)
        design = DesignMatrix(matrix, shares, np.vstack([centres, shift.nuisances * scale]))
        return cls(scale, centres[-1:], design, shift.reference_rows)

    def place(self, matrix: csr_array) -> DesignMatrix:
        """Questioned passages in this space. Takes over their matrix."""
        if self.centre is None:
            return _uncentred(matrix, self.scale)
        lengths = standardise(matrix, self.scale, self.centre, np.zeros(matrix.shape[0], np.int64))
        return DesignMatrix(matrix, (-1 / lengths[:, None]).astype(np.float32), self.centre)


def _uncentred(matrix: csr_array, scale: Floats) -> DesignMatrix:
    rows, width = matrix.shape
    standardise(matrix, scale, np.zeros((1, width), np.float32), np.zeros(rows, np.int64))
    return DesignMatrix(matrix, np.zeros((rows, 0), np.float32), np.zeros((0, width), np.float32))


def _targets(authors: Integers, rows: int) -> Doubles:
    """A column for each author present. Rows past the authors' are nuisances, and stay zero."""
    columns = np.unique(authors, return_inverse=True)[1]
    targets = np.zeros((rows, columns.max() + 1))
    targets[np.arange(len(columns)), columns] = 1
    targets[: len(columns)] -= np.bincount(columns) / len(columns)
    return targets
