"""Reads what a public function was given, and says how it was read."""

import os
from pathlib import Path

from whowrote.corpus import Corpus, Source, read_corpus
from whowrote.models.saved import is_saved_model
from whowrote.progress import log
from whowrote.storage import user_path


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


def read_known(
    source: Source, authored: bool, language: str | None, encoding: str | None, split_by: str | None
) -> Corpus | Path:
    """Known texts, or the path of the saved model that stands for them."""
    return saved_model(source) or read_as("Known", source, authored, language, encoding, split_by)
