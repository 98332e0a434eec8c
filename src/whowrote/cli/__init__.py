"""The `whowrote` command. Commands import what they need when they run, so that `--help` is quick."""

import atexit
import gc
import os
import sys

import typer

from whowrote.cli import (
    attribution,
    evaluation,
    explore,
    extraction,
    housekeeping,
    methods,
    reading,
    reddit,
    serve,
    verification,
)
from whowrote.errors import InputError

_OBJECTS_BETWEEN_COLLECTIONS = 500_000
"""Imports and rankings make many objects and hardly any garbage, so frequent collections are wasted."""

app = typer.Typer(
    help="Who wrote this text? Authorship attribution within one language and across languages.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(attribution.app)
app.add_typer(verification.app)
app.add_typer(evaluation.app)
app.add_typer(explore.app, name="explore")
app.command()(reading.read)
app.add_typer(extraction.app)
app.add_typer(methods.app)
app.add_typer(serve.app)
app.add_typer(reddit.app, name="reddit")
app.add_typer(housekeeping.models, name="models")
app.add_typer(housekeeping.cache, name="cache")


def main() -> None:
    from whowrote.cli.terminal import printable, reporting

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Or the interpreter would search all objects once more on its way out.
    try:
        with reporting():
            app(prog_name="whowrote")
    except InputError as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:  # The reader, `head` say, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
