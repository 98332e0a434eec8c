"""What the `explore` functions give: results that print, draw and save themselves."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from whowrote.arrays import Row
from whowrote.errors import InputError
from whowrote.progress import stage
from whowrote.report import explore_tables as tables
from whowrote.report.result import Result
from whowrote.report.tables import as_text, shown
from whowrote.storage import user_path, write_files, write_text
from whowrote.tasks.explore.contrast import Contrast
from whowrote.tasks.explore.mapping import TextMap
from whowrote.tasks.explore.rolling import Rolling

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ENDINGS = (".svg", ".png", ".pdf", ".html", ".htm", ".csv")
PRINTED_MARKERS = 20


def output_path(path: str | Path) -> Path:
    if Path(path).suffix.lower() not in ENDINGS:
        raise InputError(f"A result cannot be saved as {path}. End its name in .svg, .png, .pdf, .html or .csv.")
    return user_path(path)


class Explored(Result):
    """A result that has a page and a picture. Matplotlib is imported only to draw."""

    notes: list[str]

    def to_html(self) -> str:
        """One whole page, with no script and nothing to fetch."""
        from whowrote.report.explore_pages import page

        with stage("Drawing"):
            return page(self)

    def to_svg(self) -> str:
        from whowrote.report.figures import as_svg

        with stage("Drawing"), self._picture() as drawn:
            return as_svg(drawn)

    def save(self, path: str | Path) -> None:
        """Write the picture, the page or the numbers, as the name ends."""
        path = output_path(path)
        ending = path.suffix.lower()
        if ending in (".csv", ".html", ".htm"):
            write_text(path, self.to_csv() if ending == ".csv" else self.to_html())
            return
        from whowrote.report.figures import save_figure

        with stage("Drawing"), self._picture() as drawn:
            save_figure(drawn, path)

    report = save

    def _text(self, summary: str, *parts: list[Row]) -> str:
        notes = "\n".join(f"Note: {shown(note)}" for note in self.notes)
        return "\n\n".join(filter(None, [*map(as_text, parts), shown(summary), notes]))

    def _picture(self) -> AbstractContextManager["Figure"]:
        from whowrote.report.explore_plots import picture

        return picture(self)


@dataclass(frozen=True, eq=False)
class MapResult(TextMap, Explored):
    def __str__(self) -> str:
        return self._text(tables.map_summary(self), self.rows())

    def to_dict(self) -> dict[str, Any]:
        names, kind = [sample.name for sample in self.samples], self.options.kind
        return {
            "kind": kind,
            "basis": tables.map_basis(self, kind),
            "texts": self.rows(),
            "tree": tables.newick(self.consensus if kind == "consensus" else self.dendrogram, names).strip(),
            "notes": self.notes,
        }

    def to_tables(self) -> dict[str, str]:
        """By file name: frequencies and distances as CSV and in stylo's layout, Gephi's network, and both trees."""
        with stage("Making tables"):
            return tables.map_files(self)

    def save_tables(self, folder: str | Path) -> None:
        write_files(folder, self.to_tables())

    def rows(self) -> list[Row]:
        return tables.map_rows(self)


@dataclass(frozen=True, eq=False)
class RollingResult(Rolling, Explored):
    """It prints its stretches; its CSV has a row a window."""

    def __str__(self) -> str:
        return self._text(tables.rolling_summary(self), tables.stretch_rows(self))

    def to_dict(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("id", "method", "window", "step", "notes")}
        marks = [{"mark": mark, "word": word} for mark, word in self.marks]
        return plain | {"stretches": tables.stretch_rows(self), "marks": marks, "windows": self.rows()}

    def rows(self) -> list[Row]:
        return tables.window_rows(self)


@dataclass(frozen=True, eq=False)
class ContrastResult(Contrast, Explored):
    """It prints each side's strongest markers; its CSV has all `top` of them."""

    def __str__(self) -> str:
        rows = [row | {"feature": tables.spaced(row["feature"])} for row in tables.marker_rows(self, PRINTED_MARKERS)]
        return self._text(tables.contrast_summary(self), rows, tables.placement_rows(self) if self.questioned else [])

    def to_dict(self) -> dict[str, Any]:
        plain = {"primary": self.primary.name, "secondary": self.secondary.name, "unit": self.unit}
        found = {"markers": self.rows(), "places": tables.placement_rows(self), "notes": self.notes}
        return plain | {"segment": self.segment} | found

    def rows(self) -> list[Row]:
        return tables.marker_rows(self)
