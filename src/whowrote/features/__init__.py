"""From texts to sparse counts."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from whowrote.features.transformers import DTGrams, NGrams

__all__ = ["DTGrams", "NGrams"]


def __getattr__(name: str) -> Any:
    """Import scikit-learn only for those who ask for a transformer."""
    if name not in __all__:
        raise AttributeError(name)
    from whowrote.features import transformers

    return getattr(transformers, name)
