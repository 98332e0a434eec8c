"""What the pictures of `explore` share: a colour and a shape for each author, and names that do not overlap."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from whowrote.arrays import Doubles
from whowrote.report.figures import COLOURS
from whowrote.report.tables import shown

Styles = dict[str | None, dict[str, Any]]
GREY = "#586472"
MOST_IN_LEGEND = 30
_SHAPES = "os^DvP"
_HUES = COLOURS[:-1]
_PLACES = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]


def styles(authors: Iterable[str | None]) -> Styles:
    """Colours and shapes run round at different rates, so 42 authors differ. Black crosses have no author."""
    given = dict.fromkeys(authors)
    named = [author for author in given if author is not None]
    found: Styles = {
        author: {"color": _HUES[number % len(_HUES)], "marker": _SHAPES[number % len(_SHAPES)]}
        for number, author in enumerate(named)
    }
    return found | ({None: {"color": COLOURS[-1], "marker": "X"}} if None in given else {})


def label(text: str, most: int = 40) -> str:
    """Shortened in the middle, since names often differ only at one end."""
    return shown(text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}")


def add_heading(drawn: Figure, title: str, basis: str) -> None:
    drawn.suptitle(f"{title}\n{shown(basis)}", x=0.01, ha="left", fontsize=10, linespacing=1.5)


def add_legend(drawn: Figure, found: Styles, nameless: str = "no author given") -> None:
    if len(found) <= MOST_IN_LEGEND:
        handles = [Line2D([], [], **{"linestyle": "", **style}) for style in found.values()]
        names = [label(author or nameless, 22) for author in found]
        drawn.legend(handles, names, loc="outside lower center", ncols=min(len(found), 4), frameon=False, fontsize=9)


def add_names(drawn: Figure, axes: Axes, names: Sequence[str], points: Doubles) -> None:
    """Put each name at the nearest place round its point where it covers least. Call it last: it fixes the layout."""
    drawn.draw_without_rendering()
    drawn.set_layout_engine("none")
    scale, frame = drawn.dpi / 72, axes.get_window_extent()
    spots = axes.transData.transform(points)
    taken = [Bbox([spot, spot]).padded(3 * scale) for spot in spots]
    for name, point, (x, y) in zip(names, points, spots, strict=True):
        text = label(name, 28)
        probe = axes.text(0, 0, text, fontsize=7.5)
        width, height = probe.get_window_extent().size
        probe.remove()
        choices = []
        for gap, (across, up) in product((5, 13, 24, 36), _PLACES):
            left, bottom = x + across * (gap * scale + width / 2), y + up * (gap * scale + height / 2)
            box = Bbox.from_bounds(left - width / 2, bottom - height / 2, width, height)
            outside = not (frame.contains(*box.p0) and frame.contains(*box.p1))
            choices.append((box.count_overlaps(taken) + 3 * outside, gap, box, across, up))
            if not choices[-1][0]:
                break
        _, gap, box, across, up = min(choices, key=lambda choice: choice[:2])
        taken.append(box.padded(scale / 2).expanded(1.1, 1))
        axes.annotate(
            text, tuple(point), (across * gap, up * gap), textcoords="offset points", fontsize=7.5,
            ha=("center", "left", "right")[across], va=("center", "bottom", "top")[up],
            arrowprops={"arrowstyle": "-", "color": GREY, "lw": 0.4, "shrinkA": 0} if gap > 5 else None,
        )  # fmt: skip
