"""Reads what a public function was given, and says how it was read."""

import os
from pathlib import Path

from whowrote.corpus import Corpus, Source, read_corpus
from whowrote.corpus.loading import survey_corpus
from whowrote.models.saved import is_saved_model
from whowrote.progress import log
from whowrote.storage import user_path


def read_as(
    role: str,
    source: Source,
    authored: bool,
    language: str | None,
    encoding: str | None,
    split_by: str | None,
    needs_author: bool = True,
) -> Corpus:
    if authored and not needs_author and not isinstance(source, Corpus):
        corpus = survey_corpus(source, language=language, encoding=encoding, split_by=split_by)
    else:
        corpus = read_corpus(source, authored=authored, language=language, encoding=encoding, split_by=split_by)
    log.info(f"{role}: {corpus.summary()}")
    return corpus


def read_known(
    source: Source,
    authored: bool,
    language: str | None,
    encoding: str | None,
    split_by: str | None,
    needs_author: bool = True,
) -> Corpus | Path:
    """Known texts, or the path of the saved model that stands for them."""
    if isinstance(source, str | os.PathLike) and is_saved_model(path := user_path(source)):
        return path
    return read_as("Known", source, authored, language, encoding, split_by, needs_author)
