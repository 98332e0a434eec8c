"""The named methods: what makes each, and its parameters' defaults."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Recipe:
    summary: str
    maker: str
    """`module:name`, within `whowrote.models`, of what takes the parameters and gives the classifier."""
    defaults: Mapping[str, Any]
    parses: bool = False
    """Whether it needs a parser whatever its parameters."""


_GRAMS = {
    "unit": "dtgram",
    "ngram_range": (3, 3),
    "shape": "pq",
    "ancestors": 2,
    "siblings": 3,
    "label": "upos",
    "leaves": False,
    "lowercase": True,
}
_CLASSIFIER = {"classifier": "svm", "C": 1.0, "trees": 100, "alpha": 0.01, "seed": 0}
_TFIDF = _GRAMS | {"min_df": 1, "max_features": None, "use_idf": True, "sublinear_tf": False, "vote": False}


def _classic(summary: str, maker: str, defaults: Mapping[str, Any], parses: bool = False) -> Recipe:
    return Recipe(summary, f"classic.{maker}", {**defaults, "translate": defaults.get("translate", False)}, parses)


def _tfidf(summary: str, **changes: Any) -> Recipe:
    return _classic(summary, "pipelines:tfidf", _TFIDF | _CLASSIFIER | changes)


METHODS = {
    "fusion": Recipe("The default: many views fused, calibrated, with evidence", "estimator:Fusion", {}, parses=True),
    "surface": Recipe("The default's views that need no parser", "estimator:Fusion", {}),
    "char-svm": _tfidf("Tf-idf of character 3-grams, linear SVM", unit="char"),
    "word-svm": _tfidf("Tf-idf of words, linear SVM", unit="word", ngram_range=(1, 1)),
    "upos-svm": _tfidf("Tf-idf of universal tag 3-grams, linear SVM", unit="upos"),
    "xpos-svm": _tfidf("Tf-idf of language-specific tag 3-grams, linear SVM", unit="xpos"),
    "dtgram-svm": _tfidf("Tf-idf of DT-grams, linear SVM"),
    "translated-dtgram-svm": _tfidf("DT-grams of English tags after translation", label="xpos", translate=True),
}
