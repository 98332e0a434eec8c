"""Tables with a `text` or `file` column: JSON, JSON Lines, Parquet, and the rows of any other kind."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile
from typing import Any

from whowrote.corpus.decoding import decode
from whowrote.corpus.files import File
from whowrote.corpus.formats.telegram import telegram_records
from whowrote.corpus.limits import MOST_ROWS, TOO_MANY_ROWS
from whowrote.corpus.records import Record
from whowrote.corpus.texts import Dropped, UnreadableError
from whowrote.errors import InputError

HEADER_SEARCH_ROWS = 30
_CONTENT_COLUMNS = {"text", "file"}
_NO_COLUMN = 'has no "text" or "file" column; name the column that holds the texts, or their paths, so'


def read_parquet(file: File, encoding: str | None) -> Iterator[Record]:
    import polars as pl

    try:
        table = pl.scan_parquet(file.read())
        if table.select(pl.len()).collect().item() > MOST_ROWS:
            raise UnreadableError(TOO_MANY_ROWS)
        return row_records(table.collect().iter_rows(named=True))
    except pl.exceptions.PolarsError as error:
        raise UnreadableError(f"is not a readable Parquet file ({error}); write it again") from error


def read_json(file: File, encoding: str | None) -> Iterator[Record]:
    """One object, a list of objects, or one object a line."""
    content, decoder = decode(file.read(), encoding), json.JSONDecoder()
    if content.count("\n{") >= MOST_ROWS:
        raise UnreadableError(TOO_MANY_ROWS)
    rows: list[Any] = []
    position = 0
    while position < len(content):
        if content[position].isspace():
            position += 1
            continue
        try:
            value, position = decoder.raw_decode(content, position)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{file.name} is not valid JSON: {error}. Mend that place, or remove the file.") from error
        rows += value if isinstance(value, list) else [value]
        if len(rows) > MOST_ROWS:
            raise UnreadableError(TOO_MANY_ROWS)
    if len(rows) == 1 and (chat := telegram_records(rows[0])):
        return iter(chat)
    if not all(isinstance(row, dict) for row in rows):
        raise UnreadableError(_NO_COLUMN)
    return row_records(rows)


def row_records(rows: Iterable[Mapping[Any, object]]) -> Iterator[Record]:
    """Rows are numbered without the empty ones, so that a tidied table keeps its ids."""
    tidy = ({_column(str(name)): cell_text(value) for name, value in row.items()} for row in rows)
    filled = [row for row in tidy if any(value.strip() for value in row.values())]
    if not any(_CONTENT_COLUMNS & row.keys() or "body" in row for row in filled):
        raise UnreadableError(_NO_COLUMN if filled else "has no text")
    for number, row in enumerate(filled, 1):
        text = row.pop("text" if "text" in row else "body", "")  # Reddit's name for it.
        fields = {name: value.strip() for name, value in row.items() if name and value.strip()}
        yield Record(text, str(number) if len(filled) > 1 else None, fields)


def grid_records(grid: Sequence[list[str]], file_name: str) -> Iterator[Record]:
    rows = iter(grid)
    header = find_header(rows)
    if not header:
        raise UnreadableError(_NO_COLUMN)
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f'{file_name} has two columns named "{repeated[0]}". Rename one.')
    # Joined exports repeat the header, and a table pasted from a chat ends in a code fence.
    body = [row for row in rows if [_column(cell) for cell in row[:3]] not in (header[:3], ["```"])]
    for row in body:
        if any(cell.strip() for cell in row[len(header) :]):
            raise InputError(
                f'{file_name}: the row that starts "{" ".join(row)[:40]}" has more cells than the header. '
                "Put quotes around texts that contain the separator."
            )
    records = row_records(dict(zip(header, row, strict=False)) for row in body)
    above = takewhile(lambda row: list(map(_column, row)) != header, grid)
    title = " ".join(cell for row in above for cell in row).strip(" `")
    if title and (first := next(records, None)):
        return chain([replace(first, dropped=(Dropped("above the table's header", title),))], records)
    return records


def find_header(rows: Iterator[list[str]]) -> list[str]:
    """Read up to and including the header, past any title above it."""
    for row in islice(rows, HEADER_SEARCH_ROWS):
        if _CONTENT_COLUMNS.intersection(names := [_column(cell) for cell in row]):
            return names
    return []


def _column(name: str) -> str:
    return name.strip().casefold()


def cell_text(value: object) -> str:
    if isinstance(value, float):  # Spreadsheets keep whole numbers as floats, and data frames keep gaps as NaN.
        return "" if value != value else str(int(value)) if value.is_integer() else str(value)
    if isinstance(value, bytes):  # Parquet's binary columns.
        try:
            return decode(value, None)
        except UnreadableError:  # A picture or a checksum beside the texts.
            return ""
    return "" if value is None else str(value)
