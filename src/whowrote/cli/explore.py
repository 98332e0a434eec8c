"""`explore map`, `explore rolling` and `explore contrast`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

import whowrote
from whowrote.cli import options as o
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
View = Annotated[
    str, Option(metavar="NAME", help="What to count: words, characters, punctuation, function-words, dt-grams, ...")
]
Size = Annotated[int | None, Option(metavar="N", help="Count n-grams of this size, not the view's own.")]


@app.command("map")
@o.taking(Stage.EXPLORING)
def map_texts(
    context: typer.Context,
    corpus: o.Texts,
    questioned: Annotated[Path | None, Argument(help="More texts, shown with no author.", show_default=False)] = None,
    kind: Annotated[Literal["dendrogram", "consensus", "pca", "mds"], Option(help="The picture.")] = "dendrogram",
    outputs: Outputs = None,
    tables: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            callback=o.planned(*_TABLES),
            help="Write frequencies, distances, trees and Gephi's network here.",
        ),
    ] = None,
    view: View = "words",
    size: Size = None,
    distance: Annotated[Literal["cosine", "burrows", "eder"], Option(help="The kind of Delta.")] = "cosine",
    mfw: Annotated[int, Option(metavar="N", help="How many of the most frequent features to use.")] = 500,
    start_at: Annotated[int, Option(metavar="N", help="The rank of the first feature used.")] = 1,
    culling: Annotated[float, Option(metavar="PERCENT", help="Keep features that so many of the texts have.")] = 0,
    words: Annotated[Path | None, Option(metavar="FILE", help="Use these words, not the most frequent.")] = None,
    linkage: Annotated[Literal["ward", "average", "complete", "single"], Option(help="How groups join.")] = "ward",
    sweep: Annotated[
        tuple[int, int, int],
        Option(metavar="LEAST GREATEST STEP", help="The numbers of features for the consensus and the network."),
    ] = (100, 1000, 100),
    strength: Annotated[float, Option(metavar="SHARE", help="How many trees must agree, from 0.5 to 1.")] = 0.5,
    passage_words: Annotated[int | None, Option(metavar="N", help="Cut texts into passages of about N words.")] = None,
    form: o.Format = "table",
    **options: Any,
) -> None:
    """Which texts are alike? A dendrogram, a consensus tree, or a PCA or MDS map."""
    paths = _checked(outputs)
    if kind != "consensus" and not tables and not any(path.suffix.lower() in (".html", ".htm") for path in paths):
        o.warn_if_given(context, "without --kind consensus, --tables or an HTML page", "sweep", "strength")
    result = whowrote.explore_map(
        corpus, questioned, kind=kind, view=view, size=size, distance=distance, mfw=mfw, start_at=start_at,
        culling=culling, words=words, linkage=linkage, sweep=sweep, strength=strength, passage_words=passage_words,
        **options,
    )  # fmt: skip
    _hand_over(result, form, paths)
    if tables:
        result.save_tables(tables)


@app.command()
@o.taking(Stage.ATTRIBUTING)
def rolling(
    known: o.Known,
    text: Annotated[Path, Argument(help="One long text.", show_default=False)],
    outputs: Outputs = None,
    window: Annotated[int | None, Option(metavar="N", help="Words in a window; else a tenth, 250 to 2,000.")] = None,
    step: Annotated[int | None, Option(metavar="N", help="Words between windows; else a quarter of one.")] = None,
    mark: Annotated[list[str] | None, Option(metavar="PHRASE", help="Draw a line wherever this stands.")] = None,
    reference: Annotated[Path | None, Option(metavar="TEXTS", help="Other writers' texts in its language.")] = None,
    form: o.Format = "table",
    **options: Any,
) -> None:
    """Who wrote which stretch of one long text?"""
    paths = _checked(outputs)
    result = whowrote.explore_rolling(
        known, text, window=window, step=step, marks=mark or (), reference=reference, **options
    )
    _hand_over(result, form, paths)


@app.command()
@o.taking(Stage.EXPLORING)
def contrast(
    primary: o.Texts,
    secondary: Annotated[
        Path | None, Argument(help="The other group, unless both are in the first.", show_default=False)
    ] = None,
    author: Annotated[str | None, Option(metavar="NAME", help="Within one corpus, the author to set apart.")] = None,
    against: Annotated[str | None, Option(metavar="NAME", help="The other author; else all the rest.")] = None,
    questioned: Annotated[Path | None, Option(metavar="TEXTS", help="Place these by the markers.")] = None,
    outputs: Outputs = None,
    view: View = "words",
    size: Size = None,
    segment: Annotated[int | None, Option(metavar="N", help="Words in a segment; else 100 to 2,000.")] = None,
    top: Annotated[int, Option(metavar="N", help="How many markers each side gets.")] = 100,
    form: o.Format = "table",
    **options: Any,
) -> None:
    """Which words or DT-grams set two groups apart? Craig's Zeta."""
    paths = _checked(outputs)
    result = whowrote.explore_contrast(
        primary, secondary, author=author, against=against, questioned=questioned, view=view, size=size,
        segment=segment, top=top, **options,
    )  # fmt: skip
    _hand_over(result, form, paths)


def _hand_over(result: Any, form: str, paths: list[Path]) -> None:
    o.show(result, form)
    for path in paths:
        result.save(path)
