"""The options that questions share. Each is declared once, for the command line, Python, the page and the report."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Flag, auto
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from whowrote.errors import InputError
from whowrote.models.methods import Method, find_method
from whowrote.models.table import Ability
from whowrote.storage import RESOURCES, user_path

REPLACEABLE = ("profiles", "glosses", "function_words.tsv", "calibration.json", "verification.json")
"""What a folder of resources may hold."""
_OF_FUSION = ("topic_free", "keep_typography", "resources")


class Stage(Flag):
    """An option belongs to a stage, and a question takes the options of the stages that it goes through."""

    READING = auto()
    SIDES = auto()
    PARSING = auto()
    FOLDING = auto()
    MODELLING = auto()
    JUDGING = auto()
    EXPLORING = READING | PARSING | FOLDING
    TRAINING = EXPLORING | MODELLING
    VERIFYING = TRAINING | SIDES
    ATTRIBUTING = VERIFYING | JUDGING


@dataclass(frozen=True)
class Option:
    stage: Stage
    help: str
    """For a switch that is on by default, what turning it off does."""
    metavar: str | None = None
    label: str = ""
    """Its title on the page, which shows only those that have one."""
    saved: bool = False
    """Whether a saved model fixes it."""


def _option(default: Any, stage: Stage, help: str, metavar: str | None = None, **traits: Any) -> Any:
    return field(default=default, metadata={Option: Option(stage, help, metavar, **traits)})


@dataclass(frozen=True)
class Options:
    method: Any = _option(
        None, Stage.MODELLING, "fusion (the default), surface, or another from `whowrote methods`.", "NAME", saved=True
    )
    parameters: Mapping[str, Any] | None = _option(None, Stage.MODELLING, "Set the method's parameters.", "NAME=VALUE")
    closed: bool = _option(
        False, Stage.JUDGING, "You know that the author is a candidate, which rules out “none of these”.",
        label="One of the known authors certainly wrote it",
    )  # fmt: skip
    language: str | None = _option(None, Stage.READING, "The language of all texts, if not to be identified.", "CODE")
    known_language: str | None = _option(None, Stage.SIDES, "The language of the known texts.", "CODE")
    questioned_language: str | None = _option(None, Stage.SIDES, "That of the questioned and reference texts.", "CODE")
    encoding: str | None = _option(None, Stage.READING, "For files whose encoding is detected wrongly.", "NAME")
    split_by: str | None = _option(
        None, Stage.READING, "Make one text of each act, scene, chapter or speaker of a TEI file.", "PART"
    )
    topic_free: bool = _option(
        False, Stage.MODELLING, "Use only grammar, function words and punctuation.",
        label="Ignore the subject matter", saved=True,
    )  # fmt: skip
    keep_typography: bool = _option(
        False, Stage.FOLDING, "Only if all texts came straight from their writers' keyboards: count them as typed.",
        label="Keep quotation marks and dashes", saved=True,
    )  # fmt: skip
    translate: bool = _option(False, Stage.MODELLING, "Translate all texts into English first.", saved=True)
    translation_model: str | None = _option(
        None, Stage.MODELLING, "Translate with this, not opus-mt.", "NAME", saved=True
    )
    parser: str | None = _option(None, Stage.PARSING, "spacy (the default) or stanza.", "NAME", saved=True)
    cache: bool = _option(
        True, Stage.PARSING, "Keep no parses on disk. They would make the next run quick.", label="Keep nothing on disk"
    )
    resources: str | Path | None = _option(
        None, Stage.MODELLING, "Other profiles, glosses or calibration than the shipped ones.", "DIR"
    )

    def __post_init__(self) -> None:
        for name in _OF_FUSION:
            object.__setattr__(self, name, getattr(self, name) or self.chosen.presets.get(name, getattr(self, name)))
        if self.topic_free:
            self.chosen.require(Ability.VIEWS, "cannot be --topic-free")
        if self.resources is not None and not any((self.resource_folder / part).exists() for part in REPLACEABLE):
            raise InputError(f"{self.resources} holds none of {', '.join(REPLACEABLE)}. See docs/resources.md.")

    @cached_property
    def chosen(self) -> Method:
        return find_method("fusion" if self.method is None else self.method, self.parameters or {})

    @property
    def translates(self) -> bool:
        return bool(self.translate or self.translation_model or self.chosen.translates)

    @property
    def resource_folder(self) -> Path:
        return user_path(self.resources or RESOURCES)

    @property
    def idle(self) -> list[str]:
        """The options that were given and that the method has no use for."""
        idle = {
            "closed": self.closed and not self.chosen.can(Ability.CALIBRATED),
            "resources": self.resources is not None and not self.chosen.can(Ability.VIEWS),
            "parser": self.parser not in (None, "spacy") and not self.chosen.parses,
        }
        return [name for name in idle if idle[name]]

    def classifier(self, light: bool = True) -> Any:
        """Unfitted. With `light=False` it is always a scikit-learn estimator."""
        classifier = ((light and self.chosen.build_light) or self.chosen.build)()
        shared = {name: getattr(self, name) for name in _OF_FUSION}
        return replace(classifier, **shared) if self.chosen.can(Ability.VIEWS) else classifier

    def values(self) -> dict[str, Any]:
        """With the method and the parser named, where they were left to their defaults."""
        named = {"method": self.chosen.name, "parser": self.parser or "spacy"}
        return {name: getattr(self, name) for name in OPTIONS} | named

    def fixed(self) -> dict[str, Any]:
        """What a saved model keeps."""
        return {name: value for name, value in self.values().items() if OPTIONS[name].saved}

    def under(self, fixed: Mapping[str, Any], model: Path) -> Self:
        """These options with those that a saved model fixes."""
        kept = {name: fixed.get(name, getattr(Options, name)) for name in self.fixed()}
        for name, asked in self.fixed().items():
            if getattr(self, name) not in (None, getattr(Options, name)) and asked != kept[name]:
                raise InputError(
                    f"{model} was trained with {name.replace('_', '-')} = {kept[name]}, and a model fixes its "
                    "options. Drop that option, or train the model again with it."
                )
        return replace(self, **kept | {"method": self.method or kept["method"]})


OPTIONS: dict[str, Option] = {declared.name: declared.metadata[Option] for declared in fields(Options)}


def options_of(stages: Stage) -> dict[str, Option]:
    return {name: option for name, option in OPTIONS.items() if option.stage in stages}


def typed_name(name: str) -> str:
    """On the command line and the page, a switch that is on by default goes by its opposite."""
    return f"no_{name}" if getattr(Options, name) is True else name


def python_keywords(typed: Mapping[str, Any]) -> dict[str, Any]:
    """
    >>> python_keywords({"no_cache": True, "closed": True})
    {'closed': True, 'cache': False}
    """
    opposites = {typed_name(name): name for name in OPTIONS if typed_name(name) != name}
    plain = {name: value for name, value in typed.items() if name not in opposites}
    return plain | {name: not typed[opposite] for opposite, name in opposites.items() if opposite in typed}


def with_keywords(function: Callable[..., Any], keywords: Iterable[tuple[str, Any, Any]]) -> inspect.Signature:
    """A function's signature with these in place of its `**options`. Each has a name, a type and a default."""
    plain = inspect.signature(function)
    kept = [parameter for parameter in plain.parameters.values() if parameter.kind != parameter.VAR_KEYWORD]
    for name, kind, default in keywords:
        if name not in plain.parameters:
            kept.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind))
    return plain.replace(parameters=kept)
