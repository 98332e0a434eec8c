"""Word's DOCX and DOC: the body with its tracked changes accepted."""

import posixpath
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from whowrote.corpus.archives import Archive
from whowrote.corpus.files import File, open_archive
from whowrote.corpus.formats import prose
from whowrote.corpus.formats.markup import Element, local_name, parse_xml
from whowrote.corpus.formats.prose import KEPT, PARAGRAPH, Prose
from whowrote.corpus.records import Record
from whowrote.corpus.texts import UnreadableError
from whowrote.storage import scratch_folder

_ELEMENT_REASONS = {
    "del": prose.DELETED, "moveFrom": prose.DELETED, "oMath": prose.FORMULA, "rt": prose.GLOSS,
    "drawing": prose.TEXT_BOX, "pict": prose.TEXT_BOX, "object": prose.TEXT_BOX,
}  # fmt: skip
_PART_REASONS = {
    "header": prose.MARGIN, "footer": prose.MARGIN, "footnotes": prose.NOTE, "endnotes": prose.NOTE,
    "comments": prose.COMMENT,
}  # fmt: skip
_GALLERY_REASONS = {"Table of Contents": prose.CONTENTS, "Bibliographies": prose.CITATION}
_CONTROL_REASONS = {"showingPlcHdr": prose.GENERATED, "citation": prose.CITATION, "bibliography": prose.CITATION}
_CITATION_TAGS = ("MENDELEY_", "CitaviPlaceholder", "CitaviBibliography")
_MARKS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
_WORDLESS = {"pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "sectPr", "Fallback"}


def read_docx(file: File, encoding: str | None) -> list[Record]:
    return [_record(open_archive(file))]


def read_doc(file: File, encoding: str | None) -> list[Record]:
    """Word 97 to 2003, by way of DOCX. The converter works only on files."""
    from doc2docx import convert
    from doc2docx.errors import EncryptedDocumentError

    data = file.read()
    locked = UnreadableError("is locked with a password; save a copy without one")
    if "EncryptedPackage".encode("utf-16-le") in data:  # A locked DOCX comes in the old container.
        raise locked
    with scratch_folder() as folder:
        try:
            (folder / "text.doc").write_bytes(data)
            convert(folder / "text.doc")
        except EncryptedDocumentError as error:
            raise locked from error
        except Exception as error:  # A damaged file fails wherever the damage is met.
            raise UnreadableError("is damaged, or older than Word 97; open it and save it as DOCX") from error
        return [_record(Archive((folder / "text.docx").read_bytes()))]


def _record(archive: Archive) -> Record:
    if not (main := _linked_parts(archive, "")["officeDocument"]):
        raise UnreadableError("is not a Word document; open it and save it as DOCX")
    document, parts = parse_xml(archive.read(main[0])), _linked_parts(archive, main[0])
    if local_name(document) != "document":
        raise UnreadableError("is a spreadsheet or a presentation, not a Word document; give it its true ending")
    if document.find(".//{*}altChunk") is not None:
        raise UnreadableError("holds text that Word takes in only when it opens the file; open it and save it again")
    present = {kind: [name for name in names if name in archive.members] for kind, names in parts.items()}
    body = _Body(_style_reasons(archive.read(present["styles"][0])) if present.get("styles") else {})
    body.walk(document, KEPT, KEPT)
    if any(field.reason for field in body.fields):  # It would take all that follows it.
        raise UnreadableError("has a field that never ends; open it and save it again")
    for kind, reason in _PART_REASONS.items():
        for name in present.get(kind, ()):
            body.walk(parse_xml(archive.read(name)), reason, KEPT)
    return body.prose.record()


def _linked_parts(archive: Archive, source: str) -> defaultdict[str, list[str]]:
    folder, name = posixpath.split(source)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    parts = defaultdict(list)
    for link in parse_xml(archive.read(listing)) if listing in archive.members else ():
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        parts[link.get("Type", "").rpartition("/")[2]].append(target)
    return parts


@lru_cache(maxsize=1)  # A folder's documents often share a template, whose styles are longer than their text.
def _style_reasons(data: bytes) -> dict[str, str]:
    styles = {}
    for style in parse_xml(data).iterfind("{*}style"):
        reason = prose.style_reason(_value(style.find("{*}name"))) or _hiding(style.find("{*}rPr"))
        styles[_value(style, "styleId")] = (_value(style.find("{*}basedOn")), reason)
    return prose.inherited(styles)


@dataclass
class _Field:
    instruction: str = ""
    reason: str = KEPT


class _Body:
    def __init__(self, styles: dict[str, str]) -> None:
        self.styles = styles
        self.prose = Prose()
        self.fields: list[_Field] = []
        """A field runs from one mark to another, across runs and paragraphs."""

    def walk(self, parent: Element, outer: str, styled: str) -> None:
        """`outer` is why all of this goes. `styled` is why its styles say so, which a run may overrule."""
        for element in parent:
            name = local_name(element)
            if name in ("t", "delText"):
                self._add(element.text, outer, styled)
            elif name == "r":
                self.walk(element, outer, self._run_reason(element.find("{*}rPr"), styled))
            elif name == "p":
                self._paragraph(element, outer)
            elif name in _MARKS:
                self._add(_MARKS[name], outer, styled)
            elif name in ("sym", "symEx"):  # How Word keeps emoji, and the letters of picture fonts.
                self._add(_symbol(_value(element, "char")), outer, styled)
            elif name == "fldChar":
                self._field_mark(_value(element, "fldCharType"))
            elif name == "instrText" and self.fields:
                self.fields[-1].instruction += element.text or ""
            elif name not in _WORDLESS and len(element):
                self.walk(element, outer or _ELEMENT_REASONS.get(name) or _container_reason(element, name), styled)

    def _add(self, text: str | None, outer: str, styled: str) -> None:
        in_field = next((field.reason for field in self.fields if field.reason), KEPT) if self.fields else KEPT
        self.prose.add(text, outer or in_field or styled)

    def _paragraph(self, paragraph: Element, outer: str) -> None:
        properties = paragraph.find("{*}pPr")
        styled, runs_on = KEPT, False
        if properties is not None:
            styled = self.styles.get(_value(properties.find("{*}pStyle")), KEPT)
            # A drop capital is a paragraph of its own, and a paragraph's end can be deleted like a word.
            runs_on = _value(properties.find("{*}framePr"), "dropCap") in ("drop", "margin")
            runs_on |= any(local_name(mark) in ("del", "moveFrom") for mark in properties.iterfind("{*}rPr/*"))
        self.walk(paragraph, outer, styled)
        self.prose.add("" if runs_on else PARAGRAPH, outer)

    def _run_reason(self, properties: Element | None, styled: str) -> str:
        if properties is None:
            return styled
        styled = styled or self.styles.get(_value(properties.find("{*}rStyle")), KEPT)
        hidden = _hiding(properties)
        return styled if hidden is None or styled not in (KEPT, prose.HIDDEN) else hidden

    def _field_mark(self, kind: str) -> None:
        if kind == "begin":
            self.fields.append(_Field())
        elif kind == "separate" and self.fields:
            self.fields[-1].reason = prose.field_reason(self.fields[-1].instruction)
        elif kind == "end" and self.fields:
            self.fields.pop()


def _container_reason(element: Element, name: str) -> str:
    if name == "fldSimple":
        return prose.field_reason(_value(element, "instr"))
    if name == "tr":
        return KEPT if element.find("{*}trPr/{*}del") is None else prose.DELETED
    for setting in element.iterfind("{*}sdtPr//*") if name == "sdt" else ():
        kind, value = local_name(setting), _value(setting)
        if kind in _CONTROL_REASONS and _is_on(setting):
            return _CONTROL_REASONS[kind]
        if kind == "docPartGallery" and value in _GALLERY_REASONS:
            return _GALLERY_REASONS[value]
        if kind == "tag" and value.startswith(_CITATION_TAGS):
            return prose.CITATION
    return KEPT


def _hiding(properties: Element | None) -> str | None:
    setting = None if properties is None else properties.find("{*}vanish")
    return None if setting is None else prose.HIDDEN if _is_on(setting) else KEPT


def _is_on(setting: Element) -> bool:
    return _value(setting) not in ("0", "false", "off")


def _value(element: Element | None, attribute: str = "val") -> str:
    """An attribute is in its element's namespace, of which Word has two editions."""
    return "" if element is None else element.get(f"{str(element.tag).partition('}')[0]}}}{attribute}", "")


def _symbol(code: str) -> str:
    try:
        character = chr(int(code, 16))
    except (ValueError, OverflowError):
        return ""
    return character if character.isprintable() else ""
