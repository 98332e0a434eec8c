"""`parse` and `grams`: trees and feature tables for use elsewhere."""

from collections.abc import Iterator
from itertools import pairwise

from whowrote.corpus import Corpus, Text, language_name
from whowrote.errors import InputError
from whowrote.features import Document, SparseView, as_documents, count_view, feature_names
from whowrote.features.grams import sequences
from whowrote.grammar import Parse, ParseOptions
from whowrote.progress import log

_IDLE_BY_SHAPE = {"anc": ["siblings", "leaves"], "sib": ["ancestors", "leaves"], "inv": ["leaves"], "pq": []}


def trees(corpus: Corpus, options: ParseOptions) -> list[tuple[Text, Parse]]:
    return [
        (text, document.parse) for text, document in _documents(corpus, True, options) if document.parse is not None
    ]


def idle_gram_options(unit: str | None, shape: str, label: str, sequence: str | None) -> dict[str, list[str]]:
    """The options of `grams` that these leave with no effect, by the reason."""
    if unit:
        idle = {"with --unit": ["shape", "ancestors", "siblings", "label", "leaves"]}
    else:
        idle = {"without --unit": ["size"], f"with --shape {shape}": _IDLE_BY_SHAPE[shape]}
    return idle | {
        "on tags and relations": ["lowercase"] * ((unit or label) not in ("char", "word", "lemma")),
        f"with --unit {unit}, which needs no parser": ["parser"] * (unit in ("char", "word")),
        "with --sequence": ["top"] * bool(sequence),
        "on the order of plain n-grams, which follow the text": ["sequence"] * bool(unit and sequence == "breadth"),
    }


def gram_sequences(corpus: Corpus, view: SparseView, options: ParseOptions) -> Iterator[tuple[Text, list[str]]]:
    texts, documents = zip(*_documents(corpus, view.needs_trees, options), strict=True)
    return zip(texts, sequences(documents, view), strict=True)


def gram_counts(
    corpus: Corpus, view: SparseView, options: ParseOptions, most: int | None
) -> Iterator[tuple[Text, dict[str, int]]]:
    """Each text's counts, highest first, of all grams or of the corpus's `most` commonest."""
    texts, documents = zip(*_documents(corpus, view.needs_trees, options), strict=True)
    counts = count_view(documents, view).commonest(most)
    names, matrix = feature_names(documents, view, counts.keys, parsed=view.needs_trees), counts.matrix
    for text, (start, end) in zip(texts, pairwise(matrix.indptr), strict=True):
        grams = [names[column] for column in matrix.indices[start:end].tolist()]
        yield text, {gram: -less for less, gram in sorted(zip((-matrix.data[start:end]).tolist(), grams, strict=True))}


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
