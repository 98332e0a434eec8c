"""Project Gutenberg's headers, credits and footers, in their old and new forms."""

import re

_LONGEST_HEADER = 30_000
_HEADER_END = re.compile(
    r"^[ \t]*\*+ ?(?:START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*+|END\W{1,3}THE SMALL PRINT.*)", re.I | re.M
)
_FOOTER_MARK = re.compile(r"^[ \t]*\*+ ?END OF (?:THE|THIS) PROJECT GUTENBERG", re.I | re.M)
_CLOSING_LINE = re.compile(
    r"(?<=\n\n)[^\w\n]*(?:End of (?:the |this )?|The end of (?:the )?|Ende diese[sr] |Fin d[eu] )"
    r"Proje[ck]?t Gutenberg(?:['’]s|(?:-tm)? E-?(?:text|texe|book))",
    re.I,
)
_LICENCE = re.compile(r"SMALL PRINT|Project Gutenberg(?:-tm|™)? License", re.I)
_CREDITS = re.compile(
    r"\A(?:\s*(?:Produced by|E-?text prepared by|Transcribed (?:from|by)|This e-?(?:text|book) was"
    r"|[^\n]{0,100}(?:Proje[ck]t Gutenberg|Distributed Proofread))[^\n]*\n(?:[^\n]+\n){0,11}\n)+",
    re.I,
)


def split_gutenberg(text: str) -> tuple[str, list[str]]:
    """The book, or each of several books, and what is wrapped around them."""
    if "Gutenberg" not in text and "GUTENBERG" not in text:
        return text, []
    text = "\n".join(line.rstrip() for line in text.splitlines())
    before, *parts = _HEADER_END.split(text)
    books = []
    if not parts or len(before) > _LONGEST_HEADER:  # The old small print may follow the book, closing no header.
        books.append(before[: _footer_start(before)])
        parts = [part for part in parts if _footer_start(part) is not None]
    for number, part in enumerate(parts, 1):
        end = _footer_start(part)
        if end is not None or number == len(parts) or len(part) > _LONGEST_HEADER:
            books.append(_CREDITS.sub("", part[:end]))
    wrapping = []
    for book in filter(None, books):
        above, _, text = text.partition(book)
        wrapping.append(above)
    return "\n\n".join(books), [*wrapping, text]


def _footer_start(text: str) -> int | None:
    """Anyone may write "End of Project Gutenberg's ...". It opens a footer only if the licence or nothing follows."""
    mark = _FOOTER_MARK.search(text)
    end = mark.start() if mark else len(text)
    for line in _CLOSING_LINE.finditer(text, max(0, end - _LONGEST_HEADER), end):
        rest = text[line.start() : end].strip()
        if (len(rest) < 300 and "\n\n" not in rest) or (len(rest) < 2000 if mark else _LICENCE.search(rest)):
            return line.start()
    return end if mark else None
