"""Counts distinct names in fixed memory, by keeping only their smallest hashes."""

import numpy as np
from numpy.typing import NDArray

KEPT = 1 << 16
"""Below this many names the count is exact. Above, its standard error is 0.4%."""


class Distinct:
    def __init__(self) -> None:
        self._smallest = np.empty(0, np.uint64)
        self._waiting: list[NDArray[np.uint64]] = []
        self._waiting_size = 0

    def add(self, hashes: NDArray[np.uint64]) -> None:
        if len(self._smallest) == KEPT:
            hashes = hashes[hashes < self._smallest[-1]]
        if len(hashes):
            self._waiting.append(hashes)
            self._waiting_size += len(hashes)
        if self._waiting_size > KEPT:
            self.smallest()

    def smallest(self) -> NDArray[np.uint64]:
        """Adding these to another count merges the two."""
        ordered = np.sort(np.concatenate([self._smallest, *self._waiting]))
        self._smallest = np.delete(ordered, np.flatnonzero(ordered[1:] == ordered[:-1]))[:KEPT]
        self._waiting, self._waiting_size = [], 0
        return self._smallest

    def count(self) -> int:
        smallest = self.smallest()
        return len(smallest) if len(smallest) < KEPT else round((KEPT - 1) * 2**64 / int(smallest[-1]))
