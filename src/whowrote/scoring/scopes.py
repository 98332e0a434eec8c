"""On which ground candidates are compared: in which language, with or without trees, case and punctuation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from whowrote.arrays import Doubles, Integers, Mask, Strings
from whowrote.corpus import UNKNOWN_LANGUAGE
from whowrote.features import Document, Lack, View
from whowrote.grammar import is_universal

ALL_LANGUAGES = "any"
LEAST_KNOWN_WORDS = 150
"""Fewer words do not show a writer's habits."""
STRIPPED_PASSAGES, LEAST_STRIPPED_EACH = 2000, 30
"""A comparison that takes case or punctuation out uses a sample, so that a few odd texts do not double a large run."""


class Scope(NamedTuple):
    """Which known passages a comparison uses, and how much of them."""

    language: str
    parsed: bool
    lack: Lack = Lack.NOTHING
    """What is taken from all texts, because some do not have it."""
    without: tuple[int, ...] = ()
    """The candidates who take no part, since they do not have this ground."""
    most: int = 0
    """If not 0, each candidate has at most so many passages, evenly spaced."""

    @property
    def across(self) -> bool:
        return self.language == ALL_LANGUAGES

    def allows(self, view: View) -> bool:
        unmarked = Lack.PUNCTUATION in self.lack
        return (self.parsed or not view.needs_trees) and not (unmarked and view.needs_marks)

    def weights(self, views: Iterable[View], against_cohort: bool = False) -> dict[View, float]:
        """Those of the views that take part."""
        kind = "across" if self.across else "cohort" if against_cohort else "within"
        return {view: getattr(view, kind) for view in views if self.allows(view) and getattr(view, kind)}

    def counted(self, views: Sequence[View]) -> list[View]:
        """Those that have a weight in an attribution and, within a language, the pairwise ones."""
        return [*self.weights(views), *(view for view in views if view.pairwise and not self.across)]

    def __str__(self) -> str:
        lacking = [f"no-{part}" for part in self.lack]
        fewer = [f"without-{len(self.without)}"] * bool(self.without) + [f"most-{self.most}"] * bool(self.most)
        return "-".join([self.language, "parsed" if self.parsed else "plain", *lacking, *fewer])


@dataclass(frozen=True)
class Passages:
    """One entry a passage in each array. `author` and `work` count from 0."""

    author: Integers
    work: Integers
    language: Strings
    parsed: Mask
    words: Integers
    lack: Integers
    """The value of its `Lack`."""

    @classmethod
    def of(cls, passages: Sequence[Document], authors: Sequence[int], works: Sequence[int]) -> Self:
        return cls(
            np.array(authors, np.int64),
            np.array(works, np.int64),
            np.array([passage.language for passage in passages], np.str_),
            np.array([passage.parse is not None for passage in passages], bool),
            np.array([passage.words for passage in passages], np.int64),
            np.array([passage.lack for passage in passages], np.int64),
        )

    def rows(self, scope: Scope) -> Integers:
        chosen = (self.parsed | (not scope.parsed)) & (scope.across | (self.language == scope.language))
        rows = np.flatnonzero(chosen & ~np.isin(self.author, scope.without))
        if not scope.most:
            return rows
        rows = rows[np.argsort(self.author[rows], kind="stable")]
        by_author = np.split(rows, np.flatnonzero(np.diff(self.author[rows])) + 1)
        return np.unique(np.concatenate([one[np.arange(scope.most) * len(one) // scope.most] for one in by_author]))

    def candidates(self, scope: Scope) -> tuple[Integers, Integers]:
        """The candidates in a scope, and for each of its rows the author's place among them."""
        return np.unique(self.author[self.rows(scope)], return_inverse=True)

    def words_each(self, scope: Scope) -> Integers:
        """Of the candidates in a scope."""
        return np.bincount(self.candidates(scope)[1], self.words[self.rows(scope)]).astype(np.int64)

    def covers(self, scope: Scope) -> bool:
        """Whether every candidate who takes part has a passage in the scope."""
        return len(self.candidates(scope)[0]) + len(scope.without) == int(self.author.max()) + 1

    @cached_property
    def shared_languages(self) -> list[str]:
        """The languages that every candidate has written in, the one with the most text first."""
        shared = [code for code in np.unique(self.language).tolist() if self.writers(code).all()]
        return sorted(shared, key=lambda code: -self.words[self.language == code].sum())

    def writers(self, language: str) -> Mask:
        """For each candidate, whether there is enough text in a language, or at least most of what there is."""
        inside = (self.language == language) | (language == ALL_LANGUAGES)
        enough = self._words(inside) >= np.minimum(self._words(np.True_) / 2, LEAST_KNOWN_WORDS)
        return enough & (np.bincount(self.author, inside) > 0)

    def lacks(self, language: str) -> Integers:
        """For each candidate, what most of their text in a language goes without."""
        inside = (self.language == language) | (language == ALL_LANGUAGES)
        half = self._words(inside) / 2
        parts = [part.value * (self._words(inside & (self.lack & part.value > 0)) > half) for part in Lack]
        return np.asarray(np.sum(parts, axis=0))

    def scopes_for(self, language: str, parsed: bool, lack: Lack = Lack.NOTHING) -> list[Scope]:
        """The comparisons for a questioned text. Each has more candidates on poorer ground, and the last has all.

        So a candidate who lacks the text's language, its case or its punctuation costs the others nothing.
        """
        shared = self.shared_languages
        if language not in shared and shared and UNKNOWN_LANGUAGE in (language, shared[0]):
            language = shared[0]
        scopes: list[Scope] = []
        for code in language, ALL_LANGUAGES:
            writers, lacks = self.writers(code), self.lacks(code)
            for members in [writers] if scopes else [writers & (lacks & ~lack.value == 0), writers]:
                without = tuple(np.flatnonzero(~members).tolist())
                if (members.sum() < 2 and without) or (scopes and scopes[-1].without == without):
                    continue
                common = Lack(int(np.bitwise_or.reduce(lacks[members]))) | lack
                # Trees would show which texts the parser saw with case and punctuation.
                alike = lack == common and bool((lacks[members] == common).all())
                most = max(STRIPPED_PASSAGES // int(members.sum()), LEAST_STRIPPED_EACH)
                sampled = not alike and np.bincount(self.author).max() > most
                scope = Scope(code, True, common, without, most if sampled else 0)
                comparable = not scope.across or (parsed and self._universal(scope, language))
                scopes.append(scope._replace(parsed=alike and comparable and self.covers(scope)))
        return scopes

    def _universal(self, scope: Scope, language: str) -> bool:
        """Whether the trees of all its languages follow one scheme."""
        return all(map(is_universal, {language, *np.unique(self.language[self.rows(scope)]).tolist()}))

    def _words(self, chosen: Mask | np.bool_) -> Doubles:
        return np.bincount(self.author, self.words * chosen).astype(np.float64)


def on_ground(document: Document, scope: Scope) -> Document:
    """Without the case or punctuation that some texts of the scope lack, and in its language if unidentified."""
    if document.language == UNKNOWN_LANGUAGE != scope.language and not scope.across:
        document = replace(document, language=scope.language)
    return (document if scope.parsed or not scope.lack else replace(document, parse=None)).lacking(scope.lack)
