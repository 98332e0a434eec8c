"""Reads what a question was given, as its options say."""

from functools import partial

from whowrote.corpus import Corpus, Source, read_corpus
from whowrote.corpus.loading import survey_corpus
from whowrote.grammar import ParseOptions
from whowrote.progress import log
from whowrote.tasks.options import Options

_MOST_SKIPPED = 20


def read_texts(role: str, source: Source, options: Options, authored: bool | None = None, warn: bool = True) -> Corpus:
    """Says what was read and, with `warn`, what was skipped. With `authored=None`, texts may have authors or not."""
    read = survey_corpus if authored is None else partial(read_corpus, authored=authored)
    corpus = read(source, language=options.language, encoding=options.encoding, split_by=options.split_by)
    log.info(f"{role}: {corpus.summary()}")
    if warn:
        for entry in corpus.skipped[:_MOST_SKIPPED]:
            log.warning(str(entry))
        if rest := corpus.skipped[_MOST_SKIPPED:]:
            log.warning(f"Skipped {len(rest):,} more, which `whowrote read` lists.")
    return corpus


def parse_options(options: Options) -> ParseOptions:
    return ParseOptions(cache=options.cache, parser=options.values()["parser"])
