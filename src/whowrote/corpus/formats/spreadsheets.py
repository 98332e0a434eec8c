"""Excel's and OpenDocument's spreadsheets. The library lays a sheet out in full, so its extent is measured first."""

import io
import re
import struct
from collections import Counter
from collections.abc import Iterable, Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from whowrote.corpus.archives import Archive
from whowrote.corpus.files import File, open_archive
from whowrote.corpus.limits import MOST_MARKUP_BYTES, too_large
from whowrote.corpus.records import Record
from whowrote.corpus.tables import cell_text, find_header, grid_records
from whowrote.corpus.texts import UnreadableError
from whowrote.errors import InputError
from whowrote.progress import log

MOST_CELLS = 20_000_000
MOST_EMPTY_CELLS = 2_000_000
"""Beyond ten for each filled one."""
MOST_CHARACTERS = 500_000_000
EXCEL_CELL_CHARACTERS = 32_767
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]{1,3})(\d{1,9})[^>]*+(?<!/)>(?!</)""")
_SHARED_USE = re.compile(rb't="s"[^>]*+>\s*<(?:\w+:)?v>(\d{1,9})')
_ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^>]*)>")
_ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")
_XLS_SHEET, _XLS_CELLS = 0x809, {0x06, 0xBD, 0xFD, 0x203, 0x204, 0x205, 0x27E}


def read_spreadsheet(file: File, encoding: str | None) -> Iterator[Record]:
    data = file.read()
    merges = True  # The library does not know those of ODS.
    if data.startswith(b"PK"):
        _check_archive(archive := open_archive(file))
        merges = "content.xml" not in archive.members
    elif data.startswith(_OLD_CONTAINER):
        _check_extents(_xls_extents(data))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        grids = [_grid(book.get_sheet_by_name(name, load_merged_cells=merges), merges) for name in shown]
    except BaseException as error:
        # Some damage makes the library's Rust panic, with an error that is no Exception and cannot be imported.
        if not isinstance(error, CalamineError) and type(error).__name__ != "PanicException":
            raise
        raise UnreadableError(f"is not a readable spreadsheet ({error}); save it again") from error
    tables = [grid for grid in grids if find_header(iter(grid))]
    if len(tables) > 1:
        raise InputError(
            f"{file.name} has {len(tables)} sheets of texts. Put them on one sheet, or each in its own file."
        )
    table = tables[0] if tables else []
    if cut := sum(len(cell) == EXCEL_CELL_CHARACTERS for row in table for cell in row):
        log.warning(f"{file.name}: Excel has cut {cut:,} of its texts short. Name their files in a `file` column.")
    return grid_records(table, file.name)


def _grid(sheet: CalamineSheet, has_merges: bool) -> list[list[str]]:
    """A name in a cell that is merged down the rows holds for them all. A text does not."""
    grid = [[cell_text(value) for value in row] for row in sheet.to_python()]
    header = find_header(iter(grid))
    if has_merges and header and sheet.start:
        top, left = sheet.start
        for (first, column), (last, _) in sheet.merged_cell_ranges:
            first, column = first - top, column - left
            if 0 <= first < len(grid) and 0 <= column < len(header) and header[column] not in ("text", "file", "id"):
                for row in grid[first + 1 : last - top + 1]:
                    row[column] = grid[first][column]
    return grid


def _check_archive(archive: Archive) -> None:
    def read(name: str) -> bytes:
        if archive.members[name].file_size > 2 * MOST_MARKUP_BYTES:
            raise UnreadableError(f"has a sheet that {too_large(2 * MOST_MARKUP_BYTES)}")
        return archive.read(name)

    if "content.xml" in archive.members:
        _check_extents(_ods_extents(read("content.xml")))
    strings = next((read(name) for name in archive.members if name.lower().endswith("sharedstrings.xml")), b"")
    lengths = [len(string) for string in re.split(rb"<(?:\w+:)?si[\s/>]", strings)[1:]]
    for sheet in (read(name) for name in archive.members if re.fullmatch(r"(?i).*sheets/[^/]*\.xml", name)):
        _check_extents([_xlsx_extent(sheet)])
        uses = Counter(int(use[1]) for use in _SHARED_USE.finditer(sheet))
        if sum(lengths[string] * count for string, count in uses.items() if string < len(lengths)) > MOST_CHARACTERS:
            raise UnreadableError(
                f"has over {MOST_CHARACTERS // 10**6} million characters; split it, or save it as CSV"
            )


def _check_extents(extents: Iterable[tuple[int, int, int]]) -> None:
    """Each sheet comes as its last row, its last column, and how many of its cells are filled."""
    cells = 0
    for rows, columns, filled in extents:
        if rows * columns > 11 * filled + MOST_EMPTY_CELLS:
            raise UnreadableError(
                f"has a cell far from the rest, in row {rows:,} or column {columns:,}; delete it, "
                "or copy the table to a new file"
            )
        if (cells := cells + rows * columns) > MOST_CELLS:
            raise UnreadableError(f"has over {MOST_CELLS:,} cells; split it, or save it as CSV")


def _xlsx_extent(sheet: bytes) -> tuple[int, int, int]:
    rows, names, filled = 0, {b"A"}, 0
    for cell in _XLSX_CELL.finditer(sheet):
        names.add(cell[1])
        rows, filled = max(rows, int(cell[2])), filled + 1
    last = max(names, key=lambda name: (len(name), name))
    return rows, sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last))), filled


def _ods_extents(content: bytes) -> Iterator[tuple[int, int, int]]:
    rows = columns = filled = row = column = height = 0
    for part in _ODS_PART.finditer(content):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(part[2])) else 1
        if part[1] == b"table":
            yield rows, columns, filled
            rows = columns = filled = row = 0
        elif part[1] == b"table-row":
            row, column, height = row + repeats, 0, repeats
        else:
            column += repeats
            if b"value" in part[2]:
                rows, columns, filled = row, max(columns, column), filled + repeats * height
    yield rows, columns, filled


def _xls_extents(data: bytes) -> Iterator[tuple[int, int, int]]:
    import olefile

    try:
        with olefile.OleFileIO(io.BytesIO(data)) as container:
            book = container.openstream("Workbook" if container.exists("Workbook") else "Book").read()
    except Exception as error:  # A damaged container fails wherever the damage is met.
        raise UnreadableError("is damaged, locked with a password, or no spreadsheet; save it again") from error
    rows = columns = filled = position = 0
    while position + 8 <= len(book):
        kind, size, row, column = struct.unpack_from("<4H", book, position)
        position += 4 + size
        if kind == _XLS_SHEET:
            yield rows, columns, filled
            rows = columns = filled = 0
        elif kind in _XLS_CELLS:
            rows, columns, filled = max(rows, row + 1), max(columns, column + 1), filled + 1
    yield rows, columns, filled
