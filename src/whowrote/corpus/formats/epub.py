"""EPUB: the chapters in reading order, as one text."""

import posixpath
import re
from collections.abc import Iterable
from urllib.parse import unquote

from whowrote.corpus.archives import Archive, member_name
from whowrote.corpus.files import File, open_archive
from whowrote.corpus.formats.markup import Element, decode_markup, parse_html, parse_xml
from whowrote.corpus.formats.prose import joint_byline
from whowrote.corpus.formats.web import PAGE_PART, html_text
from whowrote.corpus.records import Record
from whowrote.corpus.texts import Dropped, UnreadableError

_APPARATUS = {"cover", "toc", "copyright-page", "colophon", "notes", "index"}
_ROLE = "{http://www.idpf.org/2007/opf}role"
_CONDITIONAL = re.compile(r"/\*.*?(?:\*/|\Z)|@[^{};]*+(?:;|\{(?:[^{}]++|\{[^{}]*+\})*+\})", re.S)
_NOT_SHOWN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)


def read_epub(file: File, encoding: str | None) -> list[Record]:
    archive = open_archive(file)
    start = parse_xml(archive.read("META-INF/container.xml")).find(".//{*}rootfile")
    if start is None:
        raise UnreadableError("is not an EPUB book; convert it again")
    package_name = start.get("full-path", "")
    package = parse_xml(archive.read(package_name))

    def member(link: str) -> str:
        return member_name(posixpath.join(posixpath.dirname(package_name), unquote(link)))

    # A reference to a place inside a file keeps its "#", so that the rest of that file stays.
    apparatus = {member(ref.get("href", "")) for ref in package.iter("{*}reference") if ref.get("type") in _APPARATUS}
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = {}
    for entry in package.iter("{*}itemref"):
        item = items.get(entry.get("idref"))
        if item is not None and not item.get("media-type", "").startswith("image"):
            aside = entry.get("linear") == "no" or "nav" in item.get("properties", "").split()
            spine[member(item.get("href", ""))] = aside
    if _locked(archive).intersection(spine):
        raise UnreadableError("is locked with DRM; give a copy without it")
    sheets = (member(item.get("href", "")) for item in items.values() if item.get("media-type") == "text/css")
    hiding = _hiding_classes(archive.read(name) for name in sheets if name in archive.members)
    dropped: list[Dropped] = []
    pages = {name: _page(archive.read(name), hiding, dropped) for name in spine}
    # Some books call the file that holds all their chapters the cover, or the contents.
    most = sum(map(len, pages.values())) / 2
    around = [name for name, aside in spine.items() if aside or (name in apparatus and len(pages[name]) < most)]
    dropped += (Dropped(PAGE_PART, pages.pop(name)) for name in around)
    return [Record("\n\n".join(pages.values()), byline=_author(package), dropped=tuple(dropped))]


def _page(data: bytes, hiding: set[str], dropped: list[Dropped]) -> str:
    root = parse_html(decode_markup(data, None))
    for element in root.iterfind(".//*[@class]") if hiding else ():
        if hiding.intersection(element.get("class", "").split()):
            element.set("hidden", "")
    return html_text(root, dropped)


def _hiding_classes(sheets: Iterable[bytes]) -> set[str]:
    """The classes that are hidden wherever they stand, on every device."""
    source = _CONDITIONAL.sub(" ", " ".join(sheet.decode("latin-1") for sheet in sheets))
    rules = (rule.partition("{") for rule in source.split("}"))
    selectors = (one for some, _, style in rules if _NOT_SHOWN.search(style) for one in some.split(","))
    return {match[1] for selector in selectors if (match := re.fullmatch(r"\s*(?:span|p|div)?\.([\w-]+)\s*", selector))}


def _author(package: Element) -> str:
    """A translator or an illustrator is a "creator" too."""
    roles = {meta.get("refines"): meta.text for meta in package.iter("{*}meta") if meta.get("property") == "role"}
    return joint_byline(
        creator.text or ""
        for creator in package.iter("{*}creator")
        if creator.get(_ROLE, roles.get(f"#{creator.get('id')}")) in (None, "aut")
    )


def _locked(archive: Archive) -> set[str]:
    listing = "META-INF/encryption.xml"
    references = parse_xml(archive.read(listing)).iter("{*}CipherReference") if listing in archive.members else ()
    return {member_name(unquote(reference.get("URI", ""))) for reference in references}
