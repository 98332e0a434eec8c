"""A view is one way to turn texts into vectors, with all that the other packages need to know about it."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import numpy as np

from whowrote.arrays import Floats, Keys, Reals
from whowrote.corpus import Token
from whowrote.features.batch import CAPITALISES_NOUNS, Batch
from whowrote.features.documents import Document
from whowrote.features.kernel import Counts, Vocabulary, count, sparse_rows, string_keys
from whowrote.features.streams import Stream
from whowrote.features.wording import tags
from whowrote.grammar import Parse
from whowrote.grammar.parsing import parser_version
from whowrote.lingual.glosses import glosses_checksum
from whowrote.storage import RESOURCES
from whowrote.storage.archives import checksum

Signature = dict[str, str]
"""For each thing that a view's vectors depend on, such as "glosses of de", a checksum or a version."""
_TEXT = (
    "“Well—perhaps,” said Mr. Holt to Ann Lee; she hadn’t seen the old house by the river since 1998… "
    "Ann would have gone, but it was late (and very cold)! Why did THEY not write to the café, if they could? 你好。"
)
_TAGS = "PRON", "VERB", "DET", "NOUN", "ADP", "PROPN", "ADJ", "AUX", "ADV"
_RELATIONS = "nsubj", "obl:tmod", "det", "obj"


@dataclass(frozen=True)
class View(ABC):
    name: str
    _: KW_ONLY
    description: str = ""
    """One sentence for the report."""
    within: float = 0
    """Its weight beside the other views' in an attribution within one language. With 0 it takes no part."""
    across: float = 0
    """The same across languages, in verification too."""
    cohort: float = 0
    """The same in a verification against a cohort in the texts' own language."""
    pairwise: bool = False
    """Whether it is scored against the population, to tell outsiders, and not by a scorer trained on the case."""
    topical: bool = False
    """Whether subject matter can show in it."""
    needs_trees: bool = False
    needs_marks: bool = False
    """Whether it is void without punctuation."""
    reads_tags: bool = True
    """Whether its vectors differ with and without a parser."""
    glossed: bool = False

    @abstractmethod
    def vectors(self, batch: Batch, vocabulary: Vocabulary | None = None) -> Counts:
        """A row for each document, under the vocabulary's columns if there is one."""

    @property
    @abstractmethod
    def definition(self) -> str:
        """Changes whenever the same text would get another vector."""

    def signature(self, languages: Iterable[str] = (), resources: Path = RESOURCES, parser: str = "") -> Signature:
        """Whatever stores vectors, or numbers fitted on them, stores this too."""
        parts = {"definition": self.definition, "folding of typography": _folding()}
        for code in languages:
            if self.glossed or code in CAPITALISES_NOUNS:
                parts[f"glosses of {code}"] = glosses_checksum(code, resources)
            if self.reads_tags and parser and (version := parser_version(code, parser)):
                parts[f"parser of {code}"] = version
        return parts


@dataclass(frozen=True)
class SparseView(View):
    """Counts the n-grams of a sequence of symbols, from the least to the greatest of `sizes`."""

    stream: Callable[[Batch], Stream]
    sizes: tuple[int, int] = (1, 1)
    spell: Callable[[str], str] = tags
    """Puts an n-gram into a reader's words."""
    fragments: bool = False
    """Whether its n-grams are parts of words, many of which overlap."""
    reach: Literal["symbol", "head", "run", "marks"] = "symbol"
    """What a quotation marks: each symbol, its word's head too, all up to the next symbol, or only punctuation."""

    def vectors(self, batch: Batch, vocabulary: Vocabulary | None = None) -> Counts:
        return count(self.stream(batch).symbols, self.sizes, vocabulary)

    @cached_property
    def definition(self) -> str:
        """Taken from its counts on a fixed text, so that nobody need remember to raise a version."""
        found = [self.vectors(Batch([_probe()], parsed)) for parsed in ([True] if self.needs_trees else [True, False])]
        return checksum(
            [sorted(zip(one.keys.tolist(), one.matrix.toarray()[0].tolist(), strict=True)) for one in found]
        )

    def wording(self, gram: str) -> str:
        """A lone mark is easy to miss, so it comes with its name."""
        wording = self.spell(gram)
        lone = len(wording) == 1 and not wording.isalnum()
        return f"{wording} [{unicodedata.name(wording, 'sign').lower()}]" if lone else wording


@dataclass(frozen=True)
class DenseView(View):
    """Gives each text a fixed number of real values."""

    embed: Callable[[Batch], Reals]
    """Gives an array of shape (documents, dimensions)."""
    version: Callable[[], str] = str
    """Must give another string when `embed` changes. Rounding differs among processors, so the values cannot tell."""

    def vectors(self, batch: Batch, vocabulary: Vocabulary | None = None) -> Counts:
        values = self.embed(batch).astype(np.float32)
        rows, width = values.shape
        columns, ends = np.tile(np.arange(width, dtype=np.int32), rows), width * np.arange(rows + 1)
        found = Counts(sparse_rows(values.ravel(), columns, ends, width), _keys(width), np.ones(rows, np.int64))
        return found.onto(vocabulary.keys) if vocabulary else found

    @staticmethod
    def as_array(vectors: Counts) -> Floats:
        """As `embed` gave them, whatever the order of their columns has become."""
        return np.asarray(vectors.onto(_keys(len(vectors.keys))).matrix.toarray())

    @property
    def definition(self) -> str:
        return self.version()


def mismatches(stored: Mapping[str, Signature], current: Mapping[str, Signature]) -> dict[str, str]:
    """For each current view that stored numbers do not fit, why not.

    >>> mismatches({"words": {"definition": "1"}}, {"words": {"definition": "2"}, "tags": {}})
    {'words': 'changed definition', 'tags': 'absent'}
    """
    found = {}
    for name, signature in current.items():
        if name not in stored:
            found[name] = "absent"
        elif changed := [part for part, value in signature.items() if stored[name].get(part, value) != value]:
            found[name] = f"changed {changed[-1]}"
    return found


def _keys(dimensions: int) -> Keys:
    return string_keys([str(dimension) for dimension in range(dimensions)])


@cache
def _folding() -> str:
    return checksum(_probe().fold().text)


@cache
def _probe() -> Document:
    """A fixed, model-written text with made-up trees. What a view counts in it stands for that view's definition."""
    tokens = []
    for number, word in enumerate(re.finditer(r"\w+|\S", _TEXT), 1):
        tag = _TAGS[number % len(_TAGS)] if word[0].isalnum() else "PUNCT"
        labels = word[0], word[0].lower(), tag, tag[:2], "Number=Sing|Person=3"
        tokens.append(Token(*labels, (number + 1) // 3, _RELATIONS[number % len(_RELATIONS)], *word.span()))
    return Document(_TEXT, "en", Parse.from_sentences([tokens]))
