"""Runs Stanza, which has more languages than spaCy and gives UD trees as they are."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import stanza
from stanza.resources.default_packages import default_treebanks

from whowrote.corpus.language import language_name
from whowrote.corpus.texts import Token
from whowrote.errors import InputError, brief_cause
from whowrote.grammar.parse import Parse
from whowrote.grammar.ud import convert_sentences
from whowrote.storage import cache_folder

_CODES = {"zh": "zh-hans"}


def has_model(language: str) -> bool:
    return _CODES.get(language, language) in default_treebanks


@lru_cache(maxsize=1)
def load(language: str) -> Any:
    try:
        return stanza.Pipeline(
            _CODES.get(language, language),
            dir=str(cache_folder("stanza")),
            processors="tokenize,pos,lemma,depparse",  # Stanza adds mwt where the language needs it.
            download_method=stanza.DownloadMethod.REUSE_RESOURCES,
            logging_level="ERROR",
        )
    except Exception as error:  # Those of the network, the files and torch share no base class.
        raise InputError(
            f"Stanza's {language_name(language)} models could not be fetched or loaded ({brief_cause(error)}). "
            "Check the network, or use --parser spacy."
        ) from error


def parse_piece(language: str, piece: str, convert: bool) -> Parse:
    parsed = sentences(load(language)(piece))
    return Parse.from_sentences(convert_sentences(parsed, language, already_universal=True) if convert else parsed)


def sentences(document: Any) -> Iterator[list[Token]]:
    for sentence in document.sentences:
        yield [
            Token(
                *(word.text, word.lemma or word.text, word.upos or "X", word.xpos or "_", word.feats or ""),
                *(word.head, word.deprel, token.start_char, token.end_char),
            )
            for token in sentence.tokens
            for word in token.words
        ]
