"""Removes what tells of a file's source and not of its writer."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from whowrote.corpus.gutenberg import split_gutenberg
from whowrote.corpus.quotations import quoted_lines, unmarked
from whowrote.corpus.texts import QUOTED, Dropped

COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
"""What a terminal leaves in text that is saved from it."""
_INVISIBLE = re.compile(
    "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]"
)
_IDEOGRAPHIC = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff60"
# Chinese and Japanese are wrapped anywhere, so a line's end there is no space.
_IDEOGRAPHIC_BREAK = re.compile(f"([{_IDEOGRAPHIC}])[ \t]*[\r\n]\\s*(?=[{_IDEOGRAPHIC}])")


def own_words(text: str, dropped: Iterable[Dropped], sifted: bool) -> tuple[str, tuple[Dropped, ...]]:
    """A reader's text, cleaned, and all that is left out of it. In a `sifted` text, ">" marks no quotation."""
    text, wrapping = split_gutenberg(text)
    text, quoted = (text, ()) if sifted else without_quotations(text)
    parts = (*dropped, *(Dropped("Project Gutenberg's wrapping", part) for part in wrapping), *quoted)
    return tidy(text), tuple(Dropped(part.reason, words) for part in parts if (words := tidy(part.text)))


def without_quotations(text: str) -> tuple[str, tuple[Dropped, ...]]:
    """The text without its lines that are quoted with ">", and those lines."""
    if ">" not in text:
        return text, ()
    lines = [line.strip() for line in text.splitlines()]
    return sift(lines, [QUOTED if quoted else "" for quoted in quoted_lines(lines)])


def sift(lines: Iterable[str], reasons: Iterable[str]) -> tuple[str, tuple[Dropped, ...]]:
    """Keep the lines that have no reason to go. Each run of the others with one reason is one `Dropped`."""
    kept: list[str] = []
    dropped = []
    for reason, run in groupby(zip(lines, reasons, strict=True), key=lambda pair: pair[1]):
        if reason:
            dropped.append(Dropped(reason, "\n".join(unmarked(line) for line, _ in run)))
        else:
            kept += (line for line, _ in run)
    return "\n".join(kept), tuple(dropped)


def clean(text: str) -> str:
    """The text without Project Gutenberg's wrapping, composed (NFC), with each run of white space as one space.

    >>> clean("one\\r\\ntwo  three\\n")
    'one two three'
    """
    return tidy(split_gutenberg(text)[0])


def tidy(text: str) -> str:
    """The same without a look for Project Gutenberg's wrapping."""
    if "。" in text or "，" in text:
        text = _IDEOGRAPHIC_BREAK.sub(r"\1", text)
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", COLOUR_CODE.sub("", text)).split())
    return unicodedata.normalize("NFC", text)
