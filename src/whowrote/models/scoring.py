"""Reads a ranking off any fitted scikit-learn classifier."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from whowrote.features.documents import Document
from whowrote.models.classic.ranking import as_columns
from whowrote.models.ridge import Doubles


def softmax(scores: Doubles) -> Doubles:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Doubles = odds / odds.sum(axis=1, keepdims=True)
    return shares


def class_probabilities(estimator: Any, documents: Sequence[Document]) -> Doubles:
    """A column for each of `classes_`: its own probabilities, a softmax of its margins, or its bare predictions."""
    if hasattr(estimator, "predict_proba"):
        return np.asarray(estimator.predict_proba(documents), np.float64)
    if hasattr(estimator, "decision_function"):
        return softmax(as_columns(np.asarray(estimator.decision_function(documents))).astype(np.float64))
    return np.asarray(np.asarray(estimator.predict(documents))[:, None] == np.asarray(estimator.classes_), np.float64)
