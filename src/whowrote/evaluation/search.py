"""A grid of methods and parameters, scored on an experiment's splits. A killed search resumes."""

import math
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Any

import joblib

from whowrote.arrays import Row
from whowrote.errors import InputError
from whowrote.evaluation.cautions import Cautions
from whowrote.evaluation.experiments import Experiment
from whowrote.evaluation.grid import Cell, score_grid
from whowrote.evaluation.metrics import Scores, mean_and_spread
from whowrote.evaluation.splits import direction_of
from whowrote.grammar.cache import Journal
from whowrote.models.parameters import PARAMETERS, is_plugin
from whowrote.progress import log, stage
from whowrote.storage import input_path, user_path
from whowrote.tasks.classification import documents_for, estimator_for
from whowrote.tasks.options import Options
from whowrote.unused import warn_unused

Grid = str | Path | Mapping[str, Any] | Sequence[Mapping[str, Any]]
"""A preset's name, a TOML file, or one or more tables of the values to try for each parameter."""

MOST_POINTS = 100_000
_SHAPES = {"shape": ["anc", "sib", "pq", "inv"], "ancestors": [1, 2, 3, 4], "siblings": [1, 2, 3, 4]}
GRIDS: dict[str, list[dict[str, Any]]] = {
    "chapter4": [{"method": "dtgram-svm", **_SHAPES, "label": ["upos", "relation", "both"]}],
    "chapter5": [
        {"method": ["char-svm", "word-svm", "upos-svm"], "ngram_range": [1, 2, 3], "C": [0.1, 1, 10]},
        {"method": "dtgram-svm", **_SHAPES, "C": [0.1, 1, 10]},
    ],
}
_UNUSED_BY_SHAPE = {"anc": "siblings", "sib": "ancestors"}


@dataclass(frozen=True)
class Search:
    experiment: Experiment
    points: Sequence[Row]
    scores: Mapping[Cell, Scores]
    cautions: Cautions

    def _described(self) -> list[Row]:
        names = dict.fromkeys(name for point in self.points for name in point)
        return [{name: _plain(point.get(name)) for name in names} for point in self.points]

    def summary(self) -> list[Row]:
        """A row for each setting, best first."""
        splits = range(len(self.experiment.splits))
        rows = [
            point | mean_and_spread([self.scores[number, split] for split in splits])
            for number, point in enumerate(self._described())
        ]
        return sorted(rows, key=lambda row: -row["macro_f1"])

    def by_split(self) -> list[Row]:
        return [
            point | {"split": split.name} | self.scores[number, place]._asdict()
            for number, point in enumerate(self._described())
            for place, split in enumerate(self.experiment.splits)
        ]

    def influence(self) -> list[Row]:
        """For each value of each parameter that varies, the best mean macro F1 that it reaches with any others.

        As in the thesis's chapter 4, each direction between languages stands apart, and so do the shapes in sizes.
        """
        directions: dict[str, list[int]] = defaultdict(list)
        for place, split in enumerate(self.experiment.splits):
            directions[direction_of(split.name)].append(place)
        points = self._described()
        varied = [name for name in points[0] if len({point[name] for point in points} - {None}) > 1]
        best: dict[tuple[Any, ...], float] = defaultdict(float)
        for name, (direction, places), (number, point) in product(varied, directions.items(), enumerate(points)):
            if point[name] is not None:
                key = name, direction, point.get("shape") if name in _UNUSED_BY_SHAPE.values() else None, point[name]
                best[key] = max(best[key], sum(self.scores[number, place].macro_f1 for place in places) / len(places))
        columns = "parameter", "direction", "shape", "value"
        return [dict(zip(columns, key, strict=True)) | {"macro_f1": score} for key, score in best.items()]


