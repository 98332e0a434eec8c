"""Removes what tells of a file's source and not of its writer."""

import re
import unicodedata

from whowrote.corpus.gutenberg import strip_gutenberg

COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
"""What a terminal leaves in text that is saved from it."""
_INVISIBLE = re.compile(
    "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]"
)
_IDEOGRAPHIC = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff60"
# Chinese and Japanese are wrapped anywhere, so a line's end there is no space.
_IDEOGRAPHIC_BREAK = re.compile(f"([{_IDEOGRAPHIC}])[ \t]*[\r\n]\\s*(?=[{_IDEOGRAPHIC}])")


def clean(text: str) -> str:
    """The text without Project Gutenberg's wrapping, composed (NFC), with each run of white space as one space.

    >>> clean("one\\r\\ntwo  three\\n")
    'one two three'
    """
    if "Gutenberg" in text or "GUTENBERG" in text:
        text = strip_gutenberg("\n".join(line.rstrip() for line in text.splitlines()))
    if "。" in text or "，" in text:
        text = _IDEOGRAPHIC_BREAK.sub(r"\1", text)
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", COLOUR_CODE.sub("", text)).split())
    return unicodedata.normalize("NFC", text)
