"""Files are written by other libraries than those that read them. All sample texts are model-written."""

import io
import zipfile
from html import escape
from types import SimpleNamespace

import pytest

from whowrote.corpus import read_corpus


def zip_bytes(members, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def docx_bytes(paragraphs):
    import docx

    document, buffer = docx.Document(), io.BytesIO()
    document.sections[0].header.paragraphs[0].text = "A running header"
    for paragraph in paragraphs:
        middle = len(paragraph) // 2  # Word splits runs anywhere.
        document.add_paragraph(paragraph[:middle]).add_run(paragraph[middle:]).italic = True
    document.save(buffer)
    return buffer.getvalue()


def pdf_bytes(pages, header="Collected Papers", password=None):
    """Each page is a list of lines. Even and odd pages have different headers, as in a book."""
    from fpdf import FPDF

    pdf = FPDF()
    pdf.core_fonts_encoding = "windows-1252"
    pdf.set_font("Times", size=11)
    if password:
        pdf.set_encryption(owner_password=password, user_password=password)
    for number, lines in enumerate(pages, 1):
        pdf.add_page()
        if header and len(pages) > 1:
            pdf.text(80, 12, header if number % 2 or len(pages) < 4 else f"{number} The Second Volume")
        for row, line in enumerate(lines):
            pdf.text(25, 25 + 5 * row, line)
        pdf.text(100, 285, f"- {number} -")
    return bytes(pdf.output())


def epub_bytes(chapters, **more):
    """The chapters' names sort against their reading order."""
    names = [f"chapter {len(chapters) - number:03}.xhtml" for number in range(len(chapters))]
    page = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{}</body></html>'
    items = "".join(
        f'<item id="c{n}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for n, name in enumerate(names)
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(names)))
    return zip_bytes(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
            '<rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
            "OPS/book.opf": '<package xmlns="http://www.idpf.org/2007/opf" version="3.0"><manifest>'
            '<item id="nav" href="nav.xhtml" properties="nav" media-type="application/xhtml+xml"/>'
            f'{items}</manifest><spine><itemref idref="nav"/>{spine}</spine></package>',
            "OPS/nav.xhtml": page.format("<h1>Contents</h1>"),
            **{
                f"OPS/{name}": page.format("".join(f"<p>{escape(paragraph)}</p>" for paragraph in chapter))
                for name, chapter in zip(names, chapters, strict=True)
            },
            **more,
        }
    )


@pytest.fixture(scope="session")
def make():
    return SimpleNamespace(zip=zip_bytes, docx=docx_bytes, pdf=pdf_bytes, epub=epub_bytes)


@pytest.fixture
def folder(tmp_path):
    """Write files, given by name as text or bytes, and return their folder."""

    def write(files):
        for name, content in files.items():
            path = tmp_path / "corpus" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "corpus"

    return write


@pytest.fixture
def kept(folder):
    """The one text that a file gives."""

    def read(name, content, **options):
        (text,) = read_corpus(folder({name: content}) / name, authored=False, **options).texts
        return text.text

    return read


@pytest.fixture
def reason(folder):
    """Why a file is skipped while the run goes on."""

    def read(name, content):
        corpus = read_corpus(folder({name: content, "good.txt": "A good text."}), authored=False)
        (skipped,) = corpus.skipped
        return skipped.reason

    return read
