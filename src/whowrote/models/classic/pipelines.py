"""Puts features and a classifier together from a method's parameters."""

from typing import Any

from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC

from whowrote.features.transformers import DTGrams, NGrams


def tfidf(use_idf: bool, sublinear_tf: bool, vote: bool, **values: Any) -> Any:
    classifier = _classifier(values)
    weights = TfidfTransformer(use_idf=use_idf, sublinear_tf=sublinear_tf)
    return Pipeline([("features", _grams(**values)), ("tfidf", weights), ("classifier", classifier)])


def _grams(unit: str, **values: Any) -> Any:
    return DTGrams(**values) if unit == "dtgram" else NGrams(unit, **values)


def _classifier(values: dict[str, Any]) -> Any:
    values.pop("classifier")
    return LinearSVC(C=values.pop("C"), random_state=values.pop("seed"))
