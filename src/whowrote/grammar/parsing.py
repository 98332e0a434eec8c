"""Parses texts in pieces on all cores, each text once."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

from whowrote.corpus import UNKNOWN_LANGUAGE, Text, cut, language_name
from whowrote.errors import InputError, require_extra
from whowrote.grammar.cache import TextCache
from whowrote.grammar.parse import Parse
from whowrote.grammar.pipelines import installed, pipeline_for
from whowrote.parallel import process_map
from whowrote.progress import log
from whowrote.unused import await_use, mark_used

TREE_VERSION = 3
"""Raise this whenever the same pipeline would give other trees, so that cached ones are not used."""
_REVISIONS = {"zh": ".2"}
"""The same for a change to one language, so that the others are not parsed again."""
PIECE_CHARACTERS = 6_000
JOB_CHARACTERS = 100_000


@dataclass(frozen=True)
class ParseOptions:
    cache: bool = True
    convert: bool = True
    """Turn trees into Universal Dependencies. Otherwise they stay as the parser gave them."""
    parser: str = "spacy"
    """Either "spacy" or "stanza"."""

    def __post_init__(self) -> None:
        if self.parser not in _PARSERS:
            raise InputError(f'There is no parser called "{self.parser}". Choose {" or ".join(_PARSERS)}.')


@dataclass(frozen=True)
class _Parser:
    version: str
    run: Callable[[list[str]], Iterator[dict[str, bytes]]]


def parse_texts(texts: Sequence[Text], options: ParseOptions | None = None) -> list[Parse | None]:
    """Each text's trees, or None where its language has no parser."""
    options = options or ParseOptions()
    parses = [Parse.from_sentences(text.sentences) if text.sentences else None for text in texts]
    by_language: dict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(texts):
        if not text.sentences:
            by_language[text.language].append(index)
    for option in ["parser"] * (options.parser != ParseOptions.parser) + ["unconverted"] * (not options.convert):
        await_use(option, "here, since every text brings its own trees")
        if by_language:
            mark_used(option)
    for language, indices in by_language.items():
        if parser := _PARSERS[options.parser](language, options.convert):
            parsed = _parse_with(parser, language, [texts[index].text for index in indices], options)
            for index, parse in zip(indices, parsed, strict=True):
                parses[index] = parse
    return parses


def parser_version(language: str, parser: str) -> str | None:
    """What decides a language's trees, or None while its parser is not installed. Nothing is fetched."""
    if parser == "stanza":
        return f"stanza {version('stanza')} {_tree_version(language)}"
    pipeline = installed().get(language)
    return f"{pipeline.name} {pipeline.version} {_tree_version(language)}" if pipeline else None


def _tree_version(language: str) -> str:
    return f"trees {TREE_VERSION}{_REVISIONS.get(language, '')}"


def _parse_with(parser: _Parser, language: str, texts: list[str], options: ParseOptions) -> list[Parse]:
    spans = [cut(text, math.ceil(len(text) / PIECE_CHARACTERS)) for text in texts]
    pieces = [[text[start:end] for start, end in cuts] for text, cuts in zip(texts, spans, strict=True)]
    stored = TextCache(options.cache).results(
        f"{parser.version} {_tree_version(language)} {options.convert}",
        (piece for group in pieces for piece in group),
        parser.run,
        f"Parsing {language_name(language)}",
    )
    parts = ([Parse.from_bytes(stored[piece]) for piece in group] for group in pieces)
    return [
        parsed[0] if len(parsed) == 1 else Parse.concatenate(parsed, [start for start, _ in own_spans])
        for parsed, own_spans in zip(parts, spans, strict=True)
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


def _spacy(language: str, convert: bool) -> _Parser | None:
    if (pipeline := pipeline_for(language)) is None:
        return None
    return _Parser(
        f"{pipeline.name} {pipeline.version} spacy {version('spacy')}",
        lambda pieces: process_map(partial(_spacy_job, pipeline.path, convert), list(_jobs(pieces))),
    )


def _spacy_job(path: Path, convert: bool, pieces: list[str]) -> dict[str, bytes]:
    from whowrote.grammar.spacy_parser import parse_pieces

    return {piece: parse.to_bytes() for piece, parse in zip(pieces, parse_pieces(path, pieces, convert), strict=True)}


def _stanza(language: str, convert: bool) -> _Parser | None:
    require_extra("stanza", "stanza", "Parsing with Stanza")
    from whowrote.grammar.stanza_parser import has_model, parse_piece

    if not has_model(language):
        if language != UNKNOWN_LANGUAGE:
            log.warning(f"Stanza has no parser for {language_name(language)}, so those texts get no trees.")
        return None
    return _Parser(  # One process, since torch spreads its work over the cores.
        f"{language} stanza {version('stanza')}",
        lambda pieces: ({piece: parse_piece(language, piece, convert).to_bytes()} for piece in pieces),
    )


_PARSERS = {"spacy": _spacy, "stanza": _stanza}
