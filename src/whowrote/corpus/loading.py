"""Reads a folder, a table, a file or Python data as a corpus, and finds each text's name and author."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, TypeAlias

from whowrote.corpus.cleaning import clean
from whowrote.corpus.language import language_code, with_languages
from whowrote.corpus.readers import read_records
from whowrote.corpus.records import Record
from whowrote.corpus.tables import row_records
from whowrote.corpus.texts import Corpus, Skipped, Text, UnreadableError
from whowrote.errors import InputError
from whowrote.progress import track

Source: TypeAlias = str | os.PathLike[str] | Corpus | Mapping[str, Any] | Iterable[Any]
"""A path; a `Corpus`; a data frame or rows with a `text` column; a list of texts; or texts by author (or by id)."""

_CLUTTER = {"thumbs.db", "desktop.ini", "ehthumbs.db", "__macosx", "icon\r"}
_NO_AUTHOR = 'has no author: put it in a folder named for its author, name it Author_Title, or fill in "author"'
_Found = tuple[str, Record | UnreadableError]


def read_corpus(
    source: Source, *, authored: bool = True, language: str | None = None, encoding: str | None = None
) -> Corpus:
    """Read texts. With `authored`, each needs an author; without, no name is read for one."""
    if isinstance(source, Corpus):
        return source
    code = language_code(language) if language else ""
    if isinstance(source, str | os.PathLike):
        name, found = str(source), _from_path(Path(source).expanduser(), encoding, authored)
    else:
        name, found = "the texts", _from_python(source, authored)
    texts: list[Text] = []
    skipped: list[Skipped] = []
    spellings: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for place, record in found:
        if isinstance(record, UnreadableError):
            skipped.append(Skipped(place, str(record)))
            continue
        fields = dict(record.fields)
        id_ = fields.pop("id", place)
        uses[id_] += 1
        id_ += f"#{uses[id_]}" if uses[id_] > 1 else ""
        author = " ".join(unicodedata.normalize("NFC", fields.pop("author", "")).split())
        given = fields.pop("language", "")
        text = record.text if record.sentences else clean(record.text)
        if not text or (authored and not author):
            skipped.append(Skipped(id_, _NO_AUTHOR if text else "has no text"))
            continue
        try:
            own_code = code or (given and language_code(given))
        except InputError as error:
            raise InputError(f"{name}, {id_}: {error}") from error
        known_as = spellings.setdefault(author.casefold(), author) if authored else None
        texts.append(Text(id_, text, known_as, own_code, fields, record.sentences))
    if not texts:
        why = f"{skipped[0].id} {skipped[0].reason}" if skipped else "Give a folder, table or file that holds some"
        raise InputError(f"No text was found in {name}. {why}.")
    return Corpus(tuple(with_languages(texts)), tuple(skipped), name)


def _from_python(source: Any, authored: bool) -> Iterator[_Found]:
    rows: Iterable[Any]
    if hasattr(source, "iter_rows"):
        rows = source.iter_rows(named=True)
    elif hasattr(source, "columns"):
        rows = source.astype(object).where(source.notna(), None).to_dict("records")
    elif isinstance(source, Mapping):
        rows = [
            {"author" if authored else "id": key, "text": text}
            for key, texts in source.items()
            for text in ([texts] if isinstance(texts, str) else texts)
        ]
    else:
        rows = [row if isinstance(row, Mapping) else _row(row, number) for number, row in enumerate(source, 1)]
    try:
        for record in row_records(rows):
            yield from _follow(record, record.part or "1", Path(), None)
    except UnreadableError as error:
        raise InputError(f"The table {error}.") from error


def _row(item: object, number: int) -> dict[str, object]:
    return {"file": os.fspath(item)} if isinstance(item, os.PathLike) else {"id": number, "text": item}


def _from_path(root: Path, encoding: str | None, authored: bool) -> Iterator[_Found]:
    if not os.path.exists(root):  # noqa: PTH110 - Path.exists raises when a whole text is given as the path.
        raise InputError(f"{str(root)[:200]} does not exist. Check the path: it should be a folder, a table or a file.")
    files = list(_walk(root)) if root.is_dir() else [(root.name, root)]
    read = [(place, path, _read(path, encoding)) for place, path in track(files, "Reading")]
    listed = {
        os.path.realpath(path.parent / _listed_path(record))
        for _, path, records in read
        for record in records
        if isinstance(record, Record) and _listed_path(record)
    }
    nested = any("/" in place for place, _ in files)
    for place, path, records in read:
        if listed and os.path.realpath(path) in listed:  # A manifest beside its files speaks for them.
            continue
        for record in records:
            if isinstance(record, UnreadableError):
                yield place, record
                continue
            if target := _listed_path(record):
                own_place = str(PurePosixPath(place).parent / target)
            else:
                own_place = f"{place}#{record.part}" if record.part else place
            if authored and "author" not in record.fields and (target or not record.part or "/" in place):
                record = replace(record, fields={**_named_author(own_place, nested), **record.fields})
            yield from _follow(record, own_place, path.parent, encoding)


def _listed_path(record: Record) -> str:
    return "" if record.text.strip() else record.fields.get("file", "").replace("\\", "/")


def _follow(row: Record, place: str, folder: Path, encoding: str | None) -> Iterator[_Found]:
    """A row's own text, or the texts of the file that it names."""
    if not (target := _listed_path(row)):
        yield place, row
        return
    if not (folder / target).is_file():
        raise InputError(f'A table names "{target}", but {folder / target} does not exist. Paths start at the table.')
    for record in _read(folder / target, encoding):
        if isinstance(record, UnreadableError):
            yield place, record
        else:
            part = f"#{record.part}" if record.part else ""
            yield place + part, replace(record, fields={**record.fields, **row.fields})


def _read(path: Path, encoding: str | None) -> list[Record] | list[UnreadableError]:
    try:
        return read_records(path, encoding)
    except UnreadableError as error:
        return [error]


def _named_author(place: str, nested: bool) -> dict[str, str]:
    """The top folder's name or, where there are no folders, what precedes the first underscore."""
    author, separator, _ = place.partition("/" if nested or "/" in place else "_")
    return {"author": author} if separator and author else {}


def _walk(folder: Path, prefix: str = "", above: frozenset[Path] = frozenset()) -> Iterator[tuple[str, Path]]:
    if (real := folder.resolve()) in above:  # A link back to a folder above.
        return
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise InputError(f"Cannot open {folder}: {error.strerror}. Check its permissions.") from error
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name.endswith("~") or entry.name.lower() in _CLUTTER:
            continue
        name = prefix + os.fsencode(entry.name).decode(errors="replace")
        if entry.is_dir():
            yield from _walk(folder / entry.name, name + "/", above | {real})
        elif entry.is_file() or entry.is_symlink():
            yield name, folder / entry.name
