"""PDF: the text layer, without running headers, page numbers and end-of-line hyphens."""

import re
import unicodedata
from collections import Counter, defaultdict

import pypdfium2

from whowrote.corpus.files import File
from whowrote.corpus.records import Record, track_parts
from whowrote.corpus.texts import UnreadableError
from whowrote.progress import log

_MARGIN_LINES = 3
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?i:page|seite|p[áa]gina|p\.) ?)?(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?: ?(?:/|of|von|de|sur|di|van) ?\d{1,4})?[-–—\]) ]*"
)
_ENDS_SENTENCE = re.compile(r"[.!?…,;:\"”’»]$")
_BROKEN_WORD = re.compile(r"(?<!\w)(\w+)([-\xad\u2010])\n(?=(\w+))")
_WORD = re.compile(r"\w+")
_COMPOUND = re.compile(r"(?<!\w)(?=(\w+-\w+))")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_CONJUNCTIONS = {"and", "or", "und", "oder"}


def read_pdf(file: File, encoding: str | None) -> list[Record]:
    try:
        with pypdfium2.PdfDocument(file.read()) as document:
            pages = [_lines(document[number]) for number in track_parts(range(len(document)), file.name)]
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise UnreadableError("is locked with a password; save a copy without one") from error
        raise UnreadableError("is damaged, or not a PDF; get a new copy") from error
    pages = _without_margins(pages)
    text = "\n".join(line for page in pages for line in page)
    if not text:
        raise UnreadableError("has no text, as if it were a scan; run OCR on it first (with OCRmyPDF, say)")
    if sum(unicodedata.category(character) in ("Cc", "Co") for character in text[:2000].replace("\n", "")) > 200:
        raise UnreadableError("has fonts that do not say which letters they draw; run OCR on it first")
    if (blank := pages.count([])) > len(pages) / 4:
        log.warning(f"{file.name}: {blank} of {len(pages)} pages have no text. If they are scans, run OCR first.")
    return [Record(_join_broken_words(_LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)))]


def _lines(page: pypdfium2.PdfPage) -> list[str]:
    # PDFium joins a line that ends in a hyphen to the next, even to the footer, and marks the place.
    text = page.get_textpage().get_text_range().replace("\ufffe", "-\n").replace("\x02", "-\n")
    page.close()
    return [" ".join(words) for line in text.splitlines() if (words := line.split())]


def _without_margins(pages: list[list[str]]) -> list[list[str]]:
    """Peel page numbers, and lines that recur but for their numbers, from both ends of each page."""
    seen = Counter(
        pattern for page in pages for pattern in {*map(_pattern, page[:_MARGIN_LINES] + page[-_MARGIN_LINES:])}
    )
    least = 2 if len(pages) < 7 else 3
    numbered = _numbered_headers(pages)

    def is_running(line: str) -> bool:
        if line in numbered or _PAGE_NUMBER.fullmatch(line):
            return True
        # "Yes." may well open three pages of a novel, but not a third of them. Headers in capitals may end so.
        prose = _ENDS_SENTENCE.search(line) and not line.isupper()
        return seen[_pattern(line)] >= max(least, len(pages) / 3 if prose else 0)

    def margin(lines: list[str]) -> int:
        return next((n for n, line in enumerate(lines) if n == _MARGIN_LINES or not is_running(line)), len(lines))

    return [page[margin(page) : len(page) - margin(page[::-1])] for page in pages]


def _numbered_headers(pages: list[list[str]]) -> set[str]:
    """A short chapter's header may never recur, but it starts or ends with the number of its page."""
    by_offset: dict[int, set[str]] = defaultdict(set)
    for index, page in enumerate(pages):
        for line in page[:1] + page[-1:]:
            for number in re.findall(r"^\d{1,4}(?!\S)|(?<!\S)\d{1,4}$", line):
                by_offset[int(number) - index].add(line)
    lines = max(by_offset.values(), key=len, default=set())
    return lines if len(lines) >= max(3, len(pages) / 2) else set()


def _pattern(line: str) -> str:
    return " ".join(re.sub(r"\d+", " ", line).split())


def _join_broken_words(text: str) -> str:
    """A hyphen at a line's end stays if the document's own spelling says that it belongs to the word."""
    whole = re.sub(r"(?<!\w)\w+[-\xad\u2010]\n\w+", " ", text).lower()
    words, compounds = Counter(_WORD.findall(whole)), Counter(_COMPOUND.findall(whole))
    prefixes = {compound.partition("-")[0] for compound in compounds}

    def joined(match: re.Match[str]) -> str:
        left, hyphen, right = match[1].lower(), match[2], match[3].lower()
        if hyphen == "\xad" or words[left + right] > compounds[f"{left}-{right}"]:
            return match[1]
        if right in _CONJUNCTIONS and words[left]:
            return match[1] + "- "
        two_words = len(left) > 3 and len(right) > 3 and words[right] and (words[left] or left in prefixes)
        name_or_number = (match[3][0].isupper() and not match[1].isupper()) or not (left + right).isalpha()
        return match[1] + ("-" if compounds[f"{left}-{right}"] or two_words or name_or_number else "")

    return re.sub(r"(?<=\w—)\n", "", _BROKEN_WORD.sub(joined, text))
