"""Gives a public function the shared options as keywords, with their types, defaults and meanings."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import ParamSpec, TypeVar

from whowrote.tasks.options import Options, Stage, with_keywords
from whowrote.unused import one_run

P = ParamSpec("P")
R = TypeVar("R")


def taking(stages: Stage, kind: type[Options] = Options) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """For a function with `**options`, whose docstring ends in its parameters and then an example."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        options, types = kind.declared(stages), {field.name: field.type for field in fields(kind)}
        keywords = [(name, types[name], options[name].default) for name in options]
        signature = with_keywords(function, keywords)

        @wraps(function)
        def call(*arguments: P.args, **given: P.kwargs) -> R:
            signature.bind(*arguments, **given)
            with one_run():
                return function(*arguments, **given)

        added = [name for name in options if name not in function.__annotations__]
        meanings = [
            f"\n    {name}: {'If False: ' * (options[name].default is True)}{options[name].help}" for name in added
        ]
        opening, marker, example = (inspect.getdoc(function) or "").partition("\n\n>>>")
        call.__doc__, vars(call)["__signature__"] = "".join([opening, *meanings, marker, example]), signature
        return call

    return decorate
