"""Any other label than the author: gender, age, topic, stance."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from whowrote.corpus import Text
from whowrote.corpus.texts import plural
from whowrote.errors import InputError
from whowrote.features.documents import Document
from whowrote.models.scoring import class_probabilities
from whowrote.models.settings import Settings
from whowrote.progress import track
from whowrote.selection.experiments import column
from whowrote.selection.grid import seeded
from whowrote.selection.metrics import Scores, Tally
from whowrote.tasks.strongest import Feature, strongest_features

YES, NO = "yes", "no"
MOST_LABELS = 200
CUT_WORDS = 200
"""Chosen against 400 and 800 by cross-validation on the English training part of PAN 2015."""
_LISTED = re.compile(r"[,;|]")


class Prediction(NamedTuple):
    label: str
    probability: float
    """The method's own figure. It is not calibrated for this label."""


@dataclass(frozen=True)
class Classification:
    method: str
    texts: Sequence[Text]
    predictions: Mapping[str, Sequence[Prediction]]
    """For each target, one a text."""
    scores: Mapping[str, Scores]
    """For each target that the new texts have labels for."""
    features: Mapping[str, Sequence[Feature]]
    notes: Sequence[str]


class OnShortCuts(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Fits on short passages, so that a label that many writers share is not learnt from a few of their quirks."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, X: Sequence[Document], y: Sequence[str]) -> Self:
        cuts = [(cut, label) for document, label in zip(X, y, strict=True) for cut in document.passages(CUT_WORDS)]
        self.estimator_ = clone(self.estimator).fit(*zip(*cuts, strict=True))
        self.classes_ = self.estimator_.classes_
        return self

    def predict(self, X: Sequence[Document]) -> Any:
        return self.estimator_.predict(X)

    def predict_proba(self, X: Sequence[Document]) -> Any:
        return self.estimator_.predict_proba(X)


def estimator_for(target: str, settings: Settings, seed: int) -> Any:
    estimator = seeded(settings.estimator(), seed)
    return OnShortCuts(estimator) if settings.fused and target != "author" else estimator


def documents_for(targets: Sequence[str], settings: Settings, texts: Sequence[Text]) -> list[Document]:
    """A method that cross-validates must leave an author out whole, or it learns to tell authors and not labels."""
    return [
        document if "author" in targets or text.author is None else replace(document, work=text.author)
        for document, text in zip(settings.documents(texts), texts, strict=True)
    ]


def classify(
    labelled: Sequence[Text], new: Sequence[Text], targets: Sequence[str], settings: Settings, explain: bool, seed: int
) -> Classification:
    """A model for each target. New texts by an author of the labelled ones get an answer, but no part in a score."""
    labels = {target: column(labelled, target) for target in targets}
    for target, own in labels.items():
        if len(np.unique(own[own != ""])) < 2:
            raise InputError(f'The labelled texts have one value of "{target}" only. Give texts of at least two.')
    documents = documents_for(targets, settings, [*labelled, *new]) if targets else []
    known, questioned = documents[: len(labelled)], documents[len(labelled) :]
    authors, wordings = {text.author for text in labelled} - {None}, {text.text for text in labelled}
    predictions, scores, features, seen = {}, {}, {}, 0
    for target in track(targets, "Classifying"):
        rows = np.flatnonzero(labels[target] != "").tolist()
        training = [known[row] for row in rows]
        model = estimator_for(target, settings, seed)
        model.fit(training, labels[target][rows].tolist())
        if explain:
            features[target] = strongest_features(model, training, labels[target][rows])
        if not new:
            continue
        shares = class_probabilities(model, questioned)
        predicted = np.asarray(model.classes_, np.str_)[shares.argmax(axis=1)]
        predictions[target] = list(map(Prediction, predicted.tolist(), shares.max(axis=1).tolist()))
        truth = column(new, target, required=False)
        fresh = np.array([t.text not in wordings and (target == "author" or t.author not in authors) for t in new])
        if (scored := (truth != "") & fresh).any():
            scores[target] = Tally.of(truth[scored], predicted[scored]).scores()
        seen = max(seen, int(((truth != "") & ~fresh).sum()))
    notes = [f"Not scored, as their author or wording is among the labelled texts: {plural(seen, 'text')}."] * bool(
        seen
    )
    return Classification(settings.chosen.name, new, predictions, scores, features, notes)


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
