"""Matplotlib figures as SVG, PNG or PDF. Labels are users' text, so none is read as mathematics."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from whowrote.errors import InputError
from whowrote.progress import log
from whowrote.storage import atomic_path

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7f7f7f", "#000000")
"""Okabe and Ito's colours, which stay apart for colour-blind readers."""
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
