"""Burrows's, Eder's and Cosine Delta: distances between z-scored frequencies, by stylo's formulas."""

from dataclasses import replace

import numpy as np

from whowrote.arrays import Reals
from whowrote.features import Counts
from whowrote.parallel import thread_map
from whowrote.progress import track
from whowrote.scoring.scorer import TrainedScorer, Training

_BLOCK = 256
_LEAST_DEVIATION = 1e-12


class DeltaScorer(TrainedScorer):
    """Minus the Delta to each candidate's nearest text or, with `by_author`, to their mean."""

    def __init__(self, training: Training, distance: str = "cosine", by_author: bool = False) -> None:
        frequencies = training.counts.frequencies()
        deviations = frequencies.std(axis=0, ddof=1)
        varies = deviations > _LEAST_DEVIATION
        super().__init__(replace(training, counts=training.counts.columns(varies)))
        self.distance, self.means, self.deviations = distance, frequencies.mean(axis=0)[varies], deviations[varies]
        order, sizes = np.argsort(training.authors, kind="stable"), np.bincount(training.authors)
        self.known = (frequencies[order][:, varies] - self.means) / self.deviations
        """The z-scores, with each author's rows together."""
        self.firsts = np.cumsum(sizes) - sizes
        if by_author:
            self.known, self.firsts = np.add.reduceat(self.known, self.firsts) / sizes[:, None], np.arange(len(sizes))

    def scores(self, questioned: Counts) -> Reals:
        def nearest(start: int) -> Reals:
            z_scores = (questioned.rows(slice(start, start + _BLOCK)).frequencies() - self.means) / self.deviations
            return np.minimum.reduceat(DISTANCES[self.distance](z_scores, self.known), self.firsts, axis=1)

        starts = range(0, max(len(questioned.totals), 1), _BLOCK)
        return -np.vstack(list(track(thread_map(nearest, starts), "Measuring Delta", len(starts))))


def _manhattan(texts: Reals, known: Reals, weights: Reals) -> Reals:
    from scipy.spatial.distance import cdist

    distances: Reals = cdist(texts * weights, known * weights, "cityblock")
    return distances


def _burrows(texts: Reals, known: Reals) -> Reals:
    return _manhattan(texts, known, np.full(known.shape[1], 1 / known.shape[1]))


def _eder(texts: Reals, known: Reals) -> Reals:
    """Each word weighs less than the one ranked before it."""
    words = known.shape[1]
    return _manhattan(texts, known, (1 + np.arange(words, 0, -1)) / words)


def _cosine(texts: Reals, known: Reals) -> Reals:
    lengths = np.sqrt(np.outer(np.vecdot(texts, texts), np.vecdot(known, known)))
    distances: Reals = 1 - texts @ known.T / np.maximum(lengths, _LEAST_DEVIATION)
    return distances


DISTANCES = {"burrows": _burrows, "eder": _eder, "cosine": _cosine}
