"""The results of the questions about methods and corpora."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from whowrote.arrays import Row
from whowrote.corpus import Text, abridged, plural
from whowrote.corpus.statistics import describe_parts, language_kind
from whowrote.errors import InputError
from whowrote.evaluation.benchmark import Benchmark
from whowrote.evaluation.classification import Classification
from whowrote.evaluation.comparison import Evaluation
from whowrote.evaluation.search import Search
from whowrote.evaluation.wide_search import WideSearch
from whowrote.models.methods import find_method, recipe_of
from whowrote.models.parameters import PARAMETERS
from whowrote.models.table import METHODS
from whowrote.report.result import Result
from whowrote.report.tables import as_csv, as_text, footnotes, paragraphs, spread_table, with_spread
from whowrote.storage import write_files

MOST_ROWS = 10


@dataclass(frozen=True)
class EvaluationResult(Evaluation, Result):
    def __str__(self) -> str:
        splits = self.experiment.splits
        by_label: dict[str, Row] = {}
        for row in self.by_label():
            line = by_label.setdefault(row["label"], {"label": row["label"], "test texts": row["texts"]})
            line |= {f"F1 {method}": line.get(f"F1 {method}") for method in self.predictions}
            line[f"F1 {row['method']}"] = row["f1"]
        return paragraphs(
            spread_table(self.summary()),
            [f"Mean ± deviation over {plural(len(splits), 'split')}. A blind guess has accuracy {self.chance:.3f}."],
            spread_table([row | {name: f"{row[name]:.4f}" for name in ("p", "p_holm")} for row in self.differences]),
            as_text(list(by_label.values())),
            self.cautions.notes(),
        )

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
class SearchResult(Search, Result):
    def __str__(self) -> str:
        return paragraphs(
            spread_table(self.summary()[:MOST_ROWS]),
            [
                f"Best of {plural(len(self.points), 'setting')}, over {plural(len(self.experiment.splits), 'split')}"
                ". The winner was chosen on these test texts, so its figure is too high: confirm it on others.",
                *self.cautions.notes(),
            ],
        )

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
class BenchmarkResult(Benchmark, Result):
    def __str__(self) -> str:
        datasets: dict[str, Row] = {}
        for row in self.by_dataset():
            line = datasets.setdefault(row["dataset"], {"macro F1": row["dataset"] + "†" * row["fitted_on"]})
            line |= {"splits": row["splits"], row["method"]: with_spread(row["macro_f1"], row["macro_f1_sd"])}
        scores: dict[str, Row] = {}
        weights = {}
        for row in self.aggregates():
            line = scores.setdefault(row["score"], {"aggregate": row["score"] + "*" * bool(row["lacks"])})
            line[row["method"]] = with_spread(row["macro_f1"], row["sd"])
            used = ", ".join(f"{name} {share:.2f}" for name, share in row["weights"].items()) or "no data set"
            weights[row["score"]] = f"{line['aggregate']}: {used}" + f"; lacks {', '.join(row['lacks'])}" * bool(
                row["lacks"]
            )
        absent: dict[str, list[str]] = defaultdict(list)
        for dataset in self.missing:
            absent[f"{dataset.folder} ({dataset.source})"].append(dataset.name)
        return paragraphs(
            as_text(list(datasets.values())),
            as_text(list(scores.values())),
            weights.values(),
            [f"Not run: {abridged(names)}, for lack of the folder {place}." for place, names in absent.items()],
        ) + footnotes(((part + "†" * (part in self.fitted_on), said) for part, said in self.notes.items()))

    def rows(self) -> list[Row]:
        return self.splits

    def to_dict(self) -> dict[str, Any]:
        missing = [{"dataset": data.name, "folder": str(data.folder), "source": data.source} for data in self.missing]
        return {"datasets": self.by_dataset(), "aggregates": self.aggregates(), "missing": missing, "notes": self.notes}

    def save(self, folder: str | Path) -> None:
        """Write the tables and the pictures."""
        from whowrote.report.evaluation_plots import plot_benchmark

        tables = {"scores": self.splits, "datasets": self.by_dataset(), "aggregates": self.aggregates()}
        plot_benchmark(self, write_files(folder, _as_files(tables)))


@dataclass(frozen=True)
class ClassificationResult(Classification, Result):
    def __str__(self) -> str:
        return paragraphs(spread_table(self.documents), spread_table(self.scores), self.notes)

    def rows(self) -> list[Row]:
        return self.documents or self.scores

    def to_dict(self) -> dict[str, Any]:
        features = [{"target": target} | f._asdict() for target, best in self.features.items() for f in best]
        return vars(self) | {"features": features}

    def plot(self, path: str | Path) -> None:
        """Draw each class's strongest features."""
        from whowrote.report.evaluation_plots import plot_features

        if not any(self.features.values()):
            raise InputError(
                "There are no features to plot. They need explain=True, and a method with a weight for each feature: "
                "fusion, surface or a tf-idf method."
            )
        plot_features(self.features, path)


