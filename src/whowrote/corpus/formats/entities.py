"""The entities that older XML takes from a DTD in another file, which is never loaded."""

import re
import unicodedata
from functools import cache
from html.entities import html5

UNKNOWN_ENTITY = re.compile("\ufdd0([^\ufdd1]*)\ufdd1")
"""Stands for an entity that nothing defines. Unicode keeps these two characters out of all texts."""
_REFERENCE = re.compile(r"<!\[CDATA\[.*?\]\]>|&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][\w.-]{0,80});", re.S)
_DECLARED = re.compile(r"<!ENTITY\s+([A-Za-z][\w.-]*)")
_SUBSET = re.compile(r"(<!DOCTYPE[^\[>]*\[)(.*?)(\]\s*>\s*<(?![!?]?(?:ENTITY|ELEMENT|ATTLIST)))", re.S)
_OUTSIDE_PARAMETER = re.compile(r"<!ENTITY\s+%\s+([\w.-]+)\s+(?:SYSTEM|PUBLIC)")
_GREEK = {
    "a": "α", "b": "β", "g": "γ", "d": "δ", "e": "ε", "z": "ζ", "ee": "η", "th": "θ", "i": "ι", "k": "κ", "l": "λ",
    "m": "μ", "n": "ν", "x": "ξ", "o": "ο", "p": "π", "r": "ρ", "s": "σ", "sf": "ς", "t": "τ", "u": "υ", "ph": "φ",
    "kh": "χ", "ps": "ψ", "oh": "ω",
}  # fmt: skip


def self_contained(source: str) -> str:
    """The document with the standard entities written out, and with no call for other files' definitions."""
    declared: set[str] = set()
    if "<!DOCTYPE" in source[:100_000] and (subset := _SUBSET.search(source, 0, 1_000_000)):
        declared = set(_DECLARED.findall(subset[2]))
        inside = set(re.findall(r"<!ENTITY\s+%\s+([\w.-]+)", subset[2])) - set(_OUTSIDE_PARAMETER.findall(subset[2]))
        subset_text = re.sub(r"%([\w.-]+);", lambda call: call[0] if call[1] in inside else "", subset[2])
        source = source[: subset.start(2)] + subset_text + source[subset.end(2) :]

    def written_out(reference: re.Match[str]) -> str:
        if (name := reference[1]) is None or name in declared:
            return reference[0]
        known = html5.get(f"{name};") or _iso_greek().get(name)
        return "".join(f"&#{ord(character)};" for character in known) if known else f"\ufdd0{name}\ufdd1"

    return _REFERENCE.sub(written_out, source) if "&" in source else source


@cache
def _iso_greek() -> dict[str, str]:
    """Of ISO 8879's sets, HTML has all but those for Greek text."""
    return {
        f"{name}{accent}gr": unicodedata.normalize("NFC", letter + marks)
        for small, lower in _GREEK.items()
        for name, letter in ((small, lower), (small.upper(), lower.upper()))
        for accent, marks in (("", ""), ("ac", "\u0301"), ("di", "\u0308"), ("dia", "\u0308\u0301"))
    }
