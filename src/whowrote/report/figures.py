"""What pictures share: formats, colours, shapes and names. Labels are users' text, so none is read as mathematics."""

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.rcsetup import cycler
from matplotlib.transforms import Bbox

from whowrote.arrays import Doubles
from whowrote.errors import InputError
from whowrote.progress import log
from whowrote.report.tables import shown
from whowrote.storage import atomic_path

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7f7f7f", "#000000")
"""Okabe and Ito's colours, which stay apart for colour-blind readers."""
Styles = dict[str | None, dict[str, Any]]
GREY = "#586472"
MOST_IN_LEGEND = 30
_SHAPES = "os^DvP"
_HUES = COLOURS[:-1]
_PLACES = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
_STYLE: Any = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "whowrote",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=COLOURS),
}


@contextmanager
def figure(width: float, height: float) -> Iterator[Figure]:
    """A figure of so many inches. Draw it and write it inside the block."""
    # Matplotlib warns of each letter that its font lacks, and of cramped layouts. Users can mend neither.
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(action="ignore", category=UserWarning):
        yield Figure(figsize=(width, height), layout="constrained")


def as_svg(drawn: Figure) -> str:
    """An element to put inside a page."""
    out = io.StringIO()
    drawn.savefig(out, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    return "<svg" + out.getvalue().partition("<svg")[2]


def save_figure(drawn: Figure, path: str | Path) -> None:
    if (ending := Path(path).suffix.lower()) not in (".svg", ".png", ".pdf"):
        raise InputError(f"A picture cannot be saved as {path}. End its name in .svg, .png or .pdf.")
    with atomic_path(path) as draft, warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph")
        # The mark tells it from a text, should it be saved in a corpus's folder.
        drawn.savefig(draft, dpi=150, metadata={"Software" if ending == ".png" else "Creator": "whowrote"})
    # SVG is shown in the reader's fonts.
    if ending != ".svg" and any(str(warning.message).startswith("Glyph") for warning in caught):
        log.warning(f"The font of {path} lacks some letters. Save it as .svg to see them.")


def label(text: str, most: int = 40) -> str:
    """Shortened in the middle, since names often differ only at one end."""
    return shown(text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}")


def styles(authors: Iterable[str | None]) -> Styles:
    """Colours and shapes run round at different rates, so 42 authors differ. Black crosses have no author."""
    given = dict.fromkeys(authors)
    named = [author for author in given if author is not None]
    found: Styles = {
        author: {"color": _HUES[number % len(_HUES)], "marker": _SHAPES[number % len(_SHAPES)]}
        for number, author in enumerate(named)
    }
    return found | ({None: {"color": COLOURS[-1], "marker": "X"}} if None in given else {})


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
