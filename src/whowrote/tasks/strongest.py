"""The features that speak most for each class of a fitted classifier."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.pipeline import Pipeline

from whowrote.arrays import Array, Strings
from whowrote.features import VIEWS, Document, SparseView, feature_names, sparse_view
from whowrote.models.fusion import FusionModel, kind_of_text
from whowrote.scoring import Ridge

FEATURES_A_CLASS = 12


class Predictor(NamedTuple):
    label: str
    feature: str
    weight: float


def strongest_features(model: Any, documents: Sequence[Document], labels: Strings) -> list[Predictor]:
    """Strongest first within each class. Empty for a model with no weight for each named feature."""
    model = getattr(model, "estimator_", model)
    if isinstance(model, FusionModel):
        found = list(_fused(model, documents))
    else:
        found = list(_weighted(model, documents, labels))
    return [
        feature
        for label in np.unique(labels).tolist()
        for feature in sorted((f for f in found if f.label == label), key=lambda f: -f.weight)[:FEATURES_A_CLASS]
    ]


def _best(weights: Array) -> Iterator[tuple[int, int]]:
    """Of a row a class and a column a feature, the places of each class's highest weights above zero."""
    for row, line in enumerate(weights):
        yield from ((row, column) for column in np.argsort(-line)[:FEATURES_A_CLASS].tolist() if line[column] > 0)


def _fused(model: FusionModel, documents: Sequence[Document]) -> Iterator[Predictor]:
    """In the commonest language. A feature's weight is its part in the score of the class's mean passage."""
    comparison = model.comparisons(Counter(map(kind_of_text, documents)).most_common(1)[0][0])[-1]
    rows = model.known_.passages.rows(comparison.scope)
    passages = [model.known_.document(row, comparison.scope) for row in rows]
    members = np.eye(len(model.known_.authors))[model.known_.passages.author[rows]]
    for view, share in comparison.validation.weights.items():
        if not (isinstance(ridge := comparison.scorers[view], Ridge) and isinstance(VIEWS[view], SparseView)):
            continue
        space = ridge.space
        averaging = np.pad(members / members.sum(axis=0), ((0, len(space.known) - len(rows)), (0, 0)))
        means = space.known.weights(averaging)
        above = np.maximum(means - means.mean(axis=1, keepdims=True), 0)
        weights = (share * above * space.known.weights(ridge.duals * comparison.validation.gains)).T
        places = list(_best(weights))
        columns = sorted({column for _, column in places})
        names = feature_names(
            passages, sparse_view(view), ridge.vocabulary.keys[columns], parsed=comparison.scope.parsed
        )
        for row, column in places:
            name = f"“{names[columns.index(column)]}” ({view})"
            yield Predictor(str(model.known_.authors[row]), name, float(weights[row, column]))


def _weighted(pipeline: Any, documents: Sequence[Document], labels: Strings) -> Iterator[Predictor]:
    if not isinstance(pipeline, Pipeline) or not all(hasattr(s, "get_feature_names_out") for s in pipeline[:-1]):
        return
    classes, last = np.unique(labels), pipeline[-1]
    if hasattr(last, "coef_"):
        weights = last.coef_ if len(last.coef_) > 1 else np.vstack([-last.coef_, last.coef_])
    elif hasattr(last, "feature_log_prob_"):
        weights = last.feature_log_prob_ - last.feature_log_prob_.mean(axis=0)
    elif hasattr(last, "feature_importances_"):  # Importance has no direction, so it goes to the class that uses most.
        rows = pipeline[:-1].transform(documents if hasattr(pipeline[0], "view") else [d.text for d in documents])
        means = np.vstack([rows[labels == label].mean(axis=0) for label in classes])
        weights = np.asarray(means == means.max(axis=0)) * last.feature_importances_
    else:
        return
    names = pipeline[:-1].get_feature_names_out()
    for row, column in _best(weights):
        yield Predictor(str(classes[row]), f"“{names[column]}”", float(weights[row, column]))
