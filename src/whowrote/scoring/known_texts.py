"""The known texts as passages, and their counts: all that a model needs of them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from whowrote.arrays import Doubles, Integers, Strings
from whowrote.corpus import UNKNOWN_LANGUAGE
from whowrote.features import Counts, Document, Fingerprints, Lack, Origin, Sources, View, as_passages, count_views
from whowrote.features.overlap import Wording
from whowrote.scoring.repertoires import MOST_PASSAGES, Repertoires
from whowrote.scoring.scopes import Passages, Scope, on_ground
from whowrote.scoring.validation import Validation


@dataclass(frozen=True)
class KnownTexts:
    """A saved model is a subclass, which has the counts and not the documents."""

    authors: list[Any]
    works: list[str]
    passages: Passages
    documents: Sequence[Document] = field(repr=False)
    """One for each passage, or none."""
    sources: Sources = field(repr=False)
    """The known texts whole, to find their wording in others. A saved model has none."""
    shared: Sequence[tuple[str, str, int]] = field(default=(), kw_only=True)
    """A candidate, another, and how many words were set aside from the first's texts because the other's have them."""
    unread: Sequence[str] = field(default=(), kw_only=True)
    """Further candidates, none of whose files could be read."""
    outdated: bool = field(default=False, kw_only=True)
    """Whether a saved model counted typography and shared wording."""

    @classmethod
    def of(cls, documents: Sequence[Document], labels: Sequence[Any], unread: Sequence[str] = ()) -> "KnownTexts":
        """Wording that two candidates share is set aside from both."""
        authors, numbers = np.unique(np.asarray(labels), return_inverse=True)
        # A text filed twice under one author would vouch for itself in cross-validation.
        last = {(number, d.text): index for index, (number, d) in enumerate(zip(numbers, documents, strict=True))}
        distinct = sorted(last.values(), key=numbers.__getitem__)
        origins = [Origin(documents[i].work or f"text {i + 1}", str(authors[numbers[i]])) for i in distinct]
        sources = Sources(Wording([documents[index] for index in distinct], numbers[distinct]), origins)
        kept, owners, shared = _own_wording(sources)
        passages, firsts = as_passages(list(kept.values()), owners)
        numbered, works = list(kept), dict[str, int]()
        writers = [owners[first] for first in firsts]
        work_of = [works.setdefault(origins[numbered[first]].work, len(works)) for first in firsts]
        table = replace(Passages.of(passages, writers, work_of), language=_languages(passages, writers))
        return KnownTexts(authors.tolist(), list(works), table, passages, sources, shared=shared, unread=unread)

    @cached_property
    def fingerprints(self) -> Fingerprints:
        return Fingerprints.of([document.text for document in self.documents])

    @cached_property
    def letters(self) -> Integers:
        """Of each passage."""
        return np.array([document.letters for document in self.documents], np.int64)

    def origin(self, passage: int) -> Origin:
        return Origin(self.works[self.passages.work[passage]], str(self.authors[self.passages.author[passage]]))

    def holds(self, scope: Scope) -> bool:
        """Whether `counts` can be had in a scope."""
        return True

    def lacking(self, views: Sequence[View]) -> dict[str, str]:
        """For each of the views whose counts cannot be had, why not."""
        return {}

    def stored_fit(self, scope: Scope, recipe: Any) -> tuple[Mapping[str, Doubles], Validation] | None:
        """Each view's solution and their validation, if they were solved before by the same recipe."""
        return None

    def scopes_for(self, language: str, parsed: bool, lack: Lack) -> list[Scope]:
        return self.passages.scopes_for(language, parsed, lack)

    def document(self, row: int, scope: Scope) -> Document:
        return on_ground(self.documents[row], scope)

    def counts(self, scope: Scope, views: Sequence[View]) -> dict[str, Counts]:
        """Features count if three passages have them, or fewer where there are few."""
        rows = self.passages.rows(scope).tolist()
        least = 3 if len(rows) >= 20 else 2 if len(rows) >= 8 else 1
        documents = [self.document(row, scope) for row in rows]
        return count_views(documents, views, parsed=scope.parsed, least_documents=least)

    def repertoires(self, scope: Scope) -> Repertoires | None:
        rows = self.passages.rows(scope._replace(most=min(scope.most or MOST_PASSAGES, MOST_PASSAGES)))
        authors = np.unique(self.passages.author[rows], return_inverse=True)[1]
        return Repertoires.of([self.document(row, scope) for row in rows.tolist()], authors)


def _own_wording(sources: Sources) -> tuple[dict[int, Document], list[int], list[tuple[str, str, int]]]:
    """By their numbers, the documents without what another candidate's have; their owners; and `KnownTexts.shared`."""
    wording, shared = sources.wording, Counter[tuple[str, str]]()
    left: dict[int, dict[int, Document]] = defaultdict(dict)
    for number, stretches in enumerate(wording.between_owners()):
        left[int(wording.owners[number])][number], taken = sources.remainder(wording.documents[number], stretches)
        for source, words in taken.items():
            shared[str(sources.names[number].author), str(source.author)] += words
    kept: dict[int, Document] = {}
    for texts in left.values():  # A candidate with nothing left keeps one empty text, and so a place in the ranking.
        kept |= {number: rest for number, rest in texts.items() if rest.text} or dict([texts.popitem()])
    return kept, wording.owners[list(kept)].tolist(), [(*pair, words) for pair, words in shared.most_common()]


def _languages(passages: Sequence[Document], writers: list[int]) -> Strings:
    """An unidentified passage is taken to be in its writer's one language or, failing that, in everyone's."""
    identified: dict[int, set[str]] = defaultdict(set)
    for passage, writer in zip(passages, writers, strict=True):
        identified[writer] |= {passage.language} - {UNKNOWN_LANGUAGE}
    everyone = set().union(*identified.values())
    only = {writer: min(codes or everyone) for writer, codes in identified.items() if len(codes or everyone) == 1}
    return np.array([only.get(writer, passage.language) for passage, writer in zip(passages, writers, strict=True)])
