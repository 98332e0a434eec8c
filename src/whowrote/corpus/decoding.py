"""From bytes to text."""

import math
import re

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

from whowrote.corpus.cleaning import COLOUR_CODE
from whowrote.corpus.texts import UnreadableError
from whowrote.errors import InputError

_NARROW = ["utf_8", "utf_16", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_OFTEN_MISDECLARED = {"ascii", "latin_1", "utf_32", *_NARROW, *_WIDE}
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ue000-\uefff\uffff]")
# Other encodings, seen as Windows-1252: words of accents alone, symbols inside words, or damaged UTF-8.
_NOT_WESTERN = re.compile("(?!(.)\\1\\1)[À-ÿ]{3,}|[a-zA-Z][³¹¿¾¥£¯±¶‡ˆ][a-z]|[a-z]Ž|[ÂÃÐÑ][\x80-¿€-™Œ-ƒ]|â€.")
_BINARY = "is binary, or text in an encoding that needs --encoding"


def decode(data: bytes, encoding: str | None) -> str:
    """Read UTF-8, UTF-16 or Windows-1252. A named encoding holds for all but what is plainly Unicode."""
    wide = data.count(0) > 1 + len(data) // 100
    # How natural a text looks decides only the byte order: it misjudges short texts, and takes most of the time.
    matches = from_bytes(
        data,
        steps=1,
        chunk_size=512 if wide else 1,
        threshold=math.inf,
        cp_isolation=_WIDE if wide else _NARROW,
        preemptive_behaviour=False,
    )
    match = min(matches, key=lambda match: (not match.bom, match.encoding == "cp1252"), default=None)
    if encoding and not (match and (match.bom or (match.encoding == "utf_8" and not data.isascii()))):
        text = _decode_as(data, encoding)
    elif match is None:
        raise UnreadableError(_BINARY)
    else:
        text = str(match)
        if match.encoding == "cp1252" and not _is_western(text):
            raise UnreadableError(
                "is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8, or name its encoding, as in --encoding cp1251"
            )
    text = COLOUR_CODE.sub("", text)
    if len(_NOT_TEXT.findall(text, 0, 500)) > 1 + min(len(text), 500) // 50:
        raise UnreadableError(_BINARY)
    return text.removeprefix("\ufeff").replace("\0", "")


def declared_encoding(name: str | None) -> str | None:
    """The encoding that a file claims for itself, unless `decode` knows better or Python does not know it."""
    try:
        known = iana_name(name or "")
        b"a".decode(known, "ignore")
    except (ValueError, LookupError):
        return None
    return None if known in _OFTEN_MISDECLARED else known


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError as error:
        raise InputError(f'"{encoding}" is not an encoding. Give one such as utf-8, cp1251 or gb18030.') from error
    except UnicodeError as error:
        raise UnreadableError(f"is not {encoding} text; save it as that, or give another --encoding") from error


def _is_western(text: str) -> bool:
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return sum(len(match[0]) for match in _NOT_WESTERN.finditer(text)) <= beyond_ascii / 4
