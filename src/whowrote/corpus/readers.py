"""Which reader takes which file, and up to what size."""

import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from pathlib import PurePath

from whowrote.corpus import limits
from whowrote.corpus.files import File, open_archive, open_zip
from whowrote.corpus.formats.plain import is_mail
from whowrote.corpus.records import Record
from whowrote.corpus.texts import UnreadableError

Reader = Callable[[File, str | None], Iterable[Record]]
"""Takes a file and the encoding that the user named, if any."""

_PLAIN = ".txt"
_FORMATS = {
    "formats.plain:read_plain": (_PLAIN, limits.MOST_PLAIN_BYTES),
    "formats.delimited:read_delimited": (".csv .tsv .tab", limits.MOST_TABLE_BYTES),
    "tables:read_json": (".json .jsonl .ndjson", limits.MOST_TABLE_BYTES),
    "formats.spreadsheets:read_spreadsheet": (".xlsx .xlsm .xls .ods", limits.MOST_DOCUMENT_BYTES),
    "tables:read_parquet": (".parquet", limits.MOST_TABLE_BYTES),
    "conllu:read_conllu": (".conllu", limits.MOST_TABLE_BYTES),
    "formats.pdf:read_pdf": (".pdf", limits.MOST_DOCUMENT_BYTES),
    "formats.word:read_docx": (".docx .docm", limits.MOST_DOCUMENT_BYTES),
    "formats.word:read_doc": (".doc", limits.MOST_DOCUMENT_BYTES),
    "formats.odt:read_odt": (".odt", limits.MOST_DOCUMENT_BYTES),
    "formats.odt:read_flat_odt": (".fodt", limits.MOST_MARKUP_BYTES),
    "formats.rtf:read_rtf": (".rtf", limits.MOST_DOCUMENT_BYTES),
    "formats.epub:read_epub": (".epub", limits.MOST_DOCUMENT_BYTES),
    "formats.web:read_html": (".html .htm .xhtml", limits.MOST_MARKUP_BYTES),
    "formats.web:read_markdown": (".md .markdown", limits.MOST_TEXT_CHARACTERS),
    "formats.tei:read_xml": (".xml .tei", limits.MOST_DOCUMENT_BYTES),  # A phone's backup has pictures in it.
    "formats.mail:read_mail": (".eml .mbox .mbx", None),
    "formats.outlook:read_msg": (".msg", limits.MOST_DOCUMENT_BYTES),
    "readers:refuse_zip": (".zip", None),
}
READERS = {ending: (reader, most) for reader, (endings, most) in _FORMATS.items() for ending in endings.split()}
"""Readers are named, not imported, so that a library loads only when its kind of file is met."""
_OFTEN_MISNAMED = {".doc", ".docx", ".odt", ".pdf", ".rtf"}
_SIGNATURES = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf", b"\xd0\xcf\x11\xe0": ".doc"}
_SAVE_AS = {".doc": "DOCX", ".pages": "DOCX", ".wpd": "DOCX", ".pst": "mbox", ".mobi": "EPUB"}


def read_records(file: File, encoding: str | None) -> list[Record]:
    """A file with any other ending is read as plain text."""
    named = PurePath(file.name).suffix.lower()
    ending = _true_ending(file, named) if named in _OFTEN_MISNAMED else named if named in READERS else _PLAIN
    reader, most_bytes = READERS[ending]
    try:
        # A mail program's folders have no ending, and may be of any size.
        if most_bytes and file.size > most_bytes and not (ending == _PLAIN and is_mail(file.read(50_000))):
            raise UnreadableError(limits.too_large(most_bytes))
        return [_within_limit(record) for record in _reader(reader)(file, encoding)] or [Record()]
    except MemoryError as error:
        raise UnreadableError("is too large for this machine's memory; split it") from error
    except UnreadableError as error:
        if ending == _PLAIN and named in _SAVE_AS:
            raise UnreadableError(f"is in a format that is not read; save it as {_SAVE_AS[named]}") from error
        raise


@cache
def _reader(name: str) -> Reader:
    reader: Reader = pkgutil.resolve_name(f"whowrote.corpus.{name}")
    return reader


def _true_ending(file: File, named: str) -> str:
    """Word opens any of its formats under any of its endings, so people and programs mix them up."""
    opening = file.read(2_000)
    if opening.startswith(b"PK"):
        return ".odt" if "content.xml" in open_archive(file).members else ".docx"
    if found := next((ending for signature, ending in _SIGNATURES.items() if opening.startswith(signature)), None):
        return found
    if named not in (".doc", ".rtf") or b"{\\rtf" in opening.replace(b"\0", b""):
        return named if named != ".doc" else ".rtf"
    if opening.startswith(b"MIME-Version") or b"<?mso-application" in opening:
        raise UnreadableError("is in a format that is not read; save it as DOCX")
    return ".html" if b"<html" in opening.replace(b"\0", b"").lower() else _PLAIN


def _within_limit(record: Record) -> Record:
    too_long = len(record.text) > limits.MOST_TEXT_CHARACTERS
    return replace(record, text="", fault=limits.TEXT_TOO_LONG) if too_long else record


def refuse_zip(file: File, encoding: str | None) -> list[Record]:
    """Only a zip that gave no files comes to a reader. Say why."""
    open_zip(file)
    raise UnreadableError("holds no files")
