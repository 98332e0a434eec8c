"""The options that questions share. Each is declared once, for the command line, Python, the page and the report."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Flag, auto
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from whowrote.errors import InputError
from whowrote.models.methods import Method, find_method
from whowrote.models.parameters import between, require
from whowrote.models.table import Ability
from whowrote.storage import RESOURCES, user_path

REPLACEABLE = ("profiles", "glosses", "function_words.tsv", "calibration.json", "verification.json")
"""What a folder of resources may hold."""
LEAST_RISK, MOST_RISK = 0.005, 0.5
"""The calibration's cases are too few to vouch for less."""
_OF_FUSION = ("topic_free", "keep_typography", "resources")


class Stage(Flag):
    """An option belongs to a stage, and a question takes the options of the stages that it goes through."""

    ANY = 0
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
    default: Any
    help: str
    """For a switch that is on by default, what turning it off does."""
    metavar: str | None = None
    stage: Stage = Stage.ANY
    label: str = ""
    """Its title on the page, which shows only those that have one. Their default must not be None."""
    saved: bool = False
    """Whether a saved model fixes it."""
    typed: Any = None
    """Its type on the command line, if Python takes more."""

    def spelling(self, name: str) -> str:
        """On the command line and the page, a switch that is on by default goes by its opposite."""
        return f"no_{name}" if self.default is True else name


def option(default: Any, help: str, metavar: str | None = None, **traits: Any) -> Any:
    return field(default=default, metadata={Option: Option(default, help, metavar, **traits)})


_reading, _sides = partial(option, stage=Stage.READING), partial(option, stage=Stage.SIDES)
_parsing, _modelling = partial(option, stage=Stage.PARSING), partial(option, stage=Stage.MODELLING)


@dataclass(frozen=True)
class Options:
    """A subclass adds those of one question."""

    method: Any = _modelling(
        None, "fusion (the default), surface, or another from `whowrote methods`.", "NAME", saved=True, typed=str | None
    )
    parameters: Mapping[str, Any] | None = _modelling(None, "The method's parameters.", "NAME=VALUE", typed=list[str])
    closed: bool = option(
        False, "You know that the author is one of the candidates.", stage=Stage.JUDGING, label="Rule out an outsider"
    )
    risk: float = option(
        0.05,
        f"The share of outsiders' texts that may be given a name, from {LEAST_RISK} to {MOST_RISK}.",
        "SHARE",
        stage=Stage.JUDGING,
        label="Risk of naming an outsider",
    )
    language: str | None = _reading(None, "The language of all texts, if it is not to be identified.", "CODE")
    known_language: str | None = _sides(None, "The language of the known texts.", "CODE")
    questioned_language: str | None = _sides(None, "The language of the questioned and reference texts.", "CODE")
    encoding: str | None = _reading(None, "For files whose encoding is detected wrongly.", "NAME")
    split_by: str | None = _reading(None, "Make one text of each act, scene, chapter or speaker of a TEI file.", "PART")
    topic_free: bool = _modelling(
        False, "Use only grammar, function words and punctuation.", label="Ignore the subject matter", saved=True
    )
    keep_typography: bool = option(
        False,
        "Only if all texts came straight from their writers' keyboards: count them as typed.",
        stage=Stage.FOLDING,
        label="Keep quotation marks and dashes",
        saved=True,
    )
    translate: bool = _modelling(False, "Translate all texts into English first.", saved=True)
    translation_model: str | None = _modelling(None, "Translate with this model, not opus-mt.", "NAME", saved=True)
    parser: str | None = _parsing(None, "spacy (the default) or stanza.", "NAME", saved=True)
    cache: bool = _parsing(True, "Store no parses, which would make the next run quick.", label="Keep nothing on disk")
    resources: str | Path | None = _modelling(None, "Your own profiles, glosses or calibration.", "DIR", typed=Path)

    @classmethod
    def declared(cls, stages: Stage = Stage.ATTRIBUTING) -> dict[str, Option]:
        return {f.name: f.metadata[Option] for f in fields(cls) if f.metadata[Option].stage in stages}

    def __post_init__(self) -> None:
        for name in _OF_FUSION:
            object.__setattr__(self, name, getattr(self, name) or self.chosen.presets.get(name, getattr(self, name)))
        require("risk", self.risk, between(LEAST_RISK, MOST_RISK))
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
            "risk": self.risk != Options.risk and not self.chosen.can(Ability.CALIBRATED),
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


OPTIONS = Options.declared()


def python_keywords(typed: Mapping[str, Any]) -> dict[str, Any]:
    """From the spellings of the command line and the page."""
    opposites = {option.spelling(name): name for name, option in OPTIONS.items() if option.default is True}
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
