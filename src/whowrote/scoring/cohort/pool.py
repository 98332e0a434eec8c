"""The passages that a verification can draw on: the writer's, and other writers' for a cohort."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from whowrote.arrays import Integers, Mask
from whowrote.features import Counts, Document, Fingerprints, Lack, View, as_passages, count_views, stack
from whowrote.scoring.cohort.lengths import LEAST_WORDS
from whowrote.scoring.known_texts import KnownTexts
from whowrote.scoring.scopes import ALL_LANGUAGES, Passages, Scope, on_ground

MOST_PASSAGES = 600
"""Of the writer, of the other known authors and of the reference, in each language."""
_REPEATED_SHARE = 0.9
"""A reference passage with so much of another known author's wording is in the cohort already."""
Item = TypeVar("Item")


@dataclass(frozen=True)
class Pool:
    """Some rows of `known`, which may be a saved model's, and then the passages of `documents`."""

    passages: Passages
    """A passage of a further document has that document's number as its `work`, and -1 as its `author`."""
    known: KnownTexts | None
    known_rows: Integers
    documents: Sequence[Document]
    writer: int = -1
    """The number of the author in `known` whom the case is about."""
    mixed: tuple[int, ...] = ()
    """The rows that were joined from short texts, which may have several writers."""

    @classmethod
    def of_documents(cls, documents: Sequence[Document]) -> "Pool":
        passages, sources = as_passages(documents, range(len(documents)))
        return cls(Passages.of(passages, [-1] * len(passages), sources), None, np.empty(0, np.int64), passages)

    @classmethod
    def of_case(cls, known: KnownTexts, author: int, reference: Sequence[Document]) -> "Pool":
        given, by_writer = known.passages, (known.passages.author == author).tolist()
        # Joined no further than they must be, since a passage by several writers is blander than one writer's.
        texts, firsts = as_passages(reference, [0] * len(reference), least=LEAST_WORDS)
        extra = cls.of_documents(texts)
        short = np.array([reference[first].words < LEAST_WORDS for first in firsts], bool)[extra.passages.work]
        rows = some_works(by_writer, given.work.tolist(), given.language.tolist())
        rows = rows[thinned([(by_writer[row], given.language[row]) for row in rows])]
        repeats = known.fingerprints.copies([document.text for document in extra.documents], _REPEATED_SHARE)
        fresh = np.flatnonzero([at not in repeats or by_writer[repeats[at][0]] for at in range(len(extra.documents))])
        kept = fresh[thinned(extra.passages.language[fresh].tolist())]
        joined = {
            name: np.concatenate([column[rows], getattr(extra.passages, name)[kept]])
            for name, column in vars(given).items()
            if name in Passages.__dataclass_fields__
        }
        mixed = tuple((len(rows) + np.flatnonzero(short[kept])).tolist())
        return cls(Passages(**joined), known, rows, [extra.documents[index] for index in kept], author, mixed)

    def has_wording(self, rows: Integers) -> Mask:
        """A saved model's rows have none."""
        return (rows >= len(self.known_rows)) | bool(self.known and self.known.documents)

    def document(self, row: int) -> Document:
        if self.known is not None and row < len(self.known_rows):
            return self.known.documents[int(self.known_rows[row])]
        return self.documents[row - len(self.known_rows)]

    @cached_property
    def letters(self) -> Integers:
        known = [] if self.known is None else self.known.letters[self.known_rows].tolist()
        return np.array([*known, *(document.letters for document in self.documents)], np.int64)

    def lack(self, rows: Integers) -> Lack:
        """What most of the rows' text goes without."""
        words, lacks = self.passages.words[rows], self.passages.lack[rows]
        return Lack(sum(part.value for part in Lack if 2 * words[lacks & part.value > 0].sum() > words.sum()))

    def parsed(self, writer: Integers) -> bool:
        """Whether the writer can be compared by trees."""
        known, broad, parsed = self.known, Scope(ALL_LANGUAGES, True), self.passages.parsed[writer].all()
        return bool(parsed and (not known or known.documents or known.passages.covers(broad)))

    def counted(self, scope: Scope) -> Mask:
        """Which rows can be had in a scope. A saved model keeps its counts in some scopes only."""
        found = np.ones(len(self.passages.words), bool)
        for wanted in scope, scope._replace(language=ALL_LANGUAGES):
            source = self._source(wanted)
            authors = self.passages.author[: len(self.known_rows)]
            found[: len(authors)] &= source is not None and ~np.isin(authors, source.without)
        return found

    def counts(self, scope: Scope, views: Sequence[View]) -> dict[str, Counts]:
        """A row for each of `passages.rows(scope)`. Those that are not `counted` hold nothing of use."""
        rows, first = self.passages.rows(scope), len(self.known_rows)
        further = [on_ground(self.documents[row - first], scope) for row in rows[rows >= first]]
        known: dict[str, Counts] = {}
        # A saved model keeps the views that cross languages only once, for all languages.
        wanted = {view: scope._replace(language=ALL_LANGUAGES) if view.across else scope for view in views}
        for kept in set(wanted.values()):
            alike = [view for view in views if wanted[view] == kept]
            known |= self._known_counts(kept, alike, self.known_rows[rows[rows < first]])
        parts = known, count_views(further, views, parsed=scope.parsed) if further else {}
        return {view.name: stack([part[view.name] for part in parts if view.name in part], 1) for view in views}

    def _source(self, scope: Scope) -> Scope | None:
        """The scope that gives the known rows' counts. The texts use the one that their saved model would."""
        if self.known is None:
            return scope
        if self.known.outdated:
            return None
        kept = self.known.passages.scopes_for(scope.language, scope.parsed, scope.lack)
        fitting = [s for s in kept if s._replace(without=()) == scope and self.writer not in s.without]
        return next((found for found in [*fitting, scope] if self.known.holds(found)), None)

    def _known_counts(self, scope: Scope, views: Sequence[View], rows: Integers) -> dict[str, Counts]:
        if self.known is None or (source := self._source(scope)) is None:
            return {}
        given, found = self.known.passages.rows(source), {}
        in_pool = np.isin(given, self.known_rows)
        places = np.minimum(np.searchsorted(given[in_pool], rows), in_pool.sum() - 1)
        for name, counts in self.known.counts(source, views).items():
            used = counts.rows(in_pool)
            # A model of a large corpus keeps more features than the part of its folder that is read would give.
            found[name] = (used if in_pool.all() else used.columns(used.document_frequencies() >= 3)).rows(places)
        return found

    def copies_of_texts(self, texts: Sequence[str]) -> list[Integers]:
        """For each text, the passages that share much of their wording with it, or it with them."""
        return Fingerprints.of(texts).overlapping(self._fingerprints)

    def copies_of_rows(self, rows: Integers) -> Integers:
        return np.concatenate([self._copies[row] for row in rows])

    @cached_property
    def _copies(self) -> list[Integers]:
        return self._fingerprints.overlapping(self._fingerprints)

    @cached_property
    def _fingerprints(self) -> Fingerprints:
        further = Fingerprints.of([document.text for document in self.documents])
        if self.known is None:
            return further
        keys, rows, _ = self.known.fingerprints
        kept = np.isin(rows, self.known_rows)
        places = np.searchsorted(self.known_rows, rows[kept])
        texts = np.append(places, further.texts + len(self.known_rows))
        return Fingerprints(np.append(keys[kept], further.keys), texts, len(self.passages.words))


def thinned(kinds: Sequence[Item], most: int = MOST_PASSAGES) -> Integers:
    """The indices of at most `most` items of each kind, evenly spaced."""
    members: dict[Item, list[int]] = {}
    for index, kind in enumerate(kinds):
        members.setdefault(kind, []).append(index)
    spaced = [ids[n * len(ids) // min(most, len(ids))] for ids in members.values() for n in range(min(most, len(ids)))]
    return np.array(sorted(spaced), np.int64)


def some_works(by_writer: Sequence[bool], works: Sequence[Hashable], languages: Sequence[str]) -> Integers:
    """The indices of all that is `by_writer`, and of as many of the others' works as a cohort can use."""
    entries = list(zip(by_writer, works, languages, strict=True))
    others = list(dict.fromkeys(entry for entry in entries if not entry[0]))
    kept = {others[index] for index in thinned([language for _, _, language in others])}
    return np.flatnonzero([entry[0] or entry in kept for entry in entries])
