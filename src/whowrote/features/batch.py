"""Some documents end to end, with everything that views share worked out once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from whowrote.arrays import Integers, Mask
from whowrote.errors import InputError
from whowrote.features.characters import DIGIT, MARK, Characters, Words
from whowrote.features.documents import Document
from whowrote.features.kernel import code_points, offsets_of
from whowrote.features.labels import Labels
from whowrote.features.names import NAME, find_names, without_names
from whowrote.grammar import Parse
from whowrote.lingual.glosses import AUXILIARIES, function_words, german_nouns, glosses
from whowrote.storage import RESOURCES

CAPITALISES_NOUNS = ("de", "lb")
_QUOTES, _DASHES = "\"“”„«»‘’‚'‹›`「」『』", "-—–―‒−"
_WIDE = dict(zip("，。！？：；、（）،؟؛", ",.!?:;,(),?;", strict=True))
OPEN_CLASSES = frozenset({"NOUN", "VERB", "ADJ", "ADV", "INTJ", "NUM", "X"})


@dataclass(frozen=True)
class Tokens:
    """The parser's words or, without one, those found between spaces and punctuation, which have the tag X."""

    form: Labels
    lemma: Labels
    upos: Labels


@dataclass(frozen=True)
class Batch:
    documents: Sequence[Document]
    parsed: bool
    """Whether to use the documents' trees. All must have them then."""
    _columns: dict[str, Labels] = field(default_factory=dict, repr=False)

    @cached_property
    def text(self) -> str:
        return "".join(document.text for document in self.documents)

    @property
    def resources(self) -> Path:
        return self.documents[0].resources if self.documents else RESOURCES

    @cached_property
    def characters(self) -> Characters:
        return Characters(code_points([self.text]).values, offsets_of(len(d.text) for d in self.documents))

    @cached_property
    def parses(self) -> list[Parse]:
        if lacking := [document.language for document in self.documents if document.parse is None]:
            raise InputError(
                f'This needs dependency trees, and there is no parser for the language "{lacking[0]}". Give the '
                "language if it is wrong, give the texts as CoNLL-U, or choose features that need no parser."
            )
        return [document.parse for document in self.documents if document.parse is not None]

    def numbers(self, name: str) -> NDArray[np.int32]:
        """A column of the parses, end to end."""
        return np.concatenate([np.empty(0, np.int32), *(parse[name] for parse in self.parses)])

    @cached_property
    def heads(self) -> Integers:
        """The position of each token's head, or its own for a root."""
        return self.numbers("head").astype(np.int64) + np.arange(self.token_offsets[-1])

    def column(self, name: str) -> Labels:
        if name not in self._columns:
            self._columns[name] = Labels.joined([Labels(parse.strings, parse[name]) for parse in self.parses])
        return self._columns[name]

    @cached_property
    def words(self) -> Labels:
        starts, ends, _ = self.characters.words
        _, firsts, ids = np.unique(self.characters.word_keys(), return_index=True, return_inverse=True)
        spans = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
        return Labels([self.text[start:end] for start, end in spans], ids)

    @cached_property
    def names(self) -> Mask:
        """Which of the characters' words are names."""
        starts, _, offsets = self.characters.words
        tagged, spared = np.zeros(len(starts), bool), np.zeros(len(starts), bool)
        if self.parsed:
            proper = self.column("upos").among(["PROPN"])
            edges = np.searchsorted(starts, [self.places.starts[proper], self.places.ends[proper]])
            opened, closed = (np.bincount(edge, minlength=len(starts) + 1) for edge in edges)
            tagged = np.cumsum(opened - closed)[:-1] > 0
        nouns = np.repeat([document.language in CAPITALISES_NOUNS for document in self.documents], np.diff(offsets))
        if nouns.any():
            spared = nouns if self.parsed else nouns & self.words.map(str.lower).among(german_nouns(self.resources))
        return find_names(self.characters, tagged, spared)

    @cached_property
    def masked(self) -> tuple[Characters, NDArray[np.int32]]:
        return without_names(self.characters, self.names)

    @cached_property
    def places(self) -> Words:
        """Where each token starts and ends in the text, and each document's first."""
        if not self.parsed:
            return self.characters.words
        shifts = np.repeat(offsets_of(len(d.text) for d in self.documents)[:-1], np.diff(self.token_offsets))
        return Words(self.numbers("start") + shifts, self.numbers("end") + shifts, self.token_offsets)

    @cached_property
    def token_offsets(self) -> Integers:
        return offsets_of(map(len, self.parses)) if self.parsed else self.characters.words.offsets

    @cached_property
    def tokens(self) -> Tokens:
        starts = self.characters.words.starts
        if self.parsed:
            named = np.concatenate([[0], np.cumsum(self.names)])
            before, after = (named[np.searchsorted(starts, edges)] for edges in self.places[:2])
            return Tokens(self.column("form"), self.column("lemma"), self.column("upos").but(after > before, "PROPN"))
        kinds = self.characters.kinds[starts]
        upos = Labels(["X", "PUNCT", "NUM"], (kinds == MARK) + 2 * (kinds == DIGIT)).but(self.names, "PROPN")
        return Tokens(self.words, self.words, upos)

    @cached_property
    def lowered(self) -> Labels:
        """The tokens in lower case, names masked."""
        return self.tokens.form.map(_lower).but(self.tokens.upos.among(["PROPN"]), NAME)

    @cached_property
    def lemmas(self) -> Labels:
        return self.tokens.lemma.map(lambda lemma: _lower(lemma).partition(" ")[0])

    @cached_property
    def function_glosses(self) -> Labels:
        """Function words in English and punctuation in one convention. Empty for other words."""
        upos = self.tokens.upos
        others = self._looked_up(partial(function_words, verbs=False), self.lowered, self.lemmas)
        verbs = self._looked_up(partial(function_words, verbs=True), self.lemmas)
        if not self.parsed:
            inflected = self._looked_up(glosses, self.lowered)
            others = others.otherwise(inflected.but(~inflected.among(AUXILIARIES), ""))
        labels = others.but(upos.among(["AUX", "VERB"]), verbs).but(upos.among(["NOUN"]), "")
        return labels.but(upos.among(["PUNCT"]), self.lowered.map(_plain_mark)).but(upos.among(["PROPN"]), NAME)

    @cached_property
    def content_glosses(self) -> Labels:
        """English lemmas of the content words that have one. Empty for other words."""
        content = self.tokens.upos.among(OPEN_CLASSES) & self.function_glosses.among([""])
        return self._looked_up(glosses, self.lemmas, self.lowered).but(~content, "")

    def _looked_up(self, table: Callable[[str, Path], Mapping[str, str]], *choices: Labels) -> Labels:
        """For each token, what its language's table has for the first of `choices` that it knows."""
        found = Labels([""], np.zeros(len(self.places.starts), np.int64))
        for language in sorted({document.language for document in self.documents}):
            inside = np.repeat([d.language == language for d in self.documents], np.diff(self.token_offsets))
            entries = table(language, self.resources)
            for choice in reversed(choices):
                glossed = Labels([entries.get(word, "") for word in choice.strings], choice.ids)
                found = found.but(inside & ~glossed.among([""]), glossed)
        return found.map(str)


def _lower(word: str) -> str:
    return word.lower().replace("’", "'")


def _plain_mark(mark: str) -> str:
    first = _WIDE.get(mark[:1], mark[:1])
    return '"' if first in _QUOTES else "-" if first in _DASHES else "…" if mark.startswith("..") else first
