"""A string for each of many places, held as indices into the few distinct strings."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from whowrote.arrays import Array, Keys, Mask
from whowrote.features.kernel import offsets_of, string_keys


@dataclass(frozen=True)
class Labels:
    strings: Sequence[str]
    ids: Array

    @classmethod
    def of_numbers(cls, numbers: Array, spell: Callable[[int], str]) -> "Labels":
        """Labels for small integers."""
        least = int(numbers.min(initial=0))
        return cls([spell(number) for number in range(least, int(numbers.max(initial=0)) + 1)], numbers - least)

    @classmethod
    def joined(cls, parts: Sequence["Labels"]) -> "Labels":
        """The parts end to end. Only the strings in use are looked at, and each is kept once."""
        edges = offsets_of(len(part.strings) for part in parts)
        ids = np.concatenate([np.empty(0, np.int64), *(part.ids for part in parts)])
        ids += np.repeat(edges[:-1], [len(part.ids) for part in parts])
        renumbered = np.zeros(edges[-1], np.int64)
        renumbered[ids] = 1
        used = np.flatnonzero(renumbered)
        cuts = np.searchsorted(used, edges)
        local = (used - np.repeat(edges[:-1], np.diff(cuts))).tolist()
        strings: list[str] = []
        for part, (start, end) in zip(parts, pairwise(cuts.tolist()), strict=True):
            strings += map(part.strings.__getitem__, local[start:end])
        index = dict(zip(dict.fromkeys(strings), count()))
        renumbered[used] = np.fromiter(map(index.__getitem__, strings), np.int64, len(strings))
        return cls(list(index), np.take(renumbered, ids))

    def __getitem__(self, places: Array) -> "Labels":
        return Labels(self.strings, self.ids[places])

    def at(self, place: int) -> str:
        return str(self.strings[self.ids[place]])

    def map(self, function: Callable[[str], str]) -> "Labels":
        """Apply a function, once for each string in use."""
        used = np.zeros(len(self.strings), bool)
        used[self.ids] = True
        strings = [function(self.strings[index]) for index in np.flatnonzero(used).tolist()]
        return Labels(strings, (np.cumsum(used) - 1)[self.ids])

    def among(self, strings: Collection[str]) -> Mask:
        return np.take(np.array([string in strings for string in self.strings], bool), self.ids)

    def but(self, where: Mask, other: "Labels | str") -> "Labels":
        """These labels, with another's where marked."""
        strings, ids = ([other], 0) if isinstance(other, str) else (other.strings, other.ids)
        return Labels([*self.strings, *strings], np.where(where, ids + len(self.strings), self.ids))

    def otherwise(self, other: "Labels | str") -> "Labels":
        """These labels, with another's where they are empty."""
        return self.but(self.among([""]), other)

    def keys(self) -> Keys:
        return np.take(string_keys(self.strings), self.ids)
