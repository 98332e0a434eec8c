"""The known texts as passages, and their counts: all that a model needs of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from whowrote.corpus import UNKNOWN_LANGUAGE
from whowrote.features.counting import View, count_views
from whowrote.features.documents import Document, as_passages
from whowrote.features.fingerprints import Fingerprints
from whowrote.features.kernel import Counts

ALL_LANGUAGES = "any"


class Scope(NamedTuple):
    """Which known passages a comparison uses, and whether with their trees."""

    language: str
    parsed: bool

    @property
    def across(self) -> bool:
        return self.language == ALL_LANGUAGES

    def __str__(self) -> str:
        return f"{self.language}-{'parsed' if self.parsed else 'plain'}"


@dataclass(frozen=True)
class Passages:
    """One entry a passage in each array. `author` and `work` count from 0."""

    author: NDArray[np.int64]
    work: NDArray[np.int64]
    language: NDArray[np.str_]
    parsed: NDArray[np.bool_]
    words: NDArray[np.int64]

    def rows(self, scope: Scope) -> NDArray[np.int64]:
        chosen = (self.parsed | (not scope.parsed)) & (scope.across | (self.language == scope.language))
        return np.flatnonzero(chosen)

    def covers(self, scope: Scope) -> bool:
        """Whether every candidate has a passage in the scope."""
        return len(np.unique(self.author[self.rows(scope)])) == int(self.author.max()) + 1

    @cached_property
    def shared_languages(self) -> list[str]:
        """The languages that every candidate has written in, the one with the most text first."""
        shared = [code for code in np.unique(self.language).tolist() if self.covers(Scope(code, False))]
        return sorted(shared, key=lambda code: -self.words[self.language == code].sum())

    def scope_for(self, language: str, parsed: bool) -> Scope:
        """A text is compared within its language if all candidates have written in it, or if none can be told."""
        shared = self.shared_languages
        if language not in shared and shared and UNKNOWN_LANGUAGE in (language, shared[0]):
            language = shared[0]
        if language in shared:
            return Scope(language, self.covers(Scope(language, True)))
        return Scope(ALL_LANGUAGES, parsed and self.covers(Scope(ALL_LANGUAGES, True)))


@dataclass(frozen=True)
class Known:
    """Known texts at hand. A saved model has a stand-in for this, with the counts and without the documents."""

    authors: list[Any]
    works: list[str]
    passages: Passages
    documents: Sequence[Document] = field(repr=False)
    """One for each passage, or none."""

    @classmethod
    def of(cls, documents: Sequence[Document], labels: Sequence[Any]) -> "Known":
        authors, numbers = np.unique(np.asarray(labels), return_inverse=True)
        # A text filed twice under one author would vouch for itself in cross-validation.
        distinct = list(
            {
                (number, d.text): index
                for index, (number, d) in enumerate(zip(numbers.tolist(), documents, strict=True))
            }.values()
        )
        given, numbers = [documents[index] for index in distinct], numbers[distinct]
        passages, sources = as_passages(given, numbers.tolist())
        works: dict[str, int] = {}
        languages = np.array([passage.language for passage in passages])
        if len(identified := set(languages.tolist()) - {UNKNOWN_LANGUAGE}) == 1:
            languages = np.full(len(passages), identified.pop())
        facts = Passages(
            numbers[sources],
            np.array(
                [
                    works.setdefault(given[source].work or f"text {distinct[source] + 1}", len(works))
                    for source in sources
                ]
            ),
            languages,
            np.array([passage.parse is not None for passage in passages]),
            np.array([passage.words for passage in passages]),
        )
        return cls(authors.tolist(), list(works), facts, passages)

    @cached_property
    def fingerprints(self) -> Fingerprints:
        return Fingerprints.of([document.text for document in self.documents])

    def counts(self, scope: Scope, views: Sequence[View]) -> dict[str, Counts]:
        """Features count if three passages have them, or fewer where there are few."""
        rows = self.passages.rows(scope)
        least = 3 if len(rows) >= 20 else 2 if len(rows) >= 8 else 1
        return count_views([self.documents[row] for row in rows], views, parsed=scope.parsed, least_documents=least)
