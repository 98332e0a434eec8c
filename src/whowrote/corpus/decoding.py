"""From bytes to text."""

from whowrote.corpus.cleaning import COLOUR_CODE
from whowrote.corpus.texts import UnreadableError
from whowrote.errors import InputError
from whowrote.unused import mark_used

_BINARY = "is binary, or text in an encoding that needs --encoding"
_ISO_2022 = b"\x1b$"
_ZIP_CODE_PAGES = ("cp437", "cp850", "cp852", "cp866", "cp932", "cp949", "gb18030", "big5hkscs")


def decode(data: bytes, encoding: str | None, label: str | None = None) -> str:
    """`encoding` is the user's and `label` is the file's own. Neither holds for what is plainly Unicode."""
    named = _declared(label, data, encoding) or encoding
    found = None if named and data.isascii() else _detect(data, bool(named))
    name = found if found and (not named or found.startswith("utf")) else named
    if name is None:
        raise UnreadableError(_BINARY)
    if encoding and (name == encoding or name[:3] == encoding[:3].lower() == "utf"):
        mark_used("encoding")
    try:
        text = data.decode(name)
    except LookupError as error:
        raise InputError(f'"{name}" is not an encoding. Give one such as utf-8, cp1251 or gb18030.') from error
    except UnicodeError as error:
        raise UnreadableError(f"is not {name} text throughout; save it as UTF-8, or give its --encoding") from error
    return COLOUR_CODE.sub("", text).removeprefix("\ufeff").replace("\0", "")


def zip_name_encoding(names: bytes) -> str:
    """An archive that does not say has its names in UTF-8, or in the code page of the Windows that made it."""
    if _is_utf8(names, damaged=False):
        return "utf-8"
    import chardet

    return chardet.detect(names, include_encodings=_ZIP_CODE_PAGES, no_match_encoding="cp437")["encoding"] or "cp437"


def _detect(data: bytes, named: bool) -> str | None:
    # chardet would double the time to read a folder of UTF-8. And for UTF-8 with one stray byte it names another
    # encoding (Windows-1252 for German, Thai for Russian), which would garble every accented letter without a sign.
    if data.count(0) < 2 and _ISO_2022 not in data and _is_utf8(data, damaged=not named):
        return "utf-8"
    import chardet

    eras = chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME  # A page of capitals passes for EBCDIC.
    found = chardet.detect(data, encoding_era=eras, max_bytes=len(data), prefer_superset=True, compat_names=False)
    return found["encoding"]


def _is_utf8(data: bytes, damaged: bool) -> bool:
    text = data.decode(errors="replace")
    stray = text.count("\ufffd")
    return not stray or (damaged and len(text) - len(text.encode("ascii", "ignore")) > 3 * stray)


def _declared(label: str | None, data: bytes, encoding: str | None) -> str | None:
    """What a charset label means on the web, if the bytes bear it out."""
    if not label:
        return None
    import webencodings

    known = webencodings.lookup(label)
    # Programs write these whatever the text is. Unicode shows in the bytes, and the user knows better than Latin-1.
    if (
        not known
        or known.name.startswith("utf")
        or (known.name == "windows-1252" and (encoding or "ascii" in label.lower()))
    ):
        return None
    name = "gb18030" if known.name == "gbk" else str(known.codec_info.name)  # The standard's decoder for GBK.
    try:
        data.decode(name)
    except (UnicodeError, LookupError):
        return None
    return name
