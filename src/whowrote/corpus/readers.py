"""Which reader takes which file."""

from collections.abc import Iterable
from pathlib import Path

from whowrote.corpus import conllu, tables
from whowrote.corpus.decoding import decode
from whowrote.corpus.records import Reader, Record
from whowrote.corpus.texts import UnreadableError


def read_plain(path: Path, encoding: str | None) -> Iterable[Record]:
    return [Record(decode(path.read_bytes(), encoding))]


READERS: dict[str, Reader] = {
    **dict.fromkeys([".csv", ".tsv"], tables.read_delimited),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], tables.read_json),
    **dict.fromkeys([".xlsx", ".xls", ".ods"], tables.read_spreadsheet),
    ".parquet": tables.read_parquet,
    ".conllu": conllu.read_conllu,
}


def read_records(path: Path, encoding: str | None) -> list[Record]:
    """A file with any other ending is read as plain text."""
    try:
        return list(READERS.get(path.suffix.lower(), read_plain)(path, encoding))
    except OSError as error:
        raise UnreadableError(f"cannot be read: {error.strerror}") from error
