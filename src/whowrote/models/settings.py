"""A user's choice of method, and of how texts are made ready for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from whowrote.corpus import Text
from whowrote.errors import InputError
from whowrote.features.documents import Document, as_documents
from whowrote.grammar import ParseOptions
from whowrote.models.methods import FUSED, Method, find_method
from whowrote.storage import RESOURCES, user_path

FIXED_BY_MODEL = ("method", "topic_free", "translate", "translation_model", "parser")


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
    """A folder with other profiles or another calibration than the shipped ones."""

    def __post_init__(self) -> None:
        if self.topic_free and not self.fused:
            raise InputError(f"--topic-free works with the methods {' and '.join(FUSED)}. Use one, or drop it.")
        if self.resources is not None and not any(
            (self.resource_folder / part.name).exists() for part in RESOURCES.iterdir()
        ):
            raise InputError(f"{self.resources} holds no profiles folder and no calibration. See docs/resources.md.")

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

    def documents(self, texts: Sequence[Text]) -> list[Document]:
        """Translate and parse as the method needs."""
        if self.translates:
            from whowrote.lingual.translation import translate_texts

            texts = translate_texts(texts, self.translation_model, self.cache)
        options = ParseOptions(cache=self.cache, parser=self.parser or "spacy")
        return as_documents(texts, parse=self.chosen.parses, options=options)

    def estimator(self) -> Any:
        """An unfitted scikit-learn classifier of what `documents` gives."""
        estimator = self.chosen.build()
        return estimator.set_params(topic_free=self.topic_free, resources=self.resources) if self.fused else estimator

    def fixed(self) -> dict[str, Any]:
        """What a saved model keeps."""
        plain = replace(self, method=self.chosen.name, parser=self.parser or "spacy")
        return {name: getattr(plain, name) for name in FIXED_BY_MODEL}

    def under(self, fixed: Mapping[str, Any], model: Path) -> "Settings":
        """These settings with those that a saved model fixes."""
        for name in FIXED_BY_MODEL:
            if (asked := getattr(self, name)) and asked != fixed.get(name):
                raise InputError(
                    f"{model} was trained with {name.replace('_', '-')} = {fixed.get(name)}, and a model fixes its "
                    "options. Drop that option, or train the model again with it."
                )
        if fixed.get("method") not in FUSED:
            raise InputError(f"{model} names a method that cannot be saved. Run `whowrote train` again.")
        kept: dict[str, Any] = {name: fixed.get(name) for name in FIXED_BY_MODEL}
        return replace(self, **kept)
