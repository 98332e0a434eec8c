"""Notices copies where no wording may be kept, as in a saved model, by keys of a sample of each text's stretches.

The sample depends on the wording alone. Where the texts are at hand, `overlap` finds the very words to set aside.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from whowrote.arrays import Integers, Keys
from whowrote.features.counting import BATCH_CHARACTERS
from whowrote.features.kernel import SEED, Vocabulary, code_points, extend, span_keys

STRETCH_CHARACTERS = 48
OVERLAPPING_SHARE = 0.25
_ONE_IN = np.uint64(32)


class Fingerprints(NamedTuple):
    keys: Keys
    texts: Integers
    """Which text each key comes from, in rising order."""
    size: int
    """How many texts there are."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Fingerprints":
        keys, owners = [np.empty(0, np.uint64)], [np.empty(0, np.int64)]
        step = max(BATCH_CHARACTERS * len(texts) // (sum(map(len, texts)) + 1), 1)
        for first in range(0, len(texts), step):
            codes, offsets = code_points(texts[first : first + step])
            starts, ends = _stretches(codes, offsets)
            keys.append(span_keys(codes, starts, ends))
            owners.append(first + np.searchsorted(offsets, starts, "right") - 1)
        return cls(np.concatenate(keys), np.concatenate(owners), len(texts))

    def copies(self, texts: Sequence[str], least_share: float = 0.5) -> dict[int, tuple[int, float]]:
        """For each of `texts` that shares so much wording with these: its main source, and the share."""
        theirs = Fingerprints.of(texts)
        found = Vocabulary(self.keys).find(theirs.keys)
        shares = np.bincount(theirs.texts, found >= 0) / np.maximum(np.bincount(theirs.texts), 1)
        copies = {}
        for text in np.flatnonzero((shares >= least_share) & (shares > 0)).tolist():
            matches = found[slice(*np.searchsorted(theirs.texts, [text, text + 1]))]
            copies[text] = int(np.bincount(self.texts[matches[matches >= 0]]).argmax()), float(shares[text])
        return copies

    def overlapping(self, others: "Fingerprints") -> list[Integers]:
        """For each of these texts, all the others that share much of their wording with it, or it with them."""
        keys = np.union1d(self.keys, others.keys)
        ours, theirs = (
            csr_array((np.ones(len(texts)), (texts, np.searchsorted(keys, stretches))), shape=(size, len(keys))).sign()
            for stretches, texts, size in (self, others)
        )
        shared = (ours @ theirs.T).tocsr().tocoo()
        shorter = np.minimum(ours.sum(axis=1)[shared.row], theirs.sum(axis=1)[shared.col])
        much = shared.data >= OVERLAPPING_SHARE * shorter
        return np.split(shared.col[much].astype(np.int64), np.searchsorted(shared.row[much], range(1, self.size)))


@njit(cache=True, nogil=True)
def _stretches(codes: Any, offsets: Integers) -> tuple[Integers, Integers]:
    starts, ends = np.empty(len(codes) + 1, np.int64), np.empty(len(codes) + 1, np.int64)
    found = 0
    for text in range(len(offsets) - 1):
        before = found
        for start in range(offsets[text], offsets[text + 1] - STRETCH_CHARACTERS):
            if extend(extend(extend(SEED, codes[start]), codes[start + 1]), codes[start + 2]) % _ONE_IN == 0:
                starts[found], ends[found] = start, start + STRETCH_CHARACTERS
                found += 1
        if found == before and offsets[text] < offsets[text + 1]:  # A short text is one stretch.
            starts[found], ends[found] = offsets[text], offsets[text + 1]
            found += 1
    return starts[:found], ends[:found]
