"""The lines of an HTML mail, with the quotations and signatures that mail programs mark."""

from whowrote.corpus.formats.markup import Element, parse_html
from whowrote.corpus.formats.web import html_text
from whowrote.corpus.texts import QUOTED, SIGNATURE


def _with_class(*names: str) -> str:
    return " or ".join(f"contains(@class, '{name}')" for name in names)


# Gmail indents with a blockquote that has no border. Its wrapper holds the answers below a quotation too.
_QUOTATIONS = (
    "//blockquote[not(contains(translate(@style, ' ', ''), 'border:none')) or @type = 'cite']"
    f" | //*[({_with_class('gmail_quote', 'protonmail_quote')}) and not(blockquote)]"
    f" | //*[{_with_class('gmail_attr', 'yahoo_quoted', 'moz-forward-container')}]"
)
# Outlook marks where the older mail starts, and nothing marks its end.
_OLDER_MAIL = "//*[contains(@id, 'divRplyFwdMsg') or @id = 'mail-editor-reference-message-container']"
_SIGNATURES = (
    f"//*[{_with_class('gmail_signature', 'moz-signature', 'protonmail_signature_block')}"
    " or @id = 'Signature' or @id = 'ms-outlook-mobile-signature']"
)
_OPEN = {"\ufdd0": QUOTED, "\ufdd1": SIGNATURE}
_CLOSE, _REST = "\ufdd2", "\ufdd3"
"""Unicode keeps these for a program's own use, so no text holds them."""


def html_lines(source: str) -> list[tuple[str, str]]:
    """Each line with the reason to leave it out, if it has one."""
    root = parse_html(source.translate(dict.fromkeys(range(0xFDD0, 0xFDD4))))
    for mark, path in zip(_OPEN, (_QUOTATIONS, _SIGNATURES), strict=True):
        for element in root.xpath(path):
            _enclose(element, mark, _CLOSE)
    for element in root.xpath(_OLDER_MAIL):
        _enclose(element, _REST, "")
    lines: list[tuple[str, str]] = []
    inside: list[str] = []
    for line in map(str.strip, html_text(root).splitlines()):
        if line in _OPEN:
            inside.append(_OPEN[line])
        elif line == _REST:
            inside.insert(0, QUOTED)
        elif line == _CLOSE:
            del inside[-1:]
        else:
            lines.append((line, inside[0] if inside else ""))
    return lines


def _enclose(element: Element, before: str, after: str) -> None:
    """Put each mark on a line of its own."""
    first, last = element.makeelement("p"), element.makeelement("p")
    first.text, last.text, last.tail, element.tail = before, after, element.tail, None
    if element.getparent() is not None:
        element.addprevious(first)
        element.addnext(last)
