"""DOCX and ODT: the body with its tracked changes accepted, and no headers, notes, comments or table of contents."""

from whowrote.corpus.files import File, open_archive
from whowrote.corpus.formats.markup import Element, local_name, parse_xml, running_text
from whowrote.corpus.records import Record
from whowrote.corpus.texts import UnreadableError

_DOCX_DROPPED = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "drawing", "pict", "object", "oMath", "rt"}
_DOCX_MARKS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_ODT_DROPPED = {"note", "annotation", "tracked-changes", "table-of-content", "frame", "forms", "ruby-text"}
_ODT_MARKS = {"s": " ", "tab": " ", "line-break": "\n"}


def read_docx(file: File, encoding: str | None) -> list[Record]:
    archive = open_archive(file)
    links = parse_xml(archive.read("_rels/.rels"))
    main = [link.get("Target", "") for link in links if link.get("Type", "").endswith("/officeDocument")]
    if not main:
        raise UnreadableError("is not a Word document; open it and save it as DOCX")
    root = parse_xml(archive.read(main[0]))
    for element in root.iter():  # Only <w:t> holds prose: the rest is field codes and indentation.
        element.tail = None
        element.text = element.text if local_name(element) == "t" else None
    return [Record(running_text(root, _paragraph_edge, _docx_stand_in))]


def read_odt(file: File, encoding: str | None) -> list[Record]:
    bodies = parse_xml(open_archive(file).read("content.xml")).iterfind("{*}body")
    return [Record(running_text(body, _paragraph_edge, _odt_stand_in)) for body in bodies]


def _paragraph_edge(element: Element) -> str:
    return "\n" if local_name(element) in ("p", "h") else ""


def _docx_stand_in(element: Element) -> str | None:
    name = local_name(element)
    if name == "sdt":
        gallery = element.find("{*}sdtPr/{*}docPartObj/{*}docPartGallery")
        return "" if gallery is not None and "Table of Contents" in gallery.values() else None
    if name == "r" and (hidden := element.find("{*}rPr/{*}vanish")) is not None:
        return None if {"0", "false"}.intersection(hidden.values()) else ""
    return "" if name in _DOCX_DROPPED else _DOCX_MARKS.get(name)


def _odt_stand_in(element: Element) -> str | None:
    name = local_name(element)
    return "" if name in _ODT_DROPPED else _ODT_MARKS.get(name)
