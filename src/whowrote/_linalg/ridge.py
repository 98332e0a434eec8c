"""Ridge regression in the dual, solved directly, with exact leave-a-group-out scores."""

from collections.abc import Callable
from ctypes import CFUNCTYPE, byref, c_int, c_void_p
from dataclasses import dataclass
from functools import partial

import numpy as np
from numba.extending import get_cython_function_address
from scipy.sparse import csr_array

from whowrote._linalg.products import lower_gram, times, transposed_times
from whowrote._linalg.simd import LANES, in_lanes, lane_zeros
from whowrote.arrays import Array, Doubles, Floats, Integers, Mask


@dataclass(frozen=True)
class DesignMatrix:
    """The matrix `sparse + shares @ directions`, never formed: centring is a few dense rows shared out."""

    sparse: csr_array
    shares: Floats
    directions: Floats

    def __len__(self) -> int:
        return len(self.shares)

    def rows(self, chosen: Array) -> "DesignMatrix":
        return DesignMatrix(self.sparse[chosen], self.shares[chosen], self.directions)

    def times(self, weights: Floats) -> Floats:
        product = times(self.sparse, weights)
        return product + self.shares @ (self.directions @ weights) if len(self.directions) else product

    def weights(self, duals: Array, wanted: Mask | None = None) -> Floats:
        """Each feature's weight for each target. With `wanted`, others may be left out where that saves work."""
        if not len(self.directions):
            return transposed_times(self.sparse, duals, wanted)
        weights = lane_zeros(self.sparse.shape[1], duals.shape[1])[:, : duals.shape[1]]
        for start in range(0, duals.shape[1], LANES):  # A few targets at a time, since 64 bits take twice the memory.
            weights[:, start : start + LANES] = self._precise_weights(duals[:, start : start + LANES])
        return weights

    def residuals(self, targets: Doubles, duals: Doubles, penalty: float) -> Doubles:
        """`targets - (self @ self.T + penalty) @ duals`, in 64 bits. Solving for these refines a 32-bit solution."""
        weights = self._precise_weights(duals)
        fitted: Doubles = times(self.sparse, weights, np.float64) + self.shares @ (self.directions @ weights)
        return targets - fitted - penalty * duals

    def _precise_weights(self, duals: Array) -> Doubles:
        """The sparse part's sums and the centres' are large and nearly cancel, so 32 bits would keep few digits."""
        duals = duals.astype(np.float64)
        weights: Doubles = transposed_times(self.sparse, duals, dtype=np.float64)
        if len(self.directions):
            weights += self.directions.T @ (self.shares.T @ duals)
        return weights

    def predictor(self, duals: Array, wanted: Mask | None = None) -> Callable[["DesignMatrix"], Floats]:
        """The function `others @ self.T @ duals`. It keeps the features' weights, laid out for the product."""
        return partial(_predicted, self.weights(in_lanes(duals), wanted), duals.shape[1])

    def lower_gram(self) -> Floats:
        gram = lower_gram(self.sparse)
        if len(self.directions):
            directions = self.directions.astype(np.float64)
            half = (self.sparse @ directions.T + self.shares @ (directions @ directions.T) / 2) @ self.shares.T
            gram += half + half.T
        return gram


def _predicted(weights: Floats, targets: int, rows: DesignMatrix) -> Floats:
    return rows.times(weights)[:, :targets]


def inverse_root(gram: Array, penalties: float | Doubles) -> Array:
    """The inverse of the penalised Gram matrix is `root @ root.T`. Reads its lower triangle, and overwrites it."""
    gram = np.ascontiguousarray(gram)
    gram.flat[:: len(gram) + 1] += penalties
    size, status = byref(c_int(len(gram))), byref(c_int())
    # SciPy's Python wrappers of these hold the interpreter's lock, so views could not be solved side by side.
    for routine, flags in ("potrf", [b"U"]), ("trtri", [b"U", b"N"]):
        address = get_cython_function_address("scipy.linalg.cython_lapack", "sd"[gram.itemsize == 8] + routine)
        CFUNCTYPE(None)(address)(*flags, size, gram.ctypes.data_as(c_void_p), size, status)
    gram *= np.tri(len(gram), dtype=bool)
    return gram.T


def solve_directly(design: DesignMatrix, targets: Doubles, penalty: float, groups: Integers) -> tuple[Doubles, Doubles]:
    """The dual coefficients, and each row's scores from a fit to all rows outside its group.

    With H the inverse of the penalised Gram matrix, leaving out the rows g gives them the errors inv(H[g, g]) @
    duals[g]. That follows from inverting the matrix by blocks, so nothing is fitted twice.
    """
    root = inverse_root(design.lower_gram(), penalty)
    duals = (root @ (root.T @ targets.astype(np.float32))).astype(np.float64)
    errors = duals / np.einsum("ij,ij->i", root, root)[:, None]
    for group in np.flatnonzero(np.bincount(groups) > 1):
        members = np.flatnonzero(groups == group)
        rows = root[members].astype(np.float64)
        errors[members] = np.linalg.solve(rows @ rows.T, duals[members])
    return duals, targets - errors
