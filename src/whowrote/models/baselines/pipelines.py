"""Puts features and a classifier together from a method's parameters."""

from typing import Any

from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import Normalizer, StandardScaler

from whowrote.features import DTGrams, NGrams
from whowrote.models.baselines.boosting import BoostedTrees
from whowrote.models.baselines.embeddings import Doc2VecEmbedding
from whowrote.models.baselines.kernels import KernelSVM
from whowrote.models.baselines.richness import Life, Ratios
from whowrote.models.baselines.svm import LinearSVM
from whowrote.models.baselines.voting import SentenceVote
from whowrote.models.plugins import load_estimator
from whowrote.parallel import cores

_GRAMS = {"lowercase", "min_df", "max_features"}
_TREES = {"shape", "ancestors", "siblings", "label", "leaves", "order"}


def tfidf(**values: Any) -> Any:
    weights = TfidfTransformer(**_among(values, {"use_idf", "sublinear_tf"}))
    steps = [("features", _grams(values)), ("tfidf", weights), ("classifier", _classifier(values, counts=True))]
    return SentenceVote(Pipeline(steps)) if values["vote"] else Pipeline(steps)


def kernel(**values: Any) -> Any:
    return KernelSVM(_grams(values), values["kernel"], values["C"])


def doc2vec(**values: Any) -> Any:
    options = _among(values, {"algorithm", "dimensions", "epochs", "window", "seed"})
    return _measured(Doc2VecEmbedding(_grams(values), **options), Normalizer(), values)


def life(**values: Any) -> Any:
    return _measured(Life(**_among(values, {"fragments", "samples", "seed"})), StandardScaler(), values)


def ratios(**values: Any) -> Any:
    return _measured(Ratios(), StandardScaler(), values)


def _measured(measures: Any, scaling: Any, values: dict[str, Any]) -> Any:
    return Pipeline([("measures", measures), ("scaling", scaling), ("classifier", _classifier(values, counts=False))])


def _grams(values: dict[str, Any]) -> Any:
    if values["unit"] == "dtgram":
        return DTGrams(**_among(values, _GRAMS | _TREES))
    return NGrams(**_among(values, _GRAMS | {"unit", "ngram_range"}))


def _classifier(values: dict[str, Any], counts: bool) -> Any:
    """`counts` says that the features are many, sparse and not negative. Each case imports only what it needs."""
    seed = values["seed"]
    match values["classifier"], counts:
        case "svm", True:
            return LinearSVM(values["C"], seed)
        case "svm", False:
            from sklearn.svm import LinearSVC

            return LinearSVC(C=values["C"], random_state=seed)
        case "xgboost", _:
            return BoostedTrees(values["trees"], random_state=seed)
        case "extra-trees", _:
            from sklearn.ensemble import ExtraTreesClassifier

            return ExtraTreesClassifier(values["trees"], random_state=seed, n_jobs=cores())
        case "naive-bayes", _:
            from sklearn.naive_bayes import GaussianNB, MultinomialNB

            return MultinomialNB(alpha=values["alpha"]) if counts else GaussianNB()
    return load_estimator(values["classifier"])


def _among(values: dict[str, Any], names: set[str]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in names}
