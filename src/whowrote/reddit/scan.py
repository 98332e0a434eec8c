"""Sets aside the lines whose body is certainly too short, without parsing their JSON."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from whowrote.arrays import Integers, Mask

Bytes = NDArray[np.uint8]
Hashes = NDArray[np.uint64]

_BODY, _AUTHOR, _SUBREDDIT = (tuple(f'"{key}"'.encode()) for key in ("body", "author", "subreddit"))
_NEWLINE, _SPACE, _QUOTE, _BACKSLASH, _COLON, _OPEN, _CLOSE, _U = b'\n "\\:{}u'
_LOOKAHEAD = len(_SUBREDDIT)


class Scanned(NamedTuple):
    candidates: list[bytes]
    """Lines that only a parser can judge: those with a long body, and those that do not look like a comment."""
    short: int
    oversized: int
    authors: Hashes
    subreddits: Hashes


def scan(block: bytes, min_characters: int, max_line_bytes: int) -> Scanned:
    """Sort the lines of a block that ends in a line break. Blank lines are not counted."""
    data = np.frombuffer(block, np.uint8)
    marks = np.flatnonzero(_landmarks(data))
    spans, short, oversized, authors, subreddits = _sort_lines(data, marks, min_characters, max_line_bytes)
    return Scanned([block[start:end] for start, end in spans.tolist()], short, oversized, authors, subreddits)


@njit(cache=True, nogil=True)
def _landmarks(data: Bytes) -> Mask:
    """Where a line ends or one of the three keys may start. With no branches, it compiles to vector instructions."""
    marks = np.empty(len(data), np.bool_)
    inner = max(len(data) - _LOOKAHEAD, 0)
    for at in range(inner):
        body = (data[at + 1] == _BODY[1]) & (data[at + len(_BODY) - 1] == _QUOTE)
        author = (data[at + 1] == _AUTHOR[1]) & (data[at + len(_AUTHOR) - 1] == _QUOTE)
        subreddit = (data[at + 1] == _SUBREDDIT[1]) & (data[at + len(_SUBREDDIT) - 1] == _QUOTE)
        marks[at] = (data[at] == _NEWLINE) | ((data[at] == _QUOTE) & (body | author | subreddit))
    marks[inner:] = True
    return marks


@njit(cache=True, nogil=True)
def _sort_lines(
    data: Bytes, marks: Integers, min_characters: int, max_line_bytes: int
) -> tuple[Integers, int, int, Hashes, Hashes]:
    spans = np.empty((len(marks), 2), np.int64)
    authors, subreddits = np.empty(len(marks), np.uint64), np.empty(len(marks), np.uint64)
    candidates = short = oversized = named = start = first = 0
    for last, end in enumerate(marks):
        if data[end] != _NEWLINE:
            continue
        left, right = _skip_space(data, start, end), end - 1
        while right > left and _is_space(data[right]):
            right -= 1
        if end - start > max_line_bytes:
            oversized += 1
        elif left < end:
            bodies = long_bodies = author = subreddit = 0
            for at in marks[first:last]:
                # A nested object may have a body too, so a line is short only if all of its bodies are.
                body = _string_after(data, at, end, _BODY)
                if body:
                    bodies += 1
                    long_bodies += _may_reach(data, body, end, min_characters)
                if not author:
                    author = _string_after(data, at, end, _AUTHOR)
                if not subreddit:
                    subreddit = _string_after(data, at, end, _SUBREDDIT)
            is_comment = min(bodies, author, subreddit) > 0 and data[left] == _OPEN and data[right] == _CLOSE
            if is_comment:
                authors[named], subreddits[named] = _hash(data, author, end), _hash(data, subreddit, end)
                named += 1
            if is_comment and not long_bodies:
                short += 1
            else:
                spans[candidates, 0], spans[candidates, 1] = start, end + 1
                candidates += 1
        start, first = end + 1, last + 1
    return spans[:candidates], short, oversized, authors[:named], subreddits[:named]


@njit(forceinline=True)
def _is_space(byte: int) -> bool:
    return byte == _SPACE or 9 <= byte <= 13


@njit(forceinline=True)
def _skip_space(data: Bytes, at: int, end: int) -> int:
    while at < end and _is_space(data[at]):
        at += 1
    return at


@njit(forceinline=True)
def _string_after(data: Bytes, at: int, end: int, key: tuple[int, ...]) -> int:
    """Where the value starts if `"key": "` stands at `at`, or else 0."""
    for byte in key:  # No key holds a line break, so this stops at `end`.
        if data[at] != byte:
            return 0
        at += 1
    at = _skip_space(data, at, end)
    if data[at] != _COLON:
        return 0
    at = _skip_space(data, at + 1, end)
    return at + 1 if data[at] == _QUOTE else 0


@njit(forceinline=True)
def _may_reach(data: Bytes, at: int, end: int, wanted: int) -> bool:
    """Whether the string at `at` may have `wanted` characters. An escaped surrogate pair counts as two."""
    while 0 < wanted <= end - at and data[at] != _QUOTE:
        byte = data[at]
        if byte == _BACKSLASH:
            at += 5 if data[at + 1] == _U else 1
        wanted -= byte & 0xC0 != 0x80
        at += 1
    return wanted <= 0


@njit(forceinline=True)
def _hash(data: Bytes, at: int, end: int) -> np.uint64:
    """FNV-1a of a name in lower case, mixed so that its high bits are uniform."""
    value = np.uint64(0xCBF29CE484222325)
    while at < end and data[at] != _QUOTE:
        value = (value ^ np.uint64(data[at] + 32 * (65 <= data[at] <= 90))) * np.uint64(0x100000001B3)
        at += 1
    for _ in range(2):
        value = (value ^ (value >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    return value
