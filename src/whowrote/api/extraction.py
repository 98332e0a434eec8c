"""`parse` and `grams`: trees and feature tables for use elsewhere."""

from collections.abc import Iterator
from itertools import pairwise

from whowrote.corpus import Corpus, Source, Text
from whowrote.corpus.language import language_name
from whowrote.corpus.loading import survey_corpus
from whowrote.errors import InputError
from whowrote.features.counting import View, count_views, feature_names
from whowrote.features.documents import Document, as_documents
from whowrote.features.grams import sequences
from whowrote.grammar import ParseOptions
from whowrote.progress import log
from whowrote.report.trees import conllu_document


def read_any(source: Source, language: str | None, encoding: str | None, split_by: str | None) -> Corpus:
    corpus = survey_corpus(source, language=language, encoding=encoding, split_by=split_by)
    log.info(f"Read {corpus.summary()}")
    for entry in corpus.skipped:
        log.warning(str(entry))
    return corpus


def conllu(corpus: Corpus, options: ParseOptions) -> Iterator[str]:
    for text, document in _documents(corpus, True, options):
        assert document.parse is not None
        yield conllu_document(text, document.parse)


def gram_sequences(corpus: Corpus, view: View, options: ParseOptions) -> Iterator[tuple[Text, list[str]]]:
    texts, documents = zip(*_documents(corpus, view.needs_trees, options), strict=True)
    return zip(texts, sequences(documents, view), strict=True)


def gram_counts(
    corpus: Corpus, view: View, options: ParseOptions, most: int | None
) -> Iterator[tuple[Text, dict[str, int]]]:
    """Each text's counts, highest first, of all grams or of the corpus's `most` commonest."""
    texts, documents = zip(*_documents(corpus, view.needs_trees, options), strict=True)
    counts = count_views(documents, [view], parsed=view.needs_trees)[view.name].commonest(most)
    names, matrix = feature_names(documents, view, counts.keys, parsed=view.needs_trees), counts.matrix
    for text, (start, end) in zip(texts, pairwise(matrix.indptr), strict=True):
        own = zip(
            (-matrix.data[start:end]).tolist(), [names[i] for i in matrix.indices[start:end].tolist()], strict=True
        )
        yield text, {name: -negated for negated, name in sorted(own)}


def _documents(corpus: Corpus, parse: bool, options: ParseOptions) -> list[tuple[Text, Document]]:
    usable = []
    for text, document in zip(corpus.texts, as_documents(corpus.texts, parse=parse, options=options), strict=True):
        if parse and document.parse is None:
            log.warning(f"Skipped {text.id}: there is no parser for {language_name(text.language)}.")
        else:
            usable.append((text, document))
    if not usable:
        raise InputError(f"No text in {corpus.name} could be parsed. Give --language, or try --parser stanza.")
    return usable
