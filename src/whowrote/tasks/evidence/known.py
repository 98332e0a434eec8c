"""What the known texts say of a feature: each candidate's rate, and a sentence that has it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from whowrote.corpus import Corpus
from whowrote.features.kernel import Integers, Vocabulary
from whowrote.features.views import VIEWS
from whowrote.models.comparison import Comparison
from whowrote.models.known import Known
from whowrote.models.ridge import Doubles
from whowrote.tasks.evidence.contributions import Contrast
from whowrote.tasks.evidence.places import Occurrences, Reading
from whowrote.tasks.evidence.records import Quote


class KnownSide:
    """The known passages of one comparison."""

    def __init__(self, known: Known, comparison: Comparison, corpus: Corpus | None) -> None:
        self.known, self.comparison, self.corpus = known, comparison, corpus
        self.rows = known.passages.rows(comparison.scope)
        members, self.authors = known.passages.candidates(comparison.scope)
        self.names = [known.authors[member] for member in members]
        self.words = np.bincount(self.authors, known.passages.words[self.rows])
        counted = known.counts(comparison.scope, [VIEWS[name] for name in comparison.spaces])
        self._counts = {name: counted.pop(name).matrix.tocsc() for name in list(counted)}
        self.contrasts = lru_cache(4)(self._contrasts)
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
        own = self.authors[passages] == author
        if self.corpus is None or not own.any():
            return None
        passage = passages[own][counts[own].argmax()]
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

    def _contrasts(self, first: int, second: int) -> dict[str, Contrast]:
        return {view: Contrast.of(self.comparison, view, self.authors, first, second) for view in self._counts}

    def _column(self, view: str, column: int) -> tuple[Integers, Integers]:
        matrix = self._counts[view]
        entries = slice(*matrix.indptr[column : column + 2])
        return matrix.indices[entries], matrix.data[entries]

    def _found(self, view: str, column: int, passage: int) -> tuple[Reading, Occurrences]:
        reading = self._reading(self.rows[passage])
        return reading, reading.find(view, self.only(view, column))

    def only(self, view: str, column: int) -> Vocabulary:
        return Vocabulary(self.comparison.spaces[view].vocabulary.keys[column : column + 1])
