"""The features that speak most for each class of a fitted classifier."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline

from whowrote.features.counting import feature_names
from whowrote.features.documents import Document
from whowrote.features.views import VIEWS
from whowrote.models.fusion import FusionModel
from whowrote.selection.splits import Strings

FEATURES_A_CLASS = 12


class Feature(NamedTuple):
    label: str
    feature: str
    weight: float


def strongest_features(model: Any, documents: Sequence[Document], labels: Strings) -> list[Feature]:
    """Strongest first within each class. Empty for a model with no weight for each named feature."""
    model = getattr(model, "estimator_", model)
    if isinstance(fused := getattr(model, "model_", None), FusionModel):
        found = list(_fused(fused, documents))
    else:
        found = list(_weighted(model, documents, labels))
    return [
        feature
        for label in np.unique(labels).tolist()
        for feature in sorted((f for f in found if f.label == label), key=lambda f: -f.weight)[:FEATURES_A_CLASS]
    ]


def _best(weights: NDArray[Any]) -> Iterator[tuple[int, int]]:
    """Of a row a class and a column a feature, the places of each class's highest weights above zero."""
    for row, own in enumerate(weights):
        yield from ((row, column) for column in np.argsort(-own)[:FEATURES_A_CLASS].tolist() if own[column] > 0)


def _fused(model: FusionModel, documents: Sequence[Document]) -> Iterator[Feature]:
    """In the commonest language. A feature's weight is its part in the score of the class's mean passage."""
    kind = Counter((document.language, document.parse is not None) for document in documents).most_common(1)[0][0]
    comparison = model.comparisons(*kind)[-1]
    rows = model.known.passages.rows(comparison.scope)
    passages = [model.known.document(row, comparison.scope) for row in rows]
    members = np.eye(len(model.known.authors))[model.known.passages.author[rows]]
    for view, share in comparison.fit.validation.weights.items():
        space = comparison.spaces[view]
        averaging = np.pad(members / members.sum(axis=0), ((0, len(space.known) - len(rows)), (0, 0)))
        means = space.known.weights(averaging)
        above = np.maximum(means - means.mean(axis=1, keepdims=True), 0)
        weights = (share * above * space.known.weights(comparison.duals(view))).T
        places = list(_best(weights))
        columns = sorted({column for _, column in places})
        names = feature_names(passages, VIEWS[view], space.vocabulary.keys[columns], parsed=comparison.scope.parsed)
        for row, column in places:
            name = f"“{names[columns.index(column)]}” ({view})"
            yield Feature(str(model.known.authors[row]), name, float(weights[row, column]))


def _weighted(pipeline: Any, documents: Sequence[Document], labels: Strings) -> Iterator[Feature]:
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
        yield Feature(str(classes[row]), f"“{names[column]}”", float(weights[row, column]))
