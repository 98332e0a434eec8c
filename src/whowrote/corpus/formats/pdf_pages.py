"""The lines of a PDF's pages, as PDFium finds them."""

import math
import re
import zlib
from contextlib import suppress
from ctypes import c_float, c_uint
from itertools import accumulate
from typing import Any

import pypdfium2
from pypdfium2 import raw

from whowrote.corpus.limits import MOST_PAGES, MOST_TEXT_CHARACTERS, TEXT_TOO_LONG
from whowrote.corpus.records import track_parts
from whowrote.corpus.texts import UnreadableError

MOST_STREAM_BYTES = 100_000_000
MOST_PAGE_CHARACTERS = 2_000_000
_SAMPLE_CHARACTERS = 2_000_000
"""After so much of a file's text, its whole length is estimated. To read up to the limit would take half a minute."""
_STREAM = re.compile(rb"stream\r?\n")
_STRING = re.compile(rb"\([^()]*+\)|<[0-9A-Fa-f]++>")
_DRAWS_TEXT = re.compile(rb"/\w{1,40} [\d.]{1,10} Tf\s")
_BEST_COMPRESSION = 1_100


def read_pages(data: bytes, file_name: str) -> tuple[list[list[str]], list[str]]:
    """Each page's lines, and the text that no page shows."""
    _check_streams(data)
    pages, hidden, length = {}, {}, 0
    try:
        with pypdfium2.PdfDocument(data) as document:
            if (count := len(document)) > MOST_PAGES:
                raise UnreadableError(f"has over {MOST_PAGES:,} pages; split it")
            # In strides, so that the pages read so far are a sample of the whole.
            for number in track_parts(sorted(range(count), key=lambda n: n % math.isqrt(count)), file_name):
                page = document[number]
                hidden[number] = _take_out_hidden(page)
                pages[number] = _lines(page)
                page.close()
                length += sum(map(len, pages[number]))
                if length > _SAMPLE_CHARACTERS and length * count / len(pages) > MOST_TEXT_CHARACTERS:
                    raise UnreadableError(TEXT_TOO_LONG)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise UnreadableError("is locked with a password; save a copy without one") from error
        raise UnreadableError("is damaged, or not a PDF; get a new copy") from error
    return [pages[n] for n in range(count)], [text for n in range(count) for text in hidden[n]]


def _check_streams(data: bytes) -> None:
    """PDFium unpacks a page whole, and ends the process when memory runs out. It never unpacks a picture for us."""
    view, end = memoryview(data), 0
    while stream := _STREAM.search(data, end):
        start = stream.end()
        if (end := data.find(b"endstream", start)) < 0:
            end = len(data)
        description = data[max(start - 2_000, 0) : start].rpartition(b" obj")[2]
        may_be_large = (end - start) * _BEST_COMPRESSION > MOST_PAGE_CHARACTERS
        if may_be_large and not re.search(rb"/Image\b|/Embedded", description):
            _check_stream(view[start:end])
        end += len(b"endstream")


def _check_stream(content: memoryview | bytes) -> None:
    with suppress(zlib.error):  # It need not be packed.
        content = zlib.decompressobj().decompress(content, MOST_STREAM_BYTES + 1)
    if len(content) > MOST_STREAM_BYTES:
        raise UnreadableError(f"unpacks to over {MOST_STREAM_BYTES // 10**6} MB in one piece; print it anew")
    if len(content) > MOST_PAGE_CHARACTERS and _DRAWS_TEXT.search(content, 0, 100_000):
        lengths = accumulate(string.end() - string.start() - 2 for string in _STRING.finditer(content))
        if any(length > MOST_PAGE_CHARACTERS for length in lengths):
            raise UnreadableError(f"has a page of over {MOST_PAGE_CHARACTERS:,} characters; print it anew")


def _lines(page: pypdfium2.PdfPage) -> list[str]:
    # PDFium joins a line that ends in a hyphen to the next, even to the footer, and marks the place.
    text = page.get_textpage().get_text_range().replace("\ufffe", "-\n").replace("\x02", "-\n")
    return [" ".join(words) for line in text.splitlines() if (words := line.split())]


def _take_out_hidden(page: pypdfium2.PdfPage) -> list[str]:
    """Text off the page, invisible or white. A scan's text is invisible too, and white may stand on a colour."""
    parts = [raw.FPDFPage_GetObject(page, index) for index in range(raw.FPDFPage_CountObjects(page))]
    kinds = [raw.FPDFPageObj_GetType(part) for part in parts]
    texts = [part for part, kind in zip(parts, kinds, strict=True) if kind == raw.FPDF_PAGEOBJ_TEXT]
    pictured = raw.FPDF_PAGEOBJ_IMAGE in kinds or raw.FPDF_PAGEOBJ_FORM in kinds
    box = page.get_bbox()
    hidden = [text for text in texts if _is_hidden(text, box, pictured, len(texts) < len(parts))]
    if len(hidden) in (0, len(texts)):
        return []
    layer = page.get_textpage()
    words = " ".join(pypdfium2.PdfObject(text, page=page, textpage=layer).extract() for text in hidden)
    layer.close()
    for text in hidden:
        raw.FPDFPage_RemoveObject(page, text)
        raw.FPDFPageObj_Destroy(text)
    return [words]


def _is_hidden(text: Any, box: tuple[float, ...], pictured: bool, painted: bool) -> bool:
    left, bottom, right, top = edges = [c_float() for _ in range(4)]
    if raw.FPDFPageObj_GetBounds(text, *edges) and (
        right.value < box[0] or top.value < box[1] or left.value > box[2] or bottom.value > box[3]
    ):
        return True
    mode = raw.FPDFTextObj_GetTextRenderMode(text)
    if pictured or mode != raw.FPDF_TEXTRENDERMODE_FILL:
        return not pictured and mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE
    *colour, opacity = channels = [c_uint() for _ in range(4)]
    if not raw.FPDFPageObj_GetFillColor(text, *channels):
        return False
    return not opacity.value or (not painted and all(channel.value == 255 for channel in colour))
