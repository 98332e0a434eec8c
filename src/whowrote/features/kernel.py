"""The one counting kernel: n-grams of integer symbols, under 64-bit keys, into sparse rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from whowrote.arrays import Array, Doubles, Integers, Keys, Mask
from whowrote.features.compiling import announce_compiling

announce_compiling()


SEED = np.uint64(0x243F6A8885A308D3)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Symbols(NamedTuple):
    """Several sequences end to end: sequence `i` is `values[offsets[i]:offsets[i + 1]]`."""

    values: Array
    offsets: Integers

    @classmethod
    def of(cls, sequences: Sequence[Array]) -> Self:
        values = np.concatenate(sequences) if sequences else np.empty(0, np.uint64)
        return cls(values, offsets_of(len(sequence) for sequence in sequences))


@dataclass(frozen=True)
class Counts:
    """A row for each text, and a column for each key. A dense view puts its real numbers in place of counts."""

    matrix: csr_array
    keys: Keys
    totals: Integers
    """How many n-grams each row has, those with no column too."""

    def columns(self, kept: Mask) -> "Counts":
        return Counts(
            _renumber(self.matrix, np.where(kept, np.cumsum(kept) - 1, -1), kept.sum()), self.keys[kept], self.totals
        )

    def rows(self, chosen: Array | slice) -> "Counts":
        return Counts(self.matrix[chosen], self.keys, self.totals[chosen])

    def onto(self, keys: Keys) -> "Counts":
        """The same counts under other columns."""
        return Counts(_renumber(self.matrix, Vocabulary(keys).find(self.keys), len(keys)), keys, self.totals)

    def commonest(self, most: int | None) -> "Counts":
        """Only the `most` columns with the highest counts."""
        return self if most is None or most >= len(self.keys) else self.columns(self.among_commonest(most))

    def among_commonest(self, most: int) -> Mask:
        kept = np.zeros(len(self.keys), bool)
        kept[np.argsort(-_sums(self.matrix.data, self.matrix.indices, len(kept)), kind="stable")[:most]] = True
        return kept

    def frequencies(self) -> Doubles:
        """Each count as a share of its row's total, in a dense table."""
        shares: Doubles = self.matrix.toarray() / np.maximum(self.totals, 1)[:, None]
        return shares

    def root_frequencies(self, overwrite: bool = False) -> csr_array:
        """Square roots even out the variance of rare and common counts. With `overwrite`, they replace the counts."""
        matrix = self.matrix
        values = matrix.data.view(np.float32) if overwrite else np.empty(matrix.nnz, np.float32)
        _roots(matrix.data, matrix.indptr, self.totals, values)
        return sparse_rows(values, matrix.indices, matrix.indptr, matrix.shape[1])

    def document_frequencies(self) -> Integers:
        return _occurrences(self.matrix.indices, len(self.keys))


class Vocabulary:
    """Keys in the order of their columns, in a hash table."""

    def __init__(self, keys: Keys) -> None:
        self.keys = np.ascontiguousarray(keys, np.uint64)
        self.slots = _slots(self.keys, len(keys), len(keys))

    def find(self, keys: Keys) -> Integers:
        """Each key's column, or -1."""
        return _find_all(self.slots, self.keys, np.ascontiguousarray(keys, np.uint64))


def offsets_of(lengths: Iterable[int]) -> Integers:
    return np.cumsum([0, *lengths], dtype=np.int64)


def code_points(texts: Sequence[str]) -> Symbols:
    values = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.uint32)
    return Symbols(values, offsets_of(map(len, texts)))


def string_keys(strings: Sequence[str]) -> Keys:
    """A key for each string, the same in every run."""
    values, offsets = code_points(strings)
    return span_keys(values, offsets[:-1], offsets[1:])


def count(symbols: Symbols, sizes: tuple[int, int], vocabulary: Vocabulary | None = None) -> Counts:
    """Count n-grams from the least to the greatest of `sizes`: those of a vocabulary, or else all.

    >>> counts = count(code_points(["abab", "ba"]), (2, 2))
    >>> counts.matrix.toarray().tolist(), bool((counts.keys == string_keys(["ab", "ba"])).all())
    ([[2, 1], [0, 1]], True)
    """
    least, greatest = sizes
    start = vocabulary or Vocabulary(np.empty(0, np.uint64))
    lengths = np.diff(symbols.offsets)
    totals = sum((np.maximum(lengths - size + 1, 0) for size in range(least, greatest + 1)), np.zeros_like(lengths))
    data, indices, ends, keys = _count(*symbols, least, greatest, totals, start.slots, start.keys, vocabulary is None)
    return Counts(sparse_rows(data, indices, ends, len(keys)), keys, totals)


