"""Gives a public function the shared options as keywords, with their types, defaults and meanings."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from whowrote.tasks.options import Options, Stage, options_of, with_keywords
from whowrote.unused import one_run

P = ParamSpec("P")
R = TypeVar("R")


def taking(stages: Stage) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """For a function with `**options`, whose docstring ends in its parameters and then an example."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        options = {name: option for name, option in options_of(stages).items() if name not in function.__annotations__}
        keywords = [(name, Options.__annotations__[name], getattr(Options, name)) for name in options]
        signature = with_keywords(function, keywords)

        @wraps(function)
        def call(*arguments: P.args, **given: P.kwargs) -> R:
            signature.bind(*arguments, **given)
            with one_run():
                return function(*arguments, **given)

        meanings = [
            f"\n    {name}: {'If False: ' * (value is True)}{options[name].help}" for name, _, value in keywords
        ]
        opening, marker, example = (inspect.getdoc(function) or "").partition("\n\n>>>")
        call.__doc__, vars(call)["__signature__"] = "".join([opening, *meanings, marker, example]), signature
        return call

    return decorate
