"""Reads texts with their labels, and `stats` of them."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from whowrote.corpus import Source, Text, passages
from whowrote.corpus.loading import survey_corpus
from whowrote.corpus.pan15 import is_profiling, read_profiling
from whowrote.corpus.statistics import describe, language_kind
from whowrote.corpus.texts import abridged
from whowrote.progress import log
from whowrote.report.tables import as_csv, as_frame, paragraphs, spread_table
from whowrote.selection.experiments import column
from whowrote.storage import user_path

Row = dict[str, Any]


class Tabular:
    """A result that is a table."""

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def to_csv(self) -> str:
        return as_csv(self.rows())

    def to_frame(self) -> Any:
        """A Polars data frame."""
        return as_frame(self.rows())


@dataclass(frozen=True)
class Statistics(Tabular):
    parts: list[Row]
    """The whole corpus first."""
    kind: str
    languages: dict[str, int]

    def __str__(self) -> str:
        counts = abridged([f"{code} ({count:,})" for code, count in self.languages.items()], 20)
        return paragraphs(spread_table(self.parts, 1), [f"The corpus is {self.kind}: {counts}."])

    def rows(self) -> list[Row]:
        return self.parts

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "languages": self.languages, "parts": self.parts}


def stats(
    corpus: Source,
    *,
    by: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
    split_by: str | None = None,
) -> Statistics:
    """The thesis's Table 6.1, for the whole corpus and for each value of the column `by`."""
    texts = read_labelled("Corpus", corpus, False, language, encoding, split_by)
    parts: dict[str, list[Text]] = {}
    for text, value in zip(texts, column(texts, by).tolist() if by else (), strict=False):
        parts.setdefault(value or "(none)", []).append(text)
    rows = [{"part": name} | describe(own) for name, own in [("(all)", texts), *sorted(parts.items())]]
    return Statistics(rows, language_kind(texts), dict(Counter(text.language for text in texts).most_common()))


def read_labelled(
    role: str, source: Source, by_author: bool, language: str | None, encoding: str | None, split_by: str | None
) -> Sequence[Text]:
    """Any corpus, with or without authors, or a PAN 2015 profiling folder."""
    if isinstance(source, str | os.PathLike) and is_profiling(folder := user_path(source)):
        source = read_profiling(folder)
    corpus = survey_corpus(source, language=language, encoding=encoding, split_by=split_by)
    log.info(f"{role}: {corpus.summary()}")
    if corpus.skipped:
        log.warning(f"Skipped: {abridged([f'{entry.id} {entry.reason}' for entry in corpus.skipped], 3)}")
    return passages.by_author(corpus.texts) if by_author else corpus.texts