def stack(parts: list[Counts], least_documents: int | None) -> Counts:
    """Rows under rows, emptying `parts` to save memory.

    With `least_documents`, each part has its own columns, and those that so many rows have are kept, in order of key.
    """
    keys = parts[0].keys
    if least_documents is not None:
        keys, columns = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
        kept = np.bincount(columns, np.concatenate([part.document_frequencies() for part in parts])) >= least_documents
        keys, columns = keys[kept], np.where(kept, np.cumsum(kept) - 1, -1)[columns]
        for index, (start, end) in enumerate(pairwise(offsets_of(len(part.keys) for part in parts))):
            parts[index] = Counts(
                _renumber(parts[index].matrix, columns[start:end], len(keys)), keys, parts[index].totals
            )
    totals = np.concatenate([part.totals for part in parts])
    ends = np.concatenate([[0], np.cumsum(np.concatenate([np.diff(part.matrix.indptr) for part in parts]))])
    data, indices = np.empty(ends[-1], parts[0].matrix.dtype), np.empty(ends[-1], np.int32)
    end = ends[-1]
    while parts:
        matrix = parts.pop().matrix
        data[end - matrix.nnz : end], indices[end - matrix.nnz : end] = matrix.data, matrix.indices
        end -= matrix.nnz
    return Counts(sparse_rows(data, indices, ends, len(keys)), keys, totals)


def locate(symbols: Symbols, sizes: tuple[int, int], vocabulary: Vocabulary) -> tuple[Integers, Integers, Integers]:
    """Every occurrence of the vocabulary's n-grams: its column, and its start and end in `symbols.values`."""
    sequence_ends = np.repeat(symbols.offsets[1:], np.diff(symbols.offsets))
    positions = np.arange(len(symbols.values))
    found = []
    for size in range(sizes[0], sizes[1] + 1):
        starts = positions[positions + size <= sequence_ends]
        columns = vocabulary.find(span_keys(symbols.values, starts, starts + size))
        found.append(np.stack([columns, starts, starts + size])[:, columns >= 0])
    columns, starts, ends = np.hstack(found)
    return columns, starts, ends


def sparse_rows(data: Array, indices: Array, ends: Integers, width: int) -> csr_array:
    narrow = ends.astype(np.int32) if ends[-1] < 2**31 else ends  # Else SciPy widens the indices to match.
    return csr_array((data, indices, narrow), shape=(len(ends) - 1, width))


def _renumber(matrix: csr_array, columns: Integers, width: int) -> csr_array:
    return sparse_rows(*_moved(matrix.data, matrix.indices, matrix.indptr, columns.astype(np.int32)), width)


@njit(cache=True, nogil=True, inline="always")
def extend(key: Any, symbol: Any) -> Any:
    """The key of an n-gram that is one symbol longer. Every view's signature depends on this formula."""
    key = (key ^ np.uint64(symbol)) * _MULTIPLIER
    return key ^ (key >> np.uint64(29))


@njit(cache=True, nogil=True)
def span_keys(values: Array, starts: Integers, ends: Integers) -> Keys:
    keys = np.empty(len(starts), np.uint64)
    for span in range(len(starts)):
        key = SEED
        for position in range(starts[span], ends[span]):
            key = extend(key, values[position])
        keys[span] = key
    return keys


@njit(cache=True, nogil=True, inline="always")
def _probe(slots: Any, keys: Any, key: Any) -> Any:
    """The slot that holds the key's column plus one, or the empty slot where it would go."""
    mask = np.uint64(len(slots) - 1)
    slot = (key >> np.uint64(24)) & mask
    while slots[slot] and keys[slots[slot] - np.uint32(1)] != key:
        slot = (slot + np.uint64(1)) & mask
    return slot


@njit(cache=True, nogil=True)
def _slots(keys: Keys, used: int, room: int) -> NDArray[np.uint32]:
    size = 16
    while size < 3 * room:
        size *= 2
    slots = np.zeros(size, np.uint32)
    for column in range(used):
        slots[_probe(slots, keys, keys[column])] = column + 1
    return slots


@njit(cache=True, nogil=True)
def _find_all(slots: Any, keys: Keys, wanted: Keys) -> Integers:
    columns = np.empty(len(wanted), np.int64)
    for index in range(len(wanted)):
        columns[index] = np.int64(slots[_probe(slots, keys, wanted[index])]) - 1
    return columns


