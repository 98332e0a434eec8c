"""What the known texts say of a feature: each candidate's rate, and a sentence that has it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import cast

import numpy as np

from whowrote.arrays import Doubles, Integers
from whowrote.corpus import Corpus
from whowrote.features import VIEWS, Vocabulary
from whowrote.scoring import Comparison, Ridge
from whowrote.tasks.evidence.contributions import Boundary
from whowrote.tasks.evidence.places import Occurrences, Reading
from whowrote.tasks.evidence.records import Quote


class KnownSide:
    """The known passages of one comparison."""

    def __init__(self, comparison: Comparison, corpus: Corpus | None) -> None:
        known = comparison.known
        self.known, self.comparison, self.corpus = known, comparison, corpus
        self.rows = known.passages.rows(comparison.scope)
        members, self.authors = known.passages.candidates(comparison.scope)
        self.names = [known.authors[member] for member in members]
        self.words = np.bincount(self.authors, known.passages.words[self.rows])
        self.ridges = cast(Mapping[str, Ridge], comparison.scorers)
        counted = known.counts(comparison.scope, [VIEWS[name] for name in self.ridges])
        self._counts = {name: counted.pop(name).matrix.tocsc() for name in list(counted)}
        self.boundaries = lru_cache(4)(self._boundaries)
        self._reading = lru_cache(256)(
            lambda row: Reading([known.document(row, comparison.scope)], comparison.scope.parsed)
        )

    def rates(self, view: str, column: int) -> Doubles:
        """Per thousand words, for each candidate."""
        passages, counts = self._column(view, column)
        rates: Doubles = 1000 * np.bincount(self.authors[passages], counts, len(self.words)) / np.maximum(self.words, 1)
        return rates

    def gram(self, view: str, column: int) -> str:
        """Empty for a saved model, which knows a feature only by its key."""
        if not self.known.documents:
            return ""
        reading, found = self._found(view, column, self._column(view, column)[0][0])
        return reading.gram(view, found)

    def quote(self, view: str, column: int, author: int) -> Quote | None:
        """From the author's passage that has the feature most often."""
        passages, counts = self._column(view, column)
        theirs = self.authors[passages] == author
        if self.corpus is None or not theirs.any():
            return None
        passage = passages[theirs][counts[theirs].argmax()]
        reading, found = self._found(view, column, passage)
        work = self.known.works[self.known.passages.work[self.rows[passage]]]
        [quote] = reading.quotes(view, found, work, 1)
        # A passage may be joined from several texts, and one that was translated is in none of them.
        texts = sorted(
            (text for text in self.corpus.texts if text.author == self.names[author]),
            key=lambda text: text.work != work,
        )
        source = next((text.id for text in texts if quote.text.strip("… ") in text.text), work)
        return replace(quote, source=source, sentence=None)

    def _boundaries(self, first: int, second: int) -> dict[str, Boundary]:
        return {
            view: Boundary.of(ridge, self.comparison.validation.gains, first, second)
            for view, ridge in self.ridges.items()
        }

    def _column(self, view: str, column: int) -> tuple[Integers, Integers]:
        matrix = self._counts[view]
        entries = slice(*matrix.indptr[column : column + 2])
        return matrix.indices[entries], matrix.data[entries]

    def _found(self, view: str, column: int, passage: int) -> tuple[Reading, Occurrences]:
        reading = self._reading(self.rows[passage])
        return reading, reading.find(view, self.only(view, column))

    def only(self, view: str, column: int) -> Vocabulary:
        return Vocabulary(self.ridges[view].vocabulary.keys[column : column + 1])
