"""Finds stretches of wording that texts share, whatever their case and punctuation, and through small changes.

A few words in a row that both have are a seed, which is followed both ways for as long as the texts agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from whowrote.arrays import Integers, Keys
from whowrote.features.batch import Batch
from whowrote.features.characters import IDEOGRAPH, MARK
from whowrote.features.counting import batches
from whowrote.features.documents import Document
from whowrote.features.kernel import Vocabulary, span_keys
from whowrote.parallel import thread_map

LEAST_WORDS = 10
"""Fewer words in common are a stock phrase, which is style."""
_SEED, _STRIDE = 5, 2
"""Every second run of five words is indexed, so any run of six is found."""
_MOST_CHANGED, _AGAIN = 3, 3
"""A stretch goes on past so many changed, added or missing words, if so many then agree again."""
_OPENING_MARKS = " \"'([¿¡"


class Stretch(NamedTuple):
    """A span of characters in one document, and the number of another document that has its wording."""

    start: int
    end: int
    source: int


class _Words(NamedTuple):
    """Documents' words in lower case, end to end and without marks."""

    keys: Keys
    halves: NDArray[np.uint8]
    """2 for a word, 1 for an ideograph, and 0 for what follows an apostrophe."""
    starts: NDArray[np.int32]
    """Where each starts in its own document."""
    sizes: Integers
    """How many each document has."""

    @classmethod
    def of(cls, documents: Sequence[Document]) -> list["_Words"]:
        """In batches, which are not kept: a batch's arrays take many times the room of its words."""
        return list(thread_map(cls._of_batch, [batch.documents for batch in batches(documents, False)]))

    @classmethod
    def _of_batch(cls, documents: Sequence[Document]) -> "_Words":
        text = Batch(documents, False).characters
        kinds = text.kinds[text.words.starts]
        starts = text.words.starts[kinds != MARK]
        halves = np.where(kinds[kinds != MARK] == IDEOGRAPH, 1, 2 * ~np.isin(text.codes[starts - 1], [39, 0x2019]))
        sizes = np.diff(np.searchsorted(starts, text.offsets))
        starts = starts - np.repeat(text.offsets[:-1], sizes)
        return cls(text.word_keys(True)[kinds != MARK], halves.astype(np.uint8), starts.astype(np.int32), sizes)


