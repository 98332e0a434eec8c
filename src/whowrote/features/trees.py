"""DT-grams: which nodes of a dependency tree make up each gram, in all four shapes."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from numba import njit
from numpy.typing import NDArray

from whowrote.errors import InputError

ShapeName = Literal["anc", "sib", "pq", "inv"]
Order = Literal["depth", "breadth"]
GAP = -1
"""Stands where a gram has no node. It is written `*`."""
MOST_NODES = 32
_ANC, _SIB, _PQ, _INV = range(4)


@dataclass(frozen=True)
class Shape:
    """A kind of DT-gram. With `leaves`, a leaf has a `pq` gram of its own, as in Augsten's pq-grams."""

    name: ShapeName = "pq"
    ancestors: int = 2
    siblings: int = 3
    leaves: bool = False
    order: Order = "depth"

    def __post_init__(self) -> None:
        for what, value, choices in ("shape", self.name, get_args(ShapeName)), ("order", self.order, get_args(Order)):
            if value not in choices:
                raise InputError(f'"{value}" is not a DT-gram {what}. Choose from: {", ".join(choices)}.')
        if not (1 <= self.ancestors <= MOST_NODES and 1 <= self.siblings <= MOST_NODES):
            raise InputError(f"A DT-gram's ancestors and siblings must each number from 1 to {MOST_NODES}.")

    def nodes(self, heads: NDArray[np.int32]) -> NDArray[np.int32]:
        """A row of token positions for each gram. `heads` is each token's distance to its head, 0 for a root.

        >>> Shape("anc", ancestors=2).nodes(np.array([1, 0], np.int32)).tolist()
        [[-1, 1], [1, 0], [0, -1]]
        """
        ancestors = 0 if self.name == "sib" else self.ancestors
        siblings = 0 if self.name == "anc" else self.siblings
        shape = get_args(ShapeName).index(self.name)
        rows, levels = _grams(np.array(heads, np.int32), shape, ancestors, siblings, self.leaves)
        return rows[np.argsort(levels, kind="stable")] if self.order == "breadth" else rows


@njit(cache=True, nogil=True)
def _grams(heads: Any, shape: int, ancestors: int, siblings: int, leaves: bool) -> tuple[NDArray[np.int32], Any]:
    """Grams in depth-first order, and for each a level that sorts them into breadth-first order, tree by tree."""
    size = len(heads)
    parent = np.full(size + 1, GAP, np.int32)  # The extra place makes GAP its own parent and its own first child.
    first = np.zeros(size + 2, np.int64)
    for node in range(size):
        if heads[node]:
            parent[node] = node + heads[node]
            first[parent[node] + 2] += 1
    first = np.cumsum(first)
    children = np.empty(size, np.int32)
    for node in range(size):
        if heads[node]:
            children[first[parent[node] + 1]] = node
            first[parent[node] + 1] += 1

    rows = np.empty((size * (max(ancestors, siblings) + 1), ancestors + siblings), np.int32)
    levels = np.empty(len(rows), np.int64)
    visited = np.zeros(size, np.int32)
    filled = entered = 0
    for root in range(size):
        if heads[root]:
            continue
        node, level = root, entered
        if shape == _INV:
            filled = _inverted(rows, filled, np.full(1, root, np.int32), siblings, children, first)
            levels[filled - siblings : filled] = level
        while node != GAP:
            dependents = children[first[node] : first[node + 1]]
            step, before = visited[node], filled
            entered += step == 0
            if shape == _ANC:
                for below in range((1 if len(dependents) else ancestors) if step == 0 else 0):
                    rows[filled, ancestors - below :] = GAP
                    filled = _chain(rows, filled, node, ancestors - below, parent)
            elif shape == _INV:
                if step == 0 and len(dependents):
                    filled = _inverted(rows, filled, dependents, siblings, children, first)
            else:
                # The window that ends on a child comes before that child's grams; those that run out come last.
                run_out = siblings - 1 if len(dependents) else int(leaves and shape == _PQ)
                for last in range(step, step + (1 if step < len(dependents) else run_out)):
                    _window(rows, filled, ancestors, dependents, last, siblings)
                    filled = _chain(rows, filled, node, ancestors, parent)
            levels[before:filled] = level
            visited[node] += 1
            node, level = (dependents[step], level + 1) if step < len(dependents) else (parent[node], level - 1)
    return rows[:filled], levels[:filled]


@njit(cache=True, nogil=True, inline="always")
def _chain(rows: Any, row: int, node: int, length: int, parent: Any) -> int:
    for place in range(length - 1, -1, -1):
        rows[row, place] = node
        node = parent[node]
    return row + 1


@njit(cache=True, nogil=True, inline="always")
def _window(rows: Any, row: int, column: int, group: Any, last: int, length: int) -> None:
    for place in range(length):
        index = last - length + 1 + place
        rows[row, column + place] = group[index] if 0 <= index < len(group) else GAP


@njit(cache=True, nogil=True)
def _inverted(rows: Any, row: int, group: Any, siblings: int, children: Any, first: Any) -> int:
    for last in range(len(group) + siblings - 1):
        _window(rows, row, 0, group, last, siblings)
        node = group[0]
        for place in range(siblings, rows.shape[1]):
            rows[row, place] = node
            node = children[first[node]] if node != GAP and first[node] < first[node + 1] else GAP
        row += 1
    return row
