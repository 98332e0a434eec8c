"""`explore_map`, `explore_rolling` and `explore_contrast`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from whowrote.api.explore_results import ContrastResult, MapResult, RollingResult
from whowrote.api.extraction import read_any
from whowrote.api.inputs import read_as, read_known, side_languages
from whowrote.corpus import Corpus, Source
from whowrote.errors import InputError
from whowrote.features.counting import View
from whowrote.models.classic.delta import Delta
from whowrote.models.settings import Settings
from whowrote.progress import log
from whowrote.storage import user_path
from whowrote.tasks.explore.contrast import Group, contrast, split_by_author
from whowrote.tasks.explore.counting import Counter
from whowrote.tasks.explore.mapping import MapOptions, map_texts
from whowrote.tasks.explore.rolling import roll
from whowrote.unused import one_run


@one_run()
def explore_map(
    corpus: Source,
    questioned: Source | None = None,
    *,
    kind: str = "dendrogram",
    view: str | View = "words",
    size: int | None = None,
    distance: str = "cosine",
    mfw: int = 500,
    start_at: int = 1,
    culling: float = 0,
    words: str | Path | Sequence[str] | None = None,
    linkage: str = "ward",
    sweep: tuple[int, int, int] = (100, 1000, 100),
    strength: float = 0.5,
    passage_words: int | None = None,
    language: str | None = None,
    encoding: str | None = None,
    split_by: str | None = None,
    parser: str | None = None,
    cache: bool = True,
    keep_typography: bool = False,
) -> MapResult:
    """Which texts are alike? `kind` is dendrogram, consensus, pca or mds. Authors only colour the picture."""
    delta = Delta().set_params(distance=distance, mfw=mfw, start_at=start_at, culling=culling, words=words)
    options = MapOptions(kind, delta, linkage, sweep, strength, passage_words)
    counter = Counter.of(view, size, parser, cache, keep_typography)
    texts = read_any(corpus, language, encoding, split_by).texts
    if questioned is not None:
        texts += _without_authors("Questioned", questioned, language, encoding, split_by).texts
    return MapResult(**vars(map_texts(texts, counter, options)))


@one_run()
def explore_rolling(
    known: Source,
    text: Source,
    *,
    window: int | None = None,
    step: int | None = None,
    marks: Sequence[str] = (),
    reference: Source | None = None,
    closed: bool = False,
    language: str | None = None,
    known_language: str | None = None,
    questioned_language: str | None = None,
    encoding: str | None = None,
    split_by: str | None = None,
    **settings: Any,
) -> RollingResult:
    """Who wrote which stretch of one long text? `known` may be a saved model; `settings` are those of `Settings`."""
    chosen = Settings(**settings)
    ours, theirs = side_languages(known, language, known_language, questioned_language)
    long = read_as("Questioned", text, False, theirs, encoding, split_by)
    candidates = read_known(known, True, ours, encoding, split_by)
    others = None if reference is None else read_as("Reference", reference, False, theirs, encoding, split_by)
    phrases = [marks] if isinstance(marks, str) else marks
    return RollingResult(**vars(roll(candidates, long, others, chosen, closed, window, step, phrases)))


@one_run()
def explore_contrast(
    primary: Source,
    secondary: Source | None = None,
    *,
    author: str | None = None,
    against: str | None = None,
    questioned: Source | None = None,
    view: str | View = "words",
    size: int | None = None,
    segment: int | None = None,
    top: int = 100,
    language: str | None = None,
    encoding: str | None = None,
    split_by: str | None = None,
    parser: str | None = None,
    cache: bool = True,
    keep_typography: bool = False,
) -> ContrastResult:
    """What sets two groups of texts apart, or, within `primary`, one `author` from another or from the rest?"""
    counter = Counter.of(view, size, parser, cache, keep_typography)
    if secondary is None:
        groups = split_by_author(read_any(primary, language, encoding, split_by), author, against)
    elif author or against:
        raise InputError("--author and --against choose within one corpus. Drop them, or drop the second corpus.")
    else:
        names = [_name(primary), _name(secondary)]
        ours, theirs = names if all(names) and names[0] != names[1] else ("primary", "secondary")
        groups = (
            Group(ours, _without_authors("Primary", primary, language, encoding, split_by).texts),
            Group(theirs, _without_authors("Secondary", secondary, language, encoding, split_by).texts),
        )
    placed = (
        () if questioned is None else _without_authors("Questioned", questioned, language, encoding, split_by).texts
    )
    return ContrastResult(**vars(contrast(*groups, placed, counter, segment, top)))


def _name(source: Source) -> str:
    if not isinstance(source, str | os.PathLike):
        return ""
    path = user_path(source)
    return path.name if path.is_dir() else path.stem


def _without_authors(
    role: str, source: Source, language: str | None, encoding: str | None, split_by: str | None
) -> Corpus:
    corpus = read_as(role, source, False, language, encoding, split_by)
    for entry in corpus.skipped:
        log.warning(str(entry))
    return corpus
