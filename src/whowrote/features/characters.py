"""Texts as arrays of characters, and the words found in them without a parser."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from whowrote.arrays import Array, Integers, Keys
from whowrote.corpus.texts import UNSPACED
from whowrote.features.kernel import span_keys

SPACE, MARK, DIGIT, LOWER, UPPER, UNCASED, IDEOGRAPH = range(7)
_UNSPACED = re.compile(f"[{UNSPACED}]")


def kind_of(character: str) -> int:
    category = unicodedata.category(character)
    if category[0] not in "LMN":
        return SPACE if character.isspace() else MARK
    if _UNSPACED.match(character):
        return IDEOGRAPH
    return {"Ll": LOWER, "Lu": UPPER, "Lt": UPPER}.get(category, DIGIT if category[0] == "N" else UNCASED)


class Words(NamedTuple):
    """Words and punctuation marks. In a script without spaces, each character is a word."""

    starts: Integers
    ends: Integers
    offsets: Integers


@dataclass(frozen=True)
class Characters:
    """Several texts end to end, as code points. Text `i` is `codes[offsets[i]:offsets[i + 1]]`."""

    codes: NDArray[np.uint32]
    offsets: Integers

    @cached_property
    def alphabet(self) -> list[str]:
        return [chr(code) for code in _present(self.codes).tolist()]

    def mapped(self, function: Callable[[str], int], dtype: Any = np.uint32) -> Array:
        """The function's value at each character. It is called once for each distinct one."""
        table = np.zeros(ord(self.alphabet[-1]) + 1 if self.alphabet else 0, dtype)
        table[[ord(character) for character in self.alphabet]] = [function(character) for character in self.alphabet]
        return _looked_up(table, self.codes)

    @cached_property
    def kinds(self) -> NDArray[np.uint8]:
        return self.mapped(kind_of, np.uint8)

    @cached_property
    def lowered(self) -> NDArray[np.uint32]:
        return self.mapped(lambda character: ord(character.lower()[0]))

    @cached_property
    def words(self) -> Words:
        starts, ends = _words(self.kinds, self.offsets)
        return Words(starts, ends, np.searchsorted(starts, self.offsets))

    def word_keys(self, lowercase: bool = False) -> Keys:
        return span_keys(self.lowered if lowercase else self.codes, self.words.starts, self.words.ends)


@njit(cache=True, nogil=True)
def _present(codes: Any) -> Integers:
    seen = np.zeros(codes.max() + 1 if len(codes) else 0, np.bool_)
    for code in codes:
        seen[code] = True
    return np.flatnonzero(seen)


@njit(cache=True, nogil=True)
def _looked_up(table: Any, codes: Any) -> Array:
    values = np.empty(len(codes), table.dtype)
    for position in range(len(codes)):
        values[position] = table[codes[position]]
    return values


@njit(cache=True, nogil=True)
def _words(kinds: Any, offsets: Integers) -> tuple[Integers, Integers]:
    starts, ends = np.empty(len(kinds) + 1, np.int64), np.empty(len(kinds) + 1, np.int64)
    found = 0
    for text in range(len(offsets) - 1):
        inside = False
        for position in range(offsets[text], offsets[text + 1]):
            kind = kinds[position]
            joins = (kind >= DIGIT) & (kind <= UNCASED)
            starts[found] = position
            found += (kind != SPACE) & ~(joins & inside)
            ends[found - 1 if kind != SPACE else found] = position + 1
            inside = joins
    return starts[:found], ends[:found]
