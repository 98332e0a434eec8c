"""Beta Code, in which Perseus's older files and the TLG write Greek with ASCII."""

import re
import unicodedata

_LETTERS = dict(zip("abgdezhqiklmncoprstufxywv", "αβγδεζηθικλμνξοπρστυφχψωϝ", strict=True))
# In the order in which Unicode composes them.
_MARKS = {"^": "\u0306", "+": "\u0308", ")": "\u0313", "(": "\u0314", "/": "\u0301", "\\": "\u0300", "=": "\u0342"}
_MARKS |= {"|": "\u0345"}
_LETTER = re.compile(r"(?:(\*)([()/\\=+|]*))?(s[123]|[a-ik-z])([()/\\=+|^]*)", re.I)
_ACCENT = re.compile(r"[aehiouw][()]?[/\\=]", re.I)
_PUNCTUATION = str.maketrans(":_'", "·—’")


def is_beta_code(text: str) -> bool:
    """Nearly every Greek word has an accent."""
    sample = text[:5_000]
    return 2 * len(_ACCENT.findall(sample)) > max(len(sample.split()), 4)


def from_beta_code(text: str) -> str:
    """
    >>> from_beta_code("mh=nin a)/eide qea\\\\ *phlhi+a/dew *)axilh=os")
    'μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος'
    """
    greek = re.sub(r"σ(?![\w\u0300-\u036f'])", "ς", _LETTER.sub(_letter, text))
    return unicodedata.normalize("NFC", greek.translate(_PUNCTUATION))


def _letter(match: re.Match[str]) -> str:
    capital, before, code, after = match.groups("")
    letter = _LETTERS[code[0].lower()]
    return (letter.upper() if capital else letter) + "".join(_MARKS[mark] for mark in _MARKS if mark in before + after)
