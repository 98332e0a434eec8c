"""`methods` and `pan18-search`."""

from pathlib import Path
from typing import Annotated

import typer

import whowrote
from whowrote.cli.options import Format, show

app = typer.Typer()


@app.command()
def methods(
    name: Annotated[str | None, typer.Argument(help="Show this method's parameters.", show_default=False)] = None,
    form: Format = "table",
) -> None:
    """List the methods, or one's parameters."""
    show(whowrote.methods(name), form)


@app.command("pan18-search")
def pan18_search(
    collection: Annotated[Path, typer.Argument(help="A PAN collection of development problems.", show_default=False)],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.toml", help="Save the outcome, for --method.")
    ] = None,
    form: Format = "table",
) -> None:
    """Fix the pan18 method's parameters by a wide search."""
    show(whowrote.pan18_search(collection, output), form)
