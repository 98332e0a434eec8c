"""Burrows's, Eder's and Cosine Delta, with the controls that stylo has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np

from whowrote.corpus.cleaning import clean
from whowrote.errors import InputError
from whowrote.features.counting import count_views
from whowrote.features.documents import Document, Input, as_documents
from whowrote.features.kernel import Counts, Keys, Vocabulary
from whowrote.models.classic.parameters import settle
from whowrote.models.classic.ranking import Ranker, Scores
from whowrote.models.classic.words import WORDS
from whowrote.parallel import thread_map
from whowrote.progress import log, track
from whowrote.storage import input_path

_BLOCK = 256
_LEAST_DEVIATION = 1e-12


@dataclass(eq=False)
class Delta(Ranker):
    """Ranks authors by the distance between z-scored word frequencies. Only known texts set words and z-scores.

    It is a scikit-learn classifier by its methods and not by descent, to spare the command line that import.

    >>> Delta().fit(["the cat and the dog", "a cat or a dog"], ["ann", "bob"]).predict(["a hen or two"]).tolist()
    ['bob']
    """

    distance: Literal["burrows", "eder", "cosine"] = "cosine"
    mfw: int = 500
    start_at: int = 1
    culling: float = 0
    words: str | Path | Sequence[str] | None = None
    compare: Literal["texts", "authors"] = "texts"

    def fit(self, X: Iterable[Input], y: Any) -> Self:
        settle("Delta", self.get_params(), self.get_params())
        counts = _count(as_documents(X, parse=False, language="und"))
        numbers = self._numbered(y, len(counts.totals))
        counts = counts.onto(self.chosen_words(counts))
        frequencies = counts.frequencies()
        deviations = frequencies.std(axis=0, ddof=1)
        varies = deviations > _LEAST_DEVIATION
        if not varies.any():
            raise InputError("No word is left that tells the known texts apart. Lower culling, or give other words.")
        self.vocabulary_ = Vocabulary(counts.keys[varies])
        self.means_, self.deviations_ = frequencies.mean(axis=0)[varies], deviations[varies]
        order, sizes = np.argsort(numbers, kind="stable"), np.bincount(numbers)
        self.known_ = (frequencies[order][:, varies] - self.means_) / self.deviations_
        self.firsts_ = np.cumsum(sizes) - sizes
        if self.compare == "authors":
            self.known_ = np.add.reduceat(self.known_, self.firsts_) / sizes[:, None]
            self.firsts_ = np.arange(len(sizes))
        return self

    def distances(self, X: Iterable[Input]) -> Scores:
        """Each text's Delta to each of `classes_`: to the nearest of their texts, or to their mean."""
        return -self._checked_scores(X)

    def _scores(self, X: Iterable[Input]) -> Scores:
        counts = _count(as_documents(X, parse=False, language="und"), self.vocabulary_)

        def nearest(start: int) -> Scores:
            scores = (counts.rows(slice(start, start + _BLOCK)).frequencies() - self.means_) / self.deviations_
            return np.minimum.reduceat(DISTANCES[self.distance](scores, self.known_), self.firsts_, axis=1)

        starts = range(0, max(len(counts.totals), 1), _BLOCK)
        return -np.vstack(list(track(thread_map(nearest, starts), "Measuring Delta", len(starts))))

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

    def score(self, X: Iterable[Input], y: Any) -> float:
        return float(np.mean(self.predict(X) == np.asarray(y)))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **parameters: Any) -> Self:
        vars(self).update(settle("Delta", self.get_params(), parameters))
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        strings = InputTags(string=True, two_d_array=False)
        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags(), input_tags=strings)


def _manhattan(texts: Scores, known: Scores, weights: Scores) -> Scores:
    from scipy.spatial.distance import cdist

    distances: Scores = cdist(texts * weights, known * weights, "cityblock")
    return distances


def _burrows(texts: Scores, known: Scores) -> Scores:
    return _manhattan(texts, known, np.full(known.shape[1], 1 / known.shape[1]))


def _eder(texts: Scores, known: Scores) -> Scores:
    """Each word weighs less than the one ranked before it, by stylo's formula."""
    words = known.shape[1]
    return _manhattan(texts, known, (1 + np.arange(words, 0, -1)) / words)


def _cosine(texts: Scores, known: Scores) -> Scores:
    lengths = np.sqrt(np.outer(np.vecdot(texts, texts), np.vecdot(known, known)))
    distances: Scores = 1 - texts @ known.T / np.maximum(lengths, _LEAST_DEVIATION)
    return distances


DISTANCES = {"burrows": _burrows, "eder": _eder, "cosine": _cosine}


def _count(documents: Sequence[Document], vocabulary: Vocabulary | None = None) -> Counts:
    vocabularies = {WORDS.name: vocabulary} if vocabulary else None
    return count_views(documents, [WORDS], parsed=False, vocabularies=vocabularies)[WORDS.name]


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
    counts = _count([Document(word, "und") for word in listed])
    if odd := [word for word, total in zip(listed, counts.totals, strict=True) if total != 1]:
        log.warning(f'Left out {len(odd):,} of the word list\'s entries that are not one word, such as "{odd[0]}".')
    return np.array(list(dict.fromkeys(counts.keys[counts.rows(counts.totals == 1).matrix.indices])), np.uint64)
