"""The way back from a feature to the sentences in which it occurs."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from whowrote.arrays import Integers
from whowrote.corpus.passages import SENTENCE_END
from whowrote.features import sparse_view
from whowrote.features.batch import Batch
from whowrote.features.documents import Document, Typed
from whowrote.features.kernel import Vocabulary, locate, offsets_of
from whowrote.features.streams import Spans, Stream
from whowrote.features.trees import GAP
from whowrote.tasks.evidence.records import Quote, Span, Tree

_HANDY_CHARACTERS = 80
"""Sentences of about this length are quoted first."""
_CONTEXT_CHARACTERS = 120
_CLOSING = re.compile(r"(?<=\S)[^\w\s]+ ")


class Occurrences(NamedTuple):
    """An entry in each array for each occurrence. `starts` and `ends` count a view's symbols."""

    columns: Integers
    starts: Integers
    ends: Integers
    passages: Integers
    sentences: Integers


class Reading:
    """Some passages, as sentences and as each view's symbols."""

    def __init__(self, passages: Sequence[Document], parsed: bool) -> None:
        self.batch = Batch(passages, parsed)
        self._streams: dict[str, tuple[Stream, Spans]] = {}

    @cached_property
    def edges(self) -> Integers:
        """Where each sentence starts in the batch's text, and where the last ends."""
        batch = self.batch
        if batch.parsed:
            starts = batch.places.starts[batch.numbers("opens") > 0]
        else:
            starts = np.array([end.end() for end in SENTENCE_END.finditer(batch.text)], np.int64)
        return np.union1d(starts, batch.characters.offsets)

    @cached_property
    def typed(self) -> Typed:
        """The batch's text as it was typed, with a space after each passage."""
        texts, places = zip(*(passage.typed for passage in self.batch.documents), strict=True)
        starts = offsets_of(len(text) + 1 for text in texts)
        moved = [place[:-1] + start for place, start in zip(places, starts, strict=False)]
        return Typed(" ".join(texts), np.concatenate([*moved, starts[-1:] - 1]))

    @cached_property
    def typed_edges(self) -> list[int]:
        """`edges` in the typed text. Folding sets marks apart, so a sentence may have lost its closing one."""
        text, edges = self.typed.text, self.typed.places[self.edges].tolist()
        inner = [marks.end() if (marks := _CLOSING.match(text, edge)) else edge for edge in edges[1:-1]]
        return list(accumulate([*edges[:1], *inner, *edges[1:][-1:]], max))

    def sentences(self) -> list[str]:
        return [self.typed.text[start:end].strip() for start, end in pairwise(self.typed_edges)]

    def find(self, view: str, vocabulary: Vocabulary) -> Occurrences:
        stream, (places, _) = self._stream(view)
        columns, starts, ends = locate(stream.symbols, sparse_view(view).sizes, vocabulary)
        passages = np.searchsorted(stream.symbols.offsets, starts, "right") - 1
        return Occurrences(columns, starts, ends, passages, np.searchsorted(self.edges, places[starts], "right") - 1)

    def gram(self, view: str, found: Occurrences) -> str:
        return self._stream(view)[0].wording(int(found.starts[0]), int(found.ends[0]))

    def quotes(self, view: str, found: Occurrences, source: str, most: int) -> list[Quote]:
        """From different sentences, in the order of the text."""
        sentences, firsts = np.unique(found.sentences, return_index=True)
        handiest = np.argsort(np.abs(np.diff(self.edges)[sentences] - _HANDY_CHARACTERS), kind="stable")[:most]
        return [
            self._quote(view, int(found.starts[one]), int(found.ends[one]), source) for one in firsts[np.sort(handiest)]
        ]

    def _stream(self, view: str) -> tuple[Stream, Spans]:
        if view not in self._streams:
            stream = sparse_view(view).stream(self.batch)
            self._streams[view] = stream, stream.spans()
        return self._streams[view]

    def _quote(self, view: str, start: int, end: int, source: str) -> Quote:
        stream, _ = self._stream(view)
        nodes = [] if stream.nodes is None else [node for node in stream.nodes[start].tolist() if node != GAP]
        marks = _merged(self._words(nodes) if nodes else self._marks(view, start, end))
        # A feature can run on into the next sentence.
        last = max(int(np.searchsorted(self.edges, marks[-1][1])), 1)
        first = int(np.searchsorted(self.edges, marks[0][0], "right")) - 1
        marks = _merged([self._typed_span(*mark) for mark in marks])
        opening, closing, text = min(self.typed_edges[first], marks[0][0]), self.typed_edges[last], self.typed.text
        left = text.rfind(" ", opening, max(marks[0][0] - _CONTEXT_CHARACTERS, opening)) + 1 or opening
        right = text.find(" ", marks[-1][1] + _CONTEXT_CHARACTERS, closing - 1)
        before, after = "… " * (left > opening), " …" * (right >= 0)
        quoted = before + text[left : max(closing if right < 0 else right, marks[-1][1])] + after
        shift = len(before) - left
        moved = [(mark[0] + shift, mark[1] + shift) for mark in marks]
        tree = self._tree(first, nodes) if nodes else None
        return Quote(source, quoted[: max(len(quoted.rstrip()), moved[-1][1])], moved, first, tree)

    def _typed_span(self, start: int, end: int) -> Span:
        """One typed character, such as an ellipsis, can stand for several, so a span is never less than one."""
        text, places = self.typed
        first, last = int(places[start]), int(places[end])
        spaces = 0 if self.batch.text[end - 1 : end] == " " else last - first - len(text[first:last].rstrip())
        first = min(first, len(text) - 1)
        return first, max(last - spaces, first + 1)

    def _marks(self, view: str, start: int, end: int) -> list[Span]:
        stream, (starts, ends) = self._stream(view)
        marks = list(zip(starts[start:end].tolist(), ends[start:end].tolist(), strict=True))
        reach = sparse_view(view).reach
        if reach == "head":
            return marks + self._words([int(self.batch.heads[start])])
        if reach == "run" and end not in stream.symbols.offsets:
            return [(marks[0][0], len(self.batch.text[: starts[end]].rstrip()))]
        if reach == "marks":
            return [mark for place, mark in enumerate(marks, start) if stream.spell(place) not in "w "] or marks
        return marks

    def _words(self, tokens: list[int]) -> list[Span]:
        return [(int(self.batch.places.starts[token]), int(self.batch.places.ends[token])) for token in tokens]

    def _tree(self, sentence: int, nodes: list[int]) -> Tree:
        batch = self.batch
        first, last = np.searchsorted(batch.places.starts, self.edges[sentence : sentence + 2]).tolist()
        forms, tags, relations = (
            [labels.at(token) for token in range(first, last)]
            for labels in (batch.tokens.form, batch.tokens.upos, batch.column("relation"))
        )
        forms = [  # The parts of a contraction share one span, and keep the parser's forms.
            self.typed.text[slice(*self._typed_span(*span))] if batch.text[slice(*span)] == form else form
            for form, span in zip(forms, self._words(list(range(first, last))), strict=True)
        ]
        heads = (batch.heads[first:last] - first).tolist()
        return Tree(forms, tags, relations, heads, [node - first for node in nodes])


def _merged(spans: list[Span]) -> list[Span]:
    """Spans that touch, or have one space between them, as one."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
