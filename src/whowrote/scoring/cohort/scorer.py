"""How alike a writer and a passage are in one view, once what other writers' texts explain is taken out of both."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, vstack

from whowrote._linalg.products import lower_gram, times
from whowrote._linalg.ridge import inverse_root
from whowrote.arrays import Doubles, Integers
from whowrote.features import Counts
from whowrote.scoring.cohort.layout import Sides
from whowrote.scoring.cohort.plans import Condition
from whowrote.scoring.profiles import load_profile
from whowrote.scoring.scorer import Scorer

PASSAGE_PENALTY = 0.2
PROFILE_PENALTY = 0.1
"""A profile's row is a mean of many passages, so it is trusted more. Both were chosen on the trials of
scripts/verification_trials.py."""
_PLACED_AT_ONCE = 64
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
    rows: csr_array
    gram: Doubles
    cohorts: Integers
    """The rows that most cohorts are drawn from."""

    @classmethod
    def of(cls, counts: Counts, cohorts: Integers) -> "Table":
        return cls._of_rows(counts, counts.root_frequencies(), cohorts)

    @classmethod
    def with_profiles(cls, counts: Counts, cohorts: Integers, resources: Path, view: str, parsed: bool) -> "Table":
        """Only the features that the profiles list are kept."""
        profile = load_profile(resources, view, parsed)
        means = profile.means / np.maximum(np.linalg.norm(profile.means, axis=1, keepdims=True), 1e-9)
        listed = _self_contained(counts.onto(profile.keys))
        return cls._of_rows(listed, vstack([listed.root_frequencies(), csr_array(means)], format="csr"), cohorts)

    @classmethod
    def _of_rows(cls, counts: Counts, rows: csr_array, cohorts: Integers) -> "Table":
        gram = np.tril(lower_gram(rows)).astype(np.float64)
        gram += np.tril(gram, -1).T
        passages = np.arange(len(counts.totals))
        gram[passages, passages] = counts.totals > 0  # Features too rare to have a column count too.
        return cls(counts, rows, gram, cohorts)

    @property
    def profile_rows(self) -> Integers:
        return np.arange(len(self.counts.totals), len(self.gram))

    def place(self, counts: Counts) -> Placed:
        counts = _self_contained(counts) if len(self.profile_rows) else counts
        roots, starts = counts.root_frequencies(), range(0, len(counts.totals), _PLACED_AT_ONCE)
        blocks = [times(self.rows, roots[start : start + _PLACED_AT_ONCE].T.toarray(order="C")) for start in starts]
        return Placed(counts, np.hstack(blocks).T.astype(np.float64), np.arange(len(counts.totals)))

    def regression(self, cohort: Integers, products: Doubles) -> tuple[Doubles, Doubles]:
        """Ridge regression on a cohort's rows and the profiles', of vectors with these products with all rows.

        Gives each vector's dual coefficients, and the diagonal of the inverse Gram matrix. Many trials share all but
        a few rows, so those few are taken out of one shared inverse, by its Schur complement.
        """
        shared = 2 * len(cohort) > len(self.cohorts) and np.isin(cohort, self.cohorts).all()
        basis = np.append(self.cohorts if shared else np.sort(cohort), self.profile_rows)
        inverse, kept = self._shared_inverse if shared else self._inverse(basis), np.searchsorted(basis, cohort)
        kept = np.append(kept, np.arange(len(basis) - len(self.profile_rows), len(basis)))
        left_out = np.delete(np.arange(len(basis)), kept)
        correction = np.linalg.solve(inverse[np.ix_(left_out, left_out)], inverse[left_out])
        duals = products[:, basis] @ inverse
        duals -= duals[:, left_out] @ correction
        return duals[:, kept], (inverse.diagonal() - np.einsum("ij,ij->j", inverse[left_out], correction))[kept]

    def mean_row(self, rows: Integers) -> Doubles:
        """From the shared rows' sum, where that takes fewer steps."""
        more, fewer = np.setdiff1d(rows, self.cohorts, True), np.setdiff1d(self.cohorts, rows, True)
        if len(fewer) > len(rows):
            return _sum_of_rows(self.rows, rows) / len(rows)
        return (self._shared_sum + _sum_of_rows(self.rows, more) - _sum_of_rows(self.rows, fewer)) / len(rows)

    @cached_property
    def rare_shares(self) -> Doubles:
        """The part of each row's squared length that features with no column have."""
        return np.asarray(self.gram.diagonal() - self.rows.astype(np.float64).power(2).sum(axis=1))

    @cached_property
    def _shared_sum(self) -> Doubles:
        return _sum_of_rows(self.rows, self.cohorts)

    @cached_property
    def _shared_inverse(self) -> Doubles:
        return self._inverse(np.append(self.cohorts, self.profile_rows))

    def _inverse(self, rows: Integers) -> Doubles:
        penalties = np.where(rows < len(self.counts.totals), PASSAGE_PENALTY, PROFILE_PENALTY)
        root = inverse_root(self.gram[np.ix_(rows, rows)], penalties)
        return np.asarray(root @ root.T)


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
        writer, theirs = shares @ table.gram[writer_rows], placed.products[placed.chosen]
        duals, diagonal = table.regression(cohort, products := np.vstack([writer, theirs]))
        products = products[:, others]
        lengths = np.append(writer[writer_rows] @ shares, placed.counts.totals[placed.chosen] > 0)
        unexplained = np.maximum(lengths - (products * duals).sum(axis=1), _TINY)
        shared = theirs[:, writer_rows] @ shares - products[1:] @ duals[0]
        # The same for each row of the cohort, with that row left out of the regression.
        slack, duals = 1 / diagonal[: len(cohort)], duals[:, : len(cohort)]
        variances = (unexplained[:, None] + duals**2 * slack) * np.maximum(slack - PASSAGE_PENALTY, _TINY)
        return shared / np.sqrt(unexplained[0] * unexplained[1:]), duals * slack / np.sqrt(variances)

    def remoteness(self, placed: Placed) -> tuple[float, Doubles]:
        """By what share the writer, and each questioned passage, is less like the cohort than its own passages are.

        Likeness is the mean cosine. Rows of the cohort with the same source are not compared with each other.
        """
        table, sides = self.table, self.sides
        cohort, (first, second) = sides.cohort[sides.peers], sides.kindred
        centre = table.mean_row(cohort)
        # The sum over all pairs, less those with one source. The Gram matrix's diagonal has rare features too.
        alike = table.gram[cohort[first], cohort[second]].sum() - table.rare_shares[cohort].sum()
        mutual = max(float(len(cohort) ** 2 * (centre @ centre) - alike) / max(len(cohort) ** 2 - len(first), 1), _TINY)
        roots = shortened_roots(table.counts.rows(sides.writer), table.counts.totals[cohort].mean())
        theirs = placed.products[np.ix_(placed.chosen, cohort)].mean(axis=1)
        return float(1 - sides.shares @ (roots @ centre) / mutual), 1 - theirs / mutual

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


def _sum_of_rows(matrix: csr_array, rows: Integers) -> Doubles:
    chosen = matrix[rows]
    return np.bincount(chosen.indices, chosen.data, matrix.shape[1]).astype(np.float64)


def _self_contained(counts: Counts) -> Counts:
    """Frequencies become shares of the features that have a column."""
    totals: Integers = counts.matrix.sum(axis=1).astype(np.int64)
    return replace(counts, totals=totals)
