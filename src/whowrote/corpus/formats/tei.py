"""TEI: the body in the writer's own words, whole or in its divisions. Any other XML gives all its text."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import PurePath

from whowrote.corpus.files import File
from whowrote.corpus.formats import tei_header
from whowrote.corpus.formats.beta_code import from_beta_code, is_beta_code
from whowrote.corpus.formats.entities import UNKNOWN_ENTITY
from whowrote.corpus.formats.markup import Element, parse_xml, running_text
from whowrote.corpus.formats.prose import KEPT
from whowrote.corpus.formats.sms import sms_records
from whowrote.corpus.formats.tei_body import SPEAKER, Body, Piece, joined
from whowrote.corpus.records import Record
from whowrote.corpus.texts import Dropped, UnreadableError
from whowrote.progress import log

_DOCUMENTS = ("{*}TEI", "{*}TEI.2")
_BREAK = Piece("\n", KEPT, {})
_INCLUSION = "{http://www.w3.org/2001/XInclude}include"


def read_xml(file: File, encoding: str | None) -> list[Record]:
    if chat := sms_records(data := file.read(), file.name, encoding):
        return chat
    root = parse_xml(data, encoding)
    documents = [document for document in root.iter(*_DOCUMENTS) if document.find("{*}text") is not None]
    if any(document.find(f"{{*}}text//{_INCLUSION}") is not None for document in documents):
        raise UnreadableError("takes part of its text from another file; resolve it with xmllint --xinclude")
    records = [
        _document(document, str(number) if len(documents) > 1 else None, file.name)
        for number, document in enumerate(documents, 1)
    ] or [Record(running_text(root, lambda element: "" if _is_in_prose(element) else "\n", lambda _: None))]
    for record in records:
        if entity := UNKNOWN_ENTITY.search(record.text):
            raise UnreadableError(f"uses &{entity[1]}; which is no standard entity; declare it in the file itself")
    return records


def _document(document: Element, part: str | None, file_name: str) -> Record:
    pieces = [Piece(" ".join(header.itertext()), "TEI header", {}) for header in document.iterfind("{*}teiHeader")]
    pieces += Body(document, tei_header.cast(document)).pieces
    greek = is_beta_code(joined(piece.text for piece in pieces if piece.reason == KEPT))
    language = "grc" if greek else tei_header.language(document)
    whole = _record(pieces, greek)
    work = tei_header.title(document) or f"{PurePath(file_name).name}#{part or 1}"
    return replace(
        whole,
        part=part,
        fields={"language": language} if language else {},
        byline=tei_header.author(document),
        split=partial(_split, pieces, greek, work, file_name),
    )


def _record(pieces: list[Piece], greek: bool) -> Record:
    text = joined(piece.text for piece in pieces if piece.reason == KEPT)
    runs = groupby(pieces, lambda piece: piece.reason)
    dropped = [_dropped(reason, joined(piece.text for piece in run)) for reason, run in runs if reason != KEPT]
    if greek and not UNKNOWN_ENTITY.search(text):
        text = from_beta_code(text)
    return Record(text, dropped=tuple(dropped), sifted=True)  # An edition's ">" is a bracket, and quotes nobody.


def _dropped(reason: str, text: str) -> Dropped:
    return Dropped(reason, UNKNOWN_ENTITY.sub(r"&\1;", text))


def _split(pieces: list[Piece], greek: bool, work: str, file_name: str, kind: str) -> list[Record]:
    """The parts are of one `work`. What lies in none of them is reported with the first."""
    parts: dict[str, list[Piece]] = defaultdict(list)
    outside = []
    for label, run in groupby(pieces, lambda piece: piece.place.get(kind)):
        if label is None:
            outside += [piece._replace(reason=piece.reason or f"of no {kind}") for piece in (*run, _BREAK)]
        else:
            parts[label] += [*run, _BREAK]
    if not parts:
        kinds = ", ".join(sorted({kind for piece in pieces for kind in piece.place if kind})) or "nothing"
        log.warning(f"{file_name} marks no {kind}, so it stays one text. It can be split by {kinds}.")
        return []
    next(iter(parts.values())).extend(outside)
    return [
        replace(
            _record(body, greek),
            part=label if kind == SPEAKER else f"{kind}-{label}",
            fields={"work": work, kind: label},
        )
        for label, body in parts.items()
    ]


def _is_in_prose(element: Element) -> bool:
    parent = element.getparent()
    return parent is not None and bool((parent.text or "").strip() or (element.tail or "").strip())
