"""Parses texts in pieces on all cores, each text once."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from whowrote.corpus.language import language_name
from whowrote.corpus.passages import cut
from whowrote.corpus.texts import Text
from whowrote.grammar.cache import TextCache, cache_key
from whowrote.grammar.parse import Parse
from whowrote.grammar.pipelines import Pipeline, pipeline_for
from whowrote.parallel import process_map
from whowrote.progress import stage

TREE_VERSION = 2
"""Raise this whenever the same pipeline would give other trees, so that cached ones are not used."""
PIECE_CHARACTERS = 6_000
JOB_CHARACTERS = 100_000


@dataclass(frozen=True)
class ParseOptions:
    cache: bool = True
    convert: bool = True
    """Turn trees into Universal Dependencies. Otherwise they stay as the parser gave them."""


def parse_texts(texts: Sequence[Text], options: ParseOptions | None = None) -> list[Parse | None]:
    """Each text's trees, or None where its language has no parser."""
    options = options or ParseOptions()
    parses = [Parse.from_sentences(text.sentences) if text.sentences else None for text in texts]
    by_language: dict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(texts):
        if not text.sentences:
            by_language[text.language].append(index)
    for language, indices in by_language.items():
        if pipeline := pipeline_for(language):
            parsed = _parse_with(pipeline, [texts[index].text for index in indices], options)
            for index, parse in zip(indices, parsed, strict=True):
                parses[index] = parse
    return parses


def _parse_with(pipeline: Pipeline, texts: list[str], options: ParseOptions) -> list[Parse]:
    cache = TextCache(options.cache)
    parser = f"{pipeline.name} {pipeline.version} spacy {version('spacy')} trees {TREE_VERSION} {options.convert}"
    spans = [cut(text, math.ceil(len(text) / PIECE_CHARACTERS)) for text in texts]
    pieces = [[text[start:end] for start, end in own] for text, own in zip(texts, spans, strict=True)]
    keys = {piece: cache_key(parser, piece) for own in pieces for piece in own}
    stored = cache.get(list(keys.values()))
    jobs = list(_jobs([piece for piece, key in keys.items() if key not in stored]))
    if jobs:
        total = sum(len(piece) for job in jobs for piece in job)
        with stage(f"Parsing {language_name(pipeline.language)}", total) as advance:
            for job, parsed in zip(
                jobs, process_map(_run, [(pipeline.path, job, options.convert) for job in jobs]), strict=True
            ):
                fresh = {keys[piece]: data for piece, data in zip(job, parsed, strict=True)}
                cache.put(fresh)
                stored |= fresh
                advance(sum(map(len, job)))
    parts = ([Parse.from_bytes(stored[keys[piece]]) for piece in own] for own in pieces)
    return [
        own[0] if len(own) == 1 else Parse.concatenate(own, [start for start, _ in own_spans])
        for own, own_spans in zip(parts, spans, strict=True)
    ]


def _jobs(pieces: list[str]) -> Iterator[list[str]]:
    job: list[str] = []
    size = 0
    for piece in pieces:
        job.append(piece)
        size += len(piece)
        if size >= JOB_CHARACTERS:
            yield job
            job, size = [], 0
    if job:
        yield job


def _run(job: tuple[Path, list[str], bool]) -> list[bytes]:
    from whowrote.grammar.spacy_parser import parse_pieces

    return [parse.to_bytes() for parse in parse_pieces(*job)]
