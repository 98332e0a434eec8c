"""The `whowrote` command. Commands import what they need when they run, so that `--help` is quick."""

import atexit
import errno
import gc
import os
import sys
from typing import TextIO

import typer

from whowrote.cli import attribution, evaluation, explore, extraction, housekeeping, reddit
from whowrote.errors import InputError

_OBJECTS_BETWEEN_COLLECTIONS = 500_000
"""Imports and rankings make many objects and hardly any garbage, so frequent collections are wasted."""
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

app = typer.Typer(
    help="Who wrote this text? Authorship attribution within one language and across languages.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(attribution.app)
app.add_typer(evaluation.app)
app.add_typer(explore.app, name="explore")
app.add_typer(extraction.app)
app.command()(housekeeping.serve)
app.add_typer(reddit.app, name="reddit")
app.add_typer(housekeeping.models, name="models")
app.add_typer(housekeeping.cache, name="cache")


@app.callback()
def _before_each_command(context: typer.Context) -> None:
    from whowrote.storage.drafts import remove_abandoned
    from whowrote.unused import one_run

    remove_abandoned()
    context.with_resource(one_run())


def main() -> None:
    from whowrote.cli.terminal import reporting

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Or the interpreter would search all objects once more on its way out.
    try:
        try:
            with reporting():
                app(prog_name="whowrote")
        finally:
            if sys.stdout:  # Or a short result would meet a full disk only once Python is shutting down.
                sys.stdout.flush()
    except InputError as error:
        _fail(str(error))
    except BrokenPipeError:  # The reader, `head` say, has all that it wants.
        _discard(sys.stdout)
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        _discard(sys.stdout)
        _fail(f"Cannot write {error.filename or 'the output'}: {error.strerror}. Make room, or write elsewhere.")


def _fail(message: str) -> None:
    from whowrote.cli.terminal import printable

    try:
        print(f"Error: {printable(message)}", file=sys.stderr)
    except OSError:  # It goes to the same full disk.
        _discard(sys.stderr)
    sys.exit(2)


def _discard(stream: TextIO) -> None:
    """Python would try once more to write what is left in its buffer."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
