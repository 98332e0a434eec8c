"""What all classifiers here share. It does without scikit-learn, whose import takes longer than a run of Delta."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from whowrote.errors import InputError

Scores = NDArray[np.floating[Any]]


class Ranker:
    """A classifier that supplies `_scores`, with a column for each class."""

    classes_: NDArray[Any]

    def decision_function(self, X: Any) -> Scores:
        """A column a class or, as scikit-learn has it for two classes, the second one's lead."""
        scores = self._checked_scores(X)
        return (scores[:, 1] - scores[:, 0]) / 2 if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> NDArray[Any]:
        best = self._checked_scores(X).argmax(axis=1)
        labels: NDArray[Any] = self.classes_[best]
        return labels

    def _scores(self, X: Any) -> Scores:
        raise NotImplementedError

    def _checked_scores(self, X: Any) -> Scores:
        if not hasattr(self, "classes_"):
            from sklearn.exceptions import NotFittedError

            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")
        return self._scores(X)

    def _numbered(self, y: Any, rows: int) -> NDArray[np.intp]:
        """Learn the classes, and give each label's place among them."""
        if np.shape(y) != (rows,):
            raise InputError(f"There are {rows:,} texts but labels of the shape {np.shape(y)}. Give one label a text.")
        classes, numbers = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise InputError("The known texts have one label only. Give texts of at least two.")
        self.classes_ = classes
        return numbers


def as_columns(margins: Scores) -> Scores:
    """A column a class, from what any `decision_function` gives."""
    return np.column_stack([-margins, margins]) if margins.ndim == 1 else margins


def require_at_most(most: int, texts: int, method: str) -> None:
    if texts > most:
        raise InputError(
            f"{method} compares every pair of known texts, so it takes at most {most:,}, not {texts:,}. "
            "Give fewer, or use char-svm or dtgram-svm, which have no limit."
        )
