"""PDF: the text layer, without running headers, page numbers and end-of-line hyphens."""

import re
import unicodedata
from collections import Counter, defaultdict

from whowrote.corpus.cleaning import sift
from whowrote.corpus.files import File
from whowrote.corpus.formats import prose
from whowrote.corpus.formats.pdf_pages import read_pages
from whowrote.corpus.formats.scrambling import has_unmapped_letters, is_scrambled
from whowrote.corpus.records import Record
from whowrote.corpus.texts import Dropped, UnreadableError
from whowrote.progress import log

SCRAMBLED = "scrambled"
_OCR = "run OCR on it first (with OCRmyPDF, say)"
_MARGIN_LINES = 3
_CONTENTS_ENTRY = re.compile(r"(?:[.·] ?){6}(?:\d{1,4}|[ivx]{1,6})$")
_BULLET = re.compile("^[•◦▪●■\uf0a7\uf0b7\uf0d8] ?", re.M)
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
    pages, hidden = read_pages(file.read(), file.name)
    dropped = [Dropped(prose.HIDDEN, text) for text in hidden]
    margins = _margins(pages)
    lines = [line for page in pages for line in page]
    reasons = [reason for page, edge in zip(pages, margins, strict=True) for reason in _reasons(page, *edge)]
    lengths: Counter[str] = Counter()
    for line, reason in zip(lines, reasons, strict=True):
        lengths[reason] += len(line)
    if lengths[SCRAMBLED] > lengths[prose.KEPT]:
        raise UnreadableError(f"has a scrambled text layer, since its fonts do not say which letters they draw; {_OCR}")
    if not lengths[prose.KEPT]:
        raise UnreadableError(f"has no text, as if it were a scan; {_OCR}")
    if lengths[SCRAMBLED]:
        log.warning(f"{file.name}: some of its text is scrambled, and is left out. To keep it, {_OCR}.")
    blank = sum(sum(edge) >= len(page) for page, edge in zip(pages, margins, strict=True))
    if blank > len(pages) / 4:
        log.warning(f"{file.name}: {blank} of {len(pages)} pages have no text. If they are scans, run OCR first.")
    text, left_out = sift(lines, reasons)
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), _BULLET.sub("", text))
    return [Record(_join_broken_words(text), dropped=(*dropped, *left_out))]


def _reasons(page: list[str], top: int, bottom: int) -> list[str]:
    """Why each line goes, if it does."""
    body = page[top : len(page) - bottom]
    entries = {line for line in body if _CONTENTS_ENTRY.search(line, len(line) - 30)}
    entries = entries if len(entries) > 1 else set()
    scrambled = is_scrambled(" ".join(line for line in body if line not in entries))
    reasons = [
        prose.CONTENTS if line in entries else SCRAMBLED if scrambled or has_unmapped_letters(line) else prose.KEPT
        for line in body
    ]
    return ([prose.MARGIN] * top + reasons + [prose.MARGIN] * bottom)[: len(page)]


def _margins(pages: list[list[str]]) -> list[tuple[int, int]]:
    """How many lines at each page's top and bottom are page numbers, or recur but for their numbers."""
    seen = Counter(
        pattern for page in pages for pattern in {*map(_pattern, page[:_MARGIN_LINES] + page[-_MARGIN_LINES:])}
    )
    least = 2 if len(pages) < 7 else 3
    numbered = _numbered_headers(pages)

    def is_running(line: str) -> bool:
        if line in numbered or _PAGE_NUMBER.fullmatch(line):
            return True
        # "Yes." may well open three pages of a novel, but not a third of them. Headers in capitals may end so.
        sentence = _ENDS_SENTENCE.search(line) and not line.isupper()
        return seen[_pattern(line)] >= max(least, len(pages) / 3 if sentence else 0)

    def margin(lines: list[str]) -> int:
        return next((n for n, line in enumerate(lines) if n == _MARGIN_LINES or not is_running(line)), len(lines))

    return [(margin(page), margin(page[::-1])) for page in pages]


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
