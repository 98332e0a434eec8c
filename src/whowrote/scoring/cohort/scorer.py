"""How alike a writer and a passage are in one view, once what other writers' texts explain is taken out of both."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, vstack

from whowrote._linalg.products import lower_gram
from whowrote._linalg.ridge import inverse_root
from whowrote.arrays import Array, Doubles, Integers
from whowrote.features import Counts
from whowrote.scoring.cohort.layout import Sides
from whowrote.scoring.cohort.plans import Condition
from whowrote.scoring.profiles import load_profile
from whowrote.scoring.scorer import Scorer

PASSAGE_PENALTY = 0.2
PROFILE_PENALTY = 0.1
"""A profile's row is a mean of many passages, so it is trusted more. Both were chosen on the trials of
scripts/verification_trials.py."""
_LEAST_COUNT = 3
_EXPANDED_MEAN = 4
_TINY = 1e-4


@dataclass(frozen=True)
class Placed:
    """Questioned passages under a table's columns, and their products with its rows."""

    counts: Counts
    products: Doubles
    chosen: Integers
    """The rows of both that are meant."""


@dataclass(frozen=True)
class Table:
    """Passages as square roots of frequencies, followed by any rows of the profiles.

    Such rows have unit length and nothing is fitted to make them, so those that a comparison omits play no part in it.
    """

    counts: Counts
    transposed: csr_array
    gram: Doubles

    @classmethod
    def of(cls, counts: Counts) -> "Table":
        return cls._of_rows(counts, counts.root_frequencies())

    @classmethod
    def with_profiles(cls, counts: Counts, resources: Path, view: str, parsed: bool) -> "Table":
        """Only the features that the profiles list are kept."""
        profile = load_profile(resources, view, parsed)
        means = profile.means / np.maximum(np.linalg.norm(profile.means, axis=1, keepdims=True), 1e-9)
        listed = _self_contained(counts.onto(profile.keys))
        return cls._of_rows(listed, vstack([listed.root_frequencies(), csr_array(means)], format="csr"))

    @classmethod
    def _of_rows(cls, counts: Counts, rows: csr_array) -> "Table":
        gram = np.tril(lower_gram(rows)).astype(np.float64)
        gram += np.tril(gram, -1).T
        passages = np.arange(len(counts.totals))
        gram[passages, passages] = counts.totals > 0  # Features too rare to have a column count too.
        return cls(counts, rows.T.tocsr(), gram)

    @property
    def profile_rows(self) -> Integers:
        return np.arange(len(self.counts.totals), len(self.gram))

    def place(self, counts: Counts) -> Placed:
        counts = _self_contained(counts) if len(self.profile_rows) else counts
        products = (counts.root_frequencies() @ self.transposed).toarray().astype(np.float64)
        return Placed(counts, products, np.arange(len(products)))


