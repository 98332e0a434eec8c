"""One view's part of a lead, shared out among features and among sentences."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whowrote.features.kernel import Integers
from whowrote.models.comparison import Comparison
from whowrote.models.ridge import Design, Doubles
from whowrote.tasks.evidence.places import Reading


@dataclass(frozen=True)
class Contrast:
    """What sets two candidates apart in one view. Each array has an entry a feature."""

    weights: Doubles
    halfway: Doubles
    """The point between the two candidates' mean passages."""

    @classmethod
    def of(cls, comparison: Comparison, view: str, authors: Integers, first: int, second: int) -> "Contrast":
        """`authors` has an entry for each known passage of the comparison."""
        duals = comparison.duals(view)
        mix = np.zeros(len(duals))
        for author in first, second:
            mix[np.flatnonzero(authors == author)] = 0.5 / np.sum(authors == author)
        columns = np.column_stack([duals[:, first] - duals[:, second], mix])
        return cls(*comparison.spaces[view].known.weights(columns).T.astype(np.float64))


@dataclass(frozen=True)
class Shares:
    features: Doubles
    frequent: NDArray[np.bool_]
    counts: Integers
    baseline: float
    sentences: Doubles


def share_out(
    comparison: Comparison,
    view: str,
    weight: float,
    contrast: Contrast,
    reading: Reading,
    placed: Design,
    sizes: Doubles,
) -> Shares:
    """`placed` has a row for each passage of the reading, and `sizes` each one's share of the text.

    Features are measured from halfway between the candidates. Measured from zero, every full stop would count for
    whoever uses more of them, even in a text that has as few as the other.
    """
    weights = weight * contrast.weights
    excess = placed.weights(sizes[:, None])[:, 0] - contrast.halfway
    found = reading.find(view, comparison.spaces[view].vocabulary)

    # The occurrences of a feature in a passage share its term equally.
    cells, cell_of, repeats = np.unique(found.passages * len(weights) + found.columns, False, True, True)
    rows, columns = np.divmod(cells, max(len(weights), 1))
    values = placed.sparse.sorted_indices()[rows, columns] if len(cells) else np.zeros(0)
    terms = values * sizes[rows] * weights[columns] / repeats
    lengths = np.diff(reading.edges)
    sentences = np.bincount(found.sentences, terms[cell_of], len(lengths)).astype(np.float64)

    # Across languages, the centre stands for what is usual in the language, so sentences share it by length.
    offsets = reading.batch.characters.offsets
    passage_of = np.searchsorted(offsets, reading.edges[:-1], "right") - 1
    centres = sizes * (placed.shares @ (placed.directions @ weights))
    sentences += centres[passage_of] * lengths / np.diff(offsets)[passage_of]
    counts = np.bincount(found.columns, minlength=len(weights))
    return Shares(excess * weights, excess > 0, counts, float(contrast.halfway @ weights), sentences)
