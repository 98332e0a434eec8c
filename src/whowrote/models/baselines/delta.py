"""Burrows's, Eder's and Cosine Delta, with the controls that stylo has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np

from whowrote.arrays import Keys, Reals
from whowrote.corpus import clean
from whowrote.errors import InputError
from whowrote.features import WORDS, Counts, Document, Input, Vocabulary, as_documents, count_view
from whowrote.models.parameters import checked
from whowrote.models.ranker import Ranker
from whowrote.progress import log
from whowrote.scoring import DeltaScorer, Training
from whowrote.storage import input_path


@dataclass(eq=False, repr=False)
class DeltaModel(Ranker):
    """Ranks authors by the distance between z-scored word frequencies. Only known texts set words and z-scores.

    >>> DeltaModel().fit(["the cat and the dog", "a cat or a dog"], ["ann", "bob"]).predict(["a hen or two"]).tolist()
    ['bob']
    """

    distance: Literal["burrows", "eder", "cosine"] = "cosine"
    mfw: int = 500
    start_at: int = 1
    culling: float = 0
    words: str | Path | Sequence[str] | None = None
    compare: Literal["texts", "authors"] = "texts"

    def fit(self, X: Iterable[Input], y: Any) -> Self:
        self.check_parameters()
        counts = count_view(as_documents(X, parse=False, language="und"), WORDS)
        authors = self._numbered(y, len(counts.totals))
        training = Training(WORDS, counts.onto(self.chosen_words(counts)), authors, np.arange(len(authors)))
        self.scorer_ = DeltaScorer(training, self.distance, by_author=self.compare == "authors")
        if not len(self.scorer_.vocabulary.keys):
            raise InputError("No word is left that tells the known texts apart. Lower culling, or give other words.")
        return self

    def distances(self, X: Iterable[Input]) -> Reals:
        """Each text's Delta to each of `classes_`: to the nearest of their texts, or to their mean."""
        return -self._checked_scores(X)

    def _scores(self, X: Iterable[Input]) -> Reals:
        documents = as_documents(X, parse=False, language="und")
        return self.scorer_.scores(count_view(documents, WORDS, self.scorer_.vocabulary))

    def check_parameters(self) -> None:
        for parameter in fields(self):
            checked(parameter.name, getattr(self, parameter.name))

    def chosen_words(self, counts: Counts) -> Keys:
        """The words in order of rank: culled first and then cut, as stylo does it."""
        if self.words is None:
            columns = np.argsort(-counts.matrix.sum(axis=0), kind="stable")
        else:
            columns = Vocabulary(counts.keys).find(_listed_keys(self.words))
            columns = columns[columns >= 0]
        columns = columns[100 * counts.document_frequencies()[columns] >= self.culling * len(counts.totals)]
        keys: Keys = counts.keys[columns[self.start_at - 1 :][: self.mfw]]
        return keys


def listed_words(words: str | Path | Sequence[str]) -> list[str]:
    """A file holds words between white space; as in stylo's wordlist.txt, `#` starts a comment."""
    if isinstance(words, str | PathLike):
        path = input_path(words)
        try:
            lines = path.read_text("utf-8-sig").splitlines()
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot read the word list {words}: {error}. Give a UTF-8 file of words.") from error
        words = [word for line in lines for word in line.partition("#")[0].split()]
    return list(dict.fromkeys(clean(word).lower() for word in words))


def _listed_keys(words: str | Path | Sequence[str]) -> Keys:
    listed = listed_words(words)
    counts = count_view([Document(word, "und") for word in listed], WORDS)
    if odd := [word for word, total in zip(listed, counts.totals, strict=True) if total != 1]:
        log.warning(f'Left out {len(odd):,} of the word list\'s entries that are not one word, such as "{odd[0]}".')
    return np.array(list(dict.fromkeys(counts.keys[counts.rows(counts.totals == 1).matrix.indices])), np.uint64)
