"""Reads what a public function was given, and says how it was read."""

import os
from pathlib import Path

from whowrote.corpus import Corpus, Source, read_corpus
from whowrote.models.saved import is_saved_model
from whowrote.progress import log
from whowrote.storage import user_path
from whowrote.unused import warn_unused


def read_as(
    role: str, source: Source, authored: bool, language: str | None, encoding: str | None, split_by: str | None
) -> Corpus:
    return announced(
        role, read_corpus(source, authored=authored, language=language, encoding=encoding, split_by=split_by)
    )


def announced(role: str, corpus: Corpus) -> Corpus:
    log.info(f"{role}: {corpus.summary()}")
    return corpus


def saved_model(source: Source) -> Path | None:
    return path if isinstance(source, str | os.PathLike) and is_saved_model(path := user_path(source)) else None


def side_languages(
    known: Source, language: str | None, known_language: str | None, questioned_language: str | None
) -> tuple[str | None, str | None]:
    """The languages that were given for the known texts, and for the questioned and reference texts."""
    saved = (known_language or questioned_language) and saved_model(known)
    if known_language and saved:
        warn_unused("with a saved model, which knows its texts' languages", "known_language")
    if language and questioned_language and (known_language or saved):
        warn_unused("where both sides have their language already", "language")
    return known_language or language, questioned_language or language


def read_known(
    source: Source, authored: bool, language: str | None, encoding: str | None, split_by: str | None
) -> Corpus | Path:
    """Known texts, or the path of the saved model that stands for them."""
    return saved_model(source) or read_as("Known", source, authored, language, encoding, split_by)
