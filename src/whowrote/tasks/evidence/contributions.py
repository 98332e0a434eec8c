"""One view's part of a lead, shared out among features and among sentences."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from whowrote.arrays import Doubles, Integers, Mask
from whowrote.features import Counts, DenseView
from whowrote.scoring import Ridge
from whowrote.tasks.evidence.places import Reading


@dataclass(frozen=True)
class Boundary:
    """What sets two candidates apart in one view. Each array has an entry a feature."""

    weights: Doubles
    halfway: Doubles
    """The point between the two candidates' mean passages."""

    @classmethod
    def of(cls, ridge: Ridge, gains: Doubles, first: int, second: int) -> Self:
        duals, authors = ridge.duals * gains, ridge.training.authors
        mix = np.zeros(len(duals))
        for author in first, second:
            mix[np.flatnonzero(authors == author)] = 0.5 / np.sum(authors == author)
        columns = np.column_stack([duals[:, first] - duals[:, second], mix])
        return cls(*ridge.space.known.weights(columns).T.astype(np.float64))


@dataclass(frozen=True)
class Shares:
    features: Doubles
    frequent: Mask
    counts: Integers
    baseline: float
    sentences: Doubles


def share_out(
    ridge: Ridge, weight: float, boundary: Boundary, reading: Reading, counts: Counts, sizes: Doubles
) -> Shares:
    """`counts` has a row for each passage of the reading, and `sizes` each one's share of the text.

    Features are measured from halfway between the candidates. Measured from zero, every full stop would count for
    whoever uses more of them, even in a text that has as few as the other.
    """
    weights, placed = weight * boundary.weights, ridge.place(counts)
    excess = placed.weights(sizes[:, None])[:, 0] - boundary.halfway
    lengths, offsets = np.diff(reading.edges), reading.batch.characters.offsets
    passage_of = np.searchsorted(offsets, reading.edges[:-1], "right") - 1
    by_length = sizes[passage_of] * lengths / np.diff(offsets)[passage_of]
    baseline = float(boundary.halfway @ weights)
    if isinstance(ridge.training.view, DenseView):  # Its dimensions stand in no one sentence.
        sentences = placed.times(weights[:, None].astype(np.float32))[passage_of, 0] * by_length
        return Shares(excess * weights, excess > 0, np.zeros(len(weights), np.int64), baseline, sentences)
    found = reading.find(ridge.training.view.name, ridge.vocabulary)

    # The occurrences of a feature in a passage share its term equally.
    cells, cell_of, repeats = np.unique(found.passages * len(weights) + found.columns, False, True, True)
    rows, columns = np.divmod(cells, max(len(weights), 1))
    values = placed.sparse.sorted_indices()[rows, columns] if len(cells) else np.zeros(0)
    terms = values * sizes[rows] * weights[columns] / repeats
    sentences = np.bincount(found.sentences, terms[cell_of], len(lengths)).astype(np.float64)

    # Across languages, the centre stands for what is usual in the language, so sentences share it by length.
    sentences += (placed.shares @ (placed.directions @ weights))[passage_of] * by_length
    return Shares(excess * weights, excess > 0, np.bincount(found.columns, minlength=len(weights)), baseline, sentences)
