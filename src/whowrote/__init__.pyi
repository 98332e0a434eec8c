from .api.attribution import attribute, train, verify
from .api.evaluation import (
    Aggregate,
    Dataset,
    benchmark,
    classify,
    corpus_loader,
    evaluate,
    methods,
    pan18_search,
    search,
    stats,
)
from .api.explore import explore_contrast, explore_map, explore_rolling
from .corpus import read_corpus
from .errors import InputError
from .models.estimators import Fusion

__all__ = ["Aggregate", "Dataset", "Fusion", "InputError", "attribute", "benchmark", "classify", "corpus_loader"]
__all__ += ["evaluate", "explore_contrast", "explore_map", "explore_rolling", "methods", "pan18_search", "read_corpus"]
__all__ += ["search", "stats", "train", "verify"]
