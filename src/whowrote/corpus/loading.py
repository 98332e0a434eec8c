"""Reads a folder, a table, a file or Python data as a corpus, and finds each text's name and author."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, TypeAlias

from whowrote.corpus.authors import credit_senders, doubtful_guesses, with_named_author
from whowrote.corpus.cleaning import own_words
from whowrote.corpus.files import DiskFile, File, MemoryFile, empty_folders, find_files, unpack
from whowrote.corpus.language import with_languages
from whowrote.corpus.language_codes import language_code
from whowrote.corpus.own_output import without_own_output
from whowrote.corpus.pan.profiling import is_profiling, profiling_records
from whowrote.corpus.readers import read_records
from whowrote.corpus.records import Record
from whowrote.corpus.tables import row_records
from whowrote.corpus.texts import AuthorSource, Corpus, Dropped, Skipped, Text, UnreadableError, tally
from whowrote.errors import InputError
from whowrote.progress import log, track
from whowrote.storage import user_path
from whowrote.unused import await_use, mark_used, one_run

Source: TypeAlias = str | os.PathLike[str] | MemoryFile | Corpus | Mapping[str, Any] | Iterable[Any]
"""A path; a `Corpus`; a data frame or rows with a `text` column; a list of texts; or texts by author (or by id)."""

_NO_AUTHOR = 'has no author: put it in a folder named for its author, name it Author_Title, or fill in "author"'
_GIVEN = "whowrote:given"
_Found = tuple[str, Record]


def read_corpus(
    source: Source,
    *,
    authored: bool = True,
    language: str | None = None,
    encoding: str | None = None,
    split_by: str | None = None,
) -> Corpus:
    """Read texts from files or from Python data.

    Parameters:
        source: A path, a data frame or rows with a `text` column, a list of texts, or texts by author or by id.
        authored: Each text needs an author. With False, no name is read for one.
        language: The language of all texts. None identifies each one's.
        encoding: For files whose encoding is detected wrongly.
        split_by: Make one text of each "act", "scene", "chapter", "speaker" or other division of a TEI file.

    >>> read_corpus({"Ann": ["One letter.", "Another."], "Bob": "A note."}).authors
    ['Ann', 'Bob']
    """
    return _as_corpus(source, authored, authored, language, encoding, split_by)


def survey_corpus(
    source: Source, *, language: str | None = None, encoding: str | None = None, split_by: str | None = None
) -> Corpus:
    """Read texts with the authors that they would have as known texts, and keep those that have none."""
    return _as_corpus(source, True, False, language, encoding, split_by)


@one_run()
def _as_corpus(
    source: Source, authored: bool, needs_author: bool, language: str | None, encoding: str | None, split_by: str | None
) -> Corpus:
    if encoding:
        await_use("encoding", "here, since every text is plainly Unicode or names its own encoding")
    if split_by:
        await_use("split_by", "here, since no TEI file was read")
    if not isinstance(source, Corpus):
        return _corpus(source, authored, needs_author, language, encoding, split_by)
    if not language:
        return source
    return replace(source, texts=tuple(replace(text, language=language_code(language)) for text in source.texts))


def _corpus(
    source: Source, authored: bool, needs_author: bool, language: str | None, encoding: str | None, split_by: str | None
) -> Corpus:
    code = language_code(language) if language else ""
    if isinstance(source, str | os.PathLike):
        name, found = str(source), _from_path(user_path(source), encoding, authored)
    elif isinstance(source, MemoryFile):
        name, found = source.name, _from_path(source, encoding, authored)
    else:
        name, found = "the texts", _from_python(source, authored)
    texts: list[Text] = []
    skipped: list[tuple[Skipped, AuthorSource]] = []
    emptied: dict[str, tuple[Dropped, ...]] = {}
    spellings: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for place, record in credit_senders(list(_split(found, split_by) if split_by else found), authored):
        fields = dict(record.fields)
        id_ = fields.pop("id", place)
        uses[id_] += 1
        id_ += f"#{uses[id_]}" if uses[id_] > 1 else ""
        named = fields.pop("author", record.byline)
        author = " ".join(unicodedata.normalize("NFC", named).split()) if authored else ""
        given = fields.pop("language", "")
        text, dropped = record.text, record.dropped
        if not record.sentences:  # Trees point into the text as it is.
            text, dropped = own_words(text, dropped, record.sifted or bool(record.sender))
        if not text or (needs_author and not author):
            reason = _NO_AUTHOR if text else _why_empty(record, dropped)
            skipped.append((Skipped(place if record.fault else id_, reason, author or None), record.author_source))
            emptied |= {id_: dropped} if dropped and not text else {}
            continue
        try:
            own_code = code or (given and language_code(given))
        except InputError as error:
            raise InputError(f"{name}, {id_}: {error}") from error
        known_as = spellings.setdefault(author.casefold(), author) if author else None
        origin: AuthorSource = (
            "stated" if not author else record.author_source if "author" in record.fields else "byline"
        )
        texts.append(Text(id_, text, known_as, own_code, fields, record.sentences, dropped, origin))
    # The pictures beside an exported chat, in photos/ or as IMG_1.jpg, are no candidate's texts.
    in_use = {"stated"} | {text.author_source for text in texts}
    left = [
        replace(entry, author=spellings.setdefault(entry.author.casefold(), entry.author) if origin in in_use else None)
        if entry.author
        else entry
        for entry, origin in skipped
    ]
    if not texts:
        why = f"{left[0].id} {left[0].reason}" if left else "Give a folder, table or file that holds some"
        raise InputError(f"No text was found in {name}. {why}.")
    for doubt in doubtful_guesses(texts):
        log.warning(doubt)
    return Corpus(tuple(with_languages(texts)), tuple(left), name, emptied)


def _split(found: Iterable[_Found], kind: str) -> Iterator[_Found]:
    """A part has the author, language and metadata of its whole."""
    for place, whole in found:
        parts = []
        if whole.split:
            mark_used("split_by")
            parts = whole.split(kind.strip().lower())
        if not parts:
            yield place, whole
        for part in parts:
            fields = {**part.fields, **whole.fields}
            fields |= {"id": f"{fields['id']}#{part.part}"} if "id" in fields else {}
            yield f"{place}#{part.part}", replace(whole, text=part.text, dropped=part.dropped, fields=fields)


def _why_empty(record: Record, dropped: tuple[Dropped, ...]) -> str:
    if record.fault:
        return record.fault
    why = "has no words of its sender's own" if record.sender else "has no text"
    return f"{why} (left out: {tally(dropped)})" if dropped else why


def _from_python(source: Any, authored: bool) -> Iterator[_Found]:
    rows: Iterable[Any]
    given: dict[str, Text] = {}
    if hasattr(source, "iter_rows"):
        rows = source.iter_rows(named=True)
    elif hasattr(source, "columns"):
        rows = source.astype(object).where(source.notna(), None).to_dict("records")
    elif isinstance(source, Mapping):
        rows = [
            _row(item, given) | {"author" if authored else "id": key}
            for key, items in source.items()
            for item in _items(items)
        ]
    else:
        rows = [
            ({"id": number} if not isinstance(item, Mapping | os.PathLike) else {}) | _row(item, given)
            for number, item in enumerate(_items(source), 1)
        ]
    try:
        for record in row_records(rows):
            if read_before := given.get(record.fields.get(_GIVEN, "")):
                fields = {name: value for name, value in record.fields.items() if name != _GIVEN}
                origin = read_before.author_source if fields.get("author") == read_before.author else "stated"
                record = replace(record, fields=fields, dropped=read_before.dropped, author_source=origin, sifted=True)
            yield from _follow(record, record.part or "1", DiskFile("table"), None)
    except UnreadableError as error:
        raise InputError(f"The table {error}.") from error


def _items(given: Any) -> Iterable[Any]:
    return given if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping) else [given]


def _row(item: object, given: dict[str, Text]) -> dict[Any, object]:
    """A `Text` holds more than a row can, so it is also put into `given`, under a key that its row has."""
    if isinstance(item, Mapping):
        return dict(item)
    if isinstance(item, os.PathLike):
        return {"file": str(user_path(item))}
    if isinstance(item, Text):
        given[key := str(len(given))] = item
        row = {"id": item.id, "text": item.text, "author": item.author, "language": item.language, _GIVEN: key}
        return {**item.metadata, **row}
    if isinstance(item, str) or item is None or item != item:  # A data frame's column has NaN for a gap.
        return {"text": item}
    raise InputError(f"A text is a {type(item).__name__} here. Give strings, paths, or rows with a `text`.")


def _from_path(root: Path | MemoryFile, encoding: str | None, authored: bool) -> Iterator[_Found]:
    # Path.exists raises when a whole text is given as the path.
    if isinstance(root, Path) and not os.path.exists(root):  # noqa: PTH110
        raise InputError(f"{str(root)[:200]} does not exist. Check the path: it should be a folder, a table or a file.")
    if isinstance(root, Path) and is_profiling(root):
        yield from profiling_records(root)
        return
    found = find_files(root)
    read = [(place, file, _read(file, encoding)) for place, file in track(without_own_output(root, found), "Reading")]
    listed = {
        file.beside(target).identity
        for _, file, records in read
        for record in records
        if (target := _listed_path(record))
    }
    nested = any("/" in place for place, _, _ in read)
    for place, file, records in read:
        if listed and file.identity in listed:  # A manifest beside its files speaks for them.
            continue
        for record in records:
            if target := _listed_path(record):
                own_place = str(PurePosixPath(place).parent / target)
            else:
                own_place = f"{place}#{record.part}" if record.part else place
            named_by_file = target or not (record.part or record.sender)
            if authored and "author" not in record.fields and (named_by_file or "/" in place):
                record = with_named_author(record, own_place, nested)
            yield from _follow(record, own_place, file, encoding)
    if authored and nested:
        for folder in empty_folders(root, found):
            yield folder, Record(fields={"author": folder}, author_source="folder", fault="is an empty folder")


def _listed_path(record: Record) -> str:
    return "" if record.text.strip() else record.fields.get("file", "").replace("\\", "/")


def _follow(row: Record, place: str, table: File, encoding: str | None) -> Iterator[_Found]:
    """A row's own text, or the texts of the file that it names."""
    if not (target := _listed_path(row)):
        yield place, row
        return
    for member, file in unpack(place, table.beside(target)):
        for record in _read(file, encoding):
            part = f"#{record.part}" if record.part else ""
            yield (
                member + part,
                replace(record, fields={**record.fields, **row.fields}, author_source=row.author_source),
            )


def _read(file: File, encoding: str | None) -> list[Record]:
    try:
        return read_records(file, encoding)
    except UnreadableError as error:
        return [Record(fault=str(error))]
