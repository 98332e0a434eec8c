"""EPUB: the chapters in reading order, as one text."""

import posixpath
from urllib.parse import unquote

from whowrote.corpus.archives import Archive, member_name
from whowrote.corpus.files import File, open_archive
from whowrote.corpus.formats.markup import decode_markup, parse_html, parse_xml
from whowrote.corpus.formats.web import html_text
from whowrote.corpus.records import Record
from whowrote.corpus.texts import UnreadableError

_APPARATUS = {"cover", "toc", "copyright-page", "colophon", "notes", "index"}


def read_epub(file: File, encoding: str | None) -> list[Record]:
    archive = open_archive(file)
    entry = parse_xml(archive.read("META-INF/container.xml")).find(".//{*}rootfile")
    if entry is None:
        raise UnreadableError("is not an EPUB book; convert it again")
    package_name = entry.get("full-path", "")
    package = parse_xml(archive.read(package_name))

    def member(link: str) -> str:
        return member_name(posixpath.join(posixpath.dirname(package_name), unquote(link)))

    # A reference to a place inside a file keeps its "#", so that the rest of that file stays.
    apparatus = {member(ref.get("href", "")) for ref in package.iter("{*}reference") if ref.get("type") in _APPARATUS}
    pages = {
        item.get("id"): member(item.get("href", ""))
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = [pages.get(ref.get("idref")) for ref in package.iter("{*}itemref") if ref.get("linear") != "no"]
    chapters = [name for name in dict.fromkeys(spine) if name]
    chapters = [name for name in chapters if name not in apparatus] or chapters
    if _locked(archive).intersection(chapters):
        raise UnreadableError("is locked with DRM; give a copy without it")
    text = "\n\n".join(html_text(parse_html(decode_markup(archive.read(name), None))) for name in chapters)
    return [Record(text, byline=package.findtext(".//{*}creator", ""))]


def _locked(archive: Archive) -> set[str]:
    listing = "META-INF/encryption.xml"
    references = parse_xml(archive.read(listing)).iter("{*}CipherReference") if listing in archive.members else ()
    return {member_name(unquote(reference.get("URI", ""))) for reference in references}
