"""What `explore` finds, as one HTML page with no script and nothing to fetch."""

from contextlib import AbstractContextManager
from typing import Any

from markupsafe import Markup
from matplotlib.figure import Figure

from whowrote.progress import track
from whowrote.report import explore_plots as plots
from whowrote.report import explore_tables as tables
from whowrote.report.figures import as_svg
from whowrote.report.pages import environment
from whowrote.report.tables import shown
from whowrote.tasks.explore.contrast import Contrast
from whowrote.tasks.explore.mapping import TextMap
from whowrote.tasks.explore.rolling import Rolling

LISTED_MARKERS = 100


def page(found: Any) -> str:
    if isinstance(found, TextMap):
        return map_page(found)
    return rolling_page(found) if isinstance(found, Rolling) else contrast_page(found)


def map_page(found: TextMap) -> str:
    """All four pictures, the chosen one first."""
    kinds = sorted(plots.TITLES, key=lambda kind: kind != found.options.kind)
    pictures = {kind: _inline(plots.map_picture(found, kind)) for kind in track(kinds, "Drawing")}
    rows = tables.map_rows(found)
    return _render("map", found, tables.map_summary(found), pictures=pictures, titles=plots.TITLES, rows=rows)


def rolling_page(found: Rolling) -> str:
    picture, rows = _inline(plots.rolling_picture(found)), tables.stretch_rows(found)
    return _render("rolling", found, tables.rolling_summary(found), picture=picture, rows=rows)


def contrast_page(found: Contrast) -> str:
    sides = [
        (cloud.name, [marker._replace(feature=tables.spaced(marker.feature))._asdict() for marker in markers])
        for cloud, markers in (
            (found.primary, found.preferred[:LISTED_MARKERS]),
            (found.secondary, found.avoided[:LISTED_MARKERS]),
        )
    ]
    picture, rows = _inline(plots.contrast_picture(found)), tables.placement_rows(found)
    return _render("contrast", found, tables.contrast_summary(found), picture=picture, sides=sides, rows=rows)


def _inline(picture: AbstractContextManager[Figure]) -> Markup:
    with picture as drawn:
        return Markup(as_svg(drawn))  # Matplotlib has escaped every label.


def _render(name: str, found: object, summary: str, **parts: Any) -> str:
    template = environment().get_template(f"explore_{name}.html")
    return template.render(found=found, summary=summary, shown=shown, **parts)
