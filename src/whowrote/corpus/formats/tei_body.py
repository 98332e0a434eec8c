"""The words of a TEI text, each with the divisions and the speech that it stands in."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from whowrote.corpus.formats import prose
from whowrote.corpus.formats.markup import Element, local_name
from whowrote.corpus.formats.prose import KEPT

SPEAKER = "speaker"
_DIVISIONS = {"div", *(f"div{level}" for level in range(8))}
_BLOCKS = {
    "ab", "addrLine", "argument", "byline", "cell", "closer", "dateline", "epigraph", "head", "item", "l", "label",
    "lg", "opener", "p", "postscript", "row", "salute", "signed", "sp", "text", "trailer", "u", *_DIVISIONS,
}  # fmt: skip
_EDITORS, _NAME, _APPARATUS = "editor's reading", "speaker's name", "front or back matter"
_ELEMENTS = {
    "stage direction": "stage set move view camera sound tech caption kinesic incident vocal",
    _NAME: "speaker castList",
    _APPARATUS: "front back",
    prose.NOTE: "note witDetail interp interpGrp spanGrp index metamark gap",
    prose.DELETED: "del surplus",
    prose.MARGIN: "fw",
    prose.CITATION: "bibl listBibl",
    prose.FORMULA: "formula",
    prose.GLOSS: "rt",
    "figure": "figure",
}
_REASONS = {name: reason for reason, names in _ELEMENTS.items() for name in names.split()}
_DIVISION_REASONS = dict.fromkeys(("notes", "footnotes", "endnotes", "apparatus", "commentary"), prose.NOTE)
_DIVISION_REASONS |= dict.fromkeys(("contents", "toc", "index"), prose.CONTENTS) | {"bibliography": prose.CITATION}
_EDITORS_CHOICES = {"corr", "expan", "reg"}
_INSIDE_WORDS = {prose.DELETED, _EDITORS, prose.GLOSS}
_ONLY_ELEMENTS = {"app", "choice", "rdgGrp", "subst"}
# No XML holds these characters. The first joins what stands on both sides, and the second keeps two words apart.
_JOIN, _PART = "\x00", "\x01"
_BROKEN_WORD = re.compile(rf"(?:(?<=\w)[-¬\xad]|(?<![\s{_PART}]))[\s{_PART}]*+{_JOIN}[\s{_JOIN}{_PART}]*")
_PARTED_WORDS = re.compile(rf"(?<=[^\s(\[“‘{_PART}]){_PART}+(?=\w)")


class Piece(NamedTuple):
    text: str
    reason: str
    place: Mapping[str, str]
    """By kind of division, the number of the one that holds the piece; and its speaker."""


def joined(pieces: Iterable[str]) -> str:
    text = "".join(pieces)
    if _JOIN in text:
        text = _BROKEN_WORD.sub("", text).replace(_JOIN, "")
    return _PARTED_WORDS.sub(" ", text).replace(_PART, "") if _PART in text else text


class Body:
    def __init__(self, document: Element, cast: Mapping[str, str]) -> None:
        self.pieces: list[Piece] = []
        self._cast = cast
        self._labels: dict[str, str] = {}
        self._counts: Counter[str] = Counter()
        self._marked: dict[str, str] = {}
        """Divisions that only a <milestone> opens. Each lasts until the next of its kind."""
        self._divided = {kind for element in document.iter() for kind in _kinds(element, local_name(element))}
        for text in document.iterfind("{*}text"):
            self._walk(text, KEPT, {})

    def _add(self, text: str | None, reason: str, place: Mapping[str, str]) -> None:
        if text:
            self.pieces.append(Piece(text, reason, {**self._marked, **place} if self._marked else place))

    def _walk(self, element: Element, outer: str, place: Mapping[str, str]) -> None:
        name = local_name(element)
        reason = outer or _reason(element, name)
        if reason and not outer and reason not in _INSIDE_WORDS:
            self._add(_PART, KEPT, place)
        if not reason:
            place = self._entered(element, name, place)
        before, after = _edges(element, name)
        self._add(before, reason, place)
        spaced = name not in _ONLY_ELEMENTS
        self._add(_own(element.text, spaced), reason, place)
        chosen = _chosen(element, name)
        for child in element:
            self._walk(child, reason or (_EDITORS if chosen is not None and child is not chosen else KEPT), place)
            self._add(_own(child.tail, spaced), reason, place)
        self._add(after, reason, place)

    def _entered(self, element: Element, name: str, place: Mapping[str, str]) -> Mapping[str, str]:
        if name in ("sp", "u", "said") and (speaker := self._speaker(element)):
            return {**place, SPEAKER: speaker}
        if name == "milestone" and (kind := element.get("unit", "").lower()) not in self._divided:
            self._marked[kind] = self._next(kind)
        kinds = _kinds(element, name)
        return {**place, **{kind: self._next(kind) for kind in kinds}} if kinds else place

    def _next(self, kind: str) -> str:
        self._counts[kind] += 1
        return str(self._counts[kind])

    def _speaker(self, speech: Element) -> str:
        """By identifier, since a label may be abbreviated in several ways."""
        if keys := sorted(key.removeprefix("#") for key in speech.get("who", "").split()):
            names = Counter(self._cast.values())
            own = (self._cast[key] if names[self._cast.get(key, "")] == 1 else key for key in keys)
            return " and ".join(own) if "#" in speech.get("who", "") or keys[0] in self._cast else speech.get("who", "")
        label = " ".join("".join(speech.xpath("*[local-name()='speaker'][1]//text()")).split()).rstrip(" .:,")
        return self._labels.setdefault(label.casefold(), label)


def _own(text: str | None, spaced: bool) -> str:
    return text.replace("\n", " ") if text and (spaced or text.strip()) else ""


def _kinds(element: Element, name: str) -> set[str]:
    """Perseus calls every division a "textpart", and gives its kind as the subtype."""
    if name not in _DIVISIONS:
        return set()
    return {element.get(attribute, "").lower() for attribute in ("type", "subtype")} - {"", "textpart"}


def _reason(element: Element, name: str) -> str:
    if name in _DIVISIONS:
        return _DIVISION_REASONS.get(element.get("type", "").lower(), KEPT)
    if name == "ref" and "note" in element.get("type", "").lower():
        return prose.NOTE
    if name == "label" and local_name(element.getparent()) == "said":  # type: ignore[arg-type]
        return _NAME
    return _REASONS.get(name, KEPT)


def _chosen(element: Element, name: str) -> Element | None:
    """Of several readings, the source's own in a <choice>, and the edition's in an <app>."""
    if name == "choice":
        return min(element, key=lambda option: local_name(option) in _EDITORS_CHOICES, default=None)
    if name in ("app", "rdgGrp"):
        readings = list(element.iterchildren("{*}lem", "{*}rdg", "{*}rdgGrp"))
        return min(readings, key=lambda reading: next(reading.iter("{*}lem"), None) is None, default=None)
    return None


def _edges(element: Element, name: str) -> tuple[str, str]:
    if name in _BLOCKS:
        return "\n", "\n"
    if name in ("lb", "pb", "cb"):
        return _JOIN if element.get("break") == "no" else "\n", ""
    if name in ("w", "pc", "s", "said"):  # Tokenised editions may have no space between words, or one between all.
        join = element.get("join", "")
        before = _JOIN if join in ("left", "both") else "" if name == "pc" or element.get("part") else _PART
        return before, _JOIN if join in ("right", "both") else ""
    if name == "milestone":
        return _JOIN if element.get("break") == "no" else _PART, ""
    return " " if name == "space" else "", ""
