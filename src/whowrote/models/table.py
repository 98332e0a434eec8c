"""The named methods: what makes each, and its parameters' defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Flag, auto
from typing import Any


class Ability(Flag):
    """What a method can do beside ranking. Code asks for these, and never for a method's name."""

    NONE = 0
    CALIBRATED = auto()
    """It gives true probabilities, of an outsider too, and so can withhold a name."""
    EXPLAINS = auto()
    SAVABLE = auto()
    VERIFIES = auto()
    VIEWS = auto()
    """It compares by the default views: it folds typography, reads resources, and can be topic-free."""


@dataclass(frozen=True)
class Recipe:
    summary: str
    maker: str
    """`module:name`, within `whowrote.models`, of what takes the parameters and gives the classifier."""
    defaults: Mapping[str, Any]
    parses: bool = False
    """Whether it needs a parser whatever its parameters."""
    abilities: Ability = Ability.NONE
    light_maker: str = ""
    """Of the same classifier without scikit-learn's base classes, if there is one."""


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
_DOC2VEC = {"order": "depth", "algorithm": "dbow", "dimensions": 100, "epochs": 20, "window": 5}
_DENSE_CLASSIFIER = {name: value for name, value in _CLASSIFIER.items() if name != "alpha"}
_TUNING = {"piece_tokens": 256, "overlap": 0.2, "epochs": 3, "learning_rate": 4e-5, "batch_size": 8}
_DELTA = {"mfw": 500, "start_at": 1, "culling": 0, "words": None, "compare": "texts"}

PAN18_GRID: dict[str, tuple[Any, ...]] = {
    "strip_accents": (True, False),
    "lowercase": (False, True),
    "size": (3, 4, 5),
    "sublinear_tf": (False, True),
    "min_df": (1, 2, 3, 4, 5, 10),
    "norm": ("l2", "l1", None),
    "C": (0.1, 0.3, 1.0, 3.0, 10.0),
}
"""A reconstruction of the paper's wide search, of the size that it states: 2,160 settings, 10,800 fits."""
PAN18_FIXED: dict[str, Any] = {"strip_accents": True, "lowercase": False, "sublinear_tf": True, "norm": None, "C": 10.0}
"""What `whowrote pan18-search` finds on the known texts of PAN 2018's development problems."""


def _fusion(summary: str, parses: bool) -> Recipe:
    return Recipe(summary, "estimators:Fusion", {}, parses, ~Ability.NONE, "fusion:FusionModel")


def _baseline(summary: str, maker: str, defaults: Mapping[str, Any], parses: bool = False) -> Recipe:
    return Recipe(summary, f"baselines.{maker}", {**defaults, "translate": defaults.get("translate", False)}, parses)


def _tfidf(summary: str, **changes: Any) -> Recipe:
    return _baseline(summary, "pipelines:tfidf", _TFIDF | _CLASSIFIER | changes)


def _kernel(name: str) -> Recipe:
    summary = f"The normalised {name} kernel on DT-grams, SVM"
    return _baseline(summary, "pipelines:kernel", _GRAMS | {"kernel": name, "C": 10.0})


def _doc2vec(summary: str, **changes: Any) -> Recipe:
    return _baseline(summary, "pipelines:doc2vec", _GRAMS | _DOC2VEC | _DENSE_CLASSIFIER | changes)


def _tuned(name: str, model: str) -> Recipe:
    defaults = {"model": model, **_TUNING, "device": None, "seed": 0}
    return _baseline(f"Fine-tuned {name}", "finetuning:FineTuned", defaults)


def _delta(name: str, distance: str) -> Recipe:
    recipe = _baseline(f"{name} Delta on the most frequent words", "delta:DeltaModel", {"distance": distance} | _DELTA)
    return replace(recipe, maker="estimators:Delta", light_maker=recipe.maker)


METHODS = {
    "fusion": _fusion("The default: many views fused, calibrated, with evidence", parses=True),
    "surface": _fusion("The default's views that need no parser", parses=False),
    "char-svm": _tfidf("Tf-idf of character 3-grams, linear SVM", unit="char"),
    "word-svm": _tfidf("Tf-idf of words, linear SVM", unit="word", ngram_range=(1, 1)),
    "upos-svm": _tfidf("Tf-idf of universal tag 3-grams, linear SVM", unit="upos"),
    "xpos-svm": _tfidf("Tf-idf of language-specific tag 3-grams, linear SVM", unit="xpos"),
    "dtgram-svm": _tfidf("Tf-idf of DT-grams, linear SVM"),
    "translated-dtgram-svm": _tfidf("DT-grams of English tags after translation", label="xpos", translate=True),
    "dtgram-xgboost": _tfidf("Tf-idf of DT-grams, XGBoost", classifier="xgboost"),
    "dtgram-bayes": _tfidf("Tf-idf of DT-grams, multinomial naive Bayes", classifier="naive-bayes"),
    "char-trees": _tfidf(
        "Tf-idf of character 6-grams, extra trees", unit="char", ngram_range=(6, 6), classifier="extra-trees", trees=500
    ),
    "spectrum-kernel": _kernel("spectrum"),
    "presence-kernel": _kernel("presence"),
    "intersection-kernel": _kernel("intersection"),
    "dtgram-doc2vec": _doc2vec("Doc2Vec of DT-grams, linear SVM"),
    "char-doc2vec": _doc2vec("Doc2Vec of character 3-grams, linear SVM", unit="char"),
    "upos-doc2vec": _doc2vec("Doc2Vec of universal tag 3-grams, linear SVM", unit="upos"),
    "word-doc2vec": _doc2vec("Doc2Vec of words, linear SVM", unit="word", ngram_range=(1, 1)),
    "bert": _tuned("BERT", "google-bert/bert-base-cased"),
    "distilbert": _tuned("DistilBERT", "distilbert/distilbert-base-uncased"),
    "roberta": _tuned("RoBERTa", "FacebookAI/roberta-base"),
    "mbert": _tuned("multilingual BERT", "google-bert/bert-base-multilingual-cased"),
    "life": _baseline(
        "Vocabulary richness of random fragments, linear SVM",
        "pipelines:life",
        {"fragments": (50, 200, 500, 1000), "samples": 200} | _DENSE_CLASSIFIER,
    ),
    "ratios": _baseline(
        "Type-token and function-content ratios, linear SVM", "pipelines:ratios", _DENSE_CLASSIFIER, parses=True
    ),
    "pan18": _baseline(
        "Character n-grams, linear SVM, 18 settings searched (a reconstruction)",
        "pan18:Pan18",
        {"sizes": PAN18_GRID["size"], "min_dfs": PAN18_GRID["min_df"], **PAN18_FIXED, "folds": 5},
    ),
    "burrows-delta": _delta("Burrows's", "burrows"),
    "eder-delta": _delta("Eder's", "eder"),
    "cosine-delta": _delta("Cosine", "cosine"),
}


def methods_with(ability: Ability) -> list[str]:
    return [name for name, recipe in METHODS.items() if ability in recipe.abilities]
