"""Plain n-grams and DT-grams, as the literature defines them: nothing is masked."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from whowrote.errors import InputError
from whowrote.features.batch import Batch
from whowrote.features.characters import DIGIT, MARK
from whowrote.features.counting import batches
from whowrote.features.documents import Document
from whowrote.features.labels import Labels
from whowrote.features.streams import Stream, character_stream, token_stream, tree_stream, word_stream
from whowrote.features.trees import Shape
from whowrote.features.view import SparseView

LABEL_COLUMNS = {
    "upos": ["upos"],
    "relation": ["relation"],
    "both": ["upos", "relation"],
    "xpos": ["xpos"],
    "lemma": ["lemma"],
    "word": ["form"],
}
LONGEST_NGRAM = 32


def ngram_view(unit: str, sizes: Sequence[int], lowercase: bool = False) -> SparseView:
    if unit != "char" and unit not in LABEL_COLUMNS:
        raise InputError(f'"{unit}" is not a unit of n-grams. Choose from: char, {", ".join(LABEL_COLUMNS)}.')
    if not (len(sizes) == 2 and 1 <= sizes[0] <= sizes[1] <= LONGEST_NGRAM):
        raise InputError(f"N-gram sizes must be a least and a greatest, from 1 to {LONGEST_NGRAM}, not {sizes}.")

    def stream(batch: Batch) -> Stream:
        text = batch.characters
        if unit == "char":
            return character_stream(text.lowered if lowercase else text.codes, text.offsets)
        if unit == "word":
            return word_stream(text, lowercase=lowercase)
        return token_stream(batch, *_labels(batch, unit, lowercase))

    return SparseView(unit, stream, (sizes[0], sizes[1]), needs_trees=unit not in ("char", "word"))


def dtgram_view(shape: Shape, label: str = "upos", lowercase: bool = False) -> SparseView:
    if label not in LABEL_COLUMNS:
        raise InputError(f'"{label}" is not a DT-gram label. Choose from: {", ".join(LABEL_COLUMNS)}.')
    return SparseView(
        "DT-grams", lambda batch: tree_stream(batch, shape, *_labels(batch, label, lowercase)), needs_trees=True
    )


def sequences(documents: Sequence[Document], view: SparseView) -> Iterator[list[str]]:
    """Each document's n-grams in order, all of one size before those of the next."""
    for batch in batches(documents, view.needs_trees):
        stream = view.stream(batch)
        _, firsts, ids = np.unique(stream.symbols.values, return_index=True, return_inverse=True)
        spelled = np.array([stream.spell(position) for position in firsts.tolist()], object)[ids].tolist()
        for start, end in pairwise(stream.symbols.offsets.tolist()):
            yield [
                stream.separator.join(spelled[first : first + size])
                for size in range(view.sizes[0], view.sizes[1] + 1)
                for first in range(start, end - size + 1)
            ]


def _labels(batch: Batch, label: str, lowercase: bool) -> list[Labels]:
    columns = [batch.column(name) for name in LABEL_COLUMNS[label]]
    return [column.map(str.lower) for column in columns] if lowercase and label in ("word", "lemma") else columns


def _plain_words(batch: Batch) -> Stream:
    text = batch.characters
    kinds = text.kinds[text.words.starts]
    return word_stream(text, lowercase=True).only((kinds != MARK) & (kinds != DIGIT))


WORDS = SparseView("plain words", _plain_words)
"""Words as stylometry counts them: in lower case, without punctuation or numbers."""
