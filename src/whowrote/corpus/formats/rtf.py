"""RTF: the body with its tracked changes accepted."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

from whowrote.corpus.decoding import decode
from whowrote.corpus.files import File
from whowrote.corpus.formats import prose
from whowrote.corpus.formats.prose import KEPT, PARAGRAPH, Prose
from whowrote.corpus.records import Record
from whowrote.corpus.texts import UnreadableError

MOST_DEPTH = 2_048
# A control word and its number; bytes in hexadecimal; a control symbol or a brace; text.
_TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2})++)|(\\.|[{}])|([^\\{}\r\n\0]+)", re.S)
_MARKS = {
    "line": "\n", "column": "\n", "page": "\n", "tab": " ", "emspace": " ", "enspace": " ", "qmspace": " ",
    "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”",
    "zwj": "\u200d", "zwnj": "\u200c", "\\~": "\xa0", "\\_": "\u2011",
}  # fmt: skip
_PARAGRAPH_ENDS = {"par", "sect", "cell", "nestcell", "row", "\\\n", "\\\r"}
_UNSEEN, _INSTRUCTION, _FONTS, _STYLES = "unseen", "instruction", "fonts", "styles"
_GROUPS = {
    _UNSEEN: "colortbl info pict objdata listtable listoverridetable revtbl listtext pntext pntxta pntxtb sp shprslt "
    "nonshppict nonesttables xe tc tcn txe rxe ftnsep ftnsepc ftncn aftnsep aftnsepc aftncn filetbl NeXTGraphic upr",
    _INSTRUCTION: "fldinst",
    _FONTS: "fonttbl",
    _STYLES: "stylesheet",
    prose.MARGIN: "header headerl headerr headerf footer footerl footerr footerf",
    prose.NOTE: "footnote",
    prose.COMMENT: "annotation",
    prose.TEXT_BOX: "shptxt dptxbxtext",
    prose.FORMULA: "moMath moMathPara",
}
_GROUP_REASONS = {word: reason for reason, words in _GROUPS.items() for word in words.split()}
_UNDERSTOOD = {*_GROUP_REASONS, "shpinst", "do", "ud", "cs"}
"""Any other group that starts with \\* is meant to be passed over."""
_SYMBOL_FONT = 2
_CHARSETS = {
    0: "cp1252", 77: "mac_roman", 78: "cp932", 79: "cp949", 80: "gbk", 81: "cp950", 85: "mac_greek",
    86: "mac_turkish", 88: "mac_latin2", 89: "mac_cyrillic", 128: "cp932", 129: "cp949", 130: "johab", 134: "gbk",
    136: "cp950", 161: "cp1253", 162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257",
    204: "cp1251", 222: "cp874", 238: "cp1250", 254: "cp437", 255: "cp850",
}  # fmt: skip
_DOCUMENT_CHARSETS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_CODE_PAGES = {10000: "mac_roman", 10006: "mac_greek", 10007: "mac_cyrillic", 10029: "mac_latin2", 65001: "utf-8"}


def read_rtf(file: File, encoding: str | None) -> list[Record]:
    data = file.read()
    if b"{\\rtf" not in data[:100]:  # An editor of plain text has saved it as UTF-16.
        data = decode(data, encoding).encode()
    return [rtf_record(data, encoding)]


def rtf_record(data: bytes, encoding: str | None) -> Record:
    reader = _Reader(encoding, _is_utf8(data))
    try:
        reader.read(data[max(data.find(b"{\\rtf"), 0) :])
    except UnicodeError as error:
        raise UnreadableError("has letters that its code page lacks; open it and save it as DOCX") from error
    except LookupError as error:
        raise UnreadableError("is in an unknown code page; open it and save it as DOCX") from error
    return reader.prose.record()


def _is_utf8(data: bytes) -> bool:
    """The standard has no such text, but scripts write it."""
    return not data.isascii() and data.decode(errors="ignore").encode() == data


def _tokens(data: bytes) -> Iterator[re.Match[bytes]]:
    position = 0
    while match := _TOKEN.search(data, position):
        position = match.end()
        if match[1] == b"bin":  # Raw bytes follow, braces among them.
            position += max(int(match[2] or 0), 0)
        else:
            yield match


@dataclass(slots=True)
class _Group:
    reason: str = KEPT
    field: str = KEPT
    paragraph_style: str = KEPT
    character_style: str = KEPT
    deleted: bool = False
    hidden: bool = False
    drop_capital: bool = False
    font: int | None = None
    stand_ins: int = 1
    """How many characters follow a Unicode one, for readers that do not know Unicode."""
    around_unicode: str | None = None

    @property
    def why(self) -> str:
        changed = prose.DELETED if self.deleted else prose.HIDDEN if self.hidden else KEPT
        return self.reason or self.field or changed or self.paragraph_style or self.character_style


class _Reader:
    def __init__(self, encoding: str | None, utf8: bool) -> None:
        self.prose = Prose()
        self.group = _Group()
        self.outer: list[_Group] = []
        self.named, self.utf8 = encoding, utf8
        self.code_page = encoding or "cp1252"
        self.fonts: dict[int | None, str | None] = {}
        """Each font's code page. A font of pictures has None."""
        self.default_font: int | None = None
        self.styles: dict[tuple[str, int], str] = {}
        self.style = ("s", 0)
        self.instruction = self.half = ""
        self.waiting = bytearray()
        """Text is decoded a run at a time, since the two bytes of one letter may be written in two ways."""
        self.to_skip = 0

    def read(self, data: bytes) -> None:
        optional = False
        for token in _tokens(data):
            word, number, escaped, symbol, text = token.groups(b"")
            if self.utf8 and not text.isascii():
                self._flush()
                self._add(text.decode(errors="ignore")[self.to_skip :])
                self.to_skip = 0
                continue
            if text or escaped or symbol in (b"\\\\", b"\\{", b"\\}"):
                self._bytes(text or bytes.fromhex(escaped.decode().replace("\\'", "")) or symbol[1:])
                continue
            self._flush()
            if symbol == b"{":
                self.outer.append(copy(self.group))
                if len(self.outer) > MOST_DEPTH:
                    raise UnreadableError("is nested too deeply; open it and save it as DOCX")
            elif symbol == b"}":
                self.group = self.outer.pop() if self.outer else self.group
                if (
                    not self.outer and data.find(b"\\", token.end()) < 0
                ):  # Padding may follow, or text after a stray brace.
                    break
            else:
                name = (word or symbol).decode("latin-1")
                if optional and name not in _UNDERSTOOD:
                    self.group.reason = _UNSEEN
                self._control(name, int(number) if number else None)
            optional = symbol == b"\\*"
            self.to_skip *= word == b"u"
        self._flush()
        if self.outer and not data.rstrip(b"\0\x1a \t\r\n").endswith(b"}"):
            raise UnreadableError("is cut short; get a new copy")

    def _bytes(self, text: bytes) -> None:
        if self.group.reason != _UNSEEN:
            self.waiting += text[self.to_skip :]
        self.to_skip = max(self.to_skip - len(text), 0)

    def _flush(self) -> None:
        if not self.waiting:
            return
        text, self.waiting = bytes(self.waiting), bytearray()
        if self.group.reason == _INSTRUCTION:
            self.instruction += text.decode("latin-1")
        elif self.group.reason == _STYLES:
            self.styles[self.style] = prose.style_reason(text.decode("latin-1").rstrip("; "))
            self.style = ("s", 0)
        elif self.group.reason != _FONTS:
            font = self.default_font if self.group.font is None else self.group.font
            if (code_page := self.fonts.get(font, self.code_page)) is None and text.strip():
                self._add(text.decode("latin-1"), "symbol")
            else:
                self._add(text.decode(code_page or "latin-1"))

    def _add(self, text: str, reason: str = KEPT) -> None:
        if self.group.reason not in (_UNSEEN, _INSTRUCTION, _FONTS, _STYLES):
            self.prose.add(text, self.group.why or reason)

    def _control(self, word: str, number: int | None) -> None:
        group = self.group
        if word == "ud" and group.around_unicode is not None:  # The Unicode half of a pair.
            group.reason = group.around_unicode
        elif group.reason == _UNSEEN:
            return
        elif word in _MARKS:
            self._add(_MARKS[word])
        elif word in _PARAGRAPH_ENDS:
            if not (group.drop_capital or group.reason in (_INSTRUCTION, _FONTS, _STYLES)):
                self.prose.add(PARAGRAPH, group.reason or (prose.DELETED if group.deleted else KEPT))
        elif word in _GROUP_REASONS:
            reason = _GROUP_REASONS[word]
            group.around_unicode = group.reason if word == "upr" else None
            group.reason = reason if reason in (_UNSEEN, _INSTRUCTION) else group.reason or reason
        elif word == "field":
            self.instruction = self.instruction if group.reason == _INSTRUCTION else ""
        elif word == "fldrslt":
            group.field = group.field or prose.field_reason(self.instruction)
        elif word in ("deleted", "mvf"):
            group.deleted = number != 0
        elif word == "v":
            group.hidden = number != 0
        elif word == "plain":
            group.deleted = group.hidden = False
            group.font, group.character_style = None, KEPT
        elif word == "pard":
            group.drop_capital, group.paragraph_style = False, KEPT
        elif word in _DOCUMENT_CHARSETS:
            self.code_page = _DOCUMENT_CHARSETS[word]
        elif number is not None:
            self._setting(word, number)

    def _setting(self, word: str, number: int) -> None:
        group = self.group
        if word == "u":
            self._unicode(chr(number % 0x10000 if number < 0 else min(number, 0x10FFFF)))
        elif word == "f":
            group.font = number
        elif word in ("s", "cs") and group.reason == _STYLES:
            self.style = (word, number)
        elif word == "s":
            group.paragraph_style = self.styles.get((word, number), KEPT)
        elif word == "cs":
            group.character_style = self.styles.get((word, number), KEPT)
        elif word == "uc":
            group.stand_ins = max(number, 0)
        elif word == "deff":
            self.default_font = number
        elif word == "dropcapt":
            group.drop_capital = number > 0
        elif word == "ansicpg" and number:
            self.code_page = _code_page(number)
        elif word == "cpg":
            self.fonts[group.font] = _code_page(number)
        elif word == "fcharset" and number == _SYMBOL_FONT:
            self.fonts[group.font] = None
        elif word == "fcharset" and number in _CHARSETS:
            self.fonts[group.font] = (self.named if number == 0 else None) or _CHARSETS[number]

    def _unicode(self, character: str) -> None:
        """A character beyond the first 65,536 is written as two halves."""
        self.to_skip = self.group.stand_ins
        if "\ud800" <= character < "\udc00":
            self.half = character
        elif not "\uf000" <= character <= "\uf0ff":  # The letters of a font of pictures.
            self._add((self.half + character).encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))
            self.half = ""


def _code_page(number: int) -> str:
    return _CODE_PAGES.get(number) or f"cp{number}"
