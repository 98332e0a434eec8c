"""Runs methods over the data sets at hand, and sums them up in aggregate scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from whowrote.arrays import Row
from whowrote.corpus import abridged, column
from whowrote.errors import InputError
from whowrote.evaluation.comparison import compare
from whowrote.evaluation.datasets import Dataset
from whowrote.evaluation.metrics import Scores, mean_and_spread
from whowrote.evaluation.splits import direction_of
from whowrote.evaluation.suites import Aggregate, Suite
from whowrote.progress import log
from whowrote.tasks.options import Options


@dataclass(frozen=True)
class Benchmark:
    suite: Suite
    missing: Sequence[Dataset]
    splits: list[Row] = field(default_factory=list)
    """A row for each data set, method and split."""
    notes: dict[str, list[str]] = field(default_factory=dict)
    fitted_on: set[str] = field(default_factory=set)
    """The data sets with texts that the shipped resources were fitted on, if a method uses those."""
    across_languages: set[str] = field(default_factory=set)
    """The data sets whose splits test other languages than they train on."""

    def scores(self) -> dict[tuple[str, str], list[Scores]]:
        """Each split's scores, by data set and method."""
        found = defaultdict(list)
        for row in self.splits:
            found[row["dataset"], row["method"]].append(Scores(*(row[name] for name in Scores._fields)))
        return dict(found)

    def by_dataset(self) -> list[Row]:
        return [
            {"dataset": dataset, "method": method, "splits": len(scores), **mean_and_spread(scores)}
            | {"fitted_on": dataset in self.fitted_on}
            for (dataset, method), scores in self.scores().items()
        ]

    def by_size(self) -> list[Row]:
        """Mean macro F1 at each cap on the training texts, for the data sets that have several."""
        caps = Counter(dataset for dataset, _ in {(row["dataset"], row["cap"]) for row in self.splits})
        return _means((row for row in self.splits if caps[row["dataset"]] > 1), "cap")

    def by_direction(self) -> list[Row]:
        """Mean macro F1 in each direction, for the data sets across languages."""
        rows = (
            row | {"direction": direction_of(row["split"]) or f"tested on {row['split']}"}
            for row in self.splits
            if row["dataset"] in self.across_languages
        )
        return _means(rows, "direction")

    def aggregates(self) -> list[Row]:
        return [row for aggregate in self.suite.aggregates for row in self._aggregated(aggregate)]

    def _aggregated(self, aggregate: Aggregate) -> Iterator[Row]:
        """The deviation is over splits, each data set's sharing its weight."""
        scores, ran = self.scores(), {row["dataset"] for row in self.splits}
        standing = {name: name if name in ran else self.suite.stand_ins.get(name, name) for name in aggregate.weights}
        weights = {used: aggregate.weights[name] for name, used in standing.items() if used in ran}
        shares = {name: weight / sum(weights.values()) for name, weight in weights.items()}
        for method in dict.fromkeys(row["method"] for row in self.splits):
            f1 = {name: [split.macro_f1 for split in scores[name, method]] for name in shares}
            value = spread = None
            if f1:
                values = np.concatenate(list(f1.values()))
                each = np.concatenate([np.full(len(runs), shares[name] / len(runs)) for name, runs in f1.items()])
                value, spread = float(each @ values), float(np.sqrt(each @ (values - each @ values) ** 2))
                if aggregate.combine:
                    value = float(aggregate.combine({name: float(np.mean(runs)) for name, runs in f1.items()}))
            lacks = [name for name in aggregate.weights if name not in ran]
            yield {"score": aggregate.name, "method": method, "macro_f1": value, "sd": spread} | {
                "weights": shares,
                "lacks": lacks,
            }


def _means(rows: Iterable[Row], by: str) -> list[Row]:
    names, found = ("dataset", "method", by), defaultdict(list)
    for row in rows:
        found[tuple(row[name] for name in names)].append(row["macro_f1"])
    return [dict(zip(names, key, strict=True)) | {"macro_f1": float(np.mean(runs))} for key, runs in found.items()]


def run_benchmark(
    folder: Path, suite: Suite, methods: Mapping[str, Options], only: Sequence[str] = (), seed: int = 0
) -> Benchmark:
    names = {dataset.name.casefold(): dataset for dataset in suite.datasets}
    if unknown := [name for name in only if name.casefold() not in names]:
        choices = ", ".join(dataset.name for dataset in suite.datasets)
        raise InputError(f'There is no data set "{unknown[0]}" in this benchmark. Choose from: {choices}.')
    wanted = [names[name] for name in dict.fromkeys(map(str.casefold, only))] or suite.datasets
    found = [dataset for dataset in wanted if (folder / dataset.folder).exists()]
    if not found:
        places = {f"\n  {dataset.folder}: {dataset.source}": None for dataset in wanted}
        raise InputError(f"{folder} holds none of the data sets. Put each in a folder of this name:{''.join(places)}")
    log.info(f"Data sets: {abridged([dataset.name for dataset in found], 30)}")
    result = Benchmark(suite, [dataset for dataset in wanted if dataset not in found])
    for dataset in found:
        for experiment in dataset.load(folder / dataset.folder, seed):
            evaluation = compare(experiment, methods, seed)
            part = f"{dataset.name} {experiment.name}".strip()
            log.info(f"{part}: " + ", ".join(f"{r['method']} {r['macro_f1']:.3f}" for r in evaluation.summary()))
            result.splits.extend({"dataset": dataset.name, "part": experiment.name} | r for r in evaluation.by_split())
            result.notes[part] = list(evaluation.cautions.notes())
            if evaluation.cautions.fitted_on:
                result.fitted_on.add(dataset.name)
            languages = column(experiment.texts, "language")
            if not any(np.isin(languages[s.test], languages[s.train]).any() for s in experiment.splits):
                result.across_languages.add(dataset.name)
    return result
