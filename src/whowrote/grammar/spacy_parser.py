"""Runs a spaCy pipeline. Only worker processes import this."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from whowrote.corpus.texts import Token
from whowrote.grammar.parse import Parse

_BATCH_PIECES = 6  # Small batches stay in the processor's cache.


@lru_cache(maxsize=2)
def load(path: Path) -> Language:
    set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS uses the wide instructions of newer processors.
    return spacy.load(path, exclude=["ner", "senter"])


def parse_pieces(path: Path, pieces: Sequence[str]) -> list[Parse]:
    return [Parse.from_sentences(sentences(doc)) for doc in load(path).pipe(pieces, batch_size=_BATCH_PIECES)]


def sentences(doc: Doc) -> Iterator[list[Token]]:
    for sentence in doc.sents:
        yield [
            Token(
                token.text,
                token.lemma_ or token.text,
                token.pos_ or "X",
                token.tag_ or "_",
                str(token.morph),
                0 if token.head.i == token.i else token.head.i - sentence.start + 1,
                token.dep_.lower(),
                token.idx,
                token.idx + len(token),
            )
            for token in sentence
        ]
