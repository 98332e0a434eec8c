"""Input past each documented limit, at its true size, is refused quickly by a process that has 2 GB."""

import io
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
DATA = Path(__file__).parents[1] / "data"
MB = 10**6
CAPPED = """
import os, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
os.environ["POLARS_MAX_THREADS"] = "2"
from whowrote.cli import main
try:
    main()
finally:
    with open("/proc/self/status") as status:
        print(sum(os.times()[:2]), status.read().split("VmHWM:")[1].split()[0])
"""
LINKS = '<Relationships><Relationship Type="x/officeDocument" Target="d.xml"/></Relationships>'


def refusal(path):
    """The message, the processor's seconds, which a busy machine does not stretch, and the megabytes."""
    done = subprocess.run([sys.executable, "-c", CAPPED, "read", path], capture_output=True, text=True, timeout=120)
    assert done.returncode == 2 and "Traceback" not in done.stderr, done.stderr[-2000:]
    seconds, kilobytes = map(float, done.stdout.split())
    return done.stderr, seconds, kilobytes / 1000


def repeated(start, part, size, end=b""):
    def write(path):
        with path.open("wb") as file:
            file.writelines([start, *[part * (MB // len(part))] * size, end])

    return write


def sparse(start, size):
    def write(path):
        with path.open("wb") as file:
            file.write(start)
            file.truncate(size * MB)

    return write


def zipped(members, declared=None):
    def write(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in members().items():
                archive.writestr(name, content)
            for entry in archive.filelist if declared else ():
                entry.file_size = declared * MB

    return write


def nested_zips(path):
    data = b"Text"
    for name in "a.txt", "a.zip", "a.zip", "a.zip":
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            archive.writestr(name, data)
        data = buffer.getvalue()
    path.write_bytes(data)


def many_pages(path):
    from pypdfium2 import PdfDocument

    with PdfDocument.new() as document:
        for _ in range(20_001):
            document.new_page(10, 10).close()
        document.save(path)


def large_page(path):
    page = zlib.compress(b"BT (a) Tj ET " * 8 * MB, 1)
    path.write_bytes(b"%PDF-1.4\n4 0 obj\n<< /Filter /FlateDecode >>\nstream\n" + page + b"\nendstream")


def full_pages(pages, lines, packed=True):
    def write(path):
        text = b"BT /F1 1 Tf 1 TL 10 780 Td " + (b"(" + b"the ferry left late " * 5 + b") Tj T* ") * lines + b"ET"
        text, how = (zlib.compress(text), b"/Filter /FlateDecode") if packed else (text, b"")
        kids = b" ".join(b"%d 0 R" % (5 + number) for number in range(pages))
        page = b"<</Type /Page /MediaBox [0 0 612 792] /Resources <</Font <</F1 3 0 R>>>> /Contents 4 0 R>>"
        parts = [
            b"<</Type /Catalog /Pages 2 0 R>>",
            b"<</Type /Pages /Count %d /Kids [%s]>>" % (pages, kids),
            b"<</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>",
            b"<</Length %d %s>>stream\n%s\nendstream" % (len(text), how, text),
            *[page] * pages,
        ]
        body = b"".join(b"%d 0 obj\n%s\nendobj\n" % entry for entry in enumerate(parts, 1))
        path.write_bytes(b"%PDF-1.4\n" + body + b"trailer <</Root 1 0 R>>")

    return write


def many_rows(path):
    import polars as pl

    pl.select(text=pl.repeat("Text", 5_000_001)).write_parquet(path)


def filled_down():
    cells = "".join(f'<row><c r="A{row}" t="s"><v>0</v></c></row>' for row in range(1, 20_000))
    return {"xl/sharedStrings.xml": f"<sst><si><t>{'a' * 30_000}</t></si></sst>", "xl/worksheets/sheet1.xml": cells}


REPEATS = (
    '<table:table><table:table-row table:number-rows-repeated="1000000">'
    '<table:table-cell table:number-columns-repeated="1000" office:value-type="string"/>'
)
GROWING = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
PAST_LIMITS = {
    "line.txt": (repeated(b"", b"word ", 200), "over 100 MB"),
    "long.txt": (repeated(b"", b"word ", 51), "50 million characters"),
    "line.csv": (repeated(b"author,text\nann,", b"word ", 200), "50 million characters"),
    "line.jsonl": (repeated(b'{"text": "', b"word ", 200, b'"}'), "50 million characters"),
    "line.eml": (repeated(b"From: a@example.org\nTo: b@example.org\nSubject: c\n\n", b"word ", 200), "100 MB"),
    "line.conllu": (repeated(b"", b"word ", 200), "50 million characters"),
    "line.rtf": (repeated(b"{\\rtf1 ", b"word ", 200, b"}"), "50 million characters"),
    "rows.csv": (repeated(b"text\n", b"a\n", 11), "5,000,000 rows"),
    "rows.jsonl": (repeated(b"", b'{"text":"a"}\n', 66), "5,000,000 rows"),
    "rows.parquet": (many_rows, "5,000,000 rows"),
    "large.md": (sparse(b"", 51), "over 50 MB"),
    "large.xml": (sparse(b"<a>", 201), "over 200 MB"),
    "large.html": (sparse(b"<p>", 201), "over 200 MB"),
    "large.pdf": (sparse(b"%PDF-", 1_001), "over 1,000 MB"),
    "large.csv": (sparse(b"text\n", 2_001), "over 2,000 MB"),
    "large.zip": (sparse(b"PK", 2_001), "over 2,000 MB"),
    "run.xml": (repeated(b"<a>", b"word ", 11, b"</a>"), "expands too far"),
    "deep.xml": (repeated(b"", b"<a>", 1), "too deeply"),
    "deep.html": (repeated(b"", b"<div>", 1), "too deeply"),
    "deep.rtf": (repeated(b"{\\rtf1 ", b"{", 1), "too deeply"),
    "entities.xml": (repeated(f'<!DOCTYPE a [<!ENTITY e0 "ha">{GROWING}]><a>&e9;</a>'.encode(), b" ", 0), "too far"),
    "pages.pdf": (many_pages, "20,000 pages"),
    "page.pdf": (large_page, "100 MB in one piece"),
    "long.pdf": (full_pages(15_000, 40), "over 50 million characters"),
    "dense.pdf": (full_pages(800, 700), "over 50 million characters"),
    "crammed.pdf": (full_pages(1, 600_000), "page of over 2,000,000 characters"),
    "unpacked.pdf": (full_pages(1, 600_000, packed=False), "page of over 2,000,000 characters"),
    "total.zip": (zipped(lambda: dict.fromkeys("abcde", "Text"), declared=450), "over 2 GB"),
    "member.zip": (zipped(lambda: {"a.csv": "Text"}, declared=501), "over 500 MB"),
    "files.zip": (zipped(lambda: dict.fromkeys(map(str, range(200_001)), "")), "200,000 files"),
    "nested.zip": (nested_zips, "3 other archives"),
    "body.docx": (zipped(lambda: {"_rels/.rels": LINKS, "d.xml": b" " * 201 * MB}), "over 200 MB"),
    "sheet.xlsx": (zipped(lambda: {"xl/worksheets/sheet1.xml": "<a/>"}, declared=401), "over 400 MB"),
    "filled.xlsx": (zipped(filled_down), "500 million characters"),
    "cells.ods": (zipped(lambda: {"content.xml": REPEATS}), "20,000,000 cells"),
}


@pytest.mark.parametrize("name", PAST_LIMITS)
def test_input_past_a_limit_is_refused(tmp_path, name):
    write, expected = PAST_LIMITS[name]
    write(path := tmp_path / name)
    try:
        message, seconds, _ = refusal(path)
    finally:
        path.unlink()
    assert expected in message
    assert seconds < 5


@pytest.mark.parametrize("name", ["inputs/table-far-cell/far3.xlsx", "libreoffice/far.xls", "libreoffice/far.ods"])
def test_a_far_cell_costs_nothing(name):
    message, seconds, megabytes = refusal(DATA / name)
    assert "far from the rest" in message
    assert seconds < 2 and megabytes < 300
