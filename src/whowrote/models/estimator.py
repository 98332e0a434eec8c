"""The default model as a scikit-learn classifier."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from whowrote.errors import InputError
from whowrote.features.documents import Document, Input, as_documents
from whowrote.models.calibration import judge
from whowrote.models.fusion import FusionModel, Scoring
from whowrote.models.known import Known
from whowrote.models.ridge import Doubles
from whowrote.storage import RESOURCES, user_path


class Fusion(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Takes strings, `Text`s or `Document`s. With `parse=False` it is the `surface` method.

    >>> known = ["Well; so it goes; alas.", "No; it stays; alas.", "wow!! so good!!", "omg!! no way!!"]
    >>> Fusion(parse=False).fit(known, ["ann", "ann", "bob", "bob"]).predict(["yes!! wow!!"]).tolist()
    ['bob']
    """

    def __init__(
        self,
        parse: bool = True,
        topic_free: bool = False,
        reference: Sequence[Input] = (),
        language: str | None = None,
        resources: str | Path | None = None,
        keep_typography: bool = False,
    ) -> None:
        self.parse = parse
        self.topic_free = topic_free
        self.reference = reference
        self.language = language
        self.resources = resources
        self.keep_typography = keep_typography

    def fit(self, X: Iterable[Input], y: Sequence[Any]) -> Self:
        """Each language's views are counted and solved when the first text in that language is scored."""
        known = Known.of(self._documents(X), y)
        if len(known.authors) < 2:
            raise InputError("The known texts have one label only. Give texts of at least two.")
        reference = self._documents(self.reference)
        self.model_ = FusionModel(known, self.topic_free, reference, user_path(self.resources or RESOURCES))
        self.classes_ = np.array(known.authors)
        return self

    def decision_function(self, X: Iterable[Input]) -> Doubles:
        """A column a class or, as scikit-learn has it for two classes, the second one's lead."""
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Iterable[Input]) -> NDArray[Any]:
        best = self._scores(X).argmax(axis=1)
        labels: NDArray[Any] = self.classes_[best]
        return labels

    def predict_proba(self, X: Iterable[Input]) -> Doubles:
        return self._columns(X, lambda scoring: judge(self.model_, scoring).probabilities)

    def _scores(self, texts: Iterable[Input]) -> Doubles:
        """Scores from several comparisons have no common scale but their probabilities."""

        def scores(scoring: Scoring) -> Doubles:
            if len(scoring.tiers) == 1:
                return scoring.tiers[0].fused()
            return np.log(judge(self.model_, scoring).probabilities)

        return self._columns(texts, scores)

    def _columns(self, texts: Iterable[Input], figures: Callable[[Scoring], Doubles]) -> Doubles:
        check_is_fitted(self)
        documents = self._documents(texts)
        table = np.empty((len(documents), len(self.classes_)))
        for scoring in self.model_.score(documents):
            table[scoring.indices] = figures(scoring)
        return table

    def _documents(self, texts: Iterable[Input]) -> list[Document]:
        resources = user_path(self.resources) if self.resources else None
        fold = not self.keep_typography
        documents = as_documents(texts, parse=self.parse, language=self.language, fold=fold, resources=resources)
        return [d if self.parse or d.parse is None else replace(d, parse=None) for d in documents]
