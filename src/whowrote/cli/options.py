"""Options that several commands share, and how results are printed."""

import json
import tomllib
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Argument, Context

from whowrote.errors import InputError
from whowrote.tasks.options import Option, Options, Stage, python_keywords, with_keywords
from whowrote.unused import warn_unused

if TYPE_CHECKING:
    from whowrote.report.result import Result


def planned(*names: str) -> Callable[[Context, Any], Any]:
    """The callback of an option that names files to write or, with `names`, a folder to write those into. An input
    among them is then refused when it is met, and not after the work."""

    def plan(context: Context, given: Any) -> Any:
        from whowrote.storage import planned_outputs

        paths = [] if given is None else given if isinstance(given, list) else [given]
        context.with_resource(planned_outputs(Path(path, name) for path in paths for name in names or [""]))
        return given

    return plan


Texts = Annotated[Path, Argument(help="A folder, table or file of texts.", show_default=False)]
Known = Annotated[
    Path, Argument(help="Texts by known authors: a folder, a table, or a saved model.", show_default=False)
]
Questioned = Annotated[Path, Argument(help="The texts in question: a folder, a table or one file.", show_default=False)]
Format = Annotated[Literal["table", "json", "csv"], typer.Option("--format", help="How to print the result.")]
Report = Annotated[
    Path | None, typer.Option(metavar="FILE.html", callback=planned(), help="Also write a report with the evidence.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]


def taking(stages: Stage, options: type[Options] = Options) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command with `**options` the shared options of these stages, and passes them on as Python names them."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def call(*arguments: Any, **given: Any) -> None:
            given |= {"parameters": assigned_parameters(given["parameters"])} if "parameters" in given else {}
            command(*arguments, **python_keywords(given))

        keywords = [
            _typed(*pair, options.__dataclass_fields__[pair[0]].type) for pair in options.declared(stages).items()
        ]
        vars(call)["__signature__"] = with_keywords(command, keywords)
        return call

    return decorate


def _typed(name: str, option: Option, kind: Any) -> tuple[str, Any, Any]:
    spelling = option.spelling(name)
    flag = "--set" if name == "parameters" else f"--{spelling.replace('_', '-')}"
    declared = typer.Option(flag, metavar=option.metavar, help=option.help)
    return spelling, Annotated[option.typed or kind, declared], option.default if spelling == name else False


def warn_if_given(context: Context, why: str, *options: str) -> None:
    """Warn of those among these idle options that the user typed, be it with their default value."""
    typed = [name for name in options if (source := context.get_parameter_source(name)) and source.name != "DEFAULT"]
    warn_unused(why, *typed)


def assigned_parameters(assignments: list[str] | None) -> dict[str, Any]:
    """Values are read as TOML, and else as plain words."""
    found = {}
    for assignment in assignments or []:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f'--set takes NAME=VALUE, not "{assignment}".')
        try:
            found[name.strip()] = tomllib.loads(f"value = {value}")["value"]
        except tomllib.TOMLDecodeError:
            found[name.strip()] = value
    return found


def show(result: "Result", form: str) -> None:
    if form == "json":
        print(json.dumps(result.to_dict(), ensure_ascii=False))
    elif form == "csv":
        print(result.to_csv(), end="")
    else:
        print(result)