@dataclass(frozen=True)
class Statistics(Result):
    parts: list[Row]
    """The whole corpus first."""
    kind: str
    languages: dict[str, int]

    @classmethod
    def of(cls, texts: Sequence[Text], by: str | None) -> Self:
        return cls(
            describe_parts(texts, by), language_kind(texts), dict(Counter(t.language for t in texts).most_common())
        )

    def __str__(self) -> str:
        counts = abridged([f"{code} ({count:,})" for code, count in self.languages.items()], 20)
        return paragraphs(spread_table(self.parts, 1), [f"The corpus is {self.kind}: {counts}."])

    def rows(self) -> list[Row]:
        return self.parts

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "languages": self.languages, "parts": self.parts}


def _as_files(tables: Mapping[str, Sequence[Row]]) -> dict[str, str]:
    return {f"{name}.csv": as_csv(rows) for name, rows in tables.items()}


@dataclass(frozen=True)
class Listing(Result):
    kind: str
    entries: list[Row]
    remark: str

    def __str__(self) -> str:
        return f"{as_text(self.entries)}\n\n{self.remark}".lstrip()

    def rows(self) -> list[Row]:
        return self.entries

    def to_dict(self) -> dict[str, Any]:
        return {self.kind: self.entries}


def method_listing(name: str | None) -> Listing:
    """The named methods, or the parameters of one."""
    if name is None:
        listed = [
            {"method": method, "parser": "yes" if find_method(method, {}).parses else "no", "what": recipe.summary}
            for method, recipe in METHODS.items()
        ]
        return Listing("methods", listed, "`whowrote methods NAME` shows a method's parameters.")
    recipe = recipe_of(name)
    rows = [
        {
            "parameter": key,
            "default": _written(default),
            "meaning": f"{PARAMETERS[key].meaning} {PARAMETERS[key].condition}".rstrip(),
            "takes": PARAMETERS[key].kind.wording,
        }
        for key, default in recipe.defaults.items()
    ]
    advice = "Change a parameter with --set NAME=VALUE, or in a TOML file." if rows else "It has no parameters."
    return Listing("parameters", rows, f"{recipe.summary}. {advice}")


def search_listing(search: WideSearch) -> Listing:
    fixed = search.fixed()
    rows: list[Row] = [
        {"problem": outcome.problem, "macro_f1": outcome.macro_f1, "ties": len(outcome.best)}
        | {name: _written(value) for name, value in outcome.best[0].items()}
        for outcome in search.outcomes
    ]
    rows.append(
        {"problem": "majority", "macro_f1": None, "ties": None}
        | {name: _written(fixed.get(name, "searched")) for name in search.grid}
    )
    votes = [
        f"{name}: " + ", ".join(f"{_written(value)} {share:.1f}" for value, share in search.votes(name).items())
        for name in search.grid
    ]
    return Listing("problems", rows, "\n".join(["Votes, each problem's shared among its best settings:", *votes]))


def _written(value: Any) -> str:
    """As `--set` reads it."""
    return "none" if value is None else value if isinstance(value, str) else json.dumps(value)
