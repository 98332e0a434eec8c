"""`read`: what whowrote keeps of your files."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from whowrote.cli import options as o
from whowrote.tasks.options import Options, Stage


@o.taking(Stage.READING)
def read(
    corpus: Annotated[Path, typer.Argument(help="A folder, a zip, a table or one file.")],
    format: Annotated[Literal["table", "json"], typer.Option(help="The table shows how each text starts.")] = "table",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also write each kept text into this new folder.")
    ] = None,
    dropped: Annotated[bool, typer.Option("--dropped", help="Also show the words that were left out.")] = False,
    **options: Any,
) -> None:
    """Show what is kept of your files: each text's author, language, length and words, and what was left out."""
    from whowrote.report import listing
    from whowrote.tasks.inputs import read_texts

    found = read_texts("Read", corpus, Options(**options), warn=False)
    if output:
        listing.write_texts(found, output)
    print((listing.as_json if format == "json" else listing.as_table)(found, dropped))
