"""Which reader takes which file."""

import pkgutil
from collections.abc import Callable, Iterable
from pathlib import PurePath

from whowrote.corpus.files import File, open_zip
from whowrote.corpus.formats.plain import read_plain
from whowrote.corpus.records import Record
from whowrote.corpus.texts import UnreadableError

Reader = Callable[[File, str | None], Iterable[Record]]
"""Takes a file and the encoding that the user named, if any."""

_ENDINGS = {
    "tables:read_delimited": ".csv .tsv",
    "tables:read_json": ".json .jsonl .ndjson",
    "tables:read_spreadsheet": ".xlsx .xlsm .xls .ods",
    "tables:read_parquet": ".parquet",
    "conllu:read_conllu": ".conllu",
    "formats.pdf:read_pdf": ".pdf",
    "formats.office:read_docx": ".docx .docm",
    "formats.office:read_odt": ".odt",
    "formats.rtf:read_rtf": ".rtf",
    "formats.epub:read_epub": ".epub",
    "formats.web:read_html": ".html .htm .xhtml",
    "formats.web:read_markdown": ".md .markdown",
    "formats.tei:read_xml": ".xml .tei",
    "formats.mail:read_mail": ".eml .mbox .mbx",
    "formats.outlook:read_msg": ".msg",
    "readers:refuse_zip": ".zip",
}
READERS = {ending: reader for reader, endings in _ENDINGS.items() for ending in endings.split()}
"""Readers are named, not imported, so that a library loads only when its kind of file is met."""
_SAVE_AS = {".doc": "DOCX", ".pages": "DOCX", ".wpd": "DOCX", ".pst": "mbox", ".mobi": "EPUB"}


def read_records(file: File, encoding: str | None) -> list[Record]:
    """A file with any other ending is read as plain text."""
    ending = PurePath(file.name).suffix.lower()
    reader: Reader = pkgutil.resolve_name(f"whowrote.corpus.{READERS[ending]}") if ending in READERS else read_plain
    try:
        return list(reader(file, encoding)) or [Record()]
    except UnreadableError as error:
        if ending in _SAVE_AS:
            raise UnreadableError(f"is in a format that is not read; save it as {_SAVE_AS[ending]}") from error
        raise


def refuse_zip(file: File, encoding: str | None) -> list[Record]:
    """Only a zip that gave no files comes to a reader. Say why."""
    open_zip(file)
    raise UnreadableError("holds no files")
