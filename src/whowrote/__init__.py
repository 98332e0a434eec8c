"""Who wrote this text? Authorship attribution within one language and across languages."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from whowrote.errors import InputError

if TYPE_CHECKING:
    from whowrote.api.attribution import attribute, train
    from whowrote.corpus import read_corpus
    from whowrote.models.estimator import Fusion

__all__ = ["Fusion", "InputError", "attribute", "read_corpus", "train"]
_HOMES = {
    "Fusion": "models.estimator",
    "attribute": "api.attribution",
    "read_corpus": "corpus",
    "train": "api.attribution",
}


def __getattr__(name: str) -> Any:
    """Import the heavy libraries only when something needs them."""
    if name not in _HOMES:
        raise AttributeError(f"module 'whowrote' has no attribute '{name}'")
    return getattr(import_module(f"whowrote.{_HOMES[name]}"), name)
