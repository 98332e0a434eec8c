"""Parses XML and HTML within limits, and takes the running text from a tree."""

import re
from collections.abc import Callable
from typing import TypeAlias

from lxml import etree

from whowrote.corpus.decoding import decode
from whowrote.corpus.formats.entities import self_contained
from whowrote.corpus.limits import MOST_MARKUP_BYTES
from whowrote.corpus.texts import UnreadableError

Element: TypeAlias = etree._Element
_CHARSET = re.compile(rb"""<(?:\?xml[^>]*encoding|meta[^>]*charset)\s*=\s*["']?([\w.:-]+)""", re.I)
_LINE_BREAK = re.compile(r"\r\n?|\n")
_PAST_LIMITS = "is nested too deeply or expands too far; save it as plain text"


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    """Nothing outside the document is loaded. libxml2 bounds its depth and the growth of its entities."""
    text = self_contained(decode_markup(data, encoding))
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        if re.search("depth|amplification|too long|limit", error.msg):
            raise UnreadableError(_PAST_LIMITS) from error
        raise UnreadableError(f"is not well-formed XML ({error.msg}); mend that place") from error


def parse_html(text: str) -> Element:
    # Old pages leave tags open, and so nest deeper than XML may.
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True, remove_comments=True, remove_pis=True)
    # The parser would drop what follows a closing tag that came too early.
    root = etree.fromstring(b"<html>" + re.sub(r"(?i)</(?:body|html)\s*>", "", text).encode(errors="ignore"), parser)
    if parser.error_log.filter_from_fatals():
        raise UnreadableError(_PAST_LIMITS)
    return root


def decode_markup(data: bytes, encoding: str | None) -> str:
    if len(data) > MOST_MARKUP_BYTES:
        raise UnreadableError(f"has over {MOST_MARKUP_BYTES // 10**6} MB of markup; split it, or save it as plain text")
    declared = _CHARSET.search(data, 0, 2048)
    return decode(data, encoding, declared[1].decode() if declared else None)


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def running_text(root: Element, edge: Callable[[Element], str], stand_in: Callable[[Element], str | None]) -> str:
    """`edge` is put on both sides of an element. `stand_in`, unless None, takes the place of its content."""
    pieces: list[str] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        pieces.append(edge(element))
        if event == "end":
            pieces.append("" if element is root else _LINE_BREAK.sub(" ", element.tail or ""))
        elif (replacement := stand_in(element)) is not None:
            pieces.append(replacement)
            walk.skip_subtree()
        else:
            pieces.append(_LINE_BREAK.sub(" ", element.text or ""))
    return "".join(pieces)
