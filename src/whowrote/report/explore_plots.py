"""The pictures of `explore`. Each function yields a figure, to be written inside its block."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from whowrote.report.explore_tables import map_basis, spaced
from whowrote.report.figures import GREY, Styles, add_heading, add_legend, add_names, figure, label, styles
from whowrote.tasks.explore.contrast import Contrast
from whowrote.tasks.explore.mapping import TextMap
from whowrote.tasks.explore.rolling import Rolling
from whowrote.tasks.explore.trees import Tree

TITLES = {
    "dendrogram": "Dendrogram",
    "consensus": "Bootstrap consensus tree",
    "pca": "Principal components",
    "mds": "Multidimensional scaling",
}
NAMED_LEAVES = 300
NAMED_POINTS = 40
DRAWN_MARKERS = 25
_WIDTH = 8.5
_ROW = 0.19
"""Inches for a line of text."""


def picture(found: Any) -> AbstractContextManager[Figure]:
    if isinstance(found, TextMap):
        return map_picture(found, found.options.kind)
    return rolling_picture(found) if isinstance(found, Rolling) else contrast_picture(found)


@contextmanager
def map_picture(found: TextMap, kind: str) -> Iterator[Figure]:
    known = styles(sorted((sample.author for sample in found.samples), key=str))
    is_tree = kind in ("dendrogram", "consensus")
    leaves = len(found.samples)
    with figure(_WIDTH, 7 if not is_tree else 1.6 + _ROW * leaves if leaves <= NAMED_LEAVES else 12) as drawn:
        axes = drawn.subplots()
        add_heading(drawn, TITLES[kind], map_basis(found, kind))
        if not is_tree or leaves > NAMED_LEAVES:
            add_legend(drawn, known)
        if is_tree:
            _tree(axes, found, found.dendrogram if kind == "dendrogram" else found.consensus, known)
        else:
            _plane(drawn, axes, found, kind, known)
        yield drawn


def _tree(axes: Axes, found: TextMap, tree: Tree, known: Styles) -> None:
    named, heights = tree.leaves <= NAMED_LEAVES, tree.heights
    places = np.argsort(tree.order).astype(float).tolist()
    colours = [known[sample.author]["color"] for sample in found.samples]
    owners = [sample.author for sample in found.samples]
    lines, inks = [], []
    for children, height, support in tree.forks:
        rows = [places[child] for child in children]
        places.append((min(rows) + max(rows)) / 2)
        authors = {owners[child] for child in children}
        owners.append(authors.pop() if len(authors) == 1 else None)
        colours.append(GREY if owners[-1] is None else known[owners[-1]]["color"])
        lines += [[(heights[child], places[child]), (height, places[child])] for child in children]
        lines.append([(height, min(rows)), (height, max(rows))])
        inks += [*(colours[child] for child in children), colours[-1]]
        if support and named and len(places) < len(heights):
            axes.annotate(
                f"{support:.0%}", (height, places[-1]), (-2, 2), textcoords="offset points", ha="right", fontsize=7
            )
    axes.add_collection(LineCollection(lines, colors=inks, linewidths=1.3 if named else 0.5, capstyle="projecting"))
    for author, style in known.items():
        levels = [places[leaf] for leaf, sample in enumerate(found.samples) if sample.author == author]
        axes.scatter([0] * len(levels), levels, s=22 if named else 6, clip_on=False, zorder=3, **style)
    axes.set(xlim=(heights[-1] * 1.03, 0), ylim=(tree.leaves - 0.4, -0.8), yticks=[])
    axes.spines["left"].set_visible(False)
    for name, place in _leaf_names(found, tree):
        axes.annotate(label(name), (0, place), (7, 0), textcoords="offset points", va="center", fontsize=9)
    if tree.forks[-1].support:
        axes.set(xticks=[], xlabel=f"Each fork gives the share of {len(found.steps)} dendrograms that have its group")
        axes.spines["bottom"].set_visible(False)
    else:
        axes.set_xlabel("Distance at which groups join")


def _leaf_names(found: TextMap, tree: Tree) -> Iterator[tuple[str, float]]:
    """Each text's name and row or, where they are too many, the author's of each long run."""
    samples, first = [found.samples[leaf] for leaf in tree.order], 0
    if tree.leaves <= NAMED_LEAVES:
        yield from ((sample.name, row) for row, sample in enumerate(samples))
        return
    for author, run in groupby(sample.author for sample in samples):
        size = len(list(run))
        if author and size > tree.leaves / 70:
            yield author, first + size / 2
        first += size


def _plane(drawn: Figure, axes: Axes, found: TextMap, kind: str, known: Styles) -> None:
    plane, axis = (found.pca, "Component") if kind == "pca" else (found.mds, "Dimension")
    authors = np.array([sample.author for sample in found.samples], object)
    for author, style in known.items():
        across, up = plane.points[authors == author].T
        axes.scatter(across, up, s=30 if len(authors) <= NAMED_LEAVES else 10, **style)
    axes.set(xlabel=f"{axis} 1 ({plane.shares[0]:.1%})", ylabel=f"{axis} 2 ({plane.shares[1]:.1%})")
    axes.margins(0.12)
    axes.set_aspect("equal", "datalim")
    # In a crowd, only the texts in question are named.
    named = [row for row, author in enumerate(authors) if len(authors) <= NAMED_POINTS or author is None]
    if 0 < len(named) <= NAMED_POINTS:
        add_names(drawn, axes, [found.samples[row].name for row in named], plane.points[named])


@contextmanager
def rolling_picture(found: Rolling) -> Iterator[Figure]:
    leaders = {*(stretch.candidate for stretch in found.stretches)}
    leaders |= {window.answer.ranking[0].author for window in found.windows}
    known = styles(author for author in found.authors if author in leaders or len(found.authors) <= 7)
    middles = [window.middle for window in found.windows]
    with figure(_WIDTH, 4.6) as drawn:
        strip, axes = drawn.subplots(2, sharex=True, height_ratios=[1, 9])
        basis = f"Windows of {found.window:,} words, {found.step:,} apart; method {found.method}"
        add_heading(drawn, f"Who wrote which stretch of “{label(found.id)}”", basis)
        for start, end, candidate, verdict, *_ in found.stretches:
            sure = verdict == candidate
            strip.axvspan(start - 1, end, color=known[candidate]["color"], alpha=0.75 if sure else 0.25, linewidth=0)
            name = label(candidate, 22) + "?" * (not sure)
            if (end - start) / found.stretches[-1].end > 0.013 * len(name):
                strip.text((start + end) / 2, 0.45, name, ha="center", va="center", fontsize=9)
            if start > 1:
                axes.axvline(start - 1, color=GREY, linewidth=0.6)
        strip.set_axis_off()
        for author, shares in zip(found.authors, found.probabilities.T, strict=True):
            style = known.get(author, {"color": "#c9cfd6", "zorder": 1})
            axes.plot(middles, shares, markersize=4, markevery=math.ceil(len(middles) / 30), clip_on=False, **style)
        outsiders = [window.answer.outsider or 0 for window in found.windows]
        if any(outsiders):
            known[None] = {"color": "black", "linestyle": ":"}
            axes.plot(middles, outsiders, **known[None])
        for mark, place in found.marks:
            axes.axvline(place, color=GREY, linewidth=0.6, linestyle="--")
            if len(found.marks) <= 30:
                where = axes.get_xaxis_transform()
                axes.text(place, 0.98, label(mark, 22), transform=where, rotation=90, ha="left", va="top", size=7)
        axes.set(xlim=(0, found.stretches[-1].end), xlabel="Words into the text", ylabel="Probability")
        # An uncalibrated method's figures lie close together, and only their order means anything.
        if found.windows[0].answer.outsider is not None:
            axes.set_ylim(-0.02, 1.02)
        else:
            axes.set_ylabel("Score (not calibrated)")
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        add_legend(drawn, known, "none of these")
        yield drawn


@contextmanager
def contrast_picture(found: Contrast) -> Iterator[Figure]:
    ours, theirs = found.primary, found.secondary
    known = styles([ours.name, theirs.name, *[None] * bool(found.questioned)])
    rows = max(min(DRAWN_MARKERS, max(len(found.preferred), len(found.avoided))), 4)
    with figure(_WIDTH, 6.4 + _ROW * rows) as drawn:
        grid = drawn.add_gridspec(2, height_ratios=[0.9 + _ROW * rows, 4.6])
        upper, lower = drawn.add_subfigure(grid[0]), drawn.add_subfigure(grid[1])
        basis = f"Counting {found.unit}, in segments of about {found.segment:,} words"
        add_heading(drawn, f"Craig's Zeta: {label(ours.name)} against {label(theirs.name)}", basis)
        for axes, name, markers in zip(
            upper.subplots(1, 2), (ours.name, theirs.name), (found.preferred, found.avoided), strict=True
        ):
            listed = markers[:DRAWN_MARKERS]
            places, shares = range(len(listed)), ([m.primary for m in listed], [m.secondary for m in listed])
            axes.hlines(places, *shares, color="#c9cfd6")
            for cloud, across in zip((ours, theirs), shares, strict=True):
                axes.scatter(across, places, s=20, zorder=3, **known[cloud.name])
            axes.set_yticks(places, [label(spaced(marker.feature), 32) for marker in listed], fontsize=9)
            axes.set(xlim=(-0.04, 1.04), ylim=(rows - 0.4, -0.8), xlabel="Segments that have it")
            axes.set_title(f"Markers of {label(name, 26)}", fontsize=10, loc="left")
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes = lower.subplots()
        for name, points in ours, theirs:
            axes.scatter(points[:, 0], points[:, 1], s=16, alpha=0.6, linewidths=0, **known[name])
        axes.set_xlabel(f"Share of a segment's distinct features that mark {label(ours.name, 26)}")
        axes.set_ylabel(f"Share that mark {label(theirs.name, 26)}")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        add_legend(drawn, known, "questioned")
        if found.questioned:
            means = np.array([cloud.centre for cloud in found.questioned])
            axes.scatter(means[:, 0], means[:, 1], s=30, **known[None])
            if len(means) <= NAMED_POINTS:
                add_names(drawn, axes, [cloud.name for cloud in found.questioned], means)
        yield drawn
