"""The sparse products of the ridge solver, with the vector instructions of `whowrote._linalg` and in plain Numba.

Usage: python benchmarks/simd.py CORPUS

The matrix is the corpus's character n-grams. The iterative solver takes 16 targets at a time. The plain versions are
the fastest that were found: sums in a local row, unsigned indices, and `fastmath`.
"""

import sys
import timeit

import numpy as np
from numba import njit
from timing import print_table

from whowrote._linalg.products import times, transposed_times
from whowrote._linalg.simd import in_lanes
from whowrote.corpus import read_corpus
from whowrote.features import VIEWS, as_documents, count_view


@njit(fastmath=True)
def plain_times(values, indices, ends, dense):
    product, total = np.empty((len(ends) - 1, dense.shape[1]), np.float32), np.empty(dense.shape[1], np.float32)
    for row in range(len(product)):
        total[:] = 0
        for entry in range(np.uint64(ends[row]), np.uint64(ends[row + 1])):
            value, other = values[entry], dense[np.uint32(indices[entry])]
            for target in range(len(total)):
                total[target] += value * other[target]
        product[row] = total
    return product


@njit(fastmath=True)
def plain_transposed_times(values, indices, ends, dense, width):
    product = np.zeros((width, dense.shape[1]), np.float32)
    for row in range(len(dense)):
        factors = dense[row]
        for entry in range(np.uint64(ends[row]), np.uint64(ends[row + 1])):
            value, sums = values[entry], product[np.uint32(indices[entry])]
            for target in range(len(factors)):
                sums[target] += value * factors[target]
    return product


def compared(name, targets, ours, plain):
    np.testing.assert_allclose(ours(), plain(), atol=1e-3)
    fast, slow = (min(timeit.repeat(product, number=1, repeat=9)) * 1000 for product in (ours, plain))
    return name, targets, f"{fast:.0f}", f"{slow:.0f}", f"{slow / fast:.1f}"


def rows(matrix, targets):
    right, left = (in_lanes(np.random.default_rng(0).normal(size=(size, targets))) for size in matrix.shape[::-1])
    parts = matrix.data, matrix.indices, matrix.indptr
    yield compared("X W", targets, lambda: times(matrix, right), lambda: plain_times(*parts, right))
    yield compared(
        "X' A",
        targets,
        lambda: transposed_times(matrix, left),
        lambda: plain_transposed_times(*parts, left, len(right)),
    )


if __name__ == "__main__":
    documents = as_documents(read_corpus(sys.argv[1]).texts, parse=False)
    roots = count_view(documents, VIEWS["characters"], least_documents=3).root_frequencies()
    header = "product", "targets", "vector instructions, ms", "plain Numba, ms", "ratio"
    print_table(header, (row for targets in (16, 64) for row in rows(roots, targets)))
