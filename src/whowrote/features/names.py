"""Finds and masks names, so that writing about the same people is no evidence. Each text is judged by itself."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from whowrote.arrays import Integers, Keys, Mask
from whowrote.features.characters import LOWER, MARK, UPPER, Characters
from whowrote.features.kernel import string_keys

NAME = "§"
_TITLES = ["mr", "mrs", "ms", "dr", "prof", "st", "m", "mme", "mlle", "sr", "sra", "d", "sig", "hr", "fr"]
_NAME_CODE = ord(NAME)
_COMMA, _SEMICOLON, _STOP = map(ord, ",;.")


def find_names(text: Characters, tagged: Mask, spared: Mask) -> Mask:
    """Which of the words are names.

    A word is one wherever it stands if the text never has it in lower case, and somewhere has it capitalised in
    the middle of a sentence (unless it is `spared`) or `tagged` as a proper noun.
    """
    return _names(
        text.codes, text.kinds, *text.words, text.word_keys(lowercase=True), tagged, spared, string_keys(_TITLES)
    )


def without_names(text: Characters, names: Mask) -> tuple[Characters, NDArray[np.int32]]:
    """The text with each name as one character, and where each character stood (the end of the text comes last)."""
    codes, places = _masked(text.codes, text.words.starts[names], text.words.ends[names])
    return Characters(codes, np.searchsorted(places, text.offsets.astype(np.int32))), places


@njit(cache=True, nogil=True)
def _names(
    codes: Any,
    kinds: Any,
    starts: Integers,
    ends: Integers,
    offsets: Integers,
    keys: Keys,
    tagged: Any,
    spared: Any,
    titles: Keys,
) -> Mask:
    names = np.zeros(len(starts), np.bool_)
    for text in range(len(offsets) - 1):
        first, last = offsets[text], offsets[text + 1]
        found = set(keys[:0])
        for word in range(first, last):
            kind = kinds[starts[word]]
            names[word] = tagged[word] and kind > LOWER
            if kind == UPPER and ends[word] - starts[word] > 1 and word > first and not spared[word]:
                before = starts[word - 1]
                after_title = (
                    codes[before] == _STOP
                    and word > first + 1
                    and kinds[starts[word - 2]] == UPPER
                    and (keys[word - 2] == titles).any()
                )
                linked = codes[before] in (_COMMA, _SEMICOLON) or names[word - 1] or after_title
                # In a passage all in capitals, only a lower-case word before it marks a name.
                names[word] |= kinds[before] == LOWER or (linked and kinds[ends[word] - 1] == LOWER)
            if names[word] and kind == UPPER:
                found.add(keys[word])
        for word in range(first, last):
            if kinds[starts[word]] == LOWER:
                found.discard(keys[word])
        for word in range(first, last):
            if kinds[starts[word]] == UPPER:
                names[word] = keys[word] in found
            elif kinds[starts[word]] == MARK:
                names[word] = False
    return names


@njit(cache=True, nogil=True)
def _masked(codes: Any, starts: Integers, ends: Integers) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    kept, places = np.empty(len(codes), np.uint32), np.empty(len(codes) + 1, np.int32)
    filled = position = 0
    for name in range(len(starts) + 1):
        for place in range(position, starts[name] if name < len(starts) else len(codes)):
            kept[filled], places[filled] = codes[place], place
            filled += 1
        if name < len(starts):
            kept[filled], places[filled] = _NAME_CODE, starts[name]
            filled += 1
            position = ends[name]
    places[filled] = len(codes)
    return kept[:filled], places[: filled + 1]
