"""Confusion matrices, the influence of parameters, the benchmark's figures, and classes' strongest features."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from whowrote.arrays import Row
from whowrote.evaluation.benchmark import Benchmark
from whowrote.evaluation.comparison import Evaluation
from whowrote.report.figures import figure, label, save_figure
from whowrote.tasks.strongest import Predictor

MOST_PANELS = 36
MOST_NAMED = 80
"""With more classes, a confusion matrix has no room for their names."""
_MOST_NUMBERED = 15
Series = Mapping[str, Mapping[Any, float]]


def plot_confusion(result: Evaluation, path: str | Path) -> None:
    tallies = {method: result.pooled(method) for method in result.predictions}
    side = 3 + 0.16 * min(max(len(tally.classes) for tally in tallies.values()), MOST_NAMED)
    with _panels(list(tallies), path, side, side) as panels:
        for axes, tally in zip(panels, tallies.values(), strict=False):
            counts, shares = tally.confusion(), tally.confusion_shares()
            names = [label(name, 28) for name in tally.classes.tolist()]
            axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
            axes.set(xlabel="predicted", ylabel="true (shaded by share of the row)")
            if len(names) <= MOST_NAMED:
                axes.set_xticks(range(len(names)), names, rotation=90, fontsize=8)
                axes.set_yticks(range(len(names)), names, fontsize=8)
            for row, column in np.argwhere(counts) if len(names) <= _MOST_NUMBERED else ():
                colour = "white" if shares[row, column] > 0.5 else "black"
                axes.text(column, row, counts[row, column], ha="center", va="center", color=colour, fontsize=8)


def plot_influence(rows: Sequence[Row], folder: Path) -> None:
    """A picture for each parameter, with a panel for each direction."""
    for name, group in _grouped(rows, itemgetter("parameter")).items():
        panels = _nested([row | {"shape": row["shape"] or ""} for row in group], "direction", "shape", "value")
        draw = _lines if all(type(row["value"]) is int for row in group) else _bars
        _plot(panels, draw, name, "best macro F1", folder / f"by-{name}.svg")


def plot_benchmark(result: Benchmark, folder: Path) -> None:
    """Like the thesis's Figures 6.2 to 6.4, each if a data set for it ran, and all scores as bars."""
    datasets = result.by_dataset()
    _plot({"": _nested(datasets, "method", "dataset")}, _bars, "", "macro F1", folder / "scores.svg")
    panels = _nested(result.by_size(), "dataset", "method", "cap")
    _plot(panels, _lines, "training texts an author", "macro F1", folder / "by-size.svg")
    panels = _nested(result.by_direction(), "dataset", "method", "direction")
    _plot(panels, _bars, "", "macro F1", folder / "by-language.svg")
    if spreads := _nested([row for row in datasets if row["splits"] > 1], "method", "dataset", shows="macro_f1_sd"):
        _plot({"": spreads}, _bars, "", "deviation of macro F1 over splits", folder / "sensitivity.svg")


def plot_features(features: Mapping[str, Sequence[Predictor]], path: str | Path) -> None:
    classes = _grouped([(target, f) for target, best in features.items() for f in best], lambda p: (p[0], p[1].label))
    with _panels([f"{target}: {name}" for target, name in classes], path, 4.6, 3.2) as panels:
        for axes, best in zip(panels, classes.values(), strict=False):
            axes.barh(range(len(best)), [feature.weight for _, feature in best])
            axes.set_yticks(range(len(best)), [label(feature.feature, 40) for _, feature in best], fontsize=8)
            axes.invert_yaxis()
            axes.locator_params(axis="x", nbins=3)


def _grouped(rows: Sequence[Any], key: Callable[[Any], Any]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def _nested(rows: Sequence[Row], *columns: str, shows: str = "macro_f1") -> Any:
    """The figure of each row, under its value of each column in turn."""
    if not columns:
        return rows[0][shows]
    groups = _grouped(rows, itemgetter(columns[0]))
    return {value: _nested(group, *columns[1:], shows=shows) for value, group in groups.items()}


def _plot(panels: Mapping[str, Series], draw: Callable[[Any, Series], None], x: str, y: str, path: Path) -> None:
    if not panels:
        return
    width = max(4.5, 0.22 * max(sum(map(len, series.values())) for series in panels.values()))
    with _panels(list(panels), path, min(width, 20), 3.6) as drawn:
        for axes, series in zip(drawn, panels.values(), strict=False):
            draw(axes, series)
            axes.set(xlabel=x, ylabel=y)
            axes.sharey(drawn[0])
        drawn[0].set_ylim(
            0, 1.08 * max(0.01, *(v for s in panels.values() for line in s.values() for v in line.values()))
        )
        if (named := drawn[0].get_legend_handles_labels())[0]:
            drawn[0].figure.legend(*named, loc="outside right upper", frameon=False)


def _lines(axes: Any, series: Series) -> None:
    for name, values in series.items():
        axes.plot(*zip(*sorted(values.items()), strict=True), marker="o", label=label(name, 28))
    axes.set_xticks(sorted({place for values in series.values() for place in values}))


def _bars(axes: Any, series: Series) -> None:
    places = list(dict.fromkeys(place for values in series.values() for place in values))
    width = 0.8 / len(series)
    for number, (name, values) in enumerate(series.items()):
        offsets = [places.index(place) - 0.4 + (number + 0.5) * width for place in values]
        axes.bar(offsets, list(values.values()), width, label=label(name, 28))
    axes.set_xticks(range(len(places)), [label(str(place), 28) for place in places], rotation=30, ha="right")


@contextmanager
def _panels(titles: Sequence[str], path: str | Path, width: float, height: float) -> Iterator[list[Any]]:
    titles = titles[:MOST_PANELS]
    columns = min(len(titles), 3)
    rows = math.ceil(len(titles) / columns)
    with figure(width * columns + 1, height * rows) as drawn:
        yield [drawn.add_subplot(rows, columns, place, title=label(title, 50)) for place, title in enumerate(titles, 1)]
        save_figure(drawn, path)
