"""Vocabulary richness: LIFE (after Llorens and Delany, 2016) and the ratios of the thesis's section 2.2.5."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any, Self

import numpy as np
from numba import njit
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin

from whowrote.arrays import Doubles, Integers
from whowrote.features import WORDS, Document, Input, as_documents, batches
from whowrote.parallel import thread_map
from whowrote.progress import track

FUNCTION_TAGS = ("PRON", "ADP", "CCONJ", "SCONJ", "INTJ")
CONTENT_TAGS = ("NOUN", "ADJ", "VERB", "ADV")
_BANDS = ("types", "types used once", "types used 2-4 times", "types used 5-10 times")


class _Measures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    def fit(self, X: Iterable[Input], y: object = None) -> Self:
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return True


@dataclass(eq=False, repr=False)
class Life(_Measures):
    """How many words occur how often, per word, in random runs and random bags of a text's words.

    A text that is shorter than a fragment stands for it whole.

    >>> Life(fragments=(4,)).transform(["To be, to do"])[0, :4].tolist()
    [0.75, 0.5, 0.25, 0.0]
    """

    fragments: Sequence[int] = (50, 200, 500, 1000)
    samples: int = 200
    seed: int = 0

    def transform(self, X: Iterable[Input]) -> Doubles:
        documents = as_documents(X, parse=False)
        rows = track(thread_map(self._measure, _numbered_words(documents)), "Measuring richness", len(documents))
        return np.array(list(rows))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        parts = product(self.fragments, ("runs", "bags"), ("mean", "deviation"), _BANDS)
        return np.array([f"{band} in {kind} of {size}: {figure}" for size, kind, figure, band in parts], object)

    def _measure(self, words: Integers) -> Doubles:
        figures = []
        for size, shuffled in product(self.fragments, (False, True)):
            length = min(size, len(words))
            shares = _band_counts(words.copy(), length, self.samples, shuffled, self.seed) / max(length, 1)
            figures += [shares.mean(axis=0), shares.std(axis=0).round(12)]  # Scaling would blow up rounding errors.
        return np.concatenate(figures)


class Ratios(_Measures):
    """The ratio of types to tokens, and that of function words to content words by the parser's tags."""

    parse = True

    def transform(self, X: Iterable[Input]) -> Doubles:
        documents = as_documents(X, parse=True)
        richness = [len(np.unique(words)) / max(len(words), 1) for words in _numbered_words(documents)]
        balance = []
        for batch in batches(documents, parsed=True):
            for parse in batch.parses:
                tags = parse.labels("upos")
                balance.append(sum(map(tags.count, FUNCTION_TAGS)) / max(sum(map(tags.count, CONTENT_TAGS)), 1))
        return np.column_stack([richness, balance])

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        return np.array(["types / tokens", "function words / content words"], object)


def _numbered_words(documents: Sequence[Document]) -> Iterator[Integers]:
    for batch in batches(documents, parsed=False):
        keys, offsets = WORDS.stream(batch).symbols
        for start, end in pairwise(offsets.tolist()):
            yield np.unique(keys[start:end], return_inverse=True)[1]


@njit(cache=True, nogil=True)
def _band_counts(words: Any, length: int, samples: int, shuffled: bool, seed: int) -> Doubles:
    """A row of `_BANDS` for each sample. It shuffles `words` in place."""
    np.random.seed(seed)
    bands = np.zeros((samples, 4))
    tally = np.zeros(len(words), np.int64)
    for sample in range(samples):
        start = 0 if shuffled else np.random.randint(len(words) - length + 1)
        for place in range(length if shuffled else 0):
            other = np.random.randint(place, len(words))
            words[place], words[other] = words[other], words[place]
        for word in words[start : start + length]:
            tally[word] += 1
        for word in words[start : start + length]:
            uses, tally[word] = tally[word], 0
            bands[sample, 0] += uses > 0
            bands[sample, 1] += uses == 1
            bands[sample, 2] += 2 <= uses <= 4
            bands[sample, 3] += 5 <= uses <= 10
    return bands
