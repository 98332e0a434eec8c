"""A parsed text as flat integer arrays."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from whowrote.arrays import Integers
from whowrote.corpus.texts import Sentence, Token

LABELS = ("form", "lemma", "upos", "xpos", "morph", "relation")
COLUMNS = (*LABELS, "head", "start", "end", "opens")
_HEAD, _START, _END, _OPENS = range(len(LABELS), len(COLUMNS))


@dataclass(frozen=True, eq=False)
class Parse:
    """One row of `table` for each of `COLUMNS`, one column a token.

    Labels index `strings`. `head` is the distance to the head, 0 for a root, so that any run of whole sentences is
    itself a parse. `start` and `end` are offsets into the text, and `opens` is 1 on a sentence's first token.
    """

    strings: Sequence[str]
    table: NDArray[np.int32]

    def __len__(self) -> int:
        return int(self.table.shape[1])

    def __getitem__(self, column: str) -> NDArray[np.int32]:
        row: NDArray[np.int32] = self.table[COLUMNS.index(column)]
        return row

    def labels(self, column: str) -> list[str]:
        return [self.strings[index] for index in self[column].tolist()]

    @classmethod
    def from_sentences(cls, sentences: Iterable[Sequence[Token]]) -> Self:
        index: dict[str, int] = {}
        rows = [
            (
                *[index.setdefault(label, len(index)) for label in (form, lemma, upos, xpos, morph, relation)],
                head - position if head else 0,
                start,
                end,
                position == 1,
            )
            for sentence in sentences
            for position, (form, lemma, upos, xpos, morph, head, relation, start, end) in enumerate(sentence, 1)
        ]
        return cls(list(index), np.array(rows, np.int32).reshape(-1, len(COLUMNS)).T.copy())

    def sentences(self) -> Iterator[Sentence]:
        strings = self.strings
        for first, last in pairwise([*np.flatnonzero(self["opens"]).tolist(), len(self)]):
            rows = self.table[:, first:last].T.tolist()
            yield tuple(
                Token(
                    *(strings[form], strings[lemma], strings[upos], strings[xpos], strings[morph]),
                    *(position + head if head else 0, strings[relation], start, end),
                )
                for position, (form, lemma, upos, xpos, morph, relation, head, start, end, _) in enumerate(rows, 1)
            )

    def between(self, start: int, end: int) -> "Parse":
        """The tokens that start in a span of the text, counted from it. One whose head lies outside becomes a root."""
        first, last = np.searchsorted(self["start"], np.array([start, end], np.int32))
        table = self.table[:, first:last].copy()
        table[_START : _END + 1] -= start
        heads = table[_HEAD] + np.arange(table.shape[1])
        table[_HEAD, (heads < 0) | (heads >= table.shape[1])] = 0
        table[_OPENS, :1] = 1
        used, labels = np.unique(table[:_HEAD], return_inverse=True)
        table[:_HEAD] = labels
        return Parse([self.strings[index] for index in used.tolist()], table)

    def moved(self, places: Integers) -> "Parse":
        """These trees over another version of the text, in which the character at `i` stands at `places[i]`."""
        table = self.table.copy()
        table[_START : _END + 1] = places[table[_START : _END + 1]]
        return Parse(self.strings, table)

    def respelt(self, spell: Callable[[str], str]) -> "Parse":
        table = self.table.copy()
        table[:2] += len(self.strings)  # Forms and lemmas share `strings` with the tags, which must stay as they are.
        return Parse([*self.strings, *map(spell, self.strings)], table)

    @classmethod
    def concatenate(cls, parses: Sequence["Parse"], offsets: Sequence[int]) -> Self:
        """Join parses of texts that start at `offsets` in a longer one."""
        index: dict[str, int] = {}
        tables = [np.empty((len(COLUMNS), 0), np.int32)]
        for parse, offset in zip(parses, offsets, strict=True):
            table = parse.table.copy()
            renumbered = np.array([index.setdefault(string, len(index)) for string in parse.strings], np.int32)
            table[:_HEAD] = renumbered[table[:_HEAD]]
            table[_START : _END + 1] += offset
            tables.append(table)
        return cls(list(index), np.hstack(tables))

    def to_bytes(self) -> bytes:
        return zlib.compress(json.dumps(self.strings).encode() + b"\n" + self.table.astype("<i4").tobytes(), 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        strings, _, table = zlib.decompress(data).partition(b"\n")
        return cls(json.loads(strings), np.frombuffer(table, "<i4").reshape(len(COLUMNS), -1))
