"""What leaving out whole works tells about the known texts: how to weigh the views, and how far to trust them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from whowrote.arrays import Doubles, Floats, Integers, Mask, Reals

DIRECT_ROWS, SAMPLED_ROWS = 4000, 2000
"""Up to so many passages are solved directly. Of more, a sample of the second size is cross-validated."""
MOST_DIRECT_ROWS = 16_000
# The rest were chosen on the cases of scripts/calibration_cases.py.
ADAPTED_SHARE = 0.4
"""The share of the views' weights that cross-validation sets. The rest is fixed, since it favours topic."""
SPREAD_POWER = 0.3
"""How far to even out the spread of the candidates' held-out scores."""
REFERENCE_SPREAD_POWER = 0.6
"""The same by their scores on reference texts, which are more like the questioned ones."""
LEAST_REFERENCE_ROWS = 15


@dataclass(frozen=True)
class Validation:
    weights: dict[str, float]
    """Each view's share of the fused score."""
    gains: Doubles
    """A factor for each candidate's scores, since ridge shrinks those of a candidate with little text."""
    passages: int = 0
    """How many passages could be held out. None can where each candidate has one work, and the rest is then void."""
    accuracy: float = 0.0
    """The share of held-out passages that went to their author, with each author counting the same."""
    chance: float = 0.0
    own_score: float = 0.0
    """The mean held-out score of a passage's author."""
    recalls: tuple[float | None, ...] = ()
    """For each candidate, the share of their held-out passages that went to them."""

    @property
    def beats_chance(self) -> bool:
        """By two standard errors, or else with every passage right."""
        error = np.sqrt(self.chance * (1 - self.chance) / max(self.passages, 1))
        return bool(self.accuracy >= min(self.chance + 2 * error, 1))


def direct_rows(authors: Integers, works: Integers) -> Integers:
    """All rows, or a seeded sample that takes from authors in turn, and from each author's works in turn."""
    candidates = authors.max() + 1
    # An iterative solve takes time for each candidate, so many candidates are better solved directly.
    if len(authors) <= max(DIRECT_ROWS, min(30 * candidates, MOST_DIRECT_ROWS)):
        return np.arange(len(authors))
    rows = np.random.default_rng(0).permutation(len(authors))
    rows = rows[np.argsort(_turns(works[rows]), kind="stable")]
    rows = rows[authors[rows] % max(8 * candidates // SAMPLED_ROWS, 1) == 0]
    return np.sort(rows[np.argsort(_turns(authors[rows]), kind="stable")[:SAMPLED_ROWS]])


def validate(
    held_out: Mapping[str, Reals],
    authors: Integers,
    works: Integers,
    sample: Integers,
    weights: Mapping[str, float],
    adapt: bool,
) -> Validation:
    """`held_out` has a row for each of `sample` and then each reference text, and a column for each author in it."""
    present, columns = np.unique(authors[sample], return_inverse=True)
    shares = np.array(list(weights.values())) / sum(weights.values())
    sizes = np.bincount(authors) / len(authors)
    gains = (sizes * (1 - sizes)) ** -0.5  # One over the standard deviation of each one-hot target.
    gains /= gains.mean()
    others = np.tensordot(shares, [held_out[name][len(sample) :] for name in weights], 1)
    referenced = len(others) >= LEAST_REFERENCE_ROWS and len(present) == len(gains)
    if referenced:
        gains = _evened(gains, others, REFERENCE_SPREAD_POWER)
    own_works = np.bincount(np.unique(np.stack([columns, works[sample]]), axis=1)[0])
    testable = own_works[columns] > 1  # Leaving out an author's only work removes the author.
    if (own_works > 1).sum() < 2:
        return Validation(dict(zip(weights, shares.tolist(), strict=True)), gains)
    truth = columns[testable]
    is_author = np.eye(len(present), dtype=bool)[truth]
    scores = np.stack([held_out[name][: len(sample)][testable].astype(np.float32) for name in weights], axis=-1)
    if adapt:
        shares = (1 - ADAPTED_SHARE) * shares + ADAPTED_SHARE * _best_shares(scores, is_author, shares)
    fused = scores @ shares.astype(np.float32)
    if testable.all() and len(present) == len(gains) and not referenced:
        gains = _evened(gains, fused, SPREAD_POWER)
    fused = fused * gains[present]
    hits, tries = np.bincount(truth, fused.argmax(axis=1) == truth), np.bincount(truth)
    recalls = {present[c]: float(hits[c] / tries[c]) for c in np.flatnonzero(tries)}
    return Validation(
        dict(zip(weights, shares.tolist(), strict=True)),
        gains,
        len(truth),
        float(np.mean(list(recalls.values()))),
        1 / len(present),
        float(np.average(fused[is_author], weights=1 / tries[truth])),
        tuple(recalls.get(author) for author in range(len(gains))),
    )


def _evened(gains: Doubles, scores: Reals, power: float) -> Doubles:
    evened: Doubles = gains * np.maximum(scores.std(axis=0) * gains, 1e-6) ** -power
    return evened / float(evened.mean())


def _best_shares(scores: Floats, truth: Mask, fallback: Doubles) -> Doubles:
    """Stacking by non-negative least squares. The root of the normal equations stands in for the many rows."""
    from scipy.optimize import nnls

    flat = scores.reshape(-1, scores.shape[-1]).astype(np.float64)
    root = np.linalg.cholesky(flat.T @ flat + 1e-9 * np.eye(len(fallback)))
    shares = nnls(root.T, np.linalg.solve(root, flat.T @ (truth - truth.mean(axis=0)).ravel()))[0]
    return shares / shares.sum() if shares.any() else fallback


def _turns(groups: Integers) -> Integers:
    """How many earlier entries have the same group."""
    order = np.argsort(groups, kind="stable")
    turns = np.empty(len(groups), np.int64)
    turns[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return turns
