"""Rows as a table for the terminal, as CSV, or as a data frame. Users' text stays text in each."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from whowrote.arrays import Row
from whowrote.corpus import abridged

_HEADINGS = {"macro_f1": "macro F1", "mcc": "MCC", "pooled_f1": "pooled F1", "p_holm": "p (Holm)", "f1": "F1"}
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


def spread_table(rows: Sequence[Row], decimals: int = 3) -> str:
    """A column that has a partner ending in `_sd` is shown with it."""
    return as_text(
        [
            {
                _HEADINGS.get(name, name.replace("_", " ")): (
                    with_spread(value, row[f"{name}_sd"], decimals) if f"{name}_sd" in row else value
                )
                for name, value in row.items()
                if not name.endswith("_sd")
            }
            for row in rows
        ]
    )


def paragraphs(*parts: str | Iterable[str]) -> str:
    """A part is a finished table, or lines that may hold users' text."""
    return "\n\n".join(filter(None, (part if isinstance(part, str) else "\n".join(map(shown, part)) for part in parts)))


def with_spread(mean: Any, deviation: float | None, decimals: int = 3) -> str:
    if mean is None:
        return "-"
    return f"{mean:,.{decimals}f}" + ("" if deviation is None else f" ± {deviation:,.{decimals}f}")


def percent(probability: float) -> str:
    """No probability is shown as certain."""
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


def note_holders(notes: Iterable[tuple[str, Sequence[str]]]) -> dict[str, list[str]]:
    """From each text's id and notes, the ids that each note holds for."""
    holders = defaultdict(list)
    for id_, said in notes:
        for note in said:
            holders[note].append(id_)
    return holders


def footnotes(notes: Iterable[tuple[str, Sequence[str]]], skipped: Sequence[object] = ()) -> str:
    """Each note once, after the ids of the texts that it holds for."""
    lines = [
        f"{abridged(ids, 3)}{f' ({len(ids):,} texts)' if len(ids) > 3 else ''}: {note}"
        for note, ids in note_holders(notes).items()
    ]
    lines += map(str, skipped)
    return "".join(["\n" * bool(lines), *(f"\n{shown(line)}" for line in lines)])
