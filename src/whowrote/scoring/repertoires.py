"""Counts the words and word pairs that a text shares with just one candidate.

This is n-gram tracing (Grieve et al., Digital Scholarship in the Humanities, 2019). It reads what is too rare for the
ridge regression. An outsider's rare words fall among the candidates by chance, and a candidate's fall to that one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from whowrote.arrays import Doubles, Integers, Keys
from whowrote.features import VIEWS, Counts, Document, Vocabulary, count_views
from whowrote.scoring.typicality import Usage

RARE_WORDS = replace(VIEWS["words"], name="rare words")
"""Longer n-grams, characters and other weightings did no better on the cases of scripts/open_cases.py."""
MOST_PASSAGES = 30
"""Of each candidate, which bounds the time and a saved model's size."""
TRACING_STATISTICS = "traced", "traced_surprise", "rival_traced", "traceable"
_PRIOR_HITS = 2


@dataclass(frozen=True)
class Repertoires:
    """The n-grams that one candidate alone uses, and whose each is."""

    keys: Keys
    owners: Integers
    candidates: int

    @classmethod
    def of(cls, passages: Sequence[Document], authors: Integers) -> Self:
        [counts] = count_views(passages, [RARE_WORDS], parsed=False).values()
        columns, users = counts.matrix.indices, np.repeat(authors, np.diff(counts.matrix.indptr))
        owners, alone = np.zeros(len(counts.keys), np.int64), np.ones(len(counts.keys), bool)
        owners[columns] = users
        alone[columns[owners[columns] != users]] = False
        return cls(counts.keys[alone], owners[alone], int(authors.max()) + 1)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.keys)

    def hits(self, counts: Counts) -> Usage:
        """How many of each candidate's n-grams each row has. Repeats do not count, since a subject brings them."""
        matrix = counts.matrix
        found = (np.ones(matrix.nnz), self.owners[matrix.indices], matrix.indptr)
        table = csr_array(found, (len(counts.totals), self.candidates)).toarray()
        return Usage(table, counts.totals[:, None].astype(np.float64))

    def statistics(self, hits: Usage, chosen: Integers) -> dict[str, Doubles]:
        """The `chosen` candidate's hits against what the repertoires' sizes give by chance, and the best rival's."""
        found = hits.counts.sum(axis=1, keepdims=True)
        expected = found * np.bincount(self.owners, minlength=self.candidates) / max(len(self.owners), 1)
        gains = np.log((hits.counts + _PRIOR_HITS) / (expected + _PRIOR_HITS))
        surprises = np.arcsinh((hits.counts - expected) / np.sqrt(expected + 1))
        first, share = np.arange(self.candidates) == chosen[:, None], (found + 1) / np.maximum(hits.totals, 1)
        values = gains[first], surprises[first], np.where(first, -np.inf, gains).max(axis=1), np.log(share[:, 0])
        return dict(zip(TRACING_STATISTICS, values, strict=True))
