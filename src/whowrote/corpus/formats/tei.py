"""TEI: the body in the writer's own words, without notes. Any other XML gives all its text."""

import re

from whowrote.corpus.files import File
from whowrote.corpus.formats.markup import Element, local_name, parse_xml, running_text
from whowrote.corpus.formats.sms import sms_records
from whowrote.corpus.records import Record

_DOCUMENTS = ("{*}TEI", "{*}TEI.2")
_BLOCKS = {
    "ab", "byline", "cell", "closer", "dateline", "div", "head", "item", "l", "label", "lg", "opener", "p", "row",
    "salute", "signed", "sp", "trailer", "u",
}  # fmt: skip
_DROPPED = {"back", "del", "figure", "front", "fw", "gap", "note", "rdg", "speaker", "teiHeader", "witDetail"}
_EDITORS_CHOICES = {"corr", "expan", "reg"}
_JOIN = "\x00"  # No XML holds this character.
_BROKEN_WORD = re.compile(rf"(?:(?<=\w)[-¬\xad]|(?<!\s))\s*{_JOIN}[\s{_JOIN}]*")


def read_xml(file: File, encoding: str | None) -> list[Record]:
    if chat := sms_records(data := file.read(), file.name, encoding):
        return chat
    root = parse_xml(data, encoding)
    documents = [document for document in root.iter(*_DOCUMENTS) if document.find("{*}text") is not None]
    if not documents:
        return [Record(running_text(root, lambda element: "" if _is_in_prose(element) else "\n", lambda _: None))]
    return [_record(document, str(n) if len(documents) > 1 else None) for n, document in enumerate(documents, 1)]


def _record(document: Element, part: str | None) -> Record:
    text = "\n".join(running_text(text, _edge, _stand_in) for text in document.iterfind("{*}text"))
    author = document.find("{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}author")
    byline = "" if author is None else running_text(author, lambda _: " ", _stand_in)
    return Record(_BROKEN_WORD.sub("", text) if _JOIN in text else text, part, byline=byline)


def _edge(element: Element) -> str:
    return "\n" if local_name(element) in _BLOCKS else ""


def _stand_in(element: Element) -> str | None:
    name = local_name(element)
    if name in ("lb", "pb", "cb"):
        return _JOIN if element.get("break") == "no" else "\n"
    if name == "choice":
        own = [option for option in element if local_name(option) not in _EDITORS_CHOICES] or list(element)
        return running_text(own[0], _edge, _stand_in) if own else ""
    return "" if name in _DROPPED else " " if name == "space" else None


def _is_in_prose(element: Element) -> bool:
    parent = element.getparent()
    return parent is not None and bool((parent.text or "").strip() or (element.tail or "").strip())
