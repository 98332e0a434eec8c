"""Rows as a table for the terminal, as CSV, or as a data frame. Users' text stays text in each."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Row = Mapping[str, Any]
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def as_text(rows: Sequence[Row]) -> str:
    """Aligned columns, with numbers to the right."""
    if not rows:
        return ""
    names = list(rows[0])
    cells = [list(map(shown, names)), *([shown(row[name]) for name in names] for row in rows)]
    widths = [max(map(display_width, column)) for column in zip(*cells, strict=True)]
    numeric = [any(isinstance(row[name], int | float) for row in rows) for name in names]
    return "\n".join(
        "  ".join(
            " " * (width - display_width(cell)) + cell if right else cell + " " * (width - display_width(cell))
            for cell, width, right in zip(line, widths, numeric, strict=True)
        ).rstrip()
        for line in cells
    )


def shown(value: object) -> str:
    """One line that cannot move a terminal's cursor."""
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else f"{value:,}" if type(value) is int else _CONTROLS.sub("\ufffd", str(value))


def as_csv(rows: Sequence[Row]) -> str:
    return csv_lines([list(rows[0]), *(row.values() for row in rows)]) if rows else ""


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    """A text that a spreadsheet would run as a formula gets an apostrophe before it."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def as_frame(rows: Sequence[Row]) -> Any:
    import polars as pl

    return pl.from_dicts(rows, infer_schema_length=None) if rows else pl.DataFrame()


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    return "'" * bool(_FORMULA.match(value)) + _CONTROLS.sub(" ", value)


def display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
