"""The texts are model-written."""

import random
import string
import textwrap
from pathlib import Path

import pytest

from whowrote.corpus import read_corpus
from whowrote.corpus.formats.scrambling import is_scrambled
from whowrote.errors import InputError

PROSE = (
    "The ferry left at dawn and nobody saw it go. By noon the island had come into view again, grey and low, with a "
    "line of white where the water broke. We sat on the deck and talked of the people who had lived there, of their "
    "sheep and their boats, and of the winter in which the last of them had packed what they could carry."
)
LINES = textwrap.wrap(PROSE, 70)


def shifted(text, by):
    return "".join(chr(33 + (ord(letter) - 33 + by) % 94) if letter != " " else " " for letter in text)


def test_the_scrambled_sample_is_skipped():
    with pytest.raises(InputError, match=r"scrambled.*OCR"):
        read_corpus(Path(__file__).parents[1] / "data/inputs/pdf-garbled", authored=False)


def test_fonts_numbered_in_any_order_are_found_out():
    choice, letters = random.Random(0), string.ascii_lowercase
    pages = [shifted(PROSE, by) for by in range(1, 94) if by != 62]  # That one gives capitals.
    pages += ["Вчера мы долго гуляли по городу и говорили о книгах".encode("cp1251").decode("cp1252")]
    assert all(map(is_scrambled, pages))
    # A few orders give words that could be some language's.
    swapped = [PROSE.translate(str.maketrans(letters, "".join(choice.sample(letters, 26)))) for _ in range(100)]
    assert sum(map(is_scrambled, swapped)) >= 90


@pytest.mark.parametrize(
    "page",
    [
        PROSE.upper(),
        "Strč prst skrz krk, řekl vlk, a čtvrt hrsti zrn vsypal do mlýnku, který stál u zdi.",
        "Hwæt we Gardena in geardagum þeodcyninga þrym gefrunon hu ða æþelingas ellen fremedon",
        "Wczoraj szliśmy przez Szczebrzeszyn, gdzie chrząszcz brzmi w trzcinie, wszystkim na złość.",
        "हम कल शहर में देर तक घूमते रहे और उन किताबों की बात करते रहे जो हमने पढ़ी थीं।",
        "昨天我们在城里走了很久，谈了很多关于这个夏天读过的书的事情，一直到天黑才回家，大家都觉得很高兴。",
        "Year Sales Share 1999 1,204.50 12% 2000 1,310.25 14% 2001 $988.00 9.5% Total 3,502.75 https://example.org/x1",
    ],
)
def test_unusual_pages_are_not_scrambled(page):
    assert not is_scrambled(page)


def test_what_is_left_out_is_reported(folder, make):
    contents = ["The crossing . . . . . . . . . 2", "xq_ptr2_txt, xq_cmp_fn, xq_str2ptr, xq_txt_cmp..................3"]
    pages = [contents, ["• " + LINES[0], *LINES[1:]], [shifted(line, 3) for line in LINES[:3]]]
    (text,) = read_corpus(folder({"a.pdf": make.pdf(pages)}), authored=False).texts
    assert text.text == PROSE
    assert {part.reason for part in text.dropped} == {"header or footer", "contents or index", "scrambled"}
    assert sum(part.text.count("Collected Papers") for part in text.dropped) == 3


def test_hidden_text_goes_but_not_white_on_black_or_a_scans_text(folder):
    from fpdf import FPDF

    pdf = FPDF()
    pdf.set_font("Times")
    pdf.add_page()
    pdf.text(20, 20, "The ferry left")
    pdf.text(20, 900, "outside")
    with pdf.local_context(text_mode="INVISIBLE"):
        pdf.text(20, 40, "invisible")
    pdf.set_text_color(255)
    pdf.text(20, 50, "white")
    pdf.add_page()
    pdf.rect(0, 0, 200, 30, "F")
    pdf.text(20, 20, "at dawn")
    pdf.set_text_color(0)
    pdf.text(20, 50, "and nobody")
    pdf.add_page()
    with pdf.local_context(text_mode="INVISIBLE"):
        pdf.text(20, 40, "saw it go.")
    (text,) = read_corpus(folder({"a.pdf": bytes(pdf.output())}), authored=False).texts
    assert text.text == "The ferry left at dawn and nobody saw it go."
    assert [(part.reason, part.text) for part in text.dropped] == [("hidden", "outside invisible white")]
