import io
import random
import subprocess
import sys
import textwrap

import pytest

from whowrote.corpus import read_corpus

PARAGRAPHS = ["The café was well-known & “dear” — or so <they> said.", "Nobody went twice."]
TEXT = " ".join(PARAGRAPHS)
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>T</title><author>{}</author>'
TEI += "</titleStmt></fileDesc></teiHeader><text><front>Preface</front><body>{}</body><back>Index</back></text></TEI>"


def test_docx_and_epub(kept, make):
    assert kept("a.docx", make.docx(PARAGRAPHS)) == TEXT
    assert kept("a.epub", make.epub([PARAGRAPHS[:1], PARAGRAPHS[1:]])) == TEXT


def test_docx_changes_fields_and_tables(kept):
    import docx

    document, buffer = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("Kept\tand ")
    for xml in (
        f"<w:ins {W}><w:r><w:t>added</w:t></w:r></w:ins>",
        f"<w:del {W}><w:r><w:delText>deleted</w:delText></w:r></w:del>",
        f"<w:r {W}><w:instrText>PAGE</w:instrText></w:r>",
    ):
        paragraph._p.append(docx.oxml.parse_xml(xml))
    paragraph.add_run("hidden").font.hidden = True
    document.add_comment(paragraph.runs[0], "A reviewer's comment")
    for cell in document.add_table(1, 2).rows[0].cells:
        cell.text = "cell"
    document.save(buffer)
    assert kept("a.docx", buffer.getvalue()) == "Kept and added cell cell"


def test_odt(kept):
    from odf import opendocument, text

    document, buffer = opendocument.OpenDocumentText(), io.BytesIO()
    first, note, body = text.P(text=PARAGRAPHS[0]), text.Note(noteclass="footnote"), text.NoteBody()
    body.addElement(text.P(text="A footnote"))
    note.addElement(body)
    first.addElement(note)
    second = text.H(outlinelevel=1, text="Nobody")
    for part in (text.S(), text.Span(text="went tw"), text.Span(text="ice.")):
        second.addElement(part)
    document.text.addElement(first)
    document.text.addElement(second)
    document.write(buffer)
    assert kept("a.odt", buffer.getvalue()) == TEXT


@pytest.mark.parametrize("name", ["a.rtf", "a.doc"])
def test_rtf(kept, name):
    source = (
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}}{\header Head}\f0 The caf\'e9 {\i was}{\footnote No.} "
        r'{\field{\*\fldinst{HYPERLINK "page.html"}}{\fldrslt{open}}}\par \u1078?\u-10179?\u-8704?}'
    )
    assert kept(name, source) == "The café was open ж😀"


def test_html(kept):
    page = """<!doctype html><title>Title</title><style>p {}</style><header>Site</header><nav>Home</nav>
    <p>The caf&eacute; w<b>a</b>s<a class="noteref">1</a><!-- no --> open.<p>One<br>two<script>x()</script>
    <ul><li>three<li>four</ul><div hidden>Hidden</div><footer>Imprint</footer></body></html><p>Late."""
    assert kept("a.html", page) == "The café was open. One two three four Late."
    assert kept("b.htm", "<div>Menu</div><main>Prose</main>") == "Prose"
    assert kept("c.html", '<meta charset="windows-1251"><p>Привет'.encode("cp1251")) == "Привет"
    assert kept("d.html", '<meta charset="iso-8859-1"><p>été') == "été"
    assert kept("e.html", "<font>word " * 500) == " ".join(["word"] * 500)


def test_markdown(kept):
    source = "---\ntitle: T\n---\n# Head\n\nA *fine* [link](x.html)[^1] ![pic](p.png)\n\n    Indented.\n\n"
    source += "```\ncode\n```\n\n- one\n- two\n\n[^1]: A note.\n"
    assert kept("a.md", source.replace("\n", "\r\n")) == "Head A fine link Indented. one two"


def test_tei(kept, folder):
    body = """<p>It <hi>w</hi>as<note>Editor</note> <choice><corr>their</corr><sic>thier</sic></choice> gar-
    <lb break="no"/>den<del>yard</del>&mdash;all<lb/>of it.<fw>12</fw></p><sp><speaker>A</speaker><l>Yes</l></sp>"""
    assert kept("a.xml", TEI.format("Ann", body)) == "It was thier garden—all of it. Yes"
    both = f"<teiCorpus>{TEI.format('Ann', '<p>One</p>')}{TEI.format('Bob', '<p>Two</p>')}</teiCorpus>"
    corpus = read_corpus(folder({"all.xml": both}) / "all.xml")
    assert [(text.author, text.text) for text in corpus.texts] == [("Ann", "One"), ("Bob", "Two")]
    assert kept("b.xml", "<doc><s>One w<i>or</i>d.</s><s>Two.</s></doc>") == "One word. Two."


