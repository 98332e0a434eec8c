"""A view's symbols for a batch, with the way back from a symbol to its wording and its place in the text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from whowrote.arrays import Array, Integers, Keys, Mask
from whowrote.features.batch import Batch
from whowrote.features.characters import Characters
from whowrote.features.kernel import SEED, Symbols, code_points, extend, span_keys
from whowrote.features.labels import Labels
from whowrote.features.trees import GAP, Shape

Spans = tuple[Array, Array]


@dataclass(frozen=True)
class Stream:
    symbols: Symbols
    spell: Callable[[int], str]
    """The symbol at a position, in words."""
    spans: Callable[[], Spans]
    """Where each symbol starts and ends in the batch's text."""
    separator: str = " "
    nodes: Array | None = None
    """For grams of trees, a row of token positions for each symbol."""

    def wording(self, start: int, end: int) -> str:
        return self.separator.join(self.spell(position) for position in range(start, end))

    def only(self, kept: Mask) -> "Stream":
        places = np.flatnonzero(kept)
        symbols = Symbols(self.symbols.values[places], np.searchsorted(places, self.symbols.offsets))

        def spans() -> Spans:
            starts, ends = self.spans()
            return starts[places], ends[places]

        return Stream(symbols, lambda position: self.spell(places[position]), spans, self.separator)


def character_stream(codes: NDArray[np.uint32], offsets: Integers, places: Array | None = None) -> Stream:
    """`places` says where each character, and the end of the last, stood in the batch's text."""

    def spans() -> Spans:
        edges = np.arange(len(codes) + 1) if places is None else places
        return edges[:-1], edges[1:]

    return Stream(Symbols(codes, offsets), lambda position: chr(codes[position]), spans, "")


def word_stream(text: Characters, places: Array | None = None, lowercase: bool = False) -> Stream:
    starts, ends, offsets = text.words
    codes = text.lowered if lowercase else text.codes
    return Stream(
        Symbols(text.word_keys(lowercase), offsets),
        lambda position: "".join(map(chr, codes[starts[position] : ends[position]])),
        lambda: (starts, ends) if places is None else (places[starts], places[ends]),
    )


def token_stream(batch: Batch, *parts: Labels, tokens: Integers | None = None) -> Stream:
    """A symbol for each token, or each of `tokens`, made of one label from each part."""
    offsets = batch.token_offsets if tokens is None else np.searchsorted(tokens, batch.token_offsets)
    chosen = slice(None) if tokens is None else tokens
    return Stream(
        Symbols(_combined([part.keys() for part in parts]), offsets),
        lambda position: ":".join(part.at(position) for part in parts),
        lambda: (batch.places.starts[chosen], batch.places.ends[chosen]),
    )


def tree_stream(batch: Batch, shape: Shape, *parts: Labels) -> Stream:
    """A symbol for each DT-gram, whose nodes are labelled as in `token_stream`."""
    nodes = shape.nodes(batch.numbers("head"))
    labels = token_stream(batch, *parts)
    keys, last = _gram_keys(nodes, np.append(labels.symbols.values, np.uint64(0)))  # GAP, being -1, picks the 0.

    def spans() -> Spans:
        return batch.places.starts[np.where(nodes == GAP, last[:, None], nodes).min(axis=1)], batch.places.ends[last]

    return Stream(
        # Grams come sentence by sentence, so a search that only compares with documents' edges is sound.
        Symbols(keys, np.searchsorted(np.maximum.accumulate(last), batch.token_offsets.astype(np.int32))),
        lambda position: "-".join("*" if node == GAP else labels.spell(node) for node in nodes[position]),
        spans,
        nodes=nodes,
    )


def spelled_stream(batch: Batch, words: Labels) -> Stream:
    """The characters of the tokens' labels, each followed by a space. Empty labels are left out."""
    codes, edges = code_points([word and word + " " for word in words.strings])
    lengths = np.diff(edges)[words.ids]
    firsts = np.concatenate([[0], np.cumsum(lengths)])
    values = codes[np.repeat(edges[words.ids] - firsts[:-1], lengths) + np.arange(firsts[-1])]
    return Stream(
        Symbols(values, firsts[batch.token_offsets]),
        lambda position: chr(values[position]),
        lambda: (np.repeat(batch.places.starts, lengths), np.repeat(batch.places.ends, lengths)),
        "",
    )


@njit(cache=True, nogil=True)
def _gram_keys(nodes: Any, labels: Keys) -> tuple[Keys, NDArray[np.int32]]:
    """Each gram's key, and its last node in the text."""
    keys, last = np.empty(len(nodes), np.uint64), np.empty(len(nodes), np.int32)
    for gram in range(len(nodes)):
        key, latest = SEED, GAP
        for place in range(nodes.shape[1]):
            key, latest = extend(key, labels[nodes[gram, place]]), max(latest, nodes[gram, place])
        keys[gram], last[gram] = key, latest
    return keys, last


def _combined(columns: Sequence[Keys]) -> Keys:
    if len(columns) == 1:
        return columns[0]
    edges = np.arange(len(columns[0]) + 1) * len(columns)
    return span_keys(np.column_stack(columns).ravel(), edges[:-1], edges[1:])
