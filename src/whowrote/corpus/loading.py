"""Reads a folder, a table, a file or Python data as a corpus, and finds each text's name and author."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, TypeAlias

from whowrote.corpus.cleaning import clean
from whowrote.corpus.files import DiskFile, File, find_files, unpack
from whowrote.corpus.language import language_code, with_languages
from whowrote.corpus.readers import read_records
from whowrote.corpus.records import Record
from whowrote.corpus.tables import row_records
from whowrote.corpus.texts import Corpus, Skipped, Text, UnreadableError
from whowrote.errors import InputError
from whowrote.progress import log, track
from whowrote.storage import user_path

Source: TypeAlias = str | os.PathLike[str] | Corpus | Mapping[str, Any] | Iterable[Any]
"""A path; a `Corpus`; a data frame or rows with a `text` column; a list of texts; or texts by author (or by id)."""

_NO_AUTHOR = 'has no author: put it in a folder named for its author, name it Author_Title, or fill in "author"'
_Found = tuple[str, Record | UnreadableError]


def read_corpus(
    source: Source, *, authored: bool = True, language: str | None = None, encoding: str | None = None
) -> Corpus:
    """Read texts. With `authored`, each needs an author; without, no name is read for one."""
    if isinstance(source, Corpus):
        if not language:
            return source
        return replace(source, texts=tuple(replace(text, language=language_code(language)) for text in source.texts))
    return _corpus(source, authored, authored, language, encoding)


def survey_corpus(source: Source, *, language: str | None = None, encoding: str | None = None) -> Corpus:
    """Read texts with the authors that they would have as known texts, and keep those that have none."""
    return _corpus(source, True, False, language, encoding)


def _corpus(source: Source, authored: bool, needs_author: bool, language: str | None, encoding: str | None) -> Corpus:
    code = language_code(language) if language else ""
    if isinstance(source, str | os.PathLike):
        name, found = str(source), _from_path(user_path(source), encoding, authored)
    else:
        name, found = "the texts", _from_python(source, authored)
    texts: list[Text] = []
    skipped: list[Skipped] = []
    spellings: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for place, record in _credit_senders(list(found), authored):
        if isinstance(record, UnreadableError):
            skipped.append(Skipped(place, str(record)))
            continue
        fields = dict(record.fields)
        id_ = fields.pop("id", place)
        uses[id_] += 1
        id_ += f"#{uses[id_]}" if uses[id_] > 1 else ""
        author = " ".join(unicodedata.normalize("NFC", fields.pop("author", record.byline)).split())
        given = fields.pop("language", "")
        text = record.text if record.sentences else clean(record.text)
        if not text or (needs_author and not author):
            empty = "has no words of its sender's own" if record.sender else "has no text"
            skipped.append(Skipped(id_, _NO_AUTHOR if text else empty))
            continue
        try:
            own_code = code or (given and language_code(given))
        except InputError as error:
            raise InputError(f"{name}, {id_}: {error}") from error
        known_as = spellings.setdefault(author.casefold(), author) if authored and author else None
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
            _row(item) | {"author" if authored else "id": key} for key, own in source.items() for item in _items(own)
        ]
    else:
        rows = [
            ({"id": number} if not isinstance(item, Mapping | os.PathLike) else {}) | _row(item)
            for number, item in enumerate(_items(source), 1)
        ]
    try:
        for record in row_records(rows):
            yield from _follow(record, record.part or "1", DiskFile("table"), None)
    except UnreadableError as error:
        raise InputError(f"The table {error}.") from error


def _items(given: Any) -> Iterable[Any]:
    return given if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping) else [given]


def _row(item: object) -> dict[Any, object]:
    if isinstance(item, Mapping):
        return dict(item)
    if isinstance(item, os.PathLike):
        return {"file": str(user_path(item))}
    if isinstance(item, Text):
        return {**item.metadata, "id": item.id, "text": item.text, "author": item.author, "language": item.language}
    if isinstance(item, str) or item is None or item != item:  # A data frame's column has NaN for a gap.
        return {"text": item}
    raise InputError(f"A text is a {type(item).__name__} here. Give strings, paths, or rows with a `text`.")


def _from_path(root: Path, encoding: str | None, authored: bool) -> Iterator[_Found]:
    if not os.path.exists(root):  # noqa: PTH110 - Path.exists raises when a whole text is given as the path.
        raise InputError(f"{str(root)[:200]} does not exist. Check the path: it should be a folder, a table or a file.")
    read = [(place, file, _read(file, encoding)) for place, file in track(find_files(root), "Reading")]
    listed = {
        file.beside(target).identity
        for _, file, records in read
        for record in records
        if isinstance(record, Record) and (target := _listed_path(record))
    }
    nested = any("/" in place for place, _, _ in read)
    for place, file, records in read:
        if listed and file.identity in listed:  # A manifest beside its files speaks for them.
            continue
        for record in records:
            if isinstance(record, UnreadableError):
                yield place, record
                continue
            if target := _listed_path(record):
                own_place = str(PurePosixPath(place).parent / target)
            else:
                own_place = f"{place}#{record.part}" if record.part else place
            named_by_file = target or not (record.part or record.sender)
            if authored and "author" not in record.fields and (named_by_file or "/" in place):
                record = replace(record, fields={**_named_author(own_place, nested), **record.fields})
            yield from _follow(record, own_place, file, encoding)


def _listed_path(record: Record) -> str:
    return "" if record.text.strip() else record.fields.get("file", "").replace("\\", "/")


def _follow(row: Record, place: str, table: File, encoding: str | None) -> Iterator[_Found]:
    """A row's own text, or the texts of the file that it names."""
    if not (target := _listed_path(row)):
        yield place, row
        return
    for member, file in unpack(place, table.beside(target)):
        for record in _read(file, encoding):
            if isinstance(record, UnreadableError):
                yield member, record
            else:
                part = f"#{record.part}" if record.part else ""
                yield member + part, replace(record, fields={**record.fields, **row.fields})


def _read(file: File, encoding: str | None) -> list[Record] | list[UnreadableError]:
    try:
        return read_records(file, encoding)
    except UnreadableError as error:
        return [error]


def _named_author(place: str, nested: bool) -> dict[str, str]:
    """The top folder's name or, where there are no folders, what precedes the first underscore."""
    author, separator, _ = place.partition("/" if nested or "/" in place else "_")
    return {"author": author} if separator and author else {}


def _credit_senders(found: list[_Found], authored: bool) -> Iterator[_Found]:
    """A folder or a row names the author of messages only if they all have one sender."""
    senders: dict[str, set[str]] = defaultdict(set)
    for _, record in found:
        if isinstance(record, Record) and record.sender:
            senders[record.fields.get("author", "")].add(record.sender)
    for author, own in senders.items():
        if authored and author and len(own) > 1:
            log.info(f"The messages filed under {author} have {len(own)} senders. Each counts as an author.")
    for place, record in found:
        if isinstance(record, Record) and record.sender:
            author = record.fields.get("author", "")
            credited = author if author and len(senders[author]) == 1 else record.sender
            record = replace(record, fields={**record.fields, "author": credited, "sender": record.sender})
        yield place, record
