"""Options that several commands share, and how results are printed."""

import json
import tomllib
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Context, Option

from whowrote.errors import InputError
from whowrote.tasks.options import OPTIONS, Options, Stage, options_of, python_keywords, typed_name, with_keywords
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
Format = Annotated[Literal["table", "json", "csv"], Option("--format", help="How to print the result.")]
Report = Annotated[
    Path | None, Option(metavar="FILE.html", callback=planned(), help="Also write a report with the evidence.")
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]


def taking(stages: Stage) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command with `**options` the shared options of these stages, and passes them on as Python names them."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def call(**given: Any) -> None:
            given |= {"parameters": assigned_parameters(given["parameters"])} if "parameters" in given else {}
            command(**python_keywords(given))

        vars(call)["__signature__"] = with_keywords(command, map(_typed, options_of(stages)))
        return call

    return decorate


def _typed(name: str) -> tuple[str, Any, Any]:
    option, default, typed = OPTIONS[name], getattr(Options, name), typed_name(name)
    flag, kind = f"--{typed.replace('_', '-')}", str | None if default is None else type(default)
    flag, kind = ("--set", list[str] | None) if name == "parameters" else (flag, kind)
    return (
        typed,
        Annotated[kind, Option(flag, metavar=option.metavar, help=option.help)],
        default if typed == name else False,
    )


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
