"""The questions about methods and corpora: `evaluate`, `search`, `benchmark`, `classify`, `stats` and others."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from whowrote.api.keywords import taking
from whowrote.corpus import Source
from whowrote.corpus.pan.attribution import read_problems
from whowrote.evaluation import search as searching
from whowrote.evaluation.benchmark import run_benchmark
from whowrote.evaluation.classification import classify_and_score
from whowrote.evaluation.comparison import compare, labelled_methods
from whowrote.evaluation.datasets import Dataset, corpus_loader
from whowrote.evaluation.experiments import read_experiment, read_labelled
from whowrote.evaluation.options import LabelOptions, SplitOptions
from whowrote.evaluation.suites import Aggregate, find_suite
from whowrote.evaluation.wide_search import wide_search
from whowrote.parallel import on_cluster
from whowrote.report.evaluation import (
    BenchmarkResult,
    ClassificationResult,
    EvaluationResult,
    Listing,
    SearchResult,
    Statistics,
    method_listing,
    search_listing,
)
from whowrote.storage import planned_outputs, release_input, user_path, write_text
from whowrote.tasks.inputs import read_texts
from whowrote.tasks.options import OPTIONS, Options, Stage
from whowrote.unused import warn_unused

__all__ = ["Aggregate", "Dataset", "corpus_loader"]


@taking(Stage.TRAINING, SplitOptions)
def evaluate(corpus: Source, split: str | None = None, *, method: Any = None, **options: Any) -> EvaluationResult:
    """How well do methods do on these texts?

    Parameters:
        corpus: Labelled texts, as `read_corpus` takes them.
        split: A protocol of docs/evaluation.md. None is five folds.
        method: A method, a list of them, or some by label.

    >>> [row["split"] for row in evaluate(demo / "known", "kfold:2", method="cosine-delta").rows()]
    ['fold 1', 'fold 2']
    """
    methods = labelled_methods(method, {name: options[name] for name in options if name in OPTIONS})
    chosen = SplitOptions(method=next(iter(methods.values())).method, **options)
    return EvaluationResult(**vars(compare(read_experiment(corpus, split, chosen), methods, chosen.seed)))


@taking(Stage.TRAINING, SplitOptions)
def search(
    corpus: Source, grid: searching.Grid, split: str | None = None, *, scheduler: str | None = None, **options: Any
) -> SearchResult:
    """Which settings are best? Where neither the grid nor `method` names a method, it is dtgram-svm.

    Parameters:
        corpus, split: As in `evaluate`.
        grid: The values to try for each parameter: a mapping, a list of such, a TOML file, "chapter4" or "chapter5".
        scheduler: The address of a Dask cluster to run on.

    >>> len(search(demo / "known", {"C": [0.1, 1]}, "kfold:2", method="char-svm").summary())
    2
    """
    method, points = options.pop("method", None), searching.grid_points(grid)
    base = SplitOptions(method or "dtgram-svm", **options)
    if method and all("method" in point for point in points):
        warn_unused("with a grid that names its methods", "method")
    with on_cluster(scheduler):
        return SearchResult(**vars(searching.search(read_experiment(corpus, split, base), points, base, base.seed)))


@taking(Stage.TRAINING & ~Stage.READING)
def benchmark(
    folder: str | Path,
    preset: str = "attribution",
    *,
    method: Any = None,
    only: Sequence[str] = (),
    add: Iterable[Dataset | Aggregate | str | Path] = (),
    seed: int = 0,
    **options: Any,
) -> BenchmarkResult:
    """Run the thesis's benchmark on the data sets at hand.

    Parameters:
        folder: Holds a folder for each data set.
        preset: "attribution", "strategies" or "profiling".
        method: A method, a list of them, or some by label. None runs the preset's own.
        only: The names of the data sets to run. Empty runs all.
        add: Further data sets and aggregate scores, or Python files that define some.
        seed: The same seed gives the same run.

    >>> mine = Dataset("demo", "known", corpus_loader("kfold:2"))
    >>> benchmark(demo, add=[mine], method="cosine-delta").to_dict()["datasets"][0]["splits"]
    2
    """
    suite = find_suite(preset).extended(add)
    methods = method or {label: Options(**options | dict(arguments)) for label, arguments in suite.methods.items()}
    found = run_benchmark(user_path(folder), suite, labelled_methods(methods, options), only, seed)
    return BenchmarkResult(**vars(found))


@taking(Stage.TRAINING, LabelOptions)
def classify(
    labelled: Source,
    new: Source | None = None,
    *,
    target: str | Sequence[str],
    multi_label: bool = False,
    split: str | None = None,
    explain: bool = True,
    **options: Any,
) -> ClassificationResult:
    """Predict one or more columns for new texts or, with none, measure how well that can be done.

    Parameters:
        labelled: Texts with labels: a table, rows, or a PAN 2015 folder.
        new: The texts to label.
        target: The column or columns to predict.
        multi_label: A cell lists labels, between ; , or |.
        split: The protocol of the measurement, as in `evaluate`.
        explain: Find the features that speak most for each label.

    >>> rows = [{"text": "so glad, so happy", "mood": "good"}, {"text": "too sad to speak", "mood": "bad"}]
    >>> classify(rows, ["happy"], target="mood", method="char-svm").documents[0]["mood"]
    'good'
    """
    chosen, targets = LabelOptions(**options), [target] if isinstance(target, str) else target
    known = read_labelled("Labelled", labelled, chosen)
    asked = () if new is None else read_labelled("New", new, chosen)
    return ClassificationResult(**vars(classify_and_score(known, asked, targets, chosen, multi_label, split, explain)))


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


def methods(name: str | None = None) -> Listing:
    """The named methods, or the parameters of the one called `name`.

    >>> methods("cosine-delta").rows()[1]["parameter"]
    'mfw'
    """
    return method_listing(name)


def pan18_search(collection: str | Path, output: str | Path | None = None) -> Listing:
    """Search 2,160 settings on each problem, and fix parameters by majority. `output` is a TOML file for `--method`."""
    outputs = [] if output is None else [user_path(output)]
    for path in outputs:
        if path.suffix == ".toml":  # An earlier call may have used the method that this one renews.
            release_input(path)
    with planned_outputs(outputs):
        search = wide_search(read_problems(user_path(collection)))
    for path in outputs:
        write_text(path, search.to_toml())
    return search_listing(search)
