"""Which data sets, methods and aggregate scores make up a benchmark, and how users add their own."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from whowrote.errors import InputError
from whowrote.evaluation.datasets import ATTRIBUTION, BILINGUAL, PROFILING, REDDIT, Dataset
from whowrote.models.plugins import run_file


@dataclass(frozen=True)
class Aggregate:
    name: str
    weights: Mapping[str, float]
    """By data set. They are scaled to sum to 1 over those that ran."""
    combine: Callable[[Mapping[str, float]], float] | None = None
    """Takes each data set's macro F1, and gives the score in place of their weighted mean."""


@dataclass(frozen=True)
class Suite:
    datasets: Sequence[Dataset]
    methods: Mapping[str, Mapping[str, Any]]
    """What runs unless the user names methods: by label, the arguments of `Options`."""
    aggregates: Sequence[Aggregate] = ()
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """For a data set, another that takes its weight when it is absent."""

    def extended(self, additions: Iterable[Dataset | Aggregate | str | Path]) -> "Suite":
        """With more data sets and aggregates, or all that a Python file defines. Each replaces its namesake."""
        added = [entry for item in additions for entry in (_defined(item) if isinstance(item, str | Path) else [item])]
        datasets = {one.name: one for one in [*self.datasets, *added] if isinstance(one, Dataset)}
        aggregates = {one.name: one for one in [*self.aggregates, *added] if isinstance(one, Aggregate)}
        for aggregate in aggregates.values():
            for name, weight in aggregate.weights.items():
                if name not in datasets or not 0 < weight < math.inf:
                    raise InputError(
                        f'The score "{aggregate.name}" gives "{name}" the weight {weight}. '
                        f"Give weights above 0 to some of: {', '.join(datasets)}."
                    )
        return replace(self, datasets=list(datasets.values()), aggregates=list(aggregates.values()))


def _defined(file: str | Path) -> list[Dataset | Aggregate]:
    values = run_file(file).values()
    flat = [item for value in values for item in (value if isinstance(value, list) else [value])]
    if not (found := [item for item in flat if isinstance(item, Dataset | Aggregate)]):
        raise InputError(f"{file} defines no Dataset and no Aggregate. See docs/benchmark.md for an example.")
    return found


def _plainly(*names: str) -> dict[str, dict[str, Any]]:
    return {name: {"method": name} for name in names}


def _strategy(number: int, translate: bool, *names: str) -> dict[str, dict[str, Any]]:
    # A translation model implies translation, so the user's must not reach the strategies that have none.
    options = {"translate": True} if translate else {"translate": False, "translation_model": None}
    return {f"{number}: {name}": {"method": name, **options} for name in names}


def _as_one(names: Sequence[str], suffix: str = "") -> dict[str, float]:
    return {name + suffix: 1 / len(names) for name in names}


SUITES = {
    "attribution": Suite(
        ATTRIBUTION,
        _plainly("char-svm", "upos-svm", "dtgram-svm"),
        [
            Aggregate("mono", {"IMDb62": 1, "CCAT50": 1}),
            Aggregate("small", {"IMDb62-sm": 1, "CCAT50-sm": 1} | _as_one(REDDIT, "-sm")),
            Aggregate("mixed-language", {"PAN18": 1}),
            Aggregate("cross-topic", {"CMCC-topic": 1, "Guardian-topic": 1}),
            Aggregate("cross-genre", {"CMCC-genre": 1, "Guardian-genre": 1}),
            Aggregate("cross-language", {"CL-Novels": 1} | _as_one(REDDIT)),
        ],
        {"CL-Novels": "novels"},
    ),
    "strategies": Suite(
        BILINGUAL,
        _strategy(1, False, "upos-svm", "dtgram-svm")
        | _strategy(2, False, "mbert")
        | _strategy(3, True, "char-svm", "word-svm", "bert", "distilbert", "roberta", "xpos-svm")
        | _strategy(3, True, "translated-dtgram-svm")
        | _strategy(4, True, "upos-svm", "dtgram-svm", "mbert"),
    ),
    "profiling": Suite(PROFILING, _plainly("char-svm", "dtgram-svm")),
}


def find_suite(name: str) -> Suite:
    if name not in SUITES:
        raise InputError(f'There is no preset "{name}". Choose from: {", ".join(SUITES)}.')
    return SUITES[name]
