"""`read`: what whowrote keeps of your files."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from whowrote.cli import options as o


def read(
    corpus: Annotated[Path, typer.Argument(help="A folder, a zip, a table or one file.")],
    format: Annotated[Literal["table", "json"], typer.Option(help="The table shows how each text starts.")] = "table",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also write each kept text into this new folder.")
    ] = None,
    dropped: Annotated[bool, typer.Option("--dropped", help="Also show the words that were left out.")] = False,
    encoding: o.Encoding = None,
    split_by: o.SplitBy = None,
    language: Annotated[str | None, typer.Option(help="The language of all the texts.")] = None,
) -> None:
    """Show what is kept of your files: each text's author, language, length and words, and what was left out."""
    from whowrote.corpus.loading import survey_corpus
    from whowrote.progress import log
    from whowrote.report import listing

    found = survey_corpus(corpus, language=language, encoding=encoding, split_by=split_by)
    log.info(f"Read {found.summary()}")
    if output:
        listing.write_texts(found, output)
    print((listing.as_json if format == "json" else listing.as_table)(found, dropped))
