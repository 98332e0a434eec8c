"""Tells a PDF's text from what its fonts give when they do not say which letters they draw."""

import re
import unicodedata

from whowrote.corpus.language import identify
from whowrote.corpus.language_codes import UNKNOWN_LANGUAGE
from whowrote.corpus.texts import UNSPACED

_LEAST_CHARACTERS = 20
_SAMPLE_CHARACTERS = 1_500
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]|\\(cid:\\d+\\)")
_EDGES = "\"'.,;:!?()[]{}<>*_/-–—‘’‚“”„«»‹›¿¡…"
_NO_WORD = re.compile(f"[\\W\\d]?[\\d.,:/%()–-]*\\d[^\\W\\d]{{0,3}}[%°]?|.*(?:://|www\\.|\\w@\\w+\\.|[{UNSPACED}]).*|.")
_PARTS = re.compile("[-‐‑–—/'’.·]+")
_ODD_LATIN = re.compile("^[^aeiouyw]{2,}$|[^aeiouywlrh]{4}|q[^uai]|^[^aeiouywlrszmnhjvpk][^aeiouywlrhszjvn]")
_MISREAD_ALPHABET = re.compile("[À-ÿ]{3,}")  # Cyrillic or Greek in a Western font's places.


def has_unmapped_letters(line: str) -> bool:
    """One font of a page may be scrambled and the others sound."""
    return not line.isprintable() and 8 * len(_UNMAPPED.findall(line)) > max(len(line), _LEAST_CHARACTERS)


def is_scrambled(page: str) -> bool:
    """Odd words alone do not settle it, nor does an unknown language: Czech has the one, and Old French the other."""
    if len(page) < _LEAST_CHARACTERS:
        return False
    share = odd_share(page[:_SAMPLE_CHARACTERS])
    # Letters in each other's places are less odd than signs, but a whole page of them is in no language.
    least = 0.2 if len(page) > 150 and "".join(filter(str.isalpha, page)).isascii() else 0.4
    return share > 0.95 or (share > least and identify(page) == UNKNOWN_LANGUAGE)


def odd_share(text: str) -> float:
    """The share of the characters that stand in words such as no alphabet's languages have."""
    words = [word for token in text.split() if (word := token.strip(_EDGES)) and not _NO_WORD.fullmatch(word)]
    length = sum(map(len, words))
    odd = sum(len(word) for word in words if any(map(_is_odd, _PARTS.split(word))))
    return odd / length if length >= _LEAST_CHARACTERS else 0.0


def _is_odd(word: str) -> bool:
    if len(word) < 2:
        return False
    if len(word) > 40 or _MISREAD_ALPHABET.fullmatch(word):
        return True
    if not word.isascii():
        decomposed = unicodedata.normalize("NFKD", word)
        word = "".join(letter for letter in decomposed if unicodedata.category(letter) not in ("Mn", "Mc", "Cf"))
    if not word.isalpha():
        return not word.isdigit()
    if word != word.upper() and word[1:] != word[1:].lower():
        return True
    return word.isascii() and bool(_ODD_LATIN.search(word.lower()))
