"""Every command that takes `--method` looks it up here. The named ones stand in `classic.table`."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from whowrote.errors import InputError
from whowrote.models.classic.parameters import is_plugin, settle
from whowrote.models.classic.table import METHODS, Recipe
from whowrote.storage import input_path, user_path

FUSED = ("fusion", "surface")
"""The methods that are calibrated, explain themselves and can be saved."""


@dataclass(frozen=True)
class Method:
    name: str
    build: Callable[[], Any]
    """Makes an unfitted scikit-learn classifier of `Document`s."""
    parses: bool = False
    translates: bool = False
    presets: Mapping[str, Any] = field(default_factory=dict)
    """The parameters of a `Fusion` that was given as the method."""


def find_method(method: Any, parameters: Mapping[str, Any]) -> Method:
    """`method` is a name, `file.py:name`, a TOML file or an estimator.

    >>> find_method("char-svm", {}).parses, find_method("char-svm", {"unit": "xpos"}).parses
    (False, True)
    """
    if isinstance(method, PathLike):
        method = str(method)
    if is_plugin(method) or not isinstance(method, str):
        return _own(method, parameters)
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
    build = partial(_build, recipe.maker, {"parse": parses} if name in FUSED else values, nested)
    if nested:
        build()  # Only the estimator knows these names.
    return Method(name, build, parses, translates)


def _build(maker: str, values: Mapping[str, Any], nested: Mapping[str, Any]) -> Any:
    estimator = resolve_name(f"whowrote.models.{maker}")(**values)
    if not nested:
        return estimator
    from whowrote.models.classic.own import with_parameters

    return with_parameters(estimator, nested)


def _own(method: Any, parameters: Mapping[str, Any]) -> Method:
    from whowrote.models.classic.own import for_documents, load_estimator, needs_parser, with_parameters

    estimator = with_parameters(load_estimator(method), parameters)
    if type(estimator) is resolve_name("whowrote.models.estimator:Fusion"):
        name = "fusion" if estimator.parse else "surface"
        return Method(name, partial(for_documents, estimator), estimator.parse, presets=estimator.get_params())
    name = method if isinstance(method, str) else type(estimator).__name__
    return Method(name, partial(for_documents, estimator), needs_parser(estimator))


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
    return method if method.name in FUSED else replace(method, name=path.name)
