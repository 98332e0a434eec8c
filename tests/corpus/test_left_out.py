"""What is left out of a text, and whose a text or a skipped file is. All sample texts are model-written."""

import csv
import io
import json
import random
import textwrap
from html import escape

import pytest

from whowrote import attribute
from whowrote.corpus import Dropped, read_corpus
from whowrote.corpus.texts import QUOTED
from whowrote.report.case import render_report

POST = "Bob asked:\n\n> Will you come\n> on Friday?\nYes, gladly.\n\n>> And the boat?\n\nIt leaks."


def as_csv(text):
    out = io.StringIO()
    csv.writer(out).writerows([["text"], [text]])
    return out.getvalue()


SAVED = {
    "a.txt": str,
    "a.md": str,
    "a.csv": as_csv,
    "a.json": lambda text: json.dumps({"text": text}),
    "a.html": lambda text: "<p>" + escape(text).replace("\n", "<br>"),
}


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16"), ("\r", "utf-8-sig")])
def test_quoted_lines_are_set_aside_in_every_format(folder, name, ending, encoding):
    root = folder({name: SAVED[name](POST).replace("\r\n", "\n").replace("\n", ending).encode(encoding)})
    (text,) = read_corpus(root, authored=False).texts
    assert text.text == "Bob asked: Yes, gladly. It leaks."
    assert text.dropped == (Dropped(QUOTED, "Will you come on Friday?"), Dropped(QUOTED, "And the boat?"))
    assert [part.words for part in text.dropped] == [5, 3]


def test_texts_that_are_passed_in_again_stay_as_they_are(folder):
    for corpus in (read_corpus({"ann": POST}), read_corpus(folder({"ann_1.txt": POST}))):
        assert corpus.texts[0].dropped
        assert read_corpus(corpus.texts).texts == read_corpus(corpus).texts == corpus.texts


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    "line", [">_< oh no", ">:( not fair", ">.<", ">>.<<", "><><", ">50% of us agree", ">= 3 is it"]
)
def test_emoticons_and_comparisons_are_no_quotations(kept, name, line):
    assert kept(name, f"Well.\n\n{line}\n\nSo.") == f"Well. {line} So."


def test_emoticons_below_a_wrapped_line_do_not_make_it_a_quotation(kept):
    assert kept("a.txt", "Yes, if the share is\n> 5 per cent\n>_<\n>:(") == "Yes, if the share is > 5 per cent >_< >:("


def test_a_wrapped_line_is_no_quotation():
    choice = random.Random(0)
    for _ in range(300):
        sentences = ["Open File > Save and wait.", "We found that x > y in most towns.", "The share was > 5 then."]
        prose = " ".join(choice.choices(sentences, k=6))
        wrapped = textwrap.fill(prose, choice.randrange(40, 100))
        assert read_corpus([wrapped], authored=False).texts[0].text == prose


def test_candidates_with_no_text_are_known(folder):
    root = folder({"ann/1.txt": "One.", "ann/2.txt": "", "bob/scan.png": bytes(range(256)), "cy/.DS_Store": "x"})
    corpus = read_corpus(root)
    assert [entry.author for entry in corpus.skipped] == ["ann", "bob", "cy"]
    assert corpus.unread_authors == ["bob", "cy"]
    assert read_corpus(root, authored=False).unread_authors == []
    folder({"list.csv": "author,file,text\nAnn,ann/1.txt,\nBo,bob/scan.png,\nDee,,\nann,,"})
    assert read_corpus(root / "list.csv").unread_authors == ["Bo", "Dee"]


def test_pictures_beside_a_chat_are_no_candidates(folder):
    chat = "02/05/2024, 10:15 - Ann: Hello\n02/05/2024, 10:16 - Bob: Hi"
    assert read_corpus(folder({"chat.txt": chat, "IMG_1.jpg": bytes(range(256))})).unread_authors == []


def test_where_authors_come_from(folder):
    root = folder({"a/ann/1.txt": "One.", "b/ann_1.txt": "One.", "b/bob_1.txt": "", "c/t.csv": "author,text\nann,One."})
    sources = [read_corpus(root / name).texts[0].author_source for name in "abc"]
    assert sources == ["folder", "file name", "stated"]
    assert read_corpus(root / "b").unread_authors == ["bob"]


@pytest.mark.parametrize(
    ("name", "source", "dropped"),
    [
        (
            "a.html",
            "<nav>Home page</nav><p>Buy now<main><blockquote>Not mine</blockquote><p>My words."
            "<pre><code>x = 1</code></pre><p hidden>Unseen<p class='footnote'>See above<script>f()</script></main>",
            {
                "around the text": "Home page Buy now",
                QUOTED: "Not mine",
                "code": "x = 1",
                "hidden": "Unseen",
                "note": "See above",
            },
        ),
        ("a.html", "<p>My <del>old </del><ins>words.</ins>", {"deleted": "old"}),
        ("a.html", "<p>My <b style='visibility: hidden'>unseen </b>words.", {"hidden": "unseen"}),
        ("a.html", "<h1>My</h1><blockquote>words.</blockquote>", {}),
        ("a.md", "---\na: b\n---\nMy words.\n\n```\nx = 1\n```", {"front matter": "--- a: b ---", "code": "x = 1"}),
        (
            "a.txt",
            "Title\n*** START OF THE PROJECT GUTENBERG EBOOK A ***\nMy words.\n*** END OF THE PROJECT GUTENBERG EBOOK",
            {
                "Project Gutenberg's wrapping": "Title *** START OF THE PROJECT GUTENBERG EBOOK A *** "
                "*** END OF THE PROJECT GUTENBERG EBOOK"
            },
        ),
    ],
)
def test_pages_and_books_say_what_they_lose(folder, name, source, dropped):
    (text,) = read_corpus(folder({name: source}), authored=False).texts
    assert text.text == "My words."
    reasons = {part.reason for part in text.dropped}
    assert {why: " ".join(part.text for part in text.dropped if part.reason == why) for why in reasons} == dropped


def test_an_aside_in_markdown_is_no_tag(kept):
    assert kept("a.md", "Well <sigh> it is <em>so</em>.") == "Well <sigh> it is so."


def test_a_report_gives_what_was_left_out_and_which_authors_are_guesses(folder):
    files = {
        f"known/{name}_{n}.txt": f"{name} wrote {n} lines."
        for name in ("Mary_Vale", "Mary_Hale", "Bob")
        for n in (1, 2)
    }
    root = folder(files | {"a&b.txt": POST})
    page = render_report(attribute(root / "known", root / "a&b.txt", method="surface", language="en"))
    limits = page.partition('id="limits"')[2].partition("</ul>")[0]
    assert "Left out of the questioned text a&amp;b.txt: 8 words, quoted." in limits
    assert "(Bob, Mary) were guessed from file names" in limits
    assert "Mary_Hale, Mary_Vale" in limits
