"""Any other label than the author: gender, age, topic, stance."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from whowrote.corpus import Text, column
from whowrote.errors import InputError
from whowrote.features import Document
from whowrote.models.ranker import class_probabilities
from whowrote.models.table import Ability
from whowrote.progress import track
from whowrote.tasks.case import prepare
from whowrote.tasks.options import Options
from whowrote.tasks.strongest import Predictor, strongest_features

YES, NO = "yes", "no"
MOST_LABELS = 200
CUT_WORDS = 200
"""Chosen against 400 and 800 by cross-validation on the English training part of PAN 2015."""
_LISTED = re.compile(r"[,;|]")


class Prediction(NamedTuple):
    label: str
    probability: float
    """The method's own figure. It is not calibrated for this label."""


@dataclass(eq=False, repr=False)
class OnShortCuts(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Fits on short passages, so that a label that many writers share is not learnt from a few of their quirks."""

    estimator: Any

    def fit(self, X: Sequence[Document], y: Sequence[str]) -> Self:
        cuts = [(cut, label) for document, label in zip(X, y, strict=True) for cut in document.passages(CUT_WORDS)]
        self.estimator_ = clone(self.estimator).fit(*zip(*cuts, strict=True))
        self.classes_ = self.estimator_.classes_
        return self

    def predict(self, X: Sequence[Document]) -> Any:
        return self.estimator_.predict(X)

    def predict_proba(self, X: Sequence[Document]) -> Any:
        return self.estimator_.predict_proba(X)


def seeded(estimator: Any, seed: int) -> Any:
    """The estimator, with the seed wherever it has left `random_state` open."""
    parameters = estimator.get_params() if hasattr(estimator, "get_params") else {}
    open_ = {name: seed for name, value in parameters.items() if name.endswith("random_state") and value is None}
    return estimator.set_params(**open_) if open_ else estimator


def estimator_for(target: str, options: Options, seed: int) -> Any:
    estimator = seeded(options.classifier(light=False), seed)
    return OnShortCuts(estimator) if options.chosen.can(Ability.VIEWS) and target != "author" else estimator


def documents_for(targets: Sequence[str], options: Options, texts: Sequence[Text]) -> list[Document]:
    """A method that cross-validates must leave an author out whole, or it learns to tell authors and not labels."""
    return [
        document if "author" in targets or text.author is None else replace(document, work=text.author)
        for document, text in zip(prepare(options, texts)[0], texts, strict=True)
    ]


def classify(
    labelled: Sequence[Text], new: Sequence[Text], targets: Sequence[str], options: Options, explain: bool, seed: int
) -> tuple[dict[str, list[Prediction]], dict[str, list[Predictor]]]:
    """By target, a prediction for each new text and, with `explain`, the features that speak for each label."""
    labels = {target: column(labelled, target) for target in targets}
    for target, values in labels.items():
        if len(np.unique(values[values != ""])) < 2:
            raise InputError(f'The labelled texts have one value of "{target}" only. Give texts of at least two.')
    documents = documents_for(targets, options, [*labelled, *new]) if targets else []
    predictions, features = {}, {}
    for target in track(targets, "Classifying"):
        rows = np.flatnonzero(labels[target] != "").tolist()
        training, model = [documents[row] for row in rows], estimator_for(target, options, seed)
        model.fit(training, labels[target][rows].tolist())
        if explain:
            features[target] = strongest_features(model, training, labels[target][rows])
        if new:
            shares = class_probabilities(model, documents[len(labelled) :])
            predicted = np.asarray(model.classes_, np.str_)[shares.argmax(axis=1)]
            predictions[target] = list(map(Prediction, predicted.tolist(), shares.max(axis=1).tolist()))
    return predictions, features


def binary_targets(texts: Sequence[Text], targets: Sequence[str]) -> dict[str, tuple[str, str]]:
    """For each label that the columns list, the target `COLUMN=LABEL`, with that column and label."""
    listed = {
        (target, label) for target in targets for cell in column(texts, target).tolist() for label in _listed(cell)
    }
    found = {f"{target}={label}": (target, label) for target, label in sorted(listed)}
    if len(found) > MOST_LABELS:
        raise InputError(f"There are {len(found):,} labels, and the limit is {MOST_LABELS}. Merge or drop rare ones.")
    return found


def with_binary_columns(texts: Sequence[Text], binary: Mapping[str, tuple[str, str]]) -> list[Text]:
    """Each text with yes or no for each label. An empty cell lists none, unless its whole column is empty."""
    present = {name for text in texts for name in text.metadata}

    def columns(text: Text) -> Iterator[tuple[str, Any]]:
        for name, (target, label) in binary.items():
            if target in present:
                yield name, YES if label in _listed(text.metadata.get(target, "")) else NO

    return [replace(text, metadata={**text.metadata, **dict(columns(text))}) for text in texts]


def _listed(cell: str) -> set[str]:
    """A list in JSON or Parquet reaches here as Python prints it.

    >>> _listed("Antivax; fake virus") == _listed("['antivax', 'fake virus']") == {"antivax", "fake virus"}
    True
    """
    return {label.strip(" []'\"").casefold() for label in _LISTED.split(cell)} - {""}
