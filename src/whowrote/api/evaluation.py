"""`evaluate`, `search` and `benchmark`."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whowrote.api.labelled import Tabular, read_labelled
from whowrote.corpus import Source
from whowrote.errors import InputError
from whowrote.evaluation import search as searching
from whowrote.evaluation.benchmark import Benchmark, run_benchmark
from whowrote.evaluation.comparison import Evaluation, Row, compare, in_passages
from whowrote.evaluation.datasets import Dataset, corpus_loader
from whowrote.evaluation.suites import Aggregate, find_suite
from whowrote.models.settings import Settings
from whowrote.parallel import on_cluster
from whowrote.report.evaluation import benchmark_text, evaluation_text, search_text
from whowrote.report.tables import as_csv
from whowrote.selection.experiments import Experiment, plan, sides
from whowrote.storage import user_path, write_files
from whowrote.unused import one_run, warn_unused

__all__ = ["Aggregate", "Dataset", "benchmark", "corpus_loader", "evaluate", "search"]
_SEARCHED = "dtgram-svm"


@dataclass(frozen=True)
class EvaluationResult(Evaluation, Tabular):
    def __str__(self) -> str:
        return evaluation_text(self)

    def rows(self) -> list[Row]:
        return self.by_split()

    def to_dict(self) -> dict[str, Any]:
        return {
            "methods": self.summary(),
            "chance": self.chance,
            "differences": self.differences,
            "splits": self.by_split(),
            "labels": self.by_label(),
            "on_both_sides": self.cautions.copies,
            "fitted_on": self.cautions.fitted_on,
            "notes": list(self.cautions.notes()),
        }

    def save(self, folder: str | Path) -> None:
        """Write the scores, each text's prediction, the splits and the confusion matrix."""
        from whowrote.report.evaluation_plots import plot_confusion

        tables = {"scores": self.by_split(), "labels": self.by_label(), "predictions": self.by_text()}
        splits = {"splits.json": json.dumps(self.experiment.splits_by_id(), ensure_ascii=False)}
        plot_confusion(self, write_files(folder, _as_files(tables) | splits) / "confusion.svg")


@dataclass(frozen=True)
class SearchResult(searching.Search, Tabular):
    def __str__(self) -> str:
        return search_text(self)

    def rows(self) -> list[Row]:
        return self.by_split()

    def to_dict(self) -> dict[str, Any]:
        return {"settings": self.summary(), "influence": self.influence(), "notes": list(self.cautions.notes())}

    def save(self, folder: str | Path) -> None:
        """Write the tables, and a picture for each parameter."""
        from whowrote.report.evaluation_plots import plot_influence

        tables = {"scores": self.by_split(), "settings": self.summary(), "influence": self.influence()}
        plot_influence(tables["influence"], write_files(folder, _as_files(tables)))


@dataclass(frozen=True)
class BenchmarkResult(Benchmark, Tabular):
    def __str__(self) -> str:
        return benchmark_text(self)

    def rows(self) -> list[Row]:
        return self.splits

    def to_dict(self) -> dict[str, Any]:
        missing = [{"dataset": own.name, "folder": str(own.folder), "source": own.source} for own in self.missing]
        return {"datasets": self.by_dataset(), "aggregates": self.aggregates(), "missing": missing, "notes": self.notes}

    def save(self, folder: str | Path) -> None:
        """Write the tables and the pictures."""
        from whowrote.report.evaluation_plots import plot_benchmark

        tables = {"scores": self.splits, "datasets": self.by_dataset(), "aggregates": self.aggregates()}
        plot_benchmark(self, write_files(folder, _as_files(tables)))


@one_run()
def experiment(
    corpus: Source,
    split: str | None = None,
    *,
    test: Source | None = None,
    target: str = "author",
    by_author: bool = False,
    max_texts: int | None = None,
    passage_words: int | None = None,
    shuffle_labels: bool = False,
    seed: int = 0,
    language: str | None = None,
    encoding: str | None = None,
    split_by: str | None = None,
) -> Experiment:
    """Read a corpus and split it: in five folds, unless `split` or `test` says otherwise."""
    if test is not None and split not in (None, "given"):
        raise InputError("Test texts of their own are a split already. Drop either --test or --split.")
    texts = read_labelled("Corpus", corpus, by_author, language, encoding, split_by)
    if test is not None:
        texts, split = sides(texts, read_labelled("Test", test, by_author, language, encoding, split_by)), "given"
    caps = () if max_texts is None else (max_texts,)
    texts = in_passages(texts, passage_words)
    return plan(texts, os.fspath(split or "kfold"), target=target, caps=caps, seed=seed, shuffle=shuffle_labels)


def evaluate(corpus: Source, split: str | None = None, *, method: Any = None, **options: Any) -> EvaluationResult:
    """How well do methods do on these texts? `method` is one, a list, or some by label.

    `options` are those of `experiment` and of `Settings`.
    """
    methods = _methods(method, _settings_among(options))
    return EvaluationResult(**vars(compare(experiment(corpus, split, **options), methods, options.get("seed", 0))))


def search(
    corpus: Source, grid: searching.Grid, split: str | None = None, *, scheduler: str | None = None, **options: Any
) -> SearchResult:
    """Which settings are best? `options` are those of `experiment` and of `Settings`."""
    options["method"] = options.get("method") or _SEARCHED
    base, points = Settings(**_settings_among(options)), searching.grid_points(grid)
    if base.method != _SEARCHED and all("method" in point for point in points):
        warn_unused("with a grid that names its methods", "method")
    with on_cluster(scheduler):
        found = searching.search(experiment(corpus, split, **options), points, base, options.get("seed", 0))
    return SearchResult(**vars(found))


def benchmark(
    folder: str | Path,
    preset: str = "attribution",
    *,
    method: Any = None,
    only: Sequence[str] = (),
    add: Iterable[Dataset | Aggregate | str | Path] = (),
    seed: int = 0,
    **settings: Any,
) -> BenchmarkResult:
    """Run the data sets found in `folder`. `add` takes data sets, aggregates, and Python files that define some."""
    suite = find_suite(preset).extended(add)
    own = {label: Settings(**settings | dict(arguments)) for label, arguments in suite.methods.items() if not method}
    methods = _methods(method or own, settings)
    return BenchmarkResult(**vars(run_benchmark(user_path(folder), suite, methods, only, seed)))


def _settings_among(options: dict[str, Any]) -> dict[str, Any]:
    """Takes them out of `options`."""
    taken = {name: options.pop(name) for name in Settings.__dataclass_fields__ if name in options}
    return {name: value for name, value in taken.items() if value is not None}


def _methods(given: Any, shared: Mapping[str, Any]) -> dict[str, Settings]:
    """Each is looked up now, so that a wrong name is refused before any work is done."""
    several = given if isinstance(given, list | tuple) and given else [given or None]
    methods: dict[str, Settings] = {}
    for label, method in given.items() if isinstance(given, Mapping) else (("", method) for method in several):
        settings = method if isinstance(method, Settings) else Settings(method, **shared)
        name = label or settings.chosen.name
        methods[f"{name} ({len(methods) + 1})" if name in methods else name] = settings
        settings.estimator()
    return methods


def _as_files(tables: Mapping[str, Sequence[Row]]) -> dict[str, str]:
    return {f"{name}.csv": as_csv(rows) for name, rows in tables.items()}
