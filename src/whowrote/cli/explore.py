"""`explore map`, `explore rolling` and `explore contrast`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import whowrote
from whowrote.cli import options as o
from whowrote.tasks.explore.options import ContrastOptions, MapOptions, RollingOptions
from whowrote.tasks.options import Stage

app = typer.Typer(help="Clusters, who wrote which part, and telltale words.", no_args_is_help=True)
_TABLES = ("nodes.csv", "edges.csv", "frequencies.csv", "distances.csv", "table_with_frequencies.txt")


def _checked(paths: list[Path] | None) -> list[Path]:
    """A wrong ending is refused before the work, not after it."""
    from whowrote.report.explore import output_path

    return [output_path(path) for path in paths or []]


Outputs = Annotated[
    list[Path] | None,
    Option(
        "--output",
        "-o",
        "--report",
        metavar="FILE",
        callback=o.planned(),
        help="Save as .svg, .png, .pdf, .html or .csv. Repeatable.",
    ),
]


@app.command("map")
@o.taking(Stage.EXPLORING, MapOptions)
def map_texts(
    context: typer.Context,
    corpus: o.Texts,
    questioned: Annotated[Path | None, Argument(help="More texts, shown with no author.", show_default=False)] = None,
    outputs: Outputs = None,
    tables: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            callback=o.planned(*_TABLES),
            help="Write frequencies, distances, trees and Gephi's network here.",
        ),
    ] = None,
    form: o.Format = "table",
    **options: Any,
) -> None:
    """Which texts are alike? A dendrogram, a consensus tree, or a PCA or MDS map."""
    paths = _checked(outputs)
    pages = [path for path in paths if path.suffix.lower() in (".html", ".htm")]
    if options["kind"] != "consensus" and not tables and not pages:
        o.warn_if_given(context, "without --kind consensus, --tables or an HTML page", "sweep", "strength")
    result = whowrote.explore_map(corpus, questioned, **options)
    _hand_over(result, form, paths)
    if tables:
        result.save_tables(tables)


@app.command()
@o.taking(Stage.ATTRIBUTING, RollingOptions)
def rolling(
    known: o.Known,
    text: Annotated[Path, Argument(help="One long text.", show_default=False)],
    outputs: Outputs = None,
    mark: Annotated[list[str] | None, Option(metavar="PHRASE", help="Draw a line wherever this stands.")] = None,
    reference: Annotated[Path | None, Option(metavar="TEXTS", help="Other writers' texts in its language.")] = None,
    form: o.Format = "table",
    **options: Any,
) -> None:
    """Who wrote which stretch of one long text?"""
    paths = _checked(outputs)
    _hand_over(whowrote.explore_rolling(known, text, marks=mark or (), reference=reference, **options), form, paths)


@app.command()
@o.taking(Stage.EXPLORING, ContrastOptions)
def contrast(
    primary: o.Texts,
    secondary: Annotated[
        Path | None, Argument(help="The other group, unless both are in the first.", show_default=False)
    ] = None,
    questioned: Annotated[Path | None, Option(metavar="TEXTS", help="Place these by the markers.")] = None,
    outputs: Outputs = None,
    form: o.Format = "table",
    **options: Any,
) -> None:
    """Which words or DT-grams set two groups apart? Craig's Zeta."""
    paths = _checked(outputs)
    _hand_over(whowrote.explore_contrast(primary, secondary, questioned=questioned, **options), form, paths)


def _hand_over(result: Any, form: str, paths: list[Path]) -> None:
    o.show(result, form)
    for path in paths:
        result.save(path)
