"""Runs a spaCy pipeline. Importing this takes seconds, so it waits until there is something to parse."""

import gc
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from whowrote.corpus import Token
from whowrote.errors import InputError, brief_cause
from whowrote.grammar.parse import Parse
from whowrote.grammar.tuning import tune
from whowrote.grammar.ud import convert_sentences

_BATCH_PIECES = 6  # Small batches stay in the processor's cache.
_MOST_WORD_TYPES = 200_000
"""spaCy remembers every word that it meets, so a pipeline that has met this many is loaded afresh."""


@lru_cache(maxsize=2)
def load(path: Path) -> Language:
    set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS uses the wide instructions of newer processors.
    try:
        nlp = spacy.load(path, exclude=["ner", "senter"])
    except Exception as error:  # Each of a pipeline's files fails in its own way.
        raise InputError(
            f"The parser in {path} cannot be loaded ({brief_cause(error)}). "
            f"Run `whowrote models remove {path.name}`, and it will be fetched afresh."
        ) from error
    tune(nlp)
    return nlp


def parse_pieces(path: Path, pieces: Sequence[str], convert: bool) -> list[Parse]:
    if len(load(path).vocab) > _MOST_WORD_TYPES:
        load.cache_clear()
        gc.collect()
    return [
        Parse.from_sentences(convert_sentences(sentences(doc), doc.lang_) if convert else sentences(doc))
        for doc in load(path).pipe(pieces, batch_size=_BATCH_PIECES)
    ]


def sentences(doc: Doc) -> Iterator[list[Token]]:
    keys = doc.to_array(["ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP"])
    distinct, indices = np.unique(keys, return_inverse=True)
    strings = np.array([doc.vocab.strings[key] for key in distinct.tolist()], object)
    labels = strings[indices.reshape(keys.shape)].tolist()
    numbers = doc.to_array(["HEAD", "IDX", "SENT_START"]).view(np.int64)
    places = numbers[:, :2].tolist()
    for first, last in pairwise([*np.flatnonzero(numbers[:, 2] == 1).tolist(), len(doc)]):
        yield [
            Token(
                *(form, lemma or form, upos or "X", xpos or "_", "" if morph == "_" else morph),
                *(position + head if head else 0, relation.lower(), start, start + len(form)),
            )
            for position, (form, lemma, upos, xpos, morph, relation), (head, start) in zip(
                range(1, last - first + 1), labels[first:last], places[first:last], strict=True
            )
        ]
