import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.corpus.cleaning import clean

BOOK = "It rained.\n\nThen it stopped.\n"
NEW = (
    "The Project Gutenberg eBook of Rain\n\nTitle: Rain\n\n*** START OF THE PROJECT GUTENBERG EBOOK RAIN,\nA TALE ***\n"
    f"\nProduced by Some One and\nanother\n\n{BOOK}\n*** END OF THE PROJECT GUTENBERG EBOOK RAIN ***\n\nTerms.\n"
)
OLD = (
    "Project Gutenberg Etext of Rain\n\n***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***\nTerms.\n"
    f"*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n\n{BOOK}"
    "\nEnd of Project Gutenberg Etext of Rain\n"
)
BOTH = NEW.replace("*** END", "End of Project Gutenberg's Rain, by\nAnn\n\n*** END")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n"])
@pytest.mark.parametrize("text", [NEW, OLD, BOTH])
def test_gutenberg_forms(text, ending):
    assert clean(text.replace("\n", ending)) == "It rained. Then it stopped."


def test_several_books_in_one_file():
    assert clean(NEW + BOTH) == "It rained. Then it stopped. It rained. Then it stopped."


@pytest.mark.parametrize(
    "text",
    [
        "I read to the\nend of the Project Gutenberg edition, and slept.\n\nThe tail.",
        "First.\n\nEnd of Project Gutenberg's funding came in May.\n\nThe tail.",
        "First.\n\nThe end of Project Gutenberg is not near. The tail.",
        "Produced by Project Gutenberg, it said.\n\nThe tail.",
        "That was the\nstart of the Project Gutenberg years *sigh*\n\nThe tail.",
    ],
)
def test_a_mention_of_gutenberg_loses_nothing(text):
    assert clean(text) == " ".join(text.split())


def test_real_novels_lose_their_wrapping_and_keep_their_text(real_corpus):
    for path in sorted(real_corpus("novels").glob("*/*/*.txt"))[::3]:
        source = path.read_text("utf-8")
        text = clean(source)
        ends = text[:30_000] + text[-30_000:]
        assert not re.search("SMALL PRINT|Literary Archive|OF TH(E|IS) PROJECT|End of (the )?Project", ends), path
        assert len(text) > len(" ".join(source.split())) - 22_000, path


@given(st.lists(st.text("abé,.—'", min_size=1, max_size=9), min_size=1), st.integers(12, 60))
def test_wrapping_and_line_ends_change_nothing(words, width):
    text = " ".join(words)
    assert clean("\r\n".join(textwrap.wrap(text, width, subsequent_indent="  "))) == text


@given(st.text())
def test_cleaning_twice_changes_nothing(text):
    assert clean(clean(text)) == clean(text)


def test_invisible_marks_and_wrapped_chinese():
    assert clean("\ufeffcafe\u0301 hy\u00adphen\u00a0\u200b end\x1a") == "café hyphen end"
    assert clean("昨天我们\r\n在城里，\n走了很久。") == "昨天我们在城里，走了很久。"


def test_colour_codes_and_a_stray_nul(kept):
    assert kept("a.txt", "\x1b[32mOne\x1b[0m two\0") == kept("a.md", "One two\0") == "One two"
    assert clean("\x1b[1;32mOne\x1b[0m") == "One"
