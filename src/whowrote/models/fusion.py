"""The default model. It picks a comparison for each questioned text's language, and fits each when first needed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from whowrote.features.counting import batches, count_views
from whowrote.features.documents import Document, as_passages
from whowrote.features.ground import Lack
from whowrote.features.kernel import Counts, Keys
from whowrote.features.views import VIEWS
from whowrote.models.adaptation import estimate_shift
from whowrote.models.comparison import Comparison, Fit, make_spaces, solve
from whowrote.models.habits import HABIT_VIEWS, Habits, Usage
from whowrote.models.known import Known, on_ground
from whowrote.models.linear import Shift, Space
from whowrote.models.products import root_frequencies
from whowrote.models.profiles import load_profile
from whowrote.models.ridge import Doubles
from whowrote.models.scopes import Scope
from whowrote.models.sharing import Remainder, Sources, set_aside
from whowrote.parallel import thread_map
from whowrote.storage import RESOURCES

WITHIN_LANGUAGE = {
    "characters": 9, "words": 7, "punctuation": 2, "function words": 6, "clauses": 2, "word pairs": 4, "tags": 4,
    "DT-grams": 3,
}  # fmt: skip
ACROSS_LANGUAGES = {
    "glosses": 5, "gloss stems": 2.5, "concepts": 1.5, "cognates": 4.5, "frames": 5, "connectives": 2.5, "clauses": 2,
    "DT-grams": 1.5, "roles": 2, "morphology": 1.2, "parts of speech": 1,
}  # fmt: skip
QUESTIONED_CHARACTERS = 10_000_000
"""Questioned texts are scored in batches of about this size."""


@dataclass(frozen=True)
class Scored:
    """Some questioned texts that share a comparison."""

    documents: list[Document]
    """As the comparison saw them."""
    members: NDArray[np.int64]
    """The candidates whom it compares."""
    comparison: Comparison
    weights: dict[str, float]
    by_view: dict[str, Doubles]
    """For each view, a row a text and a column for each of `members`."""
    reference_words: int
    usage: dict[str, Usage]
    """For each view that the comparison has habits of."""

    def fused(self, topical: bool = True) -> Doubles:
        """The weighted sum of all views, or of the topic-free ones."""
        total: Doubles = np.sum(
            [w * self.by_view[name] for name, w in self.weights.items() if topical or not VIEWS[name].topical], axis=0
        )
        return total


@dataclass(frozen=True)
class Scoring:
    """Some questioned texts that share their comparisons."""

    indices: list[int]
    remainders: list[Remainder]
    tiers: list[Scored]
    """The comparison on the best ground first. Each later one has more candidates, and the last has all."""

    def tier_of(self, *candidates: int) -> int:
        """The place of the first comparison that has all these."""
        return next(place for place, tier in enumerate(self.tiers) if np.isin(candidates, tier.members).all())


@dataclass
class FusionModel:
    known: Known
    topic_free: bool = False
    reference: Sequence[Document] = ()
    """Texts by other writers. Those in a questioned text's language show what that language does to the views."""
    resources: Path = RESOURCES
    fits: dict[Scope, Fit] = field(default_factory=dict)
    _comparisons: dict[tuple[Scope, str], Comparison] = field(default_factory=dict, repr=False)

    def views(self, scope: Scope) -> dict[str, float]:
        weights = ACROSS_LANGUAGES if scope.across else WITHIN_LANGUAGE
        return {
            name: weight
            for name, weight in weights.items()
            if scope.allows(VIEWS[name]) and not (self.topic_free and VIEWS[name].topical)
        }

    def comparisons(self, language: str, parsed: bool, lack: Lack = Lack.NOTHING) -> list[Comparison]:
        """Those for questioned texts of one kind, the one on the best ground first. The last has all candidates."""
        keys = [(scope, language if scope.across else "") for scope in self.known.scopes_for(language, parsed, lack)]
        for key in keys:
            if key not in self._comparisons:
                self._comparisons[key] = self._compare(*key)
        return [self._comparisons[key] for key in keys]

    def remainders(self, documents: Sequence[Document]) -> list[Remainder]:
        return set_aside(documents, self.known.sources, self._reference_sources)

    def score(self, documents: Sequence[Document]) -> Iterator[Scoring]:
        """Each text is judged on what it does not share with a known or reference text."""
        remainders = self.remainders(documents)
        kinds: dict[tuple[str, bool, Lack], list[int]] = defaultdict(list)
        for index, (document, _) in enumerate(remainders):
            kinds[document.language, document.parse is not None, document.lack].append(index)
        for kind, indices in kinds.items():
            comparisons, remaining = self.comparisons(*kind), iter(indices)
            for batch in batches([remainders[index].document for index in indices], False, QUESTIONED_CHARACTERS):
                own = [next(remaining) for _ in batch.documents]
                tiers = [self._scored(comparison, batch.documents) for comparison in comparisons]
                yield Scoring(own, [remainders[index] for index in own], tiers)

    @cached_property
    def _reference_sources(self) -> Sources:
        return Sources.of_reference(self.reference)

    def _scored(self, comparison: Comparison, whole: Sequence[Document]) -> Scored:
        """A long text's scores are the mean of its passages', weighted by length."""
        documents = [on_ground(document, comparison.scope) for document in whole]
        parsed = documents[0].parse is not None
        passages, shares, firsts = split(documents)
        counts = comparison.count(passages, parsed)
        usage = {name: own.usage(counts[name]) for name, own in comparison.habits.items() if name in counts}
        scores = comparison.view_scores(comparison.place(counts))
        return Scored(
            documents,
            self.known.passages.candidates(comparison.scope)[0],
            comparison,
            comparison.views_for(parsed),
            {name: np.add.reduceat(own * shares[:, None], firsts) for name, own in scores.items()},
            sum(document.words for document in self._reference(comparison.scope, documents[0].language)),
            {name: own.summed(firsts) for name, own in usage.items()},
        )

    def _reference(self, scope: Scope, language: str) -> list[Document]:
        return [
            d
            for d in self.reference
            if scope.across and d.language == language and (d.parse is not None or not scope.parsed)
        ]

    def compare_within(self, scope: Scope, counts: dict[str, Counts]) -> Comparison:
        authors = self.known.passages.candidates(scope)[1]
        names = [name for name in HABIT_VIEWS if name in counts]
        habits = dict(zip(names, thread_map(lambda name: Habits.of(counts[name], authors), names), strict=True))
        spaces = make_spaces(counts)
        if scope not in self.fits:
            self.fits[scope] = self._solve(scope, spaces)
        return Comparison(scope, spaces, self.fits[scope], habits)

    def _solve(self, scope: Scope, spaces: dict[str, Space]) -> Fit:
        passages, rows = self.known.passages, self.known.passages.rows(scope)
        # What tells the known texts apart within their language says little of what survives in another.
        authors = passages.candidates(scope)[1]
        return solve(spaces, authors, passages.work[rows], self.views(scope), adapt=not scope.across)

    def _compare(self, scope: Scope, language: str) -> Comparison:
        views = [VIEWS[name] for name in self.views(scope)]
        counts = self.known.counts(scope, views)
        if not scope.across:
            return self.compare_within(scope, counts)
        passages, rows = self.known.passages, self.known.passages.rows(scope)
        authors = passages.candidates(scope)[1]
        helpful = [on_ground(document, scope) for document in self._reference(scope, language)]
        others = count_views(as_passages(helpful, [0] * len(helpful))[0], views, parsed=scope.parsed) if helpful else {}

        def shift(name: str, keys: Keys, roots: csr_array) -> Shift:
            profile = load_profile(self.resources, name, scope.parsed, keys)
            reference = root_frequencies(others[name].onto(keys)) if others else None
            return estimate_shift(roots, authors, passages.language[rows], language, profile, reference)

        spaces = make_spaces(counts, shift)
        return Comparison(scope, spaces, self._solve(scope, spaces), {})


def split(documents: Sequence[Document]) -> tuple[list[Document], Doubles, NDArray[np.int64]]:
    """All the documents' passages, each one's share of its document, and each document's first."""
    passages = [document.passages() for document in documents]
    sizes = [np.array([max(passage.words, 1) for passage in own]) for own in passages]
    firsts = np.cumsum([0, *map(len, passages[:-1])])
    return [passage for own in passages for passage in own], np.concatenate([own / own.sum() for own in sizes]), firsts
