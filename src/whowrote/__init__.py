"""Who wrote this text? Authorship attribution within one language and across languages."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from whowrote.errors import InputError

if TYPE_CHECKING:
    from whowrote.api.attribution import attribute, train
    from whowrote.api.classification import classify
    from whowrote.api.evaluation import Aggregate, Dataset, benchmark, corpus_loader, evaluate, search
    from whowrote.api.explore import explore_contrast, explore_map, explore_rolling
    from whowrote.api.labelled import stats
    from whowrote.api.methods import methods, pan18_search
    from whowrote.api.verification import verify
    from whowrote.corpus import read_corpus
    from whowrote.models.estimator import Fusion

__all__ = [
    "Aggregate",
    "Dataset",
    "Fusion",
    "InputError",
    "attribute",
    "benchmark",
    "classify",
    "corpus_loader",
    "evaluate",
    "explore_contrast",
    "explore_map",
    "explore_rolling",
    "methods",
    "pan18_search",
    "read_corpus",
    "search",
    "stats",
    "train",
    "verify",
]
_HOMES = {
    "Aggregate": "api.evaluation",
    "Dataset": "api.evaluation",
    "Fusion": "models.estimator",
    "attribute": "api.attribution",
    "benchmark": "api.evaluation",
    "classify": "api.classification",
    "corpus_loader": "api.evaluation",
    "evaluate": "api.evaluation",
    "explore_contrast": "api.explore",
    "explore_map": "api.explore",
    "explore_rolling": "api.explore",
    "methods": "api.methods",
    "pan18_search": "api.methods",
    "read_corpus": "corpus",
    "search": "api.evaluation",
    "stats": "api.labelled",
    "train": "api.attribution",
    "verify": "api.verification",
}


def __getattr__(name: str) -> Any:
    """Import the heavy libraries only when something needs them."""
    if name not in _HOMES:
        raise AttributeError(f"module 'whowrote' has no attribute '{name}'")
    return getattr(import_module(f"whowrote.{_HOMES[name]}"), name)
