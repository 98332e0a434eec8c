"""The files in data/libreoffice are model-written, and saved by LibreOffice. Each word that should go starts with X."""

import io
import random
import re
from html import escape
from pathlib import Path

import pytest

from whowrote.corpus import read_corpus

DATA = Path(__file__).parents[1] / "data"
FERRY = "The ferry left at dawn."
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
CROSSING = (
    "The crossing The ferry left at dawn. Nobody saw it go. Café “dear” — well‑known, a|b {c} \\d; Привет, ελπίδα, "
    "日本語, שלום 😀. Next line. First Second Third left right End."
)
LEFT_OUT = {
    "XDELETED": "deleted", "XHIDDEN": "hidden", "XSTYLED": "hidden", "XHIDDENPARA": "hidden", "XFOOTNOTE": "note",
    "XENDNOTE": "note", "XCOMMENT": "comment", "XBOX": "text box", "XHEADER": "header or footer",
    "XFOOTER": "header or footer", "XCONTENTS": "contents or index", "XENTRY": "contents or index",
}  # fmt: skip


def only(path):
    (text,) = read_corpus(path, authored=False).texts
    return text


def reasons(text):
    return {word: part.reason for part in text.dropped for word in re.findall("X[A-Z]+", part.text)}


@pytest.mark.parametrize("ending", ["docx", "doc", "odt", "fodt", "rtf"])
def test_one_document_gives_the_same_in_each_format(ending):
    text = only(DATA / "libreoffice" / f"crossing.{ending}")
    assert text.text == CROSSING
    assert reasons(text) == LEFT_OUT


@pytest.mark.parametrize("true", ["docx", "doc", "odt", "rtf"])
@pytest.mark.parametrize("name", ["a.doc", "a.docx", "a.rtf", "a.pdf"])
def test_content_counts_for_more_than_the_ending(kept, true, name):
    assert kept(name, (DATA / "libreoffice" / f"crossing.{true}").read_bytes()) == CROSSING


def test_a_page_or_plain_text_named_doc(kept):
    assert kept("a.doc", "<html><body><p>The ferry <b>left</b> at dawn.") == kept("b.doc", FERRY) == FERRY


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("docx-toc-field/toc.docx", FERRY),
        ("docx-toc-field/placeholder.docx", FERRY),
        ("rtf-tracked", FERRY),
        ("rtf-bin-picture", f"{FERRY} Nobody saw it go."),
    ],
)
def test_samples(name, expected):
    assert only(DATA / "inputs" / name).text == expected


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def field(instruction, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    code = "".join(f"<w:r><w:instrText>{half}</w:instrText></w:r>" for half in (instruction[:2], instruction[2:]))
    return begin + code + separate + result + end


def docx_of(body):
    import docx

    document, buffer = docx.Document(), io.BytesIO()
    document.element.body[:0] = list(docx.oxml.parse_xml(f"<w:body {W}>{body}</w:body>"))
    document.save(buffer)
    return buffer.getvalue()


def odt_of(make, body):
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text", "style"))
    hidden = (
        '<style:style style:name="H" style:family="text"><style:text-properties text:display="none"/></style:style>'
    )
    content = f"<office:automatic-styles>{hidden}</office:automatic-styles><office:body><office:text>{body}"
    return make.zip({"content.xml": f"<office:content {names}>{content}</office:text></office:body></office:content>"})


def in_rtf(text):
    units = memoryview(text.encode("utf-16"))[2:].cast("h")
    return "".join(chr(unit) if 31 < unit < 127 and chr(unit) not in "\\{}" else f"\\u{unit}?" for unit in units)


# How a stretch is written in DOCX, ODT and RTF, by why it goes.
STRETCHES = {
    "": (run, escape, lambda text: "{" + in_rtf(text) + "}"),
    "hidden": (
        lambda text: run(text, "<w:vanish/>"),
        lambda text: f'<text:span text:style-name="H">{escape(text)}</text:span>',
        lambda text: rf"\v {in_rtf(text)}\v0 ",
    ),
    "citation": (
        lambda text: field("ADDIN ZOTERO_ITEM", field("HYPERLINK x", run(text))),
        lambda text: (
            f'<text:reference-mark-start text:name="ZOTERO_ITEM"/>{escape(text)}'
            '<text:reference-mark-end text:name="ZOTERO_ITEM"/>'
        ),
        lambda text: r"{\field{\*\fldinst{AD}{DIN ZOTERO_ITEM}}{\fldrslt " + in_rtf(text) + "}}",
    ),
    "generated": (
        lambda text: f'<w:fldSimple w:instr=" date ">{run(text)}</w:fldSimple>',
        lambda text: f"<text:date>{escape(text)}</text:date>",
        lambda text: r"{\field{\*\fldinst DATE}{\fldrslt " + in_rtf(text) + "}}",
    ),
}


@pytest.mark.parametrize("seed", range(8))
def test_any_mixture_gives_its_own_words_and_reports_the_rest(folder, make, seed):
    choice = random.Random(seed)
    paragraphs = [
        [(choice.choice(["", "", *STRETCHES]), "".join(choice.choices("ab é{\\<&ж😀.", k=6))) for _ in range(8)]
        for _ in range(4)
    ]
    word, odt, rtf = (["".join(STRETCHES[why][n](text) for why, text in own) for own in paragraphs] for n in range(3))
    files = {
        "a.docx": docx_of("".join(f"<w:p>{own}</w:p>" for own in word)),
        "a.odt": odt_of(make, "".join(f"<text:p>{own}</text:p>" for own in odt)),
        "a.rtf": r"{\rtf1\ansi " + r"\par ".join(rtf) + "}",
    }
    plain = ["".join(text for why, text in own if not why) for own in paragraphs]
    files |= {"a.txt": "\n".join(plain), "a.epub": make.epub([plain]), "a.html": "<p>".join(map(escape, plain))}
    texts = {text.id: text for text in read_corpus(folder(files), authored=False).texts}
    assert [text.text for text in texts.values()] == [" ".join(" ".join(plain).split())] * 6
    for name in "a.docx", "a.odt", "a.rtf":
        for reason in filter(None, STRETCHES):
            written = "".join(text for own in paragraphs for why, text in own if why == reason)
            reported = "".join(part.text for part in texts[name].dropped if part.reason == reason)
            assert reported.replace(" ", "") == written.replace(" ", "")


UNHIDDEN = '<w:vanish w:val="0"/>'
SYMBOL = '<w:r><e:symEx xmlns:e="http://schemas.microsoft.com/office/word/2015/wordml/symex" e:char="1F60A"/></w:r>'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('fer')}</w:p><w:p>{run('ry')}</w:p>", "ferry"),
        (f"<w:p>{run('See ')}{field('REF x', run('Part One'))}{field('PAGEREF x', run('4'))}</w:p>", "See Part One"),
        (f"<w:p>{run('Shown', UNHIDDEN)}{SYMBOL}</w:p>", "Shown😊"),
        (f"<w:p><w:r><w:pict><w:p>{run('A leaflet')}</w:p></w:pict></w:r></w:p>", "A leaflet"),
    ],
    ids=["deleted paragraph mark", "cross-reference", "emoji", "only a text box"],
)
def test_docx_as_word_writes_it(kept, body, expected):
    assert kept("a.docx", docx_of(body)) == expected


