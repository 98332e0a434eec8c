"""`evaluate`, `search`, `benchmark`, `classify` and `stats`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import whowrote
from whowrote.cli import options as o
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
Test = Annotated[Path | None, Option(metavar="TEXTS", help="Train on the whole corpus, and test on these.")]
Target = Annotated[str, Option(metavar="COLUMN", help="The label to predict.")]
ByAuthor = Annotated[bool, Option("--by-author", help="Join each author's texts into one.")]
MaxTexts = Annotated[int | None, Option(metavar="N", help="Train on at most so many texts of each author or label.")]
PassageWords = Annotated[int | None, Option(metavar="N", help="Cut long texts into passages of about so many words.")]
ShuffleLabels = Annotated[bool, Option("--shuffle-labels", help="A control: with random labels, expect chance.")]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same run.")]


def _tables(*names: str) -> Any:
    plan = o.planned(*(f"{name}.csv" for name in names))
    return Option("--output", "-o", metavar="DIR", callback=plan, help="Also write tables and pictures here.")


@app.command()
@o.taking(Stage.TRAINING)
def evaluate(
    corpus: o.Texts,
    split: Split = None,
    test: Test = None,
    method: Methods = None,
    target: Target = "author",
    by_author: ByAuthor = False,
    max_texts: MaxTexts = None,
    passage_words: PassageWords = None,
    shuffle_labels: ShuffleLabels = False,
    seed: Seed = 0,
    form: o.Format = "table",
    output: Annotated[Path | None, _tables("scores", "labels", "predictions")] = None,
    **options: Any,
) -> None:
    """How well do methods do on your own texts?"""
    result = whowrote.evaluate(
        corpus, split, test=test, method=method, target=target, by_author=by_author, max_texts=max_texts,
        passage_words=passage_words, shuffle_labels=shuffle_labels, seed=seed, **options,
    )  # fmt: skip
    _hand_over(result, form, output)


@app.command()
@o.taking(Stage.TRAINING)
def search(
    corpus: o.Texts,
    grid: Annotated[str, Option(metavar="FILE.toml", help="The values to try; or chapter4 or chapter5.")],
    split: Split = None,
    test: Test = None,
    method: Annotated[str | None, Option(metavar="NAME", help="Where the grid names none; else dtgram-svm.")] = None,
    target: Target = "author",
    by_author: ByAuthor = False,
    max_texts: MaxTexts = None,
    passage_words: PassageWords = None,
    shuffle_labels: ShuffleLabels = False,
    seed: Seed = 0,
    form: o.Format = "table",
    output: Annotated[Path | None, _tables("scores", "settings", "influence")] = None,
    scheduler: o.Scheduler = None,
    **options: Any,
) -> None:
    """Which features and model settings are best? Run it again to resume."""
    result = whowrote.search(
        corpus, grid, split, test=test, method=method, target=target, by_author=by_author, max_texts=max_texts,
        passage_words=passage_words, shuffle_labels=shuffle_labels, seed=seed, scheduler=scheduler, **options,
    )  # fmt: skip
    _hand_over(result, form, output)


@app.command()
@o.taking(Stage.TRAINING & ~Stage.READING)
def benchmark(
    folder: Annotated[Path, Argument(help="Holds a folder for each data set.", show_default=False)],
    preset: Annotated[str, Option(metavar="NAME", help="attribution, strategies or profiling.")] = "attribution",
    method: Methods = None,
    only: Annotated[list[str] | None, Option(metavar="DATASET", help="Run this data set alone. Repeatable.")] = None,
    add: Annotated[list[Path] | None, Option(metavar="FILE.py", help="Your own data sets and scores.")] = None,
    seed: Seed = 0,
    form: o.Format = "table",
    output: Annotated[Path | None, _tables("scores", "datasets", "aggregates")] = None,
    **options: Any,
) -> None:
    """Run the thesis's benchmark on the data sets at hand."""
    result = whowrote.benchmark(folder, preset, method=method, only=only or (), add=add or (), seed=seed, **options)
    _hand_over(result, form, output)


@app.command()
@o.taking(Stage.TRAINING)
def classify(
    labelled: Annotated[Path, Argument(help="Texts with labels: a table, or a PAN 2015 folder.", show_default=False)],
    target: Annotated[list[str], Option(metavar="COLUMN", help="The column to predict. Repeatable.")],
    new: Annotated[Path | None, Argument(help="Texts to label. Without them, it cross-validates.")] = None,
    multi_label: Annotated[bool, Option("--multi-label", help="A cell lists labels, between ; , or |.")] = False,
    by_author: ByAuthor = False,
    split: Split = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE.svg", callback=o.planned(), help="Draw each class's strongest features.")
    ] = None,
    seed: Seed = 0,
    form: o.Format = "table",
    **options: Any,
) -> None:
    """Predict any other label: gender, age, topic, stance."""
    result = whowrote.classify(
        labelled, new, target=target, multi_label=multi_label, by_author=by_author, split=split,
        explain=plot is not None, seed=seed, **options,
    )  # fmt: skip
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
