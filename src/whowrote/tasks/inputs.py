"""From what a question was given to corpora, and from those to documents."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from whowrote.corpus import Corpus, Source, Text, read_corpus
from whowrote.corpus.language_codes import language_code
from whowrote.corpus.loading import survey_corpus
from whowrote.features.documents import Document, as_documents
from whowrote.grammar import ParseOptions
from whowrote.models.table import Ability
from whowrote.progress import log
from whowrote.tasks.options import Options
from whowrote.unused import await_use, mark_used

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
    return ParseOptions(cache=options.cache, parser=options.parser or "spacy")


def prepare(options: Options, *sets: Sequence[Text]) -> list[list[Document]]:
    """Each set translated, folded and parsed as the method needs: in one go, so that each parser starts once."""
    method, texts = options.chosen, [text for texts in sets for text in texts]
    for name in options.idle:
        await_use(name, f"with the method {method.name}")
    if language := method.presets.get("language"):
        texts = [replace(text, language=language_code(language)) for text in texts]
    if options.translates:
        from whowrote.lingual.translation import translate_texts

        texts = translate_texts(texts, options.translation_model, options.cache)
    fold, resources = False, None
    if method.can(Ability.VIEWS):
        fold, resources = not options.keep_typography, options.resource_folder
        mark_used("resources")
    made = iter(
        as_documents(texts, parse=method.parses, options=parse_options(options), fold=fold, resources=resources)
    )
    return [list(islice(made, len(texts))) for texts in sets]
