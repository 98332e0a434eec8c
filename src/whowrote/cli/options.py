"""Options that several commands share, and how results are printed."""

import json
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Context, Option

from whowrote.errors import InputError
from whowrote.unused import warn_unused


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
Method = Annotated[
    str | None, Option(metavar="NAME", help="fusion (the default), surface, or another from `whowrote methods`.")
]
Parameters = Annotated[
    list[str] | None, Option("--set", metavar="NAME=VALUE", help="Set one of the method's parameters.")
]
Format = Annotated[Literal["table", "json", "csv"], Option("--format", help="How to print the result.")]
Report = Annotated[
    Path | None, Option(metavar="FILE.html", callback=planned(), help="Also write a report with the evidence.")
]
Language = Annotated[
    str | None, Option(metavar="CODE", help="The language of all texts, if it is not to be identified.")
]
KnownLanguage = Annotated[str | None, Option(metavar="CODE", help="The language of the known texts.")]
QuestionedLanguage = Annotated[
    str | None, Option(metavar="CODE", help="The language of the questioned and reference texts.")
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="For files whose encoding is detected wrongly.")]
SplitBy = Annotated[
    str | None, Option(metavar="PART", help="Make one text of each act, scene, chapter or speaker of a TEI file.")
]
TopicFree = Annotated[bool, Option("--topic-free", help="Use only grammar, function words and punctuation.")]
KeepTypography = Annotated[
    bool,
    Option("--keep-typography", help="All texts came straight from their writers' keyboards: count them as typed."),
]
Translate = Annotated[bool, Option("--translate", help="Translate all texts into English first.")]
TranslationModel = Annotated[str | None, Option(metavar="NAME", help="Translate with this model, not opus-mt.")]
Parser = Annotated[str | None, Option(metavar="NAME", help="spacy (the default) or stanza.")]
NoCache = Annotated[bool, Option("--no-cache", help="Keep nothing of the texts on disk.")]
Resources = Annotated[
    Path | None, Option(metavar="DIR", help="Other profiles, glosses or calibration than the shipped ones.")
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]


def warn_if_given(context: Context, why: str, *options: str) -> None:
    """Warn of those among these idle options that the user typed, be it with their default value."""
    typed = [name for name in options if (source := context.get_parameter_source(name)) and source.name != "DEFAULT"]
    warn_unused(why, *typed)


def parameters(assignments: list[str] | None) -> dict[str, Any]:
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


def show(result: Any, form: str) -> None:
    """Print a result that has `to_dict`, `to_csv` and a table as its string."""
    if form == "json":
        print(json.dumps(result.to_dict(), ensure_ascii=False))
    elif form == "csv":
        print(result.to_csv(), end="")
    else:
        print(result)
