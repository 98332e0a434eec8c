"""Runs Stanza, which has more languages than spaCy and gives UD trees as they are."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import stanza
from stanza.resources.default_packages import default_treebanks
from stanza.resources.prepare_resources import allowed_empty_languages

from whowrote.corpus import Token, language_name
from whowrote.corpus.language import is_traditional_chinese
from whowrote.errors import InputError, brief_cause
from whowrote.grammar.parse import Parse
from whowrote.grammar.ud import convert_sentences
from whowrote.storage import cache_folder

_CODES = {"zh": "zh-hans", "se": "sme", "kv": "kpv"}


def has_model(language: str) -> bool:
    """For a few of its languages Stanza may have a tokeniser and no parser."""
    code = _CODES.get(language, language)
    return code in default_treebanks and (
        code not in allowed_empty_languages or "depparse" in load(language).processors
    )


@lru_cache(maxsize=2)
def load(language: str, traditional: bool = False) -> Any:
    try:
        return stanza.Pipeline(
            "zh-hant" if traditional else _CODES.get(language, language),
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
    pipeline = load(language, True) if language == "zh" and is_traditional_chinese(piece) else load(language)
    parsed = sentences(pipeline(piece))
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
