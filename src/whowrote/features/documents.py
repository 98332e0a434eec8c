"""What features are counted on: a text with its language and, if it has them, its trees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

from whowrote.corpus.cleaning import clean
from whowrote.corpus.language import language_code, with_languages
from whowrote.corpus.passages import LEAST_WORDS, PASSAGE_WORDS, cut, join_short
from whowrote.corpus.texts import Text, count_words
from whowrote.errors import InputError
from whowrote.grammar import Parse, ParseOptions, parse_texts

_LONGEST_MEAN_WORD = 15


@dataclass(frozen=True, eq=False)
class Document:
    text: str
    language: str
    parse: Parse | None = field(default=None, repr=False)
    work: str = ""
    """Documents of one work are left out together. Empty for one that stands alone."""

    @cached_property
    def words(self) -> int:
        return count_words(self.text)

    def between(self, start: int, end: int) -> "Document":
        parse = None if self.parse is None else self.parse.between(start, end)
        return replace(self, text=self.text[start:end].rstrip(), parse=parse)

    def passages(self, words: int = PASSAGE_WORDS) -> list["Document"]:
        parts = round(max(self.words, len(self.text) / _LONGEST_MEAN_WORD) / words)
        return [self.between(*span) for span in cut(self.text, parts)] if parts > 1 else [self]


Input = str | Text | Document


def as_documents(
    items: Iterable[Input], *, parse: bool, language: str | None = None, options: ParseOptions | None = None
) -> list[Document]:
    """Clean, identify and, if asked, parse whatever is not yet a `Document`."""
    if isinstance(items, str):
        raise InputError("A list of texts is needed here, not one string. Put it in a list.")
    given = list(items)
    code = language_code(language) if language else ""
    texts = with_languages(
        [
            item if isinstance(item, Text) else Text("", clean(item), None, code)
            for item in given
            if not isinstance(item, Document)
        ]
    )
    parses = parse_texts(texts, options) if parse else [None] * len(texts)
    made = (Document(text.text, text.language, trees, text.work) for text, trees in zip(texts, parses, strict=True))
    return [item if isinstance(item, Document) else next(made) for item in given]


def join(documents: Sequence[Document]) -> Document:
    """One document of several in one language. It keeps the first one's work."""
    if len(documents) == 1:
        return documents[0]
    parses = [document.parse for document in documents if document.parse is not None]
    offsets = [0, *accumulate(len(document.text) + 1 for document in documents[:-1])]
    parse = Parse.concatenate(parses, offsets) if len(parses) == len(documents) else None
    return replace(documents[0], text=" ".join(document.text for document in documents), parse=parse)


def as_passages(
    documents: Sequence[Document], authors: Sequence[int], words: int = PASSAGE_WORDS, least: int = LEAST_WORDS
) -> tuple[list[Document], list[int]]:
    """Cut long documents and join each author's short ones. Gives the passages, and the first document of each."""
    kinds = [(author, document.language) for author, document in zip(authors, documents, strict=True)]
    passages: list[Document] = []
    sources: list[int] = []
    for group in join_short([document.words for document in documents], kinds, least):
        own = join([documents[index] for index in group]).passages(words)
        passages += own
        sources += [group[0]] * len(own)
    return passages, sources
