"""Every command that takes `--method` looks it up here. The named ones stand in `table`."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from whowrote.errors import InputError
from whowrote.models.parameters import is_plugin, settle
from whowrote.models.table import METHODS, Ability, Recipe, methods_with
from whowrote.storage import input_path, user_path


@dataclass(frozen=True)
class Method:
    name: str
    build: Callable[[], Any]
    """Makes an unfitted scikit-learn classifier of `Document`s."""
    parses: bool = False
    translates: bool = False
    abilities: Ability = Ability.NONE
    build_light: Callable[[], Any] | None = None
    """Makes one that only fits and predicts, where that spares importing scikit-learn."""
    presets: Mapping[str, Any] = field(default_factory=dict)
    """The parameters of a `Fusion` that was given as the method."""

    def can(self, ability: Ability) -> bool:
        return ability in self.abilities

    def require(self, ability: Ability, lack: str) -> None:
        """`lack` completes "The method char-svm ..."."""
        if not self.can(ability):
            raise InputError(f"The method {self.name} {lack}. Use {' or '.join(methods_with(ability))}.")


def find_method(method: Any, parameters: Mapping[str, Any]) -> Method:
    """`method` is a name, `file.py:name`, a TOML file or an estimator.

    >>> find_method("char-svm", {}).parses, find_method("char-svm", {"unit": "xpos"}).parses
    (False, True)
    """
    if isinstance(method, PathLike):
        method = str(method)
    if is_plugin(method) or not isinstance(method, str):
        return _plugged_in(method, parameters)
    if method.endswith(".toml"):
        return _described(input_path(method), parameters)
    return _named(method, parameters)


def recipe_of(name: str) -> Recipe:
    if name not in METHODS:
        raise InputError(
            f'There is no method "{name}". Choose from: {", ".join(METHODS)}. '
            "--method also takes file.py:name and a TOML file."
        )
    return METHODS[name]


def _named(name: str, parameters: Mapping[str, Any]) -> Method:
    recipe = recipe_of(name)
    given = {key.removeprefix("features__"): value for key, value in parameters.items()}
    nested = {key: given.pop(key) for key in list(given) if "__" in key}
    values = settle(name, recipe.defaults, given)
    translates = values.pop("translate", False)
    parses = recipe.parses or values.get("vote", False) or values.get("unit", "char") not in ("char", "word")
    values |= {"parse": parses} if Ability.VIEWS in recipe.abilities else {}
    build = partial(_build, recipe.maker, values, nested)
    if nested:
        build()  # Only the estimator knows these names.
    light = partial(_build, recipe.light_maker, values, {}) if recipe.light_maker and not nested else None
    return Method(name, build, parses, translates, recipe.abilities, light)


def _build(maker: str, values: Mapping[str, Any], nested: Mapping[str, Any]) -> Any:
    estimator = resolve_name(f"whowrote.models.{maker}")(**values)
    if not nested:
        return estimator
    from whowrote.models.plugins import with_parameters

    return with_parameters(estimator, nested)


def _plugged_in(method: Any, parameters: Mapping[str, Any]) -> Method:
    from whowrote.models.plugins import for_documents, load_estimator, needs_parser, with_parameters

    estimator = with_parameters(load_estimator(method), parameters)
    build = partial(for_documents, estimator)
    if type(estimator) is resolve_name("whowrote.models.estimators:Fusion"):
        named = _named("fusion" if estimator.parse else "surface", {})
        usual = estimator.scorer is type(estimator).scorer  # Evidence, saved models and `verify` have their own.
        abilities = named.abilities if usual else Ability.CALIBRATED | Ability.VIEWS
        return Method(named.name, build, named.parses, abilities=abilities, presets=estimator.get_params())
    return Method(method if isinstance(method, str) else type(estimator).__name__, build, needs_parser(estimator))


def _described(path: Path, parameters: Mapping[str, Any]) -> Method:
    """A file with `method = NAME` and that method's parameters, beside it or under `[parameters]`."""
    try:
        described = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {error}. See docs/methods.md for a method's TOML file.") from error
    if isinstance(described.get("parameters"), dict):
        described |= described.pop("parameters")
    for key, value in described.items():
        if isinstance(value, str) and value != "none":
            beside = path.parent / user_path(value)
            if is_plugin(value) or key == "words" or (key == "model" and beside.is_dir()):
                described[key] = str(beside)
    base = described.pop("method", None)
    if not isinstance(base, str) or base.endswith(".toml"):
        raise InputError(f'{path} must say which method it sets up, with a line such as: method = "char-svm"')
    try:
        method = find_method(base, described | dict(parameters))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return method if method.can(Ability.SAVABLE) else replace(method, name=path.name)
