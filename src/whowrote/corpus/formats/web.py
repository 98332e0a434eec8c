"""HTML and Markdown: the prose of the page, without menus, scripts, code or notes."""

import re

from whowrote.corpus.decoding import decode
from whowrote.corpus.files import File
from whowrote.corpus.formats.markup import Element, decode_markup, parse_html, running_text
from whowrote.corpus.records import Record

_BLOCKS = {
    "address", "article", "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt", "fieldset",
    "figure", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main", "ol", "p", "pre", "section",
    "summary", "table", "td", "th", "tr", "ul",
}  # fmt: skip
_DROPPED = {
    "aside", "button", "figcaption", "footer", "iframe", "math", "nav", "noscript", "object", "rp", "rt", "script",
    "select", "style", "svg", "template", "textarea", "title", "xml",
}  # fmt: skip
_NOT_PROSE = re.compile(
    r"(?<![\w-])(?:doc-)?(?:noteref|(?:foot|end|rear)notes?|fnanchor|pagenum|pagebreak|toc|navigation|banner"
    r"|contentinfo|pg-boilerplate|copyright-page|colophon|imprint)(?![\w-])"
)
_HIDDEN = re.compile(r"display\s*:\s*none", re.I)
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n[\w-]+ ?[:=].*?\n(?:\1|\.\.\.)[ \t]*$", re.S | re.M)
_FOOTNOTE = re.compile(r"^\[\^[^]\s]{1,40}\]:.*(?:\n[ \t]+\S.*)*|\[\^[^]\s]{1,40}\]", re.M)


def read_html(file: File, encoding: str | None) -> list[Record]:
    root = parse_html(decode_markup(file.read(), encoding))
    main = root.find(".//main")
    return [Record((main is not None and html_text(main).strip()) or html_text(root))]


def read_markdown(file: File, encoding: str | None) -> list[Record]:
    from markdown_it import MarkdownIt

    source = "\n".join(decode(file.read(), encoding).splitlines())
    source = _FOOTNOTE.sub("", _FRONT_MATTER.sub("", source))
    # Writers indent paragraphs, so only fenced code counts as code.
    # Lines and their ">" stay, so that quotations are found as in plain text.
    markdown = MarkdownIt("commonmark", {"maxNesting": 100, "breaks": True}).enable(["table", "strikethrough"])
    markdown.disable(["code", "blockquote"])
    return [Record(html_text(parse_html(markdown.render(source))))]


def html_text(root: Element) -> str:
    """Blocks are parted by an empty line."""
    return running_text(root, lambda element: "\n" if element.tag in _BLOCKS else "", _stand_in)


def _stand_in(element: Element) -> str | None:
    if element.tag == "br":
        return "\n"
    if element.tag == "pre":
        return "" if element.find("code") is not None else "".join(element.itertext())
    if element.tag in _DROPPED or (element.tag == "header" and _is_page_header(element)):
        return ""
    if not element.attrib or element.tag in ("html", "body"):
        return None
    kinds = " ".join(element.get(name, "") for name in ("class", "role", "epub:type"))
    hidden = "hidden" in element.attrib or _HIDDEN.search(element.get("style", ""))
    return "" if hidden or _NOT_PROSE.search(kinds) else None


def _is_page_header(header: Element) -> bool:
    return next(header.iterancestors("article", "section", "main"), None) is None
