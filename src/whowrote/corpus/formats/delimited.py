"""CSV and TSV, with any usual separator, quoted or not."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from whowrote.corpus.decoding import decode
from whowrote.corpus.files import File
from whowrote.corpus.limits import MOST_ROWS, MOST_TEXT_CHARACTERS, TEXT_TOO_LONG, TOO_MANY_ROWS
from whowrote.corpus.records import Record
from whowrote.corpus.tables import find_header, grid_records
from whowrote.corpus.texts import UnreadableError
from whowrote.errors import InputError

_DELIMITERS = ",;\t|"
_OPENING = 20_000
_TITLE_LINES = 3
_NAMED_COLUMNS = {"author", "id", "language", "work", "title"}
_QUOTING = 'Put each text in quotes, and write " inside it as "", or save the table as xlsx.'


def read_delimited(file: File, encoding: str | None) -> Iterator[Record]:
    return delimited_records(decode(file.read(), encoding), file.name)


def is_table(text: str) -> bool:
    """Whether a plain text opens as a table of texts does. Excel saves "Unicode text" so."""
    opening = text[:1_000]
    if not re.search("(?i)text|file", opening):
        return False
    for delimiter in _DELIMITERS:
        header = find_header(islice(_rows(opening, delimiter), 1 + _TITLE_LINES))
        if _NAMED_COLUMNS.intersection(header) or (delimiter == "\t" and all(header) and len(header) > 1):
            return True
    return False


def delimited_records(content: str, file_name: str) -> Iterator[Record]:
    csv.field_size_limit(MOST_TEXT_CHARACTERS)
    delimiter = max(_DELIMITERS, key=lambda candidate: len(find_header(_rows(content[:_OPENING], candidate))))
    try:
        _check_size(content, delimiter)
        table = list(_rows(content, delimiter, strict=True, skipinitialspace=delimiter != "\t"))
    except csv.Error as error:
        if "field limit" in str(error):
            raise UnreadableError(TEXT_TOO_LONG) from error
        if delimiter != "\t" or not (table := _unquoted(content)):
            raise InputError(f"{file_name} has a stray quotation mark ({error}). {_QUOTING}") from error
    else:
        plain = _unquoted(content) if delimiter == "\t" and '"' in content else []
        if list(map(len, plain)) == list(map(len, table)) and _has_bare_quote(plain):
            table = plain
        _check_swallowed_rows(table, delimiter, file_name)
    return grid_records(table, file_name)


def _rows(content: str, delimiter: str, **options: Any) -> Iterator[list[str]]:
    # A StringIO would hold four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(content.encode(errors="ignore")), "utf-8", newline="")
    return csv.reader(lines, delimiter=delimiter, **options)


def _check_size(content: str, delimiter: str) -> None:
    """Before any row is kept."""
    many_lines = max(content.count("\n"), content.count("\r")) > MOST_ROWS
    if many_lines and next(islice(filter(None, _rows(content, delimiter)), MOST_ROWS + 1, None), None):
        raise UnreadableError(TOO_MANY_ROWS)


def _unquoted(content: str) -> list[list[str]]:
    """Most programs write TSV with no quoting, one row a line. Nothing, if some line is no row."""
    table = list(_rows(content, "\t", quoting=csv.QUOTE_NONE))
    rows = iter(table)
    least = min(len(find_header(rows)), 2)
    return table if all(len(row) >= least for row in rows if "".join(row).strip(" `")) else []


def _has_bare_quote(table: list[list[str]]) -> bool:
    """A program that quotes cells would have quoted this one, so the marks around others are the writers'."""
    return any('"' in cell and not cell.startswith('"') for row in table for cell in row)


def _check_swallowed_rows(table: list[list[str]], delimiter: str, file_name: str) -> None:
    """A text that opens a quotation and another that ends in one make a single cell of the rows between them."""
    rows = iter(table)
    header = find_header(rows)
    if "author" not in header or "text" not in header:
        return
    who, what = header.index("author"), header.index("text")
    body = [row for row in rows if len(row) > max(who, what)]
    authors = {row[who].strip() for row in body}
    for text in (row[what] for row in body if "\n" in row[what] or "\r" in row[what]):
        # The lines as they stood in the file, with the cells that followed the closing mark.
        lines = (text + delimiter * (len(header) - what - 1)).splitlines()[1:]
        inner = [line.split(delimiter) for line in lines if line.strip()]
        if not inner or '"' in text or any(len(row) != len(header) or not row[what].strip() for row in inner):
            continue
        names = [row[who].strip() for row in inner]
        # Prose has commas, but hardly tabs.
        if (delimiter == "\t" and all(names)) or (authors.intersection(names) and f"{delimiter} " not in lines[-1]):
            raise InputError(
                f'{file_name}: the quotation mark before "{text.splitlines()[0][:40]}" is closed only in a later line, '
                f"which looks like a row of its own. {_QUOTING}"
            )
