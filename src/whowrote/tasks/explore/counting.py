"""What a map or a contrast counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Self

from whowrote.arrays import Keys
from whowrote.corpus import UNKNOWN_LANGUAGE, Text, abridged, language_name
from whowrote.features import VIEWS, Counts, Document, Lack, SparseView, as_documents, count_views, feature_names
from whowrote.features.grams import LONGEST_NGRAM, WORDS, ngram_view
from whowrote.grammar import ParseOptions
from whowrote.models.parameters import one_of, require, whole
from whowrote.progress import log
from whowrote.tasks.explore.options import CountingOptions
from whowrote.tasks.inputs import parse_options
from whowrote.unused import warn_unused

_PLAIN = {"words": WORDS, "characters": ngram_view("char", (3, 3), lowercase=True)}
NAMED_VIEWS = {name: replace(view, name=name, reads_tags=False) for name, view in _PLAIN.items()} | {
    "masked-" * (name in _PLAIN) + name.lower().replace(" ", "-"): view
    for name, view in VIEWS.items()
    if isinstance(view, SparseView)
}
"""Words and characters as stylometry counts them, and then the default model's views, in which names are masked."""


@dataclass(frozen=True)
class Counting:
    view: SparseView
    options: ParseOptions
    fold: bool = True

    @classmethod
    def of(cls, options: CountingOptions) -> Self:
        view, size = options.view, options.size
        if not isinstance(view, SparseView):
            name = str(view).lower().replace(" ", "-")
            require("view", name, one_of(*NAMED_VIEWS))
            view = replace(NAMED_VIEWS[name], name=name)
        if size is not None:
            require("size", size, whole(1, LONGEST_NGRAM))
            view = replace(view, sizes=(size, size))
        if options.parser and not (view.needs_trees or view.reads_tags):
            warn_unused(f"with the view {view.name}, which needs no parser", "parser")
        return cls(view, parse_options(options), not options.keep_typography)

    @property
    def name(self) -> str:
        """What the features are called, in the plural."""
        least, greatest = self.view.sizes
        if greatest == 1:
            return self.view.name
        return f"{f'{least}- to ' * (least < greatest)}{greatest}-grams of {self.view.name}"

    def documents(self, texts: Sequence[Text]) -> list[Document]:
        """Texts are compared on what all have: where some lack case or punctuation, it is taken from the others."""
        parse = self.view.needs_trees or self.view.reads_tags
        documents = as_documents(texts, parse=False, fold=self.fold)
        lack = reduce(or_, (document.lack for document in documents if self.fold), Lack.NOTHING)
        if lack and not all(document.lack == lack for document in documents):
            log.info(f"Some texts have no {lack}, so all are compared without. --keep-typography leaves them as typed.")
            texts = [
                replace(t, text=d.lacking(lack).text, sentences=None) for t, d in zip(texts, documents, strict=True)
            ]
        elif not parse:
            return documents
        return as_documents(texts, parse=parse, options=self.options, fold=self.fold)

    def count(self, documents: Sequence[Document]) -> Counts:
        return count_views(documents, [self.view], parsed=self._parsed(documents))[self.view.name]

    def wordings(self, documents: Sequence[Document], keys: Keys) -> list[str]:
        return feature_names(documents, self.view, keys, parsed=self._parsed(documents))

    def _parsed(self, documents: Sequence[Document]) -> bool:
        return self.view.needs_trees or all(document.parse is not None for document in documents)


def language_notes(texts: Sequence[Text]) -> list[str]:
    names = sorted({language_name(text.language) for text in texts if text.language != UNKNOWN_LANGUAGE})
    if len(names) < 2:
        return []
    return [f"The texts are in several languages ({abridged(names)}). Language moves a text further than its author."]
