"""What all classifiers here share. It does without scikit-learn, whose import takes longer than a small case."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from whowrote.arrays import Array, Doubles, Integers, Reals
from whowrote.errors import InputError


class Ranker:
    """A classifier that supplies `_scores`, with a column for each class."""

    classes_: Array

    def decision_function(self, X: Any) -> Reals:
        """A column a class or, as scikit-learn has it for two classes, the second one's lead."""
        scores = self._checked_scores(X)
        return (scores[:, 1] - scores[:, 0]) / 2 if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> Array:
        """The best class for each text, however unsure."""
        best = self._checked_scores(X).argmax(axis=1)
        labels: Array = self.classes_[best]
        return labels

    def _scores(self, X: Any) -> Reals:
        raise NotImplementedError

    def _checked_scores(self, X: Any) -> Reals:
        self._require_fitted()
        return self._scores(X)

    def _require_fitted(self) -> None:
        if not hasattr(self, "classes_"):
            from sklearn.exceptions import NotFittedError

            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def _numbered(self, y: Any, rows: int) -> Integers:
        """Learn the classes, and give each label's place among them."""
        if np.shape(y) != (rows,):
            raise InputError(f"There are {rows:,} texts but labels of the shape {np.shape(y)}. Give one label a text.")
        classes, numbers = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise InputError("The known texts have one label only. Give texts of at least two.")
        self.classes_ = classes
        return numbers


def as_columns(margins: Reals) -> Reals:
    """A column a class, from what any `decision_function` gives."""
    return np.column_stack([-margins, margins]) if margins.ndim == 1 else margins


def require_at_most(most: int, texts: int, method: str) -> None:
    if texts > most:
        raise InputError(
            f"{method} compares every pair of known texts, so it takes at most {most:,}, not {texts:,}. "
            "Give fewer, or use char-svm or dtgram-svm, which have no limit."
        )


def class_probabilities(estimator: Any, documents: Sequence[Any]) -> Doubles:
    """A column for each of `classes_`: its own probabilities, a softmax of its margins, or its bare predictions."""
    from scipy.special import softmax

    if hasattr(estimator, "predict_proba"):
        return np.asarray(estimator.predict_proba(documents), np.float64)
    if hasattr(estimator, "decision_function"):
        return np.asarray(softmax(as_columns(np.asarray(estimator.decision_function(documents), np.float64)), axis=1))
    return np.asarray(np.asarray(estimator.predict(documents))[:, None] == np.asarray(estimator.classes_), np.float64)


def macro_f1(hits: Array, true_or_named: Array) -> Any:
    """From counts with a last axis of classes: right answers, and texts of the class plus texts given to it."""
    return (2 * hits / np.maximum(true_or_named, 1)).sum(axis=-1) / (true_or_named > 0).sum(axis=-1)
