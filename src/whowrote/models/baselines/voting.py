"""Attribution by a vote of a text's sentences (the thesis's Equation 4.3)."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from whowrote.arrays import Integers, Reals
from whowrote.features import Document, Input, as_documents, batches
from whowrote.models.ranker import Ranker, class_probabilities


@dataclass(eq=False, repr=False)
class SentenceVote(Ranker, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Fits `estimator` on the parser's sentences. Their mean probabilities count as half a vote, to break ties."""

    parse = True

    estimator: Any

    def fit(self, X: Iterable[Input], y: Any) -> Self:
        documents = as_documents(X, parse=True)
        numbers = self._numbered(y, len(documents))
        sentences, owners = sentences_of(documents)
        self.estimator_ = clone(self.estimator).fit(sentences, numbers[owners])
        return self

    def predict_proba(self, X: Iterable[Input]) -> Reals:
        """Each class's share of the votes."""
        return self._checked_scores(X)

    def _scores(self, X: Iterable[Input]) -> Reals:
        documents = as_documents(X, parse=True)
        sentences, owners = sentences_of(documents)
        probabilities = class_probabilities(self.estimator_, sentences)
        sizes = np.bincount(owners)
        votes = np.zeros((len(documents), len(self.classes_)))
        np.add.at(votes, owners, probabilities / (2 * sizes[owners, None]))
        np.add.at(votes, (owners, probabilities.argmax(axis=1)), 1)
        shares: Reals = votes / votes.sum(axis=1, keepdims=True)
        return shares


def sentences_of(documents: list[Document]) -> tuple[list[Document], Integers]:
    """The sentences, at least one a document, and the document of each."""
    parses = [parse for batch in batches(documents, parsed=True) for parse in batch.parses]
    sentences, owners = [], []
    for owner, (document, parse) in enumerate(zip(documents, parses, strict=True)):
        starts = parse["start"][parse["opens"] == 1].tolist()
        for span in pairwise([0, *starts[1:], len(document.text)]):
            sentences.append(document.between(*span))
            owners.append(owner)
    return sentences, np.array(owners, np.intp)
