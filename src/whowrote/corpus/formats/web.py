"""HTML and Markdown: the prose of the page, without menus, scripts, code or notes."""

import re
from collections.abc import Iterator
from copy import deepcopy

from lxml.html import defs

from whowrote.corpus.decoding import decode
from whowrote.corpus.files import File
from whowrote.corpus.formats.markup import Element, decode_markup, parse_html, running_text
from whowrote.corpus.formats.messages import FORWARDED, Message, by_sender
from whowrote.corpus.formats.prose import DELETED
from whowrote.corpus.records import Record
from whowrote.corpus.texts import CODE, QUOTED, Dropped

_BLOCKS = {
    "address", "article", "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt", "fieldset",
    "figure", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main", "ol", "p", "pre", "section",
    "summary", "table", "td", "th", "tr", "ul",
}  # fmt: skip
_AROUND_PROSE = {"aside", "button", "figcaption", "footer", "nav", "select", "textarea"}
_UNSEEN = {"iframe", "math", "noscript", "object", "rp", "rt", "script", "style", "svg", "template", "title", "xml"}
_ELEMENTS = {*defs.tags, *_BLOCKS, *_AROUND_PROSE, *_UNSEEN}
_TAG = re.compile(r"</?([A-Za-z][\w-]*)")
_TELEGRAM_MESSAGES = "//div[@class='history']/div[contains(@class, 'message default')]/div[@class='body']"
_UNQUOTED_PROSE = (
    "descendant::text()[not(ancestor::*[self::blockquote or self::title or self::style or self::script"
    " or self::h1 or self::h2 or self::h3 or self::a])]"
)
PAGE_PART, NOTE = "around the text", "note"
_NOT_PROSE = re.compile(
    r"(?<![\w-])(?:doc-)?(?:noteref|(?:foot|end|rear)notes?|fnanchor|pagenum|pagebreak|toc|navigation|banner"
    r"|contentinfo|pg-boilerplate|copyright-page|colophon|imprint)(?![\w-])"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n[\w-]+ ?[:=].*?\n(?:\1|\.\.\.)[ \t]*$", re.S | re.M)
_FOOTNOTE = re.compile(r"^\[\^[^]\s]{1,40}\]:.*(?:\n[ \t]+\S.*)*|\[\^[^]\s]{1,40}\]", re.M)


def read_html(file: File, encoding: str | None) -> list[Record]:
    root = parse_html(decode_markup(file.read(), encoding))
    if messages := root.xpath(_TELEGRAM_MESSAGES):
        return by_sender(_telegram_messages(messages))
    dropped: list[Dropped] = []
    main = root.find(".//main")
    if main is not None and html_text(main).strip():
        content = deepcopy(main)
        main.clear(keep_tail=True)
        dropped.append(Dropped(PAGE_PART, html_text(root, dropped)))
        root = content
    return [_record(root, dropped)]


def read_markdown(file: File, encoding: str | None) -> list[Record]:
    from markdown_it import MarkdownIt

    source = "\n".join(decode(file.read(), encoding).splitlines())
    dropped = []
    for reason, pattern in (("front matter", _FRONT_MATTER), (NOTE, _FOOTNOTE)):
        dropped += [Dropped(reason, match[0]) for match in pattern.finditer(source)]
        source = pattern.sub("", source)
    # Writers indent paragraphs, so only fenced code counts as code.
    # Lines and their ">" stay, so that quotations are found as in plain text.
    markdown = MarkdownIt("commonmark", {"maxNesting": 100, "breaks": True}).enable(["table", "strikethrough"])
    markdown.disable(["code", "blockquote"])
    # An aside such as <sigh> is a word and no tag.
    page = _TAG.sub(lambda tag: tag[0] if tag[1].lower() in _ELEMENTS else "&lt;" + tag[0][1:], markdown.render(source))
    return [_record(parse_html(page), dropped)]


def html_text(root: Element, dropped: list[Dropped] | None = None) -> str:
    """Blocks are parted by an empty line. What is left out of the prose is added to `dropped`."""

    def stand_in(element: Element) -> str | None:
        if element.tag == "br":
            return "\n"
        if element.tag in _UNSEEN:
            return ""
        if reason := _reason(element):
            if dropped is not None:
                dropped.append(
                    Dropped(reason, running_text(element, _edge, lambda part: "" if part.tag in _UNSEEN else None))
                )
            return ""
        return "".join(element.itertext()) if element.tag == "pre" else None

    return running_text(root, _edge, stand_in)


def _take_out(root: Element, path: str, reason: str) -> list[Dropped]:
    """Empty the elements that an XPath finds, and give their words."""
    dropped = []
    for element in root.xpath(path):
        dropped.append(Dropped(reason, html_text(element)))
        element.clear(keep_tail=True)
    return dropped


def _telegram_messages(bodies: list[Element]) -> Iterator[Message]:
    """Telegram exports a chat as pages unless it is asked for JSON."""
    sender = "unnamed"
    for body in bodies:
        name = body.find("div[@class='from_name']")
        if name is not None:  # A message that follows another of its sender's has none.
            sender = " ".join((name.text or "").split()) or "unnamed"
        dropped = [*_take_out(body, "div[contains(@class, 'forwarded')]/div[@class='text']", FORWARDED)]
        dropped += (*_take_out(body, ".//blockquote", QUOTED), *_take_out(body, ".//pre", CODE))
        yield Message(sender, "\n".join(map(html_text, body.iterfind("div[@class='text']"))), tuple(dropped))


def _record(root: Element, dropped: list[Dropped]) -> Record:
    # Old pages put their whole text into a blockquote, for its margins.
    if root.find(".//blockquote") is not None and "".join(root.xpath(_UNQUOTED_PROSE)).strip():
        dropped = dropped + _take_out(root, ".//blockquote[not(ancestor::blockquote)]", QUOTED)
    return Record(html_text(root, dropped), dropped=tuple(dropped))


def _edge(element: Element) -> str:
    return "\n" if element.tag in _BLOCKS else ""


def _reason(element: Element) -> str:
    """Why an element is no part of the prose, if it is none."""
    if element.tag == "pre" and element.find("code") is not None:
        return CODE
    if element.tag == "del":  # A tracked deletion. What is merely struck through stays, as in the other formats.
        return DELETED
    if element.tag in _AROUND_PROSE or (element.tag == "header" and _is_page_header(element)):
        return PAGE_PART
    if not element.attrib or element.tag in ("html", "body"):
        return ""
    if "hidden" in element.attrib or _HIDDEN.search(element.get("style", "")):
        return "hidden"
    kind = _NOT_PROSE.search(" ".join(element.get(name, "") for name in ("class", "role", "epub:type")))
    return "" if kind is None else NOTE if "note" in kind[0] or "anchor" in kind[0] else PAGE_PART


def _is_page_header(header: Element) -> bool:
    return next(header.iterancestors("article", "section", "main"), None) is None
