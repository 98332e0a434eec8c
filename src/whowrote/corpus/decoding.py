"""From bytes to text."""

from charset_normalizer import from_bytes

from whowrote.corpus.texts import UnreadableError
from whowrote.errors import InputError


def decode(data: bytes, encoding: str | None) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, or the encoding that the user named."""
    if encoding:
        try:
            text = data.decode(encoding)
        except LookupError as error:
            raise InputError(f'"{encoding}" is not an encoding. Give one such as utf-8, cp1251 or gb18030.') from error
        except UnicodeError as error:
            raise UnreadableError(f"is not {encoding} text; save it as that, or give another --encoding") from error
    elif (match := from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()) is not None:
        text = str(match)
    else:
        raise UnreadableError("is binary, or text in an encoding that needs --encoding")
    if text.count("\0") > len(text) // 100:
        raise UnreadableError("is binary, or text in an encoding that needs --encoding")
    return text.removeprefix("\ufeff")