@njit(cache=True, nogil=True)
def _grown(array: Any, used: int, size: int) -> Any:
    larger = np.empty(size, array.dtype)
    larger[:used] = array[:used]
    return larger


_BLOCK = 4096


@njit(cache=True, nogil=True)
def _count(
    values: Any, offsets: Integers, least: int, greatest: int, totals: Integers, slots: Any, keys: Any, grow: bool
) -> tuple[Any, Any, Integers, Keys]:
    width = len(keys)
    tally = np.zeros(width + 1, np.int32)  # By column plus one, so that place 0 takes the n-grams with no column.
    indices, data = np.empty(1024, np.int32), np.empty(1024, np.int32)
    ends = np.zeros(len(offsets), np.int64)
    block = np.empty(_BLOCK, np.uint64)
    filled = done = 0
    everything = totals.sum()
    for row in range(len(offsets) - 1):
        if filled + totals[row] >= len(indices):
            # Room for the rest at the rate so far: pages that stay untouched cost nothing.
            size = filled + totals[row] + 1 + int(min(1.2 * filled / (done + 1), 1.0) * (everything - done))
            indices, data = _grown(indices, filled, size), _grown(data, filled, size)
        end = offsets[row + 1]
        for start in range(offsets[row], end, _BLOCK):
            if grow and width + _BLOCK * greatest > len(keys):
                room = 2 * width + _BLOCK * greatest
                keys, tally, slots = (
                    _grown(keys, width, room),
                    _grown(tally, width + 1, room + 1),
                    _slots(keys, width, room),
                )
                tally[width + 1 :] = 0
            block[: min(_BLOCK, end - start)] = SEED
            for size in range(1, greatest + 1):
                last_symbols = values[start + size - 1 : min(end, start + size - 1 + _BLOCK)]
                for index in range(len(last_symbols)):
                    block[index] = extend(block[index], last_symbols[index])
                if size >= least:
                    width, filled = _tally(block[: len(last_symbols)], slots, keys, grow, tally, indices, width, filled)
        for entry in range(ends[row], filled):
            data[entry] = tally[indices[entry] + 1]
            tally[indices[entry] + 1] = 0
        ends[row + 1] = filled
        done += totals[row]
    return data[:filled], indices[:filled], ends, keys[:width].copy()


@njit(cache=True, nogil=True)
def _tally(
    block: Keys, slots: Any, keys: Keys, grow: bool, tally: Any, indices: Any, width: int, filled: int
) -> tuple[int, int]:
    tally[0] = 1
    for key in block:
        slot = _probe(slots, keys, key)
        if grow and not slots[slot]:
            keys[width] = key
            width += 1
            slots[slot] = width
        place = slots[slot]
        # Without a branch: whether an n-gram is new to its text cannot be predicted.
        indices[np.uint64(filled)] = place - 1
        filled += tally[place] == 0
        tally[place] += 1
    return width, filled


@njit(cache=True, nogil=True)
def _moved(data: Any, indices: Any, ends: Any, columns: Any) -> tuple[Any, Any, Integers]:
    new_data, new_indices = np.empty_like(data), np.empty(len(indices), np.int32)
    new_ends = np.zeros(len(ends), np.int64)
    filled = 0
    for row in range(len(ends) - 1):
        for entry in range(ends[row], ends[row + 1]):
            new_data[filled], new_indices[filled] = data[entry], columns[indices[entry]]
            filled += new_indices[filled] >= 0
        new_ends[row + 1] = filled
    return new_data[:filled], new_indices[:filled], new_ends


@njit(cache=True, nogil=True)
def _occurrences(indices: Any, width: int) -> Integers:
    counts = np.zeros(width, np.int64)
    for index in indices:
        counts[index] += 1
    return counts


@njit(cache=True, nogil=True)
def _sums(data: Any, indices: Any, width: int) -> Integers:
    sums = np.zeros(width, np.int64)
    for entry in range(len(data)):
        sums[np.uint32(indices[entry])] += data[entry]
    return sums


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _roots(counts: Any, ends: Any, totals: Any, values: Any) -> None:
    for row in range(len(totals)):
        share = np.float32(1 / max(totals[row], 1))
        for entry in range(np.uint64(ends[row]), np.uint64(ends[row + 1])):
            values[entry] = np.sqrt(np.float32(counts[entry]) * share)