@dataclass(frozen=True)
class CohortScorer(Scorer[Placed]):
    """Pairwise: it has one candidate, and learns nothing but what the cohort's texts have in common."""

    constants = PASSAGE_PENALTY, PROFILE_PENALTY
    table: Table
    sides: Sides
    condition: Condition

    def scores(self, questioned: Placed) -> Doubles:
        """By how many standard deviations the pair's correlation exceeds those with the cohort's passages.

        Taking the mean of both sides' is the symmetric score normalisation of speaker recognition.
        """
        pair, impostors = self.correlations(questioned)
        if not self.condition.has_cohort:
            return pair[:, None]
        impostors = impostors[:, self.sides.peers]
        sides = [impostors[:1], impostors[1:]] if self.condition is Condition.COHORT else [impostors[:1]]
        leads = [(pair - side.mean(axis=1)) / np.maximum(side.std(axis=1), 0.01) for side in sides]
        return np.asarray(np.mean(leads, axis=0))[:, None]

    def correlations(self, placed: Placed) -> tuple[Doubles, Doubles]:
        """Cosines after ridge regression of both sides on the cohort's rows.

        First of the writer with each questioned passage. Then of the writer, and of each such passage, with each row
        of the cohort.
        """
        table, (writer_rows, shares, cohort, *_) = self.table, self.sides
        others = np.concatenate([cohort, table.profile_rows])
        penalties = np.where(others < len(table.counts.totals), PASSAGE_PENALTY, PROFILE_PENALTY)
        root = inverse_root(table.gram[np.ix_(others, others)], penalties)
        writer, theirs = shares @ table.gram[writer_rows], placed.products[placed.chosen]
        products = np.vstack([writer[others], theirs[:, others]])
        duals = products @ root @ root.T
        lengths = np.append(writer[writer_rows] @ shares, placed.counts.totals[placed.chosen] > 0)
        unexplained = np.maximum(lengths - (products * duals).sum(axis=1), _TINY)
        shared = theirs[:, writer_rows] @ shares - products[1:] @ duals[0]
        # The same for each row of the cohort, with that row left out of the regression.
        slack, duals = 1 / np.einsum("ij,ij->i", root, root)[: len(cohort)], duals[:, : len(cohort)]
        variances = (unexplained[:, None] + duals**2 * slack) * np.maximum(slack - PASSAGE_PENALTY, _TINY)
        return shared / np.sqrt(unexplained[0] * unexplained[1:]), duals * slack / np.sqrt(variances)

    def remoteness(self, placed: Placed) -> tuple[float, Doubles]:
        """By what share the writer, and each questioned passage, is less like the cohort than its own passages are.

        Likeness is the mean cosine. Rows of the cohort with the same source are not compared with each other.
        """
        table, sides = self.table, self.sides
        cohort, apart = sides.cohort[sides.peers], sides.sources[:, None] != sides.sources
        mutual = max(float(table.gram[np.ix_(cohort, cohort)][apart].sum() / max(apart.sum(), 1)), _TINY)
        mean = sides.shares @ shortened_roots(table.counts.rows(sides.writer), table.counts.totals[cohort].mean())
        writer, theirs = (mean @ table.transposed)[cohort], placed.products[np.ix_(placed.chosen, cohort)]
        return float(1 - writer.mean() / mutual), 1 - theirs.mean(axis=1) / mutual

    def homogeneities(self, placed: Placed) -> Doubles:
        """Near 0 where a passage's counts differ from the writer's only by chance, and lower the more they differ.

        It needs no other writer: it is minus the logarithm of Pearson's chi-squared per feature.
        """
        writer = _sum_of_rows(self.table.counts.matrix, self.sides.writer)
        found = np.zeros(len(placed.chosen))
        for row in range(len(found)):
            passage = _sum_of_rows(placed.counts.matrix, placed.chosen[row : row + 1])
            both = writer + passage
            common = both >= _LEAST_COUNT
            share = passage.sum() / max(both.sum(), 1)
            if common.any() and 0 < share < 1:
                expected = share * both[common]
                found[row] = -np.log(np.mean(np.square(passage[common] - expected) / (expected * (1 - share))) + 0.1)
        return found


def shortened_roots(counts: Counts, total: float) -> csr_array:
    """The root frequencies to be expected if each longer row were a random sample of `total` of its n-grams.

    That does for the known texts what cutting would, and needs no wording, which a saved model lacks.
    """
    matrix = counts.matrix
    totals = np.repeat(np.maximum(counts.totals, 1), np.diff(matrix.indptr))
    chances = np.minimum(total / totals, 1)
    means = matrix.data * chances
    # The root of a binomial count: by its second-order expansion where the mean is large, and else term by term.
    roots = np.sqrt(np.maximum(means - (1 - chances) / 4, 0))
    few = (means < _EXPANDED_MEAN) & (chances < 1)
    trials, odds = matrix.data[few], chances[few] / (1 - chances[few])
    term, expected = (1 - chances[few]) ** trials, np.zeros(len(trials))
    for kept in range(1, 4 * _EXPANDED_MEAN):
        term *= odds * np.maximum(trials - kept + 1, 0) / kept
        expected += term * np.sqrt(kept)
    roots[few] = expected
    return csr_array((roots / np.sqrt(totals * chances), matrix.indices, matrix.indptr), shape=matrix.shape)


def _sum_of_rows(matrix: csr_array, rows: Integers) -> Array:
    entries = np.concatenate([np.arange(matrix.indptr[row], matrix.indptr[row + 1]) for row in rows])
    return np.bincount(matrix.indices[entries], matrix.data[entries], matrix.shape[1])


def _self_contained(counts: Counts) -> Counts:
    """Frequencies become shares of the features that have a column."""
    totals: Integers = counts.matrix.sum(axis=1).astype(np.int64)
    return replace(counts, totals=totals)
