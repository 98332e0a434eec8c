"""OpenDocument text, zipped or flat: the body with its tracked changes accepted."""

from whowrote.corpus.files import File, open_archive
from whowrote.corpus.formats import prose
from whowrote.corpus.formats.markup import Element, local_name, parse_xml
from whowrote.corpus.formats.prose import KEPT, PARAGRAPH, Prose
from whowrote.corpus.records import Record
from whowrote.corpus.texts import UnreadableError

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_ELEMENTS = {
    prose.DELETED: "deletion",
    prose.NOTE: "note",
    prose.COMMENT: "annotation",
    prose.GLOSS: "ruby-text",
    prose.FORMULA: "math",
    prose.CONTENTS: "table-of-content alphabetical-index illustration-index table-index object-index user-index",
    prose.CITATION: "bibliography bibliography-mark",
    prose.GENERATED: "author-initials author-name chapter character-count creation-date creation-time creator date "
    "editing-cycles editing-duration file-name initial-creator modification-date modification-time note-ref number "
    "page-continuation page-count page-number placeholder print-date print-time sequence template-name time word-count",
}
_REASONS = {name: reason for reason, names in _ELEMENTS.items() for name in names.split()}
_MARKS = {"s": " ", "tab": " ", "line-break": "\n"}
_WORDLESS = {"binary-data", "change-info", "forms", "note-citation", "script"}
_CITATION_MARKS = ("ZOTERO_", "CSL_", "ADDIN ", "JABREF_", "Mendeley")
_TEXT_FAMILIES = ("paragraph", "text")


def read_odt(file: File, encoding: str | None) -> list[Record]:
    archive = open_archive(file)
    if "META-INF/manifest.xml" in archive.members and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise UnreadableError("is locked with a password; save a copy without one")
    styles = [parse_xml(archive.read("styles.xml"))] if "styles.xml" in archive.members else []
    return [_record([*styles, parse_xml(archive.read("content.xml"))])]


def read_flat_odt(file: File, encoding: str | None) -> list[Record]:
    return [_record([parse_xml(file.read(), encoding)])]


def _record(roots: list[Element]) -> Record:
    body = _Body(_style_reasons(roots))
    if (text := roots[-1].find("{*}body/{*}text")) is None:
        raise UnreadableError("is not a text document; give it its true ending, or save it as ODT")
    body.walk(text, KEPT, KEPT, False)
    for pages in roots[0].iterfind("{*}master-styles"):
        body.walk(pages, prose.MARGIN, KEPT, False)
    return body.prose.record()


def _style_reasons(roots: list[Element]) -> dict[str, str]:
    styles = {}
    for style in (style for root in roots for style in root.iterfind(f"*/{_STYLE}style")):
        if style.get(f"{_STYLE}family") in _TEXT_FAMILIES:
            name, properties = style.get(f"{_STYLE}name", ""), style.find(f"{_STYLE}text-properties")
            display = None if properties is None else properties.get(f"{_TEXT}display")
            reason = prose.style_reason(name.replace("_20_", " ")) or (display and prose.HIDDEN * (display == "none"))
            styles[name] = (style.get(f"{_STYLE}parent-style-name", ""), reason)
    return prose.inherited(styles)


class _Body:
    def __init__(self, styles: dict[str, str]) -> None:
        self.styles = styles
        self.prose = Prose()
        self.citation: str | None = None
        """The name of the open mark. Reference managers put their text between two."""

    def walk(self, parent: Element, outer: str, styled: str, in_paragraph: bool) -> None:
        """`outer` is why all of this goes, and `styled` why its styles say so. Space between paragraphs is no text."""
        if in_paragraph:
            self._add(parent.text, outer or styled)
        for element in parent:
            name = local_name(element)
            why = styled or self.styles.get(element.get(f"{_TEXT}style-name", ""), KEPT)
            if name in ("p", "h"):
                hidden = any(_is_hidden(field) for field in element.iterfind(f".//{_TEXT}hidden-paragraph"))
                self.walk(element, outer, prose.HIDDEN if hidden else why, True)
                self.prose.add(PARAGRAPH, outer)
                self.citation = self.citation if outer else None
            elif name in _MARKS:
                self.prose.add(_MARKS[name], outer or styled)
            elif name == "reference-mark-start" and element.get(f"{_TEXT}name", "").startswith(_CITATION_MARKS):
                self.citation = element.get(f"{_TEXT}name")
            elif name == "reference-mark-end" and element.get(f"{_TEXT}name") == self.citation:
                self.citation = None
            elif name not in _WORDLESS and not name.endswith("-source"):
                reason = _reason(element, name)
                holds_paragraphs = reason in (prose.NOTE, prose.COMMENT, prose.TEXT_BOX)
                self.walk(element, outer or reason, why, in_paragraph and not holds_paragraphs)
            if in_paragraph:
                self._add(element.tail, outer or styled)

    def _add(self, text: str | None, reason: str) -> None:
        self.prose.add(text and text.replace("\n", " "), reason or (prose.CITATION if self.citation else KEPT))


def _reason(element: Element, name: str) -> str:
    if str(element.tag).startswith(_DRAWING):
        return prose.TEXT_BOX
    if _is_hidden(element):
        return prose.HIDDEN
    if name == "section" and element.get(f"{_TEXT}name", "").startswith(_CITATION_MARKS):
        return prose.CITATION
    return prose.GENERATED if element.get(f"{_TEXT}reference-format") == "page" else _REASONS.get(name, KEPT)


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TEXT}is-hidden") == "true" or element.get(f"{_TEXT}display") == "none"
