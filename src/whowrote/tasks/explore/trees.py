"""Dendrograms, and the consensus of several."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from whowrote.arrays import Doubles


class Fork(NamedTuple):
    children: tuple[int, ...]
    height: float
    support: float | None = None
    """In a consensus, the share of the dendrograms that have this group."""


@dataclass(frozen=True)
class Tree:
    """The texts are the nodes from 0, and the forks follow, each after its children. The last is the root."""

    leaves: int
    forks: tuple[Fork, ...]

    @cached_property
    def members(self) -> list[list[int]]:
        """The texts under each node, in the order of drawing."""
        members = [[leaf] for leaf in range(self.leaves)]
        for fork in self.forks:
            members.append([leaf for child in fork.children for leaf in members[child]])
        return members

    @property
    def order(self) -> list[int]:
        return self.members[-1]

    @property
    def heights(self) -> list[float]:
        return [0.0] * self.leaves + [fork.height for fork in self.forks]

    def companions(self) -> dict[int, list[int]]:
        """For each text, the others in the first group that it joins."""
        return {
            child: [leaf for leaf in self.members[node] if leaf != child]
            for node, fork in enumerate(self.forks, self.leaves)
            for child in fork.children
            if child < self.leaves
        }


def dendrogram(distances: Doubles, linkage: str) -> Tree:
    """Ward's linkage is R's ward.D, as in stylo: it takes the distances for squares, which SciPy's does not."""
    power = 2 if linkage == "ward" else 1
    merges = hierarchy.linkage(squareform(distances, checks=False) ** (1 / power), linkage).tolist()
    return Tree(len(distances), tuple(Fork((int(a), int(b)), height**power) for a, b, height, _ in merges))


def consensus(trees: Sequence[Tree], strength: float) -> Tree:
    """The groups that more than half of the trees have, and at least `strength` of them. Such groups always nest."""
    leaves = trees[0].leaves
    votes = Counter(tuple(sorted(group)) for tree in trees for group in tree.members[leaves:])
    agreed = [group for group, count in votes.items() if 0.5 < count / len(trees) >= strength]
    tops, heights, forks = np.arange(leaves), [0.0] * leaves, []
    for group in sorted(agreed, key=len):
        children = tuple(dict.fromkeys(tops[list(group)].tolist()))
        tops[list(group)] = len(heights)
        heights.append(1 + max(heights[child] for child in children))
        forks.append(Fork(children, heights[-1], votes[group] / len(trees)))
    return Tree(leaves, tuple(forks))
