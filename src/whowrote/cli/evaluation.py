"""`evaluate`, `search`, `benchmark`, `classify`, `stats`, `methods` and `pan18-search`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import whowrote
from whowrote.cli import options as o
from whowrote.evaluation.options import LabelOptions, SplitOptions
from whowrote.tasks.options import Stage

app = typer.Typer()

Methods = Annotated[
    list[str] | None, Option("--method", metavar="NAME", help="A method from `whowrote methods`. Repeat to compare.")
]
Split = Annotated[
    str | None,
    Option(
        metavar="SPEC",
        help="kfold:5 (the default), leave:COLUMN, given:COLUMN, sampled:en,de (the thesis's Algorithm 1), "
        "novel:en,es (its Algorithm 2), or a saved splits.json.",
    ),
]


def _tables(*names: str) -> Any:
    plan = o.planned(*(f"{name}.csv" for name in names))
    return Option("--output", "-o", metavar="DIR", callback=plan, help="Also write tables and pictures here.")


@app.command()
@o.taking(Stage.TRAINING, SplitOptions)
def evaluate(
    corpus: o.Texts,
    split: Split = None,
    method: Methods = None,
    form: o.Format = "table",
    output: Annotated[Path | None, _tables("scores", "labels", "predictions")] = None,
    **options: Any,
) -> None:
    """How well do methods do on your own texts?"""
    _hand_over(whowrote.evaluate(corpus, split, method=method, **options), form, output)


@app.command()
@o.taking(Stage.TRAINING, SplitOptions)
def search(
    corpus: o.Texts,
    grid: Annotated[str, Option(metavar="FILE.toml", help="The values to try; or chapter4 or chapter5.")],
    split: Split = None,
    method: Annotated[str | None, Option(metavar="NAME", help="Where the grid names none; else dtgram-svm.")] = None,
    form: o.Format = "table",
    output: Annotated[Path | None, _tables("scores", "settings", "influence")] = None,
    scheduler: o.Scheduler = None,
    **options: Any,
) -> None:
    """Which features and model settings are best? Run it again to resume."""
    _hand_over(whowrote.search(corpus, grid, split, method=method, scheduler=scheduler, **options), form, output)


@app.command()
@o.taking(Stage.TRAINING & ~Stage.READING)
def benchmark(
    folder: Annotated[Path, Argument(help="Holds a folder for each data set.", show_default=False)],
    preset: Annotated[str, Option(metavar="NAME", help="attribution, strategies or profiling.")] = "attribution",
    method: Methods = None,
    only: Annotated[list[str] | None, Option(metavar="DATASET", help="Run this data set alone. Repeatable.")] = None,
    add: Annotated[list[Path] | None, Option(metavar="FILE.py", help="Your own data sets and scores.")] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same run.")] = 0,
    form: o.Format = "table",
    output: Annotated[Path | None, _tables("scores", "datasets", "aggregates")] = None,
    **options: Any,
) -> None:
    """Run the thesis's benchmark on the data sets at hand."""
    result = whowrote.benchmark(folder, preset, method=method, only=only or (), add=add or (), seed=seed, **options)
    _hand_over(result, form, output)


@app.command()
@o.taking(Stage.TRAINING, LabelOptions)
def classify(
    labelled: Annotated[Path, Argument(help="Texts with labels: a table, or a PAN 2015 folder.", show_default=False)],
    target: Annotated[list[str], Option(metavar="COLUMN", help="The column to predict. Repeatable.")],
    new: Annotated[Path | None, Argument(help="Texts to label. Without them, it cross-validates.")] = None,
    multi_label: Annotated[bool, Option("--multi-label", help="A cell lists labels, between ; , or |.")] = False,
    split: Split = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE.svg", callback=o.planned(), help="Draw each class's strongest features.")
    ] = None,
    form: o.Format = "table",
    **options: Any,
) -> None:
    """Predict any other label: gender, age, topic, stance."""
    explain = plot is not None
    result = whowrote.classify(
        labelled, new, target=target, multi_label=multi_label, split=split, explain=explain, **options
    )
    o.show(result, form)
    if plot:
        result.plot(plot)


@app.command()
@o.taking(Stage.READING)
def stats(
    corpus: o.Texts,
    by: Annotated[str | None, Option(metavar="COLUMN", help="Add a row for each value of this column.")] = None,
    form: o.Format = "table",
    **options: Any,
) -> None:
    """A corpus's sizes and balance, and whether it is cross-language."""
    o.show(whowrote.stats(corpus, by=by, **options), form)


def _hand_over(result: Any, form: str, output: Path | None) -> None:
    o.show(result, form)
    if output:
        result.save(output)


@app.command()
def methods(
    name: Annotated[str | None, Argument(help="Show this method's parameters.", show_default=False)] = None,
    form: o.Format = "table",
) -> None:
    """List the methods, or one's parameters."""
    o.show(whowrote.methods(name), form)


@app.command("pan18-search")
def pan18_search(
    collection: Annotated[Path, Argument(help="A PAN collection of development problems.", show_default=False)],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE.toml", help="Save the outcome, for --method.")
    ] = None,
    form: o.Format = "table",
) -> None:
    """Fix the pan18 method's parameters by a wide search."""
    o.show(whowrote.pan18_search(collection, output), form)