def grid_points(grid: Grid) -> list[Row]:
    """Every distinct setting. A parameter is left out of those where it has no effect."""
    tables = _read(grid) if isinstance(grid, str | Path) else [grid] if isinstance(grid, Mapping) else grid
    axes = [{name: v if isinstance(v, list) else [v] for name, v in table.items()} for table in tables]
    sizes = [math.prod(map(len, table.values())) for table in axes]
    if not (axes and all(axes) and all(sizes)):
        raise InputError("The grid is empty. Give each parameter a list of values, as in: C = [0.1, 1, 10]")
    if sum(sizes) > MOST_POINTS:
        raise InputError(f"The grid has {sum(sizes):,} settings, and the limit is {MOST_POINTS:,}. Try fewer values.")
    points = (_effective(dict(zip(t, values, strict=True))) for t in axes for values in product(*t.values()))
    return list({repr(sorted(point.items())): point for point in points}.values())


def search(experiment: Experiment, points: Sequence[Row], base: Options, seed: int = 0) -> Search:
    settings = [options_at(point, base) for point in points]
    for name in base.parameters or ():
        if all(name in point for point in points):
            warn_unused(f"on {name}, whose values the grid gives", "set")
    journal = Journal(_fingerprint(experiment, points, base, seed))
    scores = {(number, split): Scores(*row) for noted in journal.read() for (number, split), row in noted}
    splits = range(len(experiment.splits))
    pending: dict[tuple[bool, bool], dict[int, Any]] = defaultdict(dict)
    for number, options in enumerate(settings):
        if not all((number, split) in scores for split in splits):
            pending[options.chosen.translates, options.chosen.parses][number] = partial(
                _build, experiment.target, points[number], base, seed
            )
    left = sum(map(len, pending.values()))
    if scores:
        log.info(f"Resuming: {len(points) - left:,} of {len(points):,} settings are done.")
    cautions = Cautions(experiment, settings)
    with stage("Searching", left * len(splits)) as advance:
        for builds in pending.values():
            documents = documents_for([experiment.target], settings[next(iter(builds))], experiment.texts)
            for fresh in score_grid(builds, documents, experiment.labels, experiment.splits):
                journal.add(list(fresh.items()))
                scores |= fresh
                advance(len(fresh))
    journal.delete()
    return Search(experiment, points, scores, cautions)


def options_at(point: Row, base: Options) -> Options:
    parameters = {**(base.parameters or {}), **point}
    return replace(base, method=parameters.pop("method", base.method), parameters=parameters)


def _build(target: str, point: Row, base: Options, seed: int) -> Any:
    return estimator_for(target, options_at(point, base), seed)


def _read(grid: str | Path) -> list[dict[str, Any]]:
    if str(grid) in GRIDS:
        return GRIDS[str(grid)]
    path = input_path(grid)
    try:
        shared = tomllib.loads(path.read_text("utf-8-sig"))
        tables = shared.pop("grid", {})
        return [shared | table for table in (tables if isinstance(tables, list) else [tables])]
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f"Cannot read the grid {grid}: {error}. Give {' or '.join(GRIDS)}, or a TOML file as in docs/evaluation.md."
        ) from error


def _effective(point: Row) -> Row:
    unused = _UNUSED_BY_SHAPE.get(str(point.get("shape")))
    return {
        name: value
        for name, value in point.items()
        if name != unused and (name not in PARAMETERS or PARAMETERS[name].applies(point))
    }


def _plain(value: Any) -> Any:
    return value if value is None or isinstance(value, str | int | float) else str(value)


def _fingerprint(experiment: Experiment, points: Sequence[Row], base: Options, seed: int) -> str:
    """Of all that the scores depend on, so that another search never takes them up."""
    named = {
        name for point in points for name in _file_names({"method": base.method, **(base.parameters or {}), **point})
    }
    # A missing file is refused by the method that needs it.
    files = [file for name in sorted(named) if (file := user_path(name)).is_file()]
    inputs = [
        [(text.text, text.language, text.work) for text in experiment.texts],
        [experiment.labels, *(rows for split in experiment.splits for rows in (split.train, split.test))],
        [repr(points), repr(base), seed, version("whowrote"), *(file.read_bytes() for file in files)],
    ]
    return str(joblib.hash(inputs))


def _file_names(values: Row) -> Iterator[str]:
    for name, value in values.items():
        if is_plugin(str(value)):
            yield str(value).rpartition(":")[0]
        elif name in ("method", "words") and isinstance(value, str | Path):
            yield str(value)
