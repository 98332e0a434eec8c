"""Ridge regression for many rows: coordinate descent in the dual, with momentum between sweeps.

How many sweeps it takes depends on the penalty and not on the number of rows, so time grows as the texts do.
"""

from typing import Any

import numpy as np
from numba import njit

from whowrote._linalg.products import times
from whowrote._linalg.ridge import DesignMatrix
from whowrote._linalg.simd import LANES, in_lanes, lane_zeros, load, plus, store, zeros
from whowrote.arrays import Doubles, Floats
from whowrote.parallel import thread_map

TOLERANCE = 5e-5
"""The greatest residual in a sweep at which scores agree with the direct solution's to 1e-4."""
_ROUGH_TOLERANCE = 1e-2
_MOST_SWEEPS = 500
_IDLE_SWEEPS = 20
"""After so many sweeps with no gain, what is left is rounding."""


def solve_iteratively(design: DesignMatrix, targets: Doubles, penalty: float) -> Doubles:
    """The dual coefficients that `solve_directly` gives."""
    matrix, shares, directions, rows = design.sparse, design.shares, design.directions, len(design)
    along = times(matrix, directions.T)
    # A row's score is its sparse part's plus `left @ factors`, and a step on it moves the factors by `right`.
    left, right = np.hstack([along + shares @ (directions @ directions.T), shares]), np.hstack([shares, along])
    diagonal = _squared_lengths(matrix.data, matrix.indptr) + (left * right).sum(axis=1) + penalty
    ease = np.sqrt(penalty / (1 + penalty))  # Nesterov's momentum, for rows of unit length.
    momentum = np.float32((1 - ease) / (1 + ease))

    def descend(block: Doubles, tolerance: float) -> Doubles:
        wanted, residuals = in_lanes(block), lane_zeros(rows)
        state, before = (lane_zeros(rows + matrix.shape[1]) for _ in range(2))
        (duals, weights), factors = np.split(state, [rows]), lane_zeros(2 * len(directions))
        pending, projected = np.split(factors, 2)
        sparse, random = (matrix.data, matrix.indices, matrix.indptr), np.random.default_rng(0)
        worst: list[float] = []
        for _ in range(_MOST_SWEEPS):
            order = random.permutation(rows)
            _sweep(*sparse, left, right, diagonal, penalty, wanted, order, duals, factors, weights, residuals)
            worst.append(np.abs(residuals).max())
            if worst[-1] <= tolerance or len(worst) - np.argmin(worst) > _IDLE_SWEEPS:
                break
            if len(directions):  # Kept apart for longer, the two parts grow large and cancel, beyond 32 bits.
                weights += directions.T @ pending
            _carry_on(state.ravel(), before.ravel(), momentum)
            pending[:], projected[:] = 0, directions @ weights
        return duals[:, : block.shape[1]].astype(np.float64)

    def solve(start: int) -> Doubles:
        block = targets[:, start : start + LANES]
        # Iterative refinement. Rounding lets the running weights drift from the duals that they stand for, in
        # proportion to their size. So what a rough solution leaves is found in 64 bits, and solved for anew.
        rough = descend(block, _ROUGH_TOLERANCE)
        return rough + descend(design.residuals(block, rough, penalty), TOLERANCE)

    return np.hstack(list(thread_map(solve, range(0, targets.shape[1], LANES))))


@njit(cache=True, nogil=True, fastmath=True)
def _squared_lengths(values: Any, ends: Any) -> Doubles:
    lengths = np.zeros(len(ends) - 1)
    for row in range(len(lengths)):
        for value in values[ends[row] : ends[row + 1]]:
            lengths[row] += value * value
    return lengths


@njit(cache=True, nogil=True)
def _sweep(
    values: Any,
    indices: Any,
    ends: Any,
    left: Floats,
    right: Floats,
    diagonal: Doubles,
    penalty: float,
    targets: Floats,
    order: Any,
    duals: Floats,
    factors: Floats,
    weights: Floats,
    residuals: Floats,
) -> None:
    for row in order:
        first, last = np.uint64(ends[row]), np.uint64(ends[row + 1])
        fitted = plus(zeros(), penalty, load(duals, row))
        for entry in range(first, last):
            fitted = plus(fitted, values[entry], load(weights, indices[entry]))
        for place in range(len(factors)):
            fitted = plus(fitted, left[row, place], load(factors, place))
        residual = plus(load(targets, row), -1, fitted)
        store(residuals, row, residual)
        step = plus(zeros(), 1 / diagonal[row], residual)
        store(duals, row, plus(load(duals, row), 1, step))
        for entry in range(first, last):
            store(weights, indices[entry], plus(load(weights, indices[entry]), values[entry], step))
        for place in range(len(factors)):
            store(factors, place, plus(load(factors, place), right[row, place], step))


@njit(cache=True, nogil=True)
def _carry_on(state: Floats, before: Floats, momentum: Any) -> None:
    for place in range(len(state)):
        state[place], before[place] = state[place] + momentum * (state[place] - before[place]), state[place]
