"""Collects a document's words, and holds the rules on what is left out that all word processors' formats share."""

import re
from collections.abc import Iterable

from whowrote.corpus.limits import MOST_TEXT_CHARACTERS, TEXT_TOO_LONG
from whowrote.corpus.records import Record
from whowrote.corpus.texts import Dropped, UnreadableError

KEPT = ""
DELETED = "deleted"
HIDDEN = "hidden"
GENERATED = "generated"
CONTENTS = "contents or index"
CITATION = "citation"
MARGIN = "header or footer"
NOTE = "note"
COMMENT = "comment"
TEXT_BOX = "text box"
FORMULA = "formula"
GLOSS = "ruby gloss"
PARAGRAPH = "\n\n"

_FIELDS = {
    CONTENTS: "TOC INDEX TOA",
    CITATION: "CITATION BIBLIOGRAPHY ADDIN",  # Zotero, EndNote, Mendeley and Citavi all write ADDIN.
    GENERATED: "AUTHOR AUTONUM AUTONUMLGL AUTONUMOUT CREATEDATE DATE DOCPROPERTY EDITTIME FILENAME FILESIZE "
    "LASTSAVEDBY LISTNUM MACROBUTTON NOTEREF NUMCHARS NUMPAGES NUMWORDS PAGE PAGEREF PRINTDATE REVNUM SAVEDATE "
    "SECTION SECTIONPAGES SEQ STYLEREF TEMPLATE TIME USERADDRESS USERINITIALS USERNAME",
}
_FIELD_REASONS = {name: reason for reason, names in _FIELDS.items() for name in names.split()}
# Files name the built-in styles in English, whatever language the program speaks.
_CONTENTS_STYLE = re.compile(r"(?:toc|contents|index) ?(?:\d+|heading)|table of (?:figures|authorities)")
_STYLES = {"placeholder text": GENERATED, "endnote bibliography": CITATION}
_NOBODY = re.compile(r"\W*(?:anon(?:ym\w*|im[oa])?|anónimo|unknown|unbekannt|inconnu|n\.? ?n)?\W*", re.I)


class Prose:
    """Programs cut text anywhere, so neighbouring pieces that go for one reason are joined again."""

    def __init__(self) -> None:
        self._stretches: list[tuple[str, list[str]]] = []
        self._length = 0

    def add(self, text: str | None, reason: str = KEPT) -> None:
        if not text:
            return
        self._length += len(text)
        if self._length > MOST_TEXT_CHARACTERS:
            raise UnreadableError(TEXT_TOO_LONG)
        if self._stretches and self._stretches[-1][0] == reason:
            self._stretches[-1][1].append(text)
        else:
            self._stretches.append((reason, [text]))

    def record(self) -> Record:
        stretches = [(reason, "".join(pieces)) for reason, pieces in self._stretches]
        record = _record(stretches, KEPT)
        if not record.text.strip():  # A leaflet, or a page that OCR has laid out, has all its words in text boxes.
            return _record(stretches, TEXT_BOX)
        return record


def _record(stretches: list[tuple[str, str]], kept: str) -> Record:
    return Record(
        ("" if kept == KEPT else PARAGRAPH).join(text for reason, text in stretches if reason == kept),
        dropped=tuple(Dropped(reason, text) for reason, text in stretches if reason != kept and text.strip()),
    )


def joint_byline(names: Iterable[str]) -> str:
    """A work by two has both names, since it shows neither's style. Anonymous works are not one person's."""
    return " and ".join(dict.fromkeys(name.strip() for name in names if not _NOBODY.fullmatch(name)))


def field_reason(instruction: str) -> str:
    """Why a field's result goes. That of a link, a cross-reference or a form is part of its sentence, and stays.

    >>> field_reason(' TOC \\\\o "1-3"'), field_reason('HYPERLINK "page.html"')
    ('contents or index', '')
    """
    name = re.match(r"\s*([A-Za-z]*)", instruction)
    return _FIELD_REASONS.get(name[1].upper(), KEPT) if name else KEPT


def style_reason(name: str) -> str:
    """Why text in a style goes. A table of contents keeps its styles when it is turned into fixed text."""
    name = name.partition(",")[0].strip().lower()  # Aliases follow a comma.
    return CONTENTS if _CONTENTS_STYLE.fullmatch(name) else _STYLES.get(name, KEPT)


def inherited(styles: dict[str, tuple[str, str | None]]) -> dict[str, str]:
    """Each style's reason, given its parent and its own reason, which is None where it leaves that to its parent."""
    reasons = {}
    for name, (parent, reason) in styles.items():
        seen = {name}
        while reason is None and parent in styles and parent not in seen:
            seen.add(parent)
            parent, reason = styles[parent]
        reasons[name] = reason or KEPT
    return reasons
