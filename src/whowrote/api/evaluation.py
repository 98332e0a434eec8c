"""`evaluate`, `search`, `benchmark`, `classify` and `stats`."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from whowrote.api.keywords import taking
from whowrote.corpus import Source, Text, passages
from whowrote.errors import InputError
from whowrote.evaluation import search as searching
from whowrote.evaluation.benchmark import run_benchmark
from whowrote.evaluation.classification import classify_and_score
from whowrote.evaluation.comparison import compare, in_passages, labelled_methods
from whowrote.evaluation.datasets import Dataset, corpus_loader
from whowrote.evaluation.experiments import plan, sides
from whowrote.evaluation.suites import Aggregate, find_suite
from whowrote.parallel import on_cluster
from whowrote.report.evaluation import BenchmarkResult, ClassificationResult, EvaluationResult, SearchResult, Statistics
from whowrote.storage import user_path
from whowrote.tasks.inputs import read_texts
from whowrote.tasks.options import Options, Stage
from whowrote.unused import warn_unused

__all__ = ["Aggregate", "Dataset", "benchmark", "classify", "corpus_loader", "evaluate", "search", "stats"]


@taking(Stage.TRAINING)
def evaluate(
    corpus: Source, split: str | None = None, *, test: Source | None = None, method: Any = None, target: str = "author",
    by_author: bool = False, max_texts: int | None = None, passage_words: int | None = None,
    shuffle_labels: bool = False, seed: int = 0, **options: Any,
) -> EvaluationResult:  # fmt: skip
    """How well do methods do on these texts?

    Parameters:
        corpus: Labelled texts, as `read_corpus` takes them.
        split: A protocol of docs/evaluation.md. None is five folds.
        test: Texts to test on, after training on the whole corpus.
        method: A method, a list of them, or some by label.
        target: The column to predict.
        by_author: Join each author's texts into one.
        max_texts: Train on at most so many texts of each label.
        passage_words: Cut long texts into passages of about so many words.
        shuffle_labels: A control: with random labels, expect chance.
        seed: The same seed gives the same run.

    >>> [row["split"] for row in evaluate(demo / "known", "kfold:2", method="cosine-delta").rows()]
    ['fold 1', 'fold 2']
    """
    methods = labelled_methods(method, options)
    texts, split = _texts_to_split(
        corpus, split, test, replace(next(iter(methods.values())), **options), by_author, passage_words
    )
    experiment = plan(texts, split, target=target, caps=_caps(max_texts), seed=seed, shuffle=shuffle_labels)
    return EvaluationResult(**vars(compare(experiment, methods, seed)))


@taking(Stage.TRAINING)
def search(
    corpus: Source, grid: searching.Grid, split: str | None = None, *, test: Source | None = None,
    target: str = "author", by_author: bool = False, max_texts: int | None = None, passage_words: int | None = None,
    shuffle_labels: bool = False, seed: int = 0, scheduler: str | None = None, method: Any = None, **options: Any,
) -> SearchResult:  # fmt: skip
    """Which settings are best? The texts are read and split as by `evaluate`, whose parameters it shares.

    Parameters:
        grid: The values to try for each parameter: a mapping, a list of such, a TOML file, "chapter4" or "chapter5".
        scheduler: The address of a Dask cluster to run on.
        method: The method, where the grid names none. None is dtgram-svm.

    >>> len(search(demo / "known", {"C": [0.1, 1]}, "kfold:2", method="char-svm").summary())
    2
    """
    base, points = Options(method or "dtgram-svm", **options), searching.grid_points(grid)
    if method and all("method" in point for point in points):
        warn_unused("with a grid that names its methods", "method")
    texts, split = _texts_to_split(corpus, split, test, base, by_author, passage_words)
    experiment = plan(texts, split, target=target, caps=_caps(max_texts), seed=seed, shuffle=shuffle_labels)
    with on_cluster(scheduler):
        return SearchResult(**vars(searching.search(experiment, points, base, seed)))


@taking(Stage.TRAINING & ~Stage.READING)
def benchmark(
    folder: str | Path, preset: str = "attribution", *, method: Any = None, only: Sequence[str] = (),
    add: Iterable[Dataset | Aggregate | str | Path] = (), seed: int = 0, **options: Any,
) -> BenchmarkResult:  # fmt: skip
    """Run the thesis's benchmark on the data sets at hand.

    Parameters:
        folder: Holds a folder for each data set.
        preset: "attribution", "strategies" or "profiling".
        method: A method, a list of them, or some by label. None runs the preset's own.
        only: The names of the data sets to run. Empty runs all.
        add: Further data sets and aggregate scores, or Python files that define some.
        seed: The same seed gives the same run.

    >>> mine = Dataset("demo", "known", "the demo", corpus_loader("kfold:2"))
    >>> benchmark(demo, add=[mine], method="cosine-delta").to_dict()["datasets"][0]["splits"]
    2
    """
    suite = find_suite(preset).extended(add)
    methods = method or {label: Options(**options | dict(arguments)) for label, arguments in suite.methods.items()}
    return BenchmarkResult(
        **vars(run_benchmark(user_path(folder), suite, labelled_methods(methods, options), only, seed))
    )


@taking(Stage.TRAINING)
def classify(
    labelled: Source, new: Source | None = None, *, target: str | Sequence[str], multi_label: bool = False,
    by_author: bool = False, split: str | None = None, explain: bool = True, seed: int = 0, **options: Any,
) -> ClassificationResult:  # fmt: skip
    """Predict one or more columns for new texts or, with none, measure how well that can be done.

    Parameters:
        labelled: Texts with labels: a table, rows, or a PAN 2015 folder.
        new: The texts to label.
        target: The column or columns to predict.
        multi_label: A cell lists labels, between ; , or |.
        by_author: Join each author's texts into one.
        split: The protocol of the measurement, as in `evaluate`.
        explain: Find the features that speak most for each label.
        seed: The same seed gives the same run.

    >>> rows = [{"text": "so glad, so happy", "mood": "good"}, {"text": "too sad to speak", "mood": "bad"}]
    >>> classify(rows, ["happy"], target="mood", method="char-svm").documents[0]["mood"]
    'good'
    """
    chosen, targets = Options(**options), [target] if isinstance(target, str) else target
    known = _labelled("Labelled", labelled, chosen, by_author)
    asked = () if new is None else _labelled("New", new, chosen, by_author)
    return ClassificationResult(
        **vars(classify_and_score(known, asked, targets, chosen, multi_label, split, explain, seed))
    )


@taking(Stage.READING)
def stats(corpus: Source, *, by: str | None = None, **options: Any) -> Statistics:
    """A corpus's sizes and balance, as in the thesis's Table 6.1.

    Parameters:
        corpus: Texts, as `read_corpus` takes them.
        by: A column, each of whose values gets a row.

    >>> [row["part"] for row in stats(demo / "known", by="author").rows()]
    ['(all)', 'Ashcombe', 'Brandt', 'Quill']
    """
    return Statistics.of(read_texts("Corpus", corpus, Options(**options)).texts, by)


def _labelled(role: str, source: Source, options: Options, by_author: bool) -> Sequence[Text]:
    texts = read_texts(role, source, options).texts
    return passages.by_author(texts) if by_author else texts


def _texts_to_split(
    corpus: Source, split: str | None, test: Source | None, options: Options, by_author: bool, words: int | None
) -> tuple[Sequence[Text], str]:
    if test is not None and split not in (None, "given"):
        raise InputError("Test texts of their own are a split already. Drop either --test or --split.")
    texts = _labelled("Corpus", corpus, options, by_author)
    if test is not None:
        texts, split = sides(texts, _labelled("Test", test, options, by_author)), "given"
    return in_passages(texts, words), os.fspath(split or "kfold")


def _caps(most: int | None) -> list[int]:
    return [] if most is None else [most]
