"""Removes what tells of a file's source and not of its writer."""

import re
import unicodedata

_GUTENBERG = re.compile(r"Proje[ck]t Gutenberg|PROJECT GUTENBERG")
_HEADER_END = re.compile(
    r"^\W*START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*+|^\W*END\W*THE SMALL PRINT.*", re.I | re.M
)
_FOOTER_START = re.compile(
    r"^[^\w\n]*(?:End of (?:the |this )?|The end of (?:the )?|Ende diese[sr] |Fin d[eu] )Proje[ck]?t Gutenberg",
    re.I | re.M,
)
_CREDITS = re.compile(
    r"\A(?:\s*(?:Produced by|E-?text prepared by|Transcribed (?:from|by)|This e-?(?:text|book) was"
    r"|[^\n]*Proje[ck]t Gutenberg)(?:[^\n]+\n){1,12}\n)+",
    re.I,
)
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")


def clean(text: str) -> str:
    """The text without Project Gutenberg's wrapping, composed (NFC), with each run of white space as one space.

    >>> clean("one\\r\\ntwo  three\\n")
    'one two three'
    """
    if "Gutenberg" in text or "GUTENBERG" in text:
        text = _strip_gutenberg("\n".join(text.splitlines()))
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", text).split())
    return unicodedata.normalize("NFC", text)


def _strip_gutenberg(text: str) -> str:
    if not _GUTENBERG.search(text):
        return text
    if footer := _FOOTER_START.search(text):
        text = text[: footer.start()]
    # The old form may put its small print after the book, where it closes no header.
    ends = [match.end() for match in _HEADER_END.finditer(text) if "START" in match[0].upper() or match.end() < 30_000]
    return _CREDITS.sub("", text[ends[-1] :]) if ends else text
