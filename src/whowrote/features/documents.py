"""What features are counted on: a text with its language and, if it has them, its trees."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from whowrote.arrays import Integers
from whowrote.corpus import Text, count_words, language_code, read_corpus
from whowrote.corpus.cleaning import clean, own_words
from whowrote.corpus.language import with_languages
from whowrote.corpus.passages import LEAST_WORDS, PASSAGE_WORDS, cut, join_short
from whowrote.corpus.rewriting import Rule, rewrite, trace
from whowrote.corpus.typography import DASHES_APART, TYPOGRAPHY
from whowrote.errors import InputError
from whowrote.features.orthography import LEAST_CHARACTERS, Lack, lack_of, removal_rules
from whowrote.grammar import Parse, ParseOptions, parse_texts
from whowrote.lingual.spelling import spelling_rules
from whowrote.storage import RESOURCES

_LONGEST_MEAN_WORD = 15
OMISSION = " […] "


class Typed(NamedTuple):
    """A document as its writer typed it."""

    text: str
    places: Integers
    """Where each of the document's characters, and its end, stands in `text`."""


@dataclass(frozen=True, eq=False)
class Document:
    text: str
    language: str
    parse: Parse | None = field(default=None, repr=False)
    work: str = ""
    """Documents of one work are left out together. Empty for one that stands alone."""
    folded: bool = False
    """Whether its typography has been folded."""
    resources: Path = field(default=RESOURCES, repr=False)
    """Where its words' glosses are looked up."""
    origin: Callable[[], Typed] | None = field(default=None, repr=False)
    """Finds the way back to the typed text. Few documents are ever quoted, so that work waits."""

    @cached_property
    def words(self) -> int:
        return count_words(self.text, self.folded)

    @property
    def letters(self) -> int:
        return len(re.sub(r"\W+", "", self.text))

    @cached_property
    def lack(self) -> Lack:
        return lack_of(self.text)

    @cached_property
    def typed(self) -> Typed:
        return self.origin() if self.origin else Typed(self.text, np.arange(len(self.text) + 1))

    def between(self, start: int, end: int) -> "Document":
        parse = None if self.parse is None else self.parse.between(start, end)
        text = self.text[start:end].rstrip()
        return replace(self, text=text, parse=parse, origin=partial(_excerpt, self, start, start + len(text)))

    def passages(self, words: int = PASSAGE_WORDS) -> list["Document"]:
        parts = round(max(self.words, len(self.text) / _LONGEST_MEAN_WORD) / words)
        return [self.between(*span) for span in cut(self.text, parts)] if parts > 1 else [self]

    def without(self, spans: Sequence[tuple[int, int]]) -> "Document":
        """The rest of the text. `spans` are in order, and do not overlap."""
        if not spans:
            return self
        edges = [0, *(edge for span in spans for edge in span), len(self.text)]
        kept = [self.between(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]
        return join(kept, OMISSION) if kept else self.between(0, 0)

    def lacking(self, lack: Lack) -> "Document":
        """As it would be without case or punctuation. Its trees stay those of the whole text."""
        return self._rewritten(removal_rules(lack, self.language))

    def fold(self) -> "Document":
        """Without what a program or a publisher chose."""
        if self.folded:
            return self
        text = rewrite(self.text, TYPOGRAPHY)
        rules = spelling_rules(text, self.language)
        if len(text) >= LEAST_CHARACTERS and text.isupper():
            lowering = removal_rules(Lack.CASE, self.language)
            rules = lowering + spelling_rules(rewrite(text, lowering), self.language)
        return replace(self._rewritten([*TYPOGRAPHY, *rules], rewrite(text, rules)), folded=True)

    def _rewritten(self, rules: Sequence[Rule], text: str | None = None) -> "Document":
        """`text` is the outcome of the rules, where the caller has it already."""
        text = rewrite(self.text, rules) if text is None else text
        if text == self.text:
            return self
        parse = self.parse
        if parse is not None:
            places = np.searchsorted(trace(self.text, rules), np.arange(len(self.text) + 1))
            parse = parse.moved(places).respelt(lambda word: rewrite(word, rules) or word)
        return replace(self, text=text, parse=parse, origin=partial(_traced, self, rules))


Input = str | Text | Document


def as_documents(
    items: Iterable[Input],
    *,
    parse: bool,
    language: str | None = None,
    options: ParseOptions | None = None,
    fold: bool = False,
    resources: Path | None = None,
) -> list[Document]:
    """Clean, identify and, if asked, parse whatever is not yet a `Document`. With `fold`, parsers get folded text."""
    given = _items(items)
    code = language_code(language) if language else ""
    cleaned = (lambda raw: own_words(raw, (), sifted=False)[0]) if fold else clean
    texts = with_languages(
        [
            item if isinstance(item, Text) else Text("", cleaned(item), None, code)
            for item in given
            if not isinstance(item, Document)
        ]
    )
    brought = (Parse.from_sentences(text.sentences) if parse and text.sentences else None for text in texts)
    made = [Document(text.text, text.language, trees, text.work) for text, trees in zip(texts, brought, strict=True)]
    made = [document.fold() for document in made] if fold else made
    if parse:
        bare = [index for index, document in enumerate(made) if document.parse is None]
        rules = DASHES_APART if fold else ()
        shown = [replace(texts[index], text=rewrite(made[index].text, rules)) for index in bare]
        for index, text, trees in zip(bare, shown, parse_texts(shown, options), strict=True):
            if trees is not None and text.text != made[index].text:
                trees = trees.moved(np.array(trace(made[index].text, rules)))
            made[index] = replace(made[index], parse=trees)
    fresh = iter(made)
    documents = [(item.fold() if fold else item) if isinstance(item, Document) else next(fresh) for item in given]
    return [d if resources is None or resources == d.resources else replace(d, resources=resources) for d in documents]


def join(documents: Sequence[Document], seam: str = " ") -> Document:
    """One document of several in one language. It keeps the first one's work. Quotations show `seam` between them."""
    if len(documents) == 1:
        return documents[0]
    parses = [document.parse for document in documents if document.parse is not None]
    offsets = [0, *accumulate(len(document.text) + 1 for document in documents[:-1])]
    parse = Parse.concatenate(parses, offsets) if len(parses) == len(documents) else None
    text = " ".join(document.text for document in documents)
    return replace(documents[0], text=text, parse=parse, origin=partial(_joined, documents, seam))


def as_passages(
    documents: Sequence[Document], authors: Sequence[int], words: int = PASSAGE_WORDS, least: int = LEAST_WORDS
) -> tuple[list[Document], list[int]]:
    """Cut long documents and join each author's short ones. Gives the passages, and the first document of each."""
    kinds = [(author, document.language) for author, document in zip(authors, documents, strict=True)]
    passages: list[Document] = []
    sources: list[int] = []
    for group in join_short([document.words for document in documents], kinds, least):
        pieces = join([documents[index] for index in group]).passages(words)
        passages += pieces
        sources += [group[0]] * len(pieces)
    return passages, sources


def _items(given: Any) -> list[Input]:
    """Going through a data frame would give its columns, and through a table of one column its rows as lists."""
    if isinstance(given, str):
        raise InputError("A list of texts is needed here, not one string. Put it in a list.")
    if tuple(getattr(given, "shape", ()))[1:] == (1,):
        given = np.asarray(given, object)[:, 0]
    elif hasattr(given, "columns"):
        if len(texts := read_corpus(given, authored=False).texts) < len(given):
            raise InputError("Some rows of the table have no text. Drop them, together with their labels.")
        return list(texts)
    items = list(given)
    if odd := [item for item in items if not isinstance(item, Input)]:
        raise InputError(f"A text is a {type(odd[0]).__name__} here. Give strings, and drop rows that have none.")
    return items


def _excerpt(whole: Document, start: int, end: int) -> Typed:
    text, places = whole.typed
    return Typed(text[places[start] : places[end]], places[start : end + 1] - places[start])


def _traced(source: Document, rules: Sequence[Rule]) -> Typed:
    """What a rule removed at the very start, such as the mark that opens italics, belongs to the first character."""
    places = source.typed.places[trace(source.text, rules)]
    places[0] = 0
    return Typed(source.typed.text, places)


def _joined(documents: Sequence[Document], seam: str) -> Typed:
    texts, places = zip(*(document.typed for document in documents), strict=True)
    starts = accumulate((len(text) + len(seam) for text in texts), initial=0)
    return Typed(seam.join(texts), np.concatenate(list(map(np.add, places, starts))))
