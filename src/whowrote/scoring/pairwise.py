"""Scores a text against each candidate by itself, with writers at large as the measure of how alike is alike."""

import numpy as np
from scipy.sparse import csr_array

from whowrote.arrays import Array, Doubles, Floats, Integers, Reals
from whowrote.scoring.scorer import Scorer

# These were chosen on the cases of scripts/open_cases.py.
NEIGHBOURS = 30
"""A cosine is normalised against so many of the background's nearest rows."""
PRIOR_ROWS, PRIOR_SPREAD = 5, 0.1
"""Those count as if there were so many more, whose cosines have this deviation."""
LEADING_DIMENSIONS = 48
STYLE_STATISTICS = (
    "style_score",
    "style_cosine",
    "rival_cosine",
    "own_cosine",
    "kinship",
    "excess_distance",
    "leading_excess",
    "excess_length",
)
_TINY = 1e-9


class PairwiseScorer(Scorer[Floats]):
    """Takes a style vector, an author, a work and a number of words for each known passage."""

    constants = NEIGHBOURS, PRIOR_ROWS, PRIOR_SPREAD, LEADING_DIMENSIONS

    def __init__(
        self, vectors: Floats, authors: Integers, works: Integers, words: Integers, background: Floats
    ) -> None:
        self.background, self.centroids = _unit(background), weighted_means(vectors, words, authors)
        self.yardstick = _yardstick(vectors, authors, works, np.maximum(words, 1), self.centroids)
        """Of shape (measures, candidates), or None where no candidate has two works."""
        directions = _unit(self.centroids)
        self.kinship = _best_other(directions @ directions.T, np.arange(len(directions)))
        """Each candidate's cosine with the nearest other. It is low for the only one of a genre or an edition."""
        self._neighbourhoods = self._neighbourhood(self.centroids)

    def scores(self, questioned: Floats) -> Floats:
        """Cosines under adaptive symmetric normalisation (Matějka et al., Interspeech 2017).

        Each side's is standardised by that side's cosines with its nearest background rows, and the two are averaged.
        """
        cosines = _unit(questioned) @ _unit(self.centroids).T
        (theirs, their_spread), (ours, our_spread) = self._neighbourhood(questioned), self._neighbourhoods
        return np.asarray(((cosines - theirs[:, None]) / their_spread[:, None] + (cosines - ours) / our_spread) / 2)

    def statistics(self, questioned: Floats, words: Integers, chosen: Integers) -> dict[str, Reals]:
        """How each text stands to its `chosen` candidate, beside how that candidate's own works do."""
        rows, cosines = np.arange(len(chosen)), _unit(questioned) @ _unit(self.centroids).T
        measures = _measures(questioned, self.centroids[chosen], words)
        usual = np.zeros_like(measures) if self.yardstick is None else self.yardstick[:, chosen]
        excess = (measures - usual) * (self.yardstick is not None)
        score = np.arcsinh(self.scores(questioned)[rows, chosen] / 3)  # A huge one must not decide alone.
        values = score, measures[0], _best_other(cosines, chosen), usual[0], self.kinship[chosen], *excess[1:]
        return dict(zip(STYLE_STATISTICS, values, strict=True))

    def _neighbourhood(self, vectors: Floats) -> tuple[Floats, Floats]:
        """The mean and the deviation of each vector's cosines with its nearest background rows."""
        nearest = np.sort(_unit(vectors) @ self.background.T, axis=1)[:, -NEIGHBOURS:]
        mean = nearest.sum(axis=1) / max(nearest.shape[1], 1)
        squares = np.square(nearest - mean[:, None]).sum(axis=1) + PRIOR_ROWS * PRIOR_SPREAD**2
        return mean, np.sqrt(squares / (nearest.shape[1] + PRIOR_ROWS))


def weighted_means(vectors: Floats, words: Array, groups: Integers) -> Floats:
    """A row for each group, counting from 0."""
    members = csr_array((np.maximum(words, 1).astype(np.float32), (groups, np.arange(len(groups)))))
    return np.asarray(members @ vectors / members.sum(axis=1)[:, None])


def _measures(texts: Floats, writers: Floats, words: Array) -> Doubles:
    """For each pair its cosine, its log squared distance, that in the leading dimensions, and the text's log length."""
    squares = np.square(texts - writers)
    sizes = squares.sum(axis=1) + _TINY, squares[:, :LEADING_DIMENSIONS].sum(axis=1) + _TINY, np.maximum(words, 1)
    return np.array([np.vecdot(_unit(texts), _unit(writers)), *np.log(sizes)], np.float64)


def _yardstick(
    vectors: Floats, authors: Integers, works: Integers, words: Integers, centroids: Floats
) -> Doubles | None:
    """The mean `_measures` of each candidate's works against their others. Everyone's mean counts as one more work."""
    (owners, _), groups = np.unique(np.stack([authors, works]), axis=1, return_inverse=True)
    lengths = np.bincount(groups.ravel(), words)
    others = np.bincount(authors, words)[owners] - lengths
    if not (tried := others > 0).any():
        return None
    owners, left_out = owners[tried], weighted_means(vectors, words, groups.ravel())[tried]
    # A centroid is the weighted mean of the work and the rest, so the rest lies on its far side.
    rest = centroids[owners] + (centroids[owners] - left_out) * (lengths[tried] / others[tried])[:, None]
    sums = [np.bincount(owners, row, len(centroids)) + row.mean() for row in _measures(left_out, rest, lengths[tried])]
    return np.asarray(np.array(sums) / (np.bincount(owners, minlength=len(centroids)) + 1))


def _best_other(table: Floats, excluded: Integers) -> Floats:
    """Each row's greatest value outside its `excluded` column."""
    return np.asarray(np.where(np.arange(table.shape[1]) == excluded[:, None], -1, table).max(axis=1))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), _TINY))