@dataclass(frozen=True)
class Wording:
    """An index of some documents. It lives in memory alone, since the documents could be rebuilt from it."""

    documents: Sequence[Document]
    owners: Integers
    """Whose each document is, counting from 0. One owner's documents stand together."""

    def found_in(self, documents: Sequence[Document]) -> list[list[Stretch]]:
        """For each of other documents, the stretches that it shares with these."""
        if not self.documents:
            return [[] for _ in documents]
        return self._search(documents, _Words.of(documents), np.full(len(documents), -1))

    def between_owners(self) -> list[list[Stretch]]:
        """For each of these documents, the stretches that it shares with another owner's."""
        if len(np.unique(self.owners)) < 2:
            return [[] for _ in self.documents]
        return self._search(self.documents, self._parts, self.owners)

    @cached_property
    def _parts(self) -> list[_Words]:
        return _Words.of(self.documents)

    @cached_property
    def _index(self) -> tuple[Keys, Integers, Integers, list[Vocabulary]]:
        """The words, each document's first, the seeds' places, and the last and the first seed with each key."""
        keys = np.concatenate([part.keys for part in self._parts])
        offsets = np.cumsum(np.concatenate([[0], *(part.sizes for part in self._parts)]))
        places = _seed_places(offsets, len(keys))
        seeds = span_keys(keys, places, places + _SEED)
        return keys, offsets, places, list(thread_map(Vocabulary, [seeds, seeds[::-1]]))

    def _search(self, documents: Sequence[Document], parts: list[_Words], owners: Integers) -> list[list[Stretch]]:
        keys, offsets, places, (lasts, firsts) = self._index
        # An owner's documents count as one, so that a copy of many short messages is found.
        bounds = offsets[np.stack([np.searchsorted(self.owners, self.owners, side) for side in ("left", "right")])]
        holders = np.searchsorted(offsets, places, "right").astype(np.int32) - 1
        edges = np.cumsum([0, *(len(part.sizes) for part in parts)]).tolist()

        def search(number: int) -> list[list[Stretch]]:
            part, first = parts[number], edges[number]
            starts = np.arange(max(len(part.keys) - _SEED + 1, 0))
            seeds = span_keys(part.keys, starts, starts + _SEED)
            last = lasts.find(seeds)
            hit = np.flatnonzero(last >= 0)
            # If another owner has a seed, then its first or its last holder is another.
            both = np.column_stack([len(places) - 1 - firsts.find(seeds[hit]), last[hit]]).ravel()
            hit, ends = np.repeat(hit, 2), np.cumsum(part.sizes)
            texts = np.searchsorted(ends, hit, "right")
            other = self.owners[holders[both]] != owners[first + texts]
            hit, texts, both = hit[other], texts[other], both[other]
            limits = np.stack([(ends - part.sizes)[texts], ends[texts]])
            followed = _follow(part.keys, part.halves, hit, limits, keys, places[both], bounds[:, holders[both]])
            found: list[list[Stretch]] = [[] for _ in part.sizes]
            for seed, start, end in followed:
                text = documents[first + texts[seed]].text
                opening = text.find(" ", len(text[: part.starts[start]].rstrip(_OPENING_MARKS)), part.starts[start])
                closing = part.starts[end] if end < ends[texts[seed]] else len(text)
                stretches = found[texts[seed]]
                since = max(opening + 1 if opening >= 0 else part.starts[start], stretches[-1].end if stretches else 0)
                stretches.append(
                    Stretch(int(since) if start > limits[0, seed] else 0, int(closing), int(holders[both[seed]]))
                )
            return found

        return [spans for found in thread_map(search, range(len(parts))) for spans in found]


@njit(cache=True, nogil=True)
def _seed_places(offsets: Integers, words: int) -> Integers:
    places, filled = np.empty(words // _STRIDE + len(offsets), np.int64), 0
    for text in range(len(offsets) - 1):
        for place in range(offsets[text], min(offsets[text + 1], words - _SEED + 1), _STRIDE):
            places[filled] = place
            filled += 1
    return places[:filled]


@njit(cache=True, nogil=True)
def _follow(
    ours: Keys, halves: Any, here: Integers, our_limits: Any, theirs: Keys, there: Integers, their_limits: Any
) -> list[tuple[int, int, int]]:
    """The seeds that lie in a long enough stretch, each with the stretch's first word and the word after its last."""
    found, done = [], 0
    for seed in range(len(here)):
        if here[seed] < done:
            continue
        floor, their_floor = max(our_limits[0, seed], done) - 1, their_limits[0, seed] - 1
        end, after = _reach(
            ours, halves, here[seed], our_limits[1, seed], theirs, there[seed], their_limits[1, seed], 1
        )
        start, before = _reach(ours, halves, here[seed] - 1, floor, theirs, there[seed] - 1, their_floor, -1)
        if before + after >= 2 * LEAST_WORDS:
            found.append((seed, start + 1, end))
            done = end
    return found


@njit(cache=True, nogil=True)
def _reach(
    ours: Keys, halves: Any, here: int, limit: int, theirs: Keys, there: int, their_limit: int, step: int
) -> tuple[int, int]:
    """Where the two stop agreeing in one direction, and how many half words agreed on the way."""
    agreed = 0
    while True:
        while here != limit and there != their_limit and ours[here] == theirs[there]:
            agreed, here, there = agreed + halves[here], here + step, there + step
        for skips in range(1, (_MOST_CHANGED + 1) ** 2):
            one, other = here + step * (skips // (_MOST_CHANGED + 1)), there + step * (skips % (_MOST_CHANGED + 1))
            room, run = min((limit - one) * step, (their_limit - other) * step, _AGAIN), 0
            while run < room and ours[one + step * run] == theirs[other + step * run]:
                run += 1
            if run == _AGAIN:
                here, there = one, other
                break
        else:
            return here, agreed