def test_docx_that_cannot_be_read_whole(reason):
    assert "save it again" in reason("a.docx", docx_of(f"<w:p>{run('Start')}</w:p><w:altChunk/>"))
    endless = field("TOC", run("Entry")).rpartition("<w:r>")[0]
    assert "never ends" in reason("a.docx", docx_of(f"<w:p>{run('Start')}{endless}{run('Rest')}</w:p>"))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (rb"\ansicpg1251 \'cc\'e8\'f0", "Мир"),
        (rb"{\fonttbl\f0\fcharset0 A;\f1\fcharset204 B;}\f0 \'e9{\f1 \'e9}\'e9", "éйé"),
        (rb"\deff1{\fonttbl{\f1\fcharset128 B;}}\'83e\'83\\", "テソ"),
        (rb"\mac caf\'8e" + b"\\\nnoir", "café noir"),
        (rb"\uc2\u26085\'93\'fa\uc0\u26412 {\uc1\u233 e}s", "日本és"),
        (rb"{\upr{a?}{\*\ud{a\u1078?}}}b", "aжb"),
        (rb"{\fonttbl{\f2\fcharset2 Wingdings;}}Yes {\f2 J}", "Yes"),
        (rb"{\stylesheet{\s1 toc 1;}}\s1 Entry\tab 3\par\pard Text", "Text"),
        (rb"{\pard\dropcapli3\dropcapt1 T\par}he fer{\deleted\par}ry", "The ferry"),
        (rb"a{\pict\bin3 }}{} b{\*\unknown c}\-d", "a bd"),
        (rb"One} two\par", "One two"),
        ("café \\'e0".encode(), "café à"),
        ("café".encode("cp1252"), "café"),
    ],
)
def test_rtf_as_programs_write_it(kept, source, expected):
    assert kept("a.rtf", rb"{\rtf1 " + source + b"}\r\n\0") == expected


def test_rtf_that_is_cut_short(reason):
    assert "cut short" in reason("a.rtf", r"{\rtf1 The ferry left at")


def test_epub_reports_what_it_leaves_out(folder, make):
    items = '<item id="a" href="a.html" media-type="text/html"/><item id="b" href="b.html" media-type="text/html"/>'
    files = {
        "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
        "book.opf": '<package xmlns:o="http://www.idpf.org/2007/opf"><creator o:role="trl">Tom</creator>'
        f'<creator>Mira</creator>{items}<item id="s" href="s.css" media-type="text/css"/><itemref idref="a"/>'
        '<itemref idref="b" linear="no"/><reference type="toc" href="a.html"/></package>',
        "s.css": "@media print { .a { display: none } } /* } */ .c, span.b { display:none }",
        "a.html": '<html><head><script src="x"/></head><p class="a">The ferry <span epub:type="pagebreak"/>left'
        '<span class="b">XHIDDEN</span> at dawn.<aside>XASIDE</aside></p></html>',
        "b.html": "<p>XCOVER</p>",
    }
    (text,) = read_corpus(folder({"book.epub": make.zip(files)})).texts
    assert (text.author, text.text, set(reasons(text))) == ("Mira", FERRY, {"XHIDDEN", "XASIDE", "XCOVER"})


@pytest.mark.parametrize("name", ["crossing.doc", "crossing.rtf", "crossing.fodt", "letters.xls", "letters.ods"])
def test_damage_never_ends_in_a_traceback(folder, name):
    choice, files = random.Random(0), {"good.txt": FERRY}
    for number in range(25):
        data = bytearray((DATA / "libreoffice" / name).read_bytes())
        for _ in range(number):
            data[choice.randrange(len(data))] = choice.choice(b"\0\x01\xff{}\\9-")
        files[f"{number}{name}"] = bytes(data)
    corpus = read_corpus(folder(files), authored=False)
    assert {entry.id.partition("#")[0] for entry in (*corpus.texts, *corpus.skipped)} == set(files)
