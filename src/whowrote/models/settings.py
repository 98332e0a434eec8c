"""A user's choice of method, and of how texts are made ready for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from whowrote.corpus import Text, read_corpus
from whowrote.corpus.language import language_code
from whowrote.errors import InputError
from whowrote.features.documents import Document, as_documents
from whowrote.grammar import ParseOptions
from whowrote.lingual.glosses import own_glosses
from whowrote.models.methods import FUSED, Method, find_method
from whowrote.storage import RESOURCES, user_path
from whowrote.unused import warn_unused

FIXED_BY_MODEL = ("method", "topic_free", "keep_typography", "translate", "translation_model", "parser")
REPLACEABLE = ("profiles", "glosses", "function_words.tsv", "calibration.json", "verification.json")
"""What a folder of resources may hold."""
_OF_FUSION = ("topic_free", "keep_typography", "resources")


@dataclass(frozen=True)
class Settings:
    method: Any = None
    """A method's name, `file.py:name`, a TOML file or an estimator. None is `fusion`, or a saved model's own."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    topic_free: bool = False
    translate: bool = False
    translation_model: str | None = None
    parser: str | None = None
    cache: bool = True
    resources: str | Path | None = None
    """A folder with other profiles, glosses or calibrations than the shipped ones."""
    keep_typography: bool = False
    """Let quotation marks, dashes and the like count as typed. Other methods than the fused ones always do."""

    def __post_init__(self) -> None:
        for name in _OF_FUSION:
            object.__setattr__(self, name, getattr(self, name) or self.chosen.presets.get(name, getattr(self, name)))
        if self.topic_free and not self.fused:
            raise InputError(f"--topic-free works with the methods {' and '.join(FUSED)}. Use one, or drop it.")
        if self.resources is not None and not any((self.resource_folder / part).exists() for part in REPLACEABLE):
            raise InputError(f"{self.resources} holds none of {', '.join(REPLACEABLE)}. See docs/resources.md.")

    @cached_property
    def chosen(self) -> Method:
        return find_method("fusion" if self.method is None else self.method, self.parameters)

    @property
    def fused(self) -> bool:
        return self.chosen.name in FUSED

    @property
    def translates(self) -> bool:
        return bool(self.translate or self.translation_model or self.chosen.translates)

    @property
    def resource_folder(self) -> Path:
        return user_path(self.resources or RESOURCES)

    @cached_property
    def unused(self) -> list[str]:
        """The options that were given and that the method has no use for. The first look at them says so."""
        idle = {
            "resources": self.resources is not None and not self.fused,
            "parser": self.parser not in (None, "spacy") and not self.chosen.parses,
        }
        names = [name for name, given in idle.items() if given]
        warn_unused(f"with the method {self.chosen.name}", *names)
        return names

    def documents(self, texts: Sequence[Text]) -> list[Document]:
        """Translate, fold and parse as the method needs."""
        resources = None if "resources" in self.unused else self.resource_folder
        if language := self.chosen.presets.get("language"):
            texts = [replace(text, language=language_code(language)) for text in texts]
        if self.translates:
            from whowrote.lingual.translation import translate_texts

            texts = translate_texts(texts, self.translation_model, self.cache)
        options = ParseOptions(cache=self.cache, parser=self.parser or "spacy")
        fold = self.fused and not self.keep_typography
        return as_documents(texts, parse=self.chosen.parses, options=options, fold=fold, resources=resources)

    def reference_documents(self) -> list[Document]:
        """Of the reference texts of a `Fusion` that was given as the method."""
        given = self.chosen.presets.get("reference", ())
        return self.documents(read_corpus(given, authored=False).texts) if len(given) else []

    def estimator(self) -> Any:
        """An unfitted scikit-learn classifier of what `documents` gives."""
        estimator = self.chosen.build()
        shared = {name: getattr(self, name) for name in _OF_FUSION}
        return estimator.set_params(**shared) if self.fused else estimator

    def fixed(self) -> dict[str, Any]:
        """What a saved model keeps."""
        plain = replace(self, method=self.chosen.name, parser=self.parser or "spacy")
        return {name: getattr(plain, name) for name in FIXED_BY_MODEL} | {"glosses": own_glosses(self.resource_folder)}

    def under(self, fixed: Mapping[str, Any], model: Path) -> "Settings":
        """These settings with those that a saved model fixes."""
        for name in FIXED_BY_MODEL:
            asked = self.chosen.name if name == "method" and self.method is not None else getattr(self, name)
            if asked and asked != fixed.get(name):
                raise InputError(
                    f"{model} was trained with {name.replace('_', '-')} = {fixed.get(name)}, and a model fixes its "
                    "options. Drop that option, or train the model again with it."
                )
        if fixed.get("method") not in FUSED:
            raise InputError(f"{model} names a method that cannot be saved. Run `whowrote train` again.")
        if fixed.get("glosses") != own_glosses(self.resource_folder):
            raise InputError(
                f"{model} was trained with other glosses than this run has. Give both the same --resources."
            )
        kept: dict[str, Any] = {name: fixed.get(name) for name in FIXED_BY_MODEL} | {
            "method": self.method or fixed["method"]
        }
        return replace(self, **kept)