def test_xml_reads_no_other_file(reason, tmp_path):
    (tmp_path / "secret").write_text("Secret")
    source = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]><a>&x;</a>'
    assert "not well-formed" in reason("a.xml", source)


GROWING = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.xml", "<a>" * 300 + "x" + "</a>" * 300),
        ("a.xml", f'<!DOCTYPE a [<!ENTITY e0 "ha">{GROWING}]><a>&e9;</a>'),
        ("a.html", "<div>" * 3000 + "x"),
    ],
    ids=["deep XML", "entities", "deep HTML"],
)
def test_limits_of_markup(reason, name, source):
    assert "too deeply or expands too far" in reason(name, source)


def test_pdf_loses_headers_numbers_and_line_hyphens(kept, make):
    pages = [
        ["A well-known govern-", "ment is a well-", "known burden on Anglo-", "Saxon and other con-"],
        ["stitutions, in war—", "and in peace.", "Some have lasted since", "1787 or so."],
    ]
    assert kept("a.pdf", make.pdf(pages)) == (
        "A well-known government is a well-known burden on Anglo-Saxon and other constitutions, in war—and in peace. "
        "Some have lasted since 1787 or so."
    )


@pytest.mark.parametrize("length", [1, 2, 5, 12])
def test_pdf_keeps_every_line_of_prose(kept, make, length):
    choice = random.Random(length)
    words = choice.choices(TEXT.split(), k=400 * length)
    lines = textwrap.wrap(" ".join(words), 80, break_on_hyphens=False)
    size = len(lines) // length + 1
    pages = [lines[start : start + size] for start in range(0, len(lines), size)]
    assert kept("a.pdf", make.pdf(pages)) == " ".join(words)


def test_pdf_loses_headers_that_change_on_every_page(kept, make):
    titles = ["Rain", "Snow", "Hail", "Wind"]
    pages = [[f"On {title} {number}", f"{title} came."] for number, title in enumerate(titles, 1)]
    assert kept("a.pdf", make.pdf(pages, header=None)) == "Rain came. Snow came. Hail came. Wind came."


def test_a_scan_says_so(reason, make):
    assert "OCR" in reason("scan.pdf", make.pdf([[], []]))


def test_a_locked_pdf_says_so(reason, make):
    assert "password" in reason("a.pdf", make.pdf([["Text"]], password="secret"))


def test_a_locked_book_says_so(reason, make):
    listing = '<encryption><CipherReference URI="OPS/chapter%20001.xhtml"/></encryption>'
    assert "DRM" in reason("a.epub", make.epub([["Text"]], **{"META-INF/encryption.xml": listing}))


def test_an_old_word_file_says_what_to_do(reason):
    assert "save it as DOCX" in reason("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600))


def test_damaged_files_never_stop_the_run(folder, make):
    sound = {"docx": make.docx(PARAGRAPHS), "epub": make.epub([PARAGRAPHS]), "pdf": make.pdf([PARAGRAPHS])}
    sound["zip"] = make.zip({"a.txt": TEXT})
    choice, files = random.Random(0), {"good.txt": TEXT}
    for ending in (*sound, "odt", "rtf", "xlsx", "parquet", "xml", "html", "md", "eml", "mbox"):
        files |= {f"empty.{ending}": b"", f"noise.{ending}": choice.randbytes(500)}
        for number in range(30 if ending in sound else 0):
            data = bytearray(sound[ending])
            data[-choice.randrange(1, min(len(data), 1500))] ^= 1 << choice.randrange(8)
            files[f"{number}.{ending}"] = bytes(data[: len(data) // 2] if number == 0 else data)
    corpus = read_corpus(folder(files), authored=False)
    assert {name for name in files if name.startswith(("empty", "noise"))} <= {skip.id for skip in corpus.skipped}
    assert {text.text for text in corpus.texts if not text.id.endswith(".pdf")} == {TEXT}


def test_plain_text_loads_no_other_reader(folder):
    script = "import sys, whowrote.corpus as c; c.read_corpus(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, folder({"a/b.txt": TEXT})], text=True).split()
    assert not {"lxml", "pypdfium2", "markdown_it", "doc2docx", "polars", "email.policy"}.intersection(loaded)
