"""The passages that a verification can draw on: the writer's, and other writers' for a cohort."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

from whowrote.features.counting import count_views
from whowrote.features.documents import Document, as_passages
from whowrote.features.fingerprints import Fingerprints
from whowrote.features.kernel import Counts, Integers, stack
from whowrote.features.views import VIEWS
from whowrote.models.fusion import ACROSS_LANGUAGES
from whowrote.models.known import Known
from whowrote.models.scopes import ALL_LANGUAGES, Passages, Scope

MOST_PASSAGES = 600
"""Of the writer, of the other known authors and of the reference, in each language."""
COPIED_SHARE = 0.25
Item = TypeVar("Item")


@dataclass(frozen=True)
class Pool:
    """Some rows of `known`, which may be a saved model's, and then the passages of `documents`."""

    passages: Passages
    """A passage of a further document has that document's number as its `work`, and -1 as its `author`."""
    known: Known | None
    known_rows: Integers
    documents: Sequence[Document]

    @classmethod
    def of_documents(cls, documents: Sequence[Document]) -> "Pool":
        passages, sources = as_passages(documents, range(len(documents)))
        return cls(_described(passages, sources), None, np.empty(0, np.int64), passages)

    @classmethod
    def of_case(cls, known: Known, author: int, reference: Sequence[Document]) -> "Pool":
        given, extra = known.passages, cls.of_documents(reference)
        rows = thinned(list(zip((given.author == author).tolist(), given.language.tolist(), strict=True)))
        kept = thinned(extra.passages.language.tolist())
        joined = {
            name: np.concatenate([column[rows], getattr(extra.passages, name)[kept]])
            for name, column in vars(given).items()
            if name in Passages.__dataclass_fields__
        }
        return cls(Passages(**joined), known, rows, [extra.documents[index] for index in kept])

    def parsed(self, own: Integers) -> bool:
        """Whether the writer can be compared by trees."""
        broad = Scope(ALL_LANGUAGES, True)
        return bool(self.passages.parsed[own].all()) and (self.known is None or self.known.passages.covers(broad))

    def counts_within(self, scope: Scope) -> bool:
        """Whether the views of one language can be had: a saved model keeps them only for some scopes."""
        return self.known is None or self.known.passages.scope_for(scope.language, True) == scope

    def counts(self, scope: Scope, names: Sequence[str]) -> dict[str, Counts]:
        """A row for each of `passages.rows(scope)`."""
        rows, first = self.passages.rows(scope), len(self.known_rows)
        further = [self.documents[row - first] for row in rows[rows >= first]]
        parts: dict[str, list[Counts]] = {name: [] for name in names}
        if self.known is not None:
            for name, source, counts in _known_counts(self.known, scope, names):
                places = np.searchsorted(self.known.passages.rows(source), self.known_rows[rows[rows < first]])
                parts[name].append(counts.rows(places))
        if further:
            for name, counts in count_views(further, [VIEWS[name] for name in names], parsed=scope.parsed).items():
                parts[name].append(counts)
        return {name: stack(own, 1) for name, own in parts.items()}

    def copies_of_texts(self, texts: Sequence[str]) -> list[Integers]:
        """For each text, the passages that share much of their wording with it, or it with them."""
        return _overlapping(Fingerprints.of(texts), len(texts), self._fingerprints, len(self.passages.words))

    def copies_of_rows(self, rows: Integers) -> Integers:
        return np.concatenate([self._copies[row] for row in rows])

    @cached_property
    def _copies(self) -> list[Integers]:
        rows = len(self.passages.words)
        return _overlapping(self._fingerprints, rows, self._fingerprints, rows)

    @cached_property
    def _fingerprints(self) -> Fingerprints:
        further = Fingerprints.of([document.text for document in self.documents])
        if self.known is None:
            return further
        keys, rows = self.known.fingerprints
        kept = np.isin(rows, self.known_rows)
        places = np.searchsorted(self.known_rows, rows[kept])
        return Fingerprints(
            np.append(keys[kept], further.keys), np.append(places, further.texts + len(self.known_rows))
        )


def thinned(kinds: Sequence[Item], most: int = MOST_PASSAGES) -> Integers:
    """The indices of at most `most` items of each kind, evenly spaced."""
    members: dict[Item, list[int]] = {}
    for index, kind in enumerate(kinds):
        members.setdefault(kind, []).append(index)
    spaced = [own[n * len(own) // min(most, len(own))] for own in members.values() for n in range(min(most, len(own)))]
    return np.array(sorted(spaced), np.int64)


def _described(passages: Sequence[Document], sources: Sequence[int]) -> Passages:
    return Passages(
        np.full(len(passages), -1),
        np.array(sources, np.int64),
        np.array([passage.language for passage in passages], np.str_),
        np.array([passage.parse is not None for passage in passages], bool),
        np.array([passage.words for passage in passages], np.int64),
        np.array([passage.lack for passage in passages], np.int64),
    )


def _known_counts(known: Known, scope: Scope, names: Sequence[str]) -> list[tuple[str, Scope, Counts]]:
    """Each view from the scope under which a saved model keeps it."""
    sources = {name: Scope(ALL_LANGUAGES, scope.parsed) if name in ACROSS_LANGUAGES else scope for name in names}
    return [
        (name, source, counts)
        for source in set(sources.values())
        for name, counts in known.counts(source, [VIEWS[name] for name in names if sources[name] == source]).items()
    ]


def _overlapping(ours: Fingerprints, our_texts: int, theirs: Fingerprints, their_texts: int) -> list[Integers]:
    keys = np.union1d(ours.keys, theirs.keys)

    def incidence(prints: Fingerprints, texts: int) -> csr_array:
        places = prints.texts, np.searchsorted(keys, prints.keys)
        return csr_array((np.ones(len(prints.keys)), places), shape=(texts, len(keys))).sign()

    left, right = incidence(ours, our_texts), incidence(theirs, their_texts)
    shared = (left @ right.T).tocsr().tocoo()
    copied = shared.data >= COPIED_SHARE * np.minimum(left.sum(axis=1)[shared.row], right.sum(axis=1)[shared.col])
    return np.split(shared.col[copied].astype(np.int64), np.searchsorted(shared.row[copied], range(1, our_texts)))
