"""Products of sparse matrices, compiled so that they release the interpreter's lock and use wide instructions."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import DTypeLike
from scipy.sparse import csr_array

from whowrote._linalg.simd import LANES, in_lanes, lane_zeros, load, plus, store
from whowrote.arrays import Array, Doubles, Floats, Integers, Mask

_DENSE_SHARE = 1 / 9
"""In a Gram matrix, a column that this share of the rows have is cheaper to multiply as a dense one."""


def column_moments(matrix: csr_array) -> tuple[Doubles, Doubles]:
    """Each column's mean and standard deviation."""
    means, squares = _column_sums(matrix.data, matrix.indices, matrix.shape[1]).T / matrix.shape[0]
    return means, np.sqrt(np.maximum(squares - means**2, 0))


def standardise(matrix: csr_array, scale: Floats, centres: Floats, centre_of: Integers) -> Doubles:
    """In place: scale the columns, then divide each row by its distance from its (scaled) centre. Gives those."""
    dots = np.square(centres, dtype=np.float64).sum(axis=1)
    return _standardise(matrix.data, matrix.indices, matrix.indptr, scale, centres, centre_of, dots)


def times(matrix: csr_array, dense: Array, dtype: DTypeLike = np.float32) -> Array:
    product = lane_zeros(matrix.shape[0], dense.shape[1], dtype)
    _times(matrix.data, matrix.indices, matrix.indptr, in_lanes(dense, dtype), product)
    return product[:, : dense.shape[1]]


def transposed_times(
    matrix: csr_array, dense: Array, wanted: Mask | None = None, dtype: DTypeLike = np.float32
) -> Array:
    """`matrix.T @ dense`. Rows that are not `wanted` are left as zeros, which costs neither time nor memory."""
    wanted = np.ones(matrix.shape[1], bool) if wanted is None else wanted
    product = lane_zeros(matrix.shape[1], dense.shape[1], dtype)
    # One author's rows in a run would swell the running sums, and their rounding error with them.
    order = np.random.default_rng(0).permutation(matrix.shape[0])
    _add_transposed(matrix.data, matrix.indices, matrix.indptr, order, in_lanes(dense, dtype), wanted, product)
    return product[:, : dense.shape[1]]


def lower_gram(matrix: csr_array) -> Floats:
    """`matrix @ matrix.T`, right on and below the diagonal."""
    rows = matrix.shape[0]
    frequencies = np.bincount(matrix.indices, minlength=matrix.shape[1])
    common = frequencies > rows * _DENSE_SHARE
    starts = np.concatenate([[0], np.cumsum(np.where(common, 0, frequencies))])
    places = np.where(common, np.cumsum(common) - 1, -1).astype(np.int32)
    gram, dense = _split_gram(matrix.data, matrix.indices, matrix.indptr, places, starts, int(common.sum()))
    gram += dense @ dense.T
    return gram


@njit(cache=True, nogil=True)
def _column_sums(values: Any, indices: Any, width: int) -> Doubles:
    sums = np.zeros((width, 2))
    for entry in range(len(values)):
        sums[np.uint32(indices[entry]), 0] += values[entry]
        sums[np.uint32(indices[entry]), 1] += np.float64(values[entry]) ** 2
    return sums


@njit(cache=True, nogil=True)
def _standardise(values: Any, indices: Any, ends: Any, scale: Any, centres: Any, centre_of: Any, dots: Any) -> Doubles:
    lengths = np.empty(len(centre_of))
    for row in range(len(centre_of)):
        centre, squared = centres[centre_of[row]], dots[centre_of[row]]
        part, columns = values[ends[row] : ends[row + 1]], indices[ends[row] : ends[row + 1]]
        for entry in range(len(part)):
            column = np.uint32(columns[entry])
            part[entry] *= scale[column]
            squared += np.float64(part[entry]) * (part[entry] - 2.0 * centre[column])
        lengths[row] = np.sqrt(squared) if squared > 1e-6 * dots[centre_of[row]] else np.inf
        part *= np.float32(1 / lengths[row])
    return lengths


@njit(cache=True, nogil=True)
def _times(values: Any, indices: Any, ends: Any, dense: Any, product: Any) -> None:
    runs = dense.shape[1] // LANES
    for row in range(len(ends) - 1):
        for run in range(runs):
            total = load(product, row * runs + run)
            for entry in range(np.uint64(ends[row]), np.uint64(ends[row + 1])):
                total = plus(total, values[entry], load(dense, indices[entry] * runs + run))
            store(product, row * runs + run, total)


@njit(cache=True, nogil=True)
def _add_transposed(values: Any, indices: Any, ends: Any, order: Any, dense: Any, wanted: Any, product: Any) -> None:
    runs = dense.shape[1] // LANES
    for row in order:
        for run in range(runs):
            factors = load(dense, row * runs + run)
            for entry in range(np.uint64(ends[row]), np.uint64(ends[row + 1])):
                if wanted[np.uint32(indices[entry])]:
                    place = indices[entry] * runs + run
                    store(product, place, plus(load(product, place), values[entry], factors))


@njit(cache=True, nogil=True)
def _split_gram(values: Any, indices: Any, ends: Any, places: Any, starts: Any, width: int) -> tuple[Floats, Floats]:
    """The rare columns' part of the Gram matrix, and the common columns as a dense matrix."""
    rows = len(ends) - 1
    gram, dense = np.zeros((rows, rows), np.float32), np.zeros((rows, width), np.float32)
    filled = starts.copy()
    earlier_rows, earlier_values = np.empty(starts[-1], np.uint32), np.empty(starts[-1], np.float32)
    for row in range(rows):
        sums = gram[row]
        for entry in range(np.uint64(ends[row]), np.uint64(ends[row + 1])):
            value, column = values[entry], np.uint32(indices[entry])
            if places[column] >= 0:
                dense[row, places[column]] = value
                continue
            earlier_rows[filled[column]], earlier_values[filled[column]] = row, value
            filled[column] += 1
            for other in range(np.uint64(starts[column]), np.uint64(filled[column])):
                sums[earlier_rows[other]] += value * earlier_values[other]
    return gram, dense
