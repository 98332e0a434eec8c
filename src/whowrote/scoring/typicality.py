"""How far a text's use of the commonest features lies from a candidate's.

The scores say only which candidate is the nearest. This says whether that one is near at all.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from whowrote.arrays import Doubles, Integers, Mask
from whowrote.features import Counts

TYPICALITY_VIEWS = ("characters", "words", "function words", "punctuation")
FEATURES = 300
"""Chosen, with the views, on the cases of scripts/calibration_cases.py."""
_USUAL_PASSAGES = 1000
_LEAST_DISTANCE = 0.02
"""Added before the logarithm, since an estimate this small is mostly chance."""


class Usage(NamedTuple):
    """A row for each text or writer: the counts of the common features, and of all, as one column."""

    counts: Doubles
    totals: Doubles

    @classmethod
    def of(cls, counts: Counts) -> "Usage":
        return cls(counts.matrix.toarray().astype(np.float64), counts.totals[:, None].astype(np.float64))

    def summed(self, firsts: Integers) -> "Usage":
        return Usage(np.add.reduceat(self.counts, firsts), np.add.reduceat(self.totals, firsts))


class Distances(NamedTuple):
    """Logarithms, with a value for each text."""

    to_candidate: Doubles
    to_all: Doubles
    """To all known texts together."""
    beyond_usual: Doubles
    """By how much `to_all` exceeds that of the median known passage."""


@dataclass(frozen=True)
class Typicality:
    """The known texts' use of one view's commonest features."""

    common: Mask
    candidates: Usage
    usual: float

    @classmethod
    def of(cls, counts: Counts, authors: Integers) -> "Typicality":
        common = counts.among_commonest(FEATURES)
        order = np.argsort(authors, kind="stable")
        passages = Usage.of(counts.columns(common).rows(order))
        candidates = passages.summed(np.searchsorted(authors[order], np.arange(authors.max() + 1)))
        everyone, step = _pooled(candidates), -(-len(authors) // _USUAL_PASSAGES)
        some = Usage(passages.counts[::step], passages.totals[::step])
        others = Usage(everyone.counts - some.counts, everyone.totals - some.totals)
        return cls(common, candidates, float(np.median(log_distance(some, others, everyone))))

    def usage(self, counts: Counts) -> Usage:
        return Usage.of(counts.columns(self.common))

    def distances(self, texts: Usage, chosen: Integers) -> Distances:
        """`chosen` is a candidate for each text."""
        everyone = _pooled(self.candidates)
        candidate = Usage(self.candidates.counts[chosen], self.candidates.totals[chosen])
        to_all = log_distance(texts, everyone, everyone)
        return Distances(log_distance(texts, candidate, everyone), to_all, to_all - self.usual)


def log_distance(texts: Usage, writers: Usage, everyone: Usage) -> Doubles:
    """Chi-squared between two sets of rates, less what sampling alone gives, so that length does not enter it."""
    prior = (everyone.counts + 0.5) / np.maximum(everyone.totals, 1)
    (x, n), (y, m) = ((side.counts, np.maximum(side.totals, 1)) for side in (texts, writers))
    excess = np.square(x / n - y / m) - x / n**2 - y / m**2
    # The prior keeps a feature that both sides seldom use from deciding it.
    total = (excess * (2 * n + m) / (x + y + n * prior)).sum(axis=1) / max(prior.sum(), 1e-9)
    distance: Doubles = np.log(np.maximum(total, 0) + _LEAST_DISTANCE)
    return distance


def _pooled(usage: Usage) -> Usage:
    return usage.summed(np.zeros(1, np.int64))
