import html
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.corpus.cleaning import clean
from whowrote.corpus.language import identify
from whowrote.corpus.texts import Text, Token
from whowrote.features import NGrams
from whowrote.features.documents import Document, as_documents, join
from whowrote.features.orthography import Lack, lack_of

PLAIN = 'He said, "I don\'t know - the first office..." and left.'
MODERN = "I have never given up the love of just men, nor us, for every revolution hath worth."
EARLY = "I haue neuer giuen vp the loue of iust men, nor vs, for euery reuolution hath worth."


def folded(text, language="en"):
    return Document(clean(text), language).fold().text


@pytest.mark.parametrize(
    "variant",
    [
        "He said, “I don’t know — the first office…” and left.",
        "He said, ‘I don’t know – the ﬁrst oﬃce . . .’ and left.",
        "He said, „I don´t know -- the firſt office...“ and left.",
        "He said, «\u202fI don`t know ― the first office…\u202f» and\u2003left.",
        "He said, »I donʼt know ‒ the first office...« and left.",
        "He said, 「I don't know - the first office...」 and left.",
        "He said, ``I don't know --- the first office...'' and left.",
        "Ｈｅ said， ＂I don＇t know － the first office．．．＂ and left．",
        "He said, &ldquo;I don&#39;t know&nbsp;&mdash; the first office&hellip;&amp;quot; and left.",
        'He _said_, "I **don\'t know** - the <i>first</i> office..." and<br />left.',
        "He said, â€œI donâ€™t know â€” the first officeâ€¦â€\x9d and left.",
    ],
)
def test_what_a_program_chooses_leaves_no_trace(variant):
    assert folded(variant) == folded(PLAIN) == 'He said, " I don\'t know - the first office... " and left.'


@pytest.mark.parametrize(
    ("language", "variants"),
    [
        ("en", ["so 😀", "so &#128512;", "so &#x1F600;", r"so \ud83d\ude00", r"so \U0001f600", "so <U+1F600>"]),
        ("en", ["so 😀", "so :grinning:", "so ðŸ˜€"]),
        ("en", ["so ✌", "so ✌\ufe0f"]),
        ("en", ["ok :) (c) 1/2", "ok ☺ © ½", "ok 🙂 (c) 1⁄2"]),
        ("en", [EARLY, EARLY.replace("v", "u"), MODERN]),
        ("la", ["Jūlius Cæsar vēnit, ut jam vīdit", "Iulius Caesar uenit, vt iam uidit"]),
        ("grc", ["Ἐν ἀρχῇ ἦν ὁ λόγος", "Εν αρχη ην ο λογοϲ", "Έν άρχη ήν ό λόγοσ"]),
        ("el", ["Αυτό είναι το σπίτι μας", "Αυτο ειναι το σπιτι μας", "Αὐτὸ εἶναι τὸ σπίτι μας"]),
        ("ar", ["كَتَبَ الْوَلَدُ ٣، نعم؟", "كتب الولـــد 3, نعم?", "ﻛﺘﺐ الولد ۳، نعم؟"]),
        ("he", ["בְּרֵאשִׁית בָּרָא", "בראשית ברא"]),
        ("fr", ["«\u00a0Quel cœur\u00a0!\u00a0» dit-il\u202f: l’homme", '"Quel coeur!" dit-il: l\'homme']),
        ("ja", ["ｶﾞﾗｽ、１２３", "ガラス、123"]),
        ("ro", ["şi ţara", "și țara"]),
        ("ru", ["ещё", "еще"]),
    ],
)  # fmt: skip
def test_editions_and_encodings_fold_alike(language, variants):
    assert len({folded(variant, language) for variant in variants}) == 1


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "snake_case_name, 2 * 3 * 4, f*ck, R&D; at 10:30: go , now!! Jan vs Ian have value"),
        ("da", "Han vil være her"),
        ("de", "Das Maß für schöne Bäume"),
        ("el", "Αυτό είναι το σπίτι μας"),
        ("hi", "मैं किताब पढ़ता हूँ"),
    ],
)
def test_what_a_writer_chooses_stays(language, text):
    assert folded(text, language) == clean(text)


@given(st.lists(st.sampled_from([*"ab .,_*'\"-—…“ﬁ½ά&;:!", "&amp;", "&nbsp;", "<i>", ". . .", " "]), max_size=30))
def test_each_folded_letter_leads_back_to_the_typed_one(pieces):
    typed = clean("".join(pieces))
    document = Document(typed, "fr").fold()
    for part in document, document.lacking(Lack.CASE | Lack.PUNCTUATION), join([document, document]).between(0, 0):
        text, places = part.typed
        assert len(places) == len(part.text) + 1 and list(places) == sorted(places)
        assert all(text[place] in "b_*<" for letter, place in zip(part.text, places, strict=False) if letter == "b")
    assert document.typed.text == typed
    assert "  " not in document.text and document.text == document.text.strip()


def test_a_passage_and_a_remainder_are_quoted_as_typed():
    document = Document("“One”—two. ﬁve… _six_ seven.", "en").fold()
    start, end = document.text.index("five"), document.text.index("seven")
    assert document.between(start, end).typed.text == "ﬁve… _six_"
    assert document.without([(start, end)]).typed.text == "“One”—two. […] seven."


def test_folding_adds_no_words():
    assert Document("“Well”, she said, ‘no’ — “never.”", "en").fold().words == 5


def test_trees_that_came_with_a_text_follow_the_folding():
    forms = [("“", 0, 1), ("ﬁne", 1, 4), ("”", 4, 5), ("day", 6, 9)]
    tokens = tuple(Token(form, form, "X", "_", "", 0, "root", start, end) for form, start, end in forms)
    [document] = as_documents([Text("", "“ﬁne” day", None, "xx", {}, (tokens,))], parse=True, fold=True)
    spans = zip(document.parse["start"], document.parse["end"], strict=True)
    assert [document.text[start:end].strip() for start, end in spans] == ['"', "fine", '"', "day"]
    assert document.parse.labels("form") == ['"', "fine", '"', "day"]


def test_the_parser_sees_a_dash_between_words():
    [document] = as_documents(["Er kam—sie ging – niemand blieb."], parse=True, language="de", fold=True)
    spans = zip(document.parse["start"], document.parse["end"], strict=True)
    words = ["Er", "kam", "-", "sie", "ging", "-", "niemand", "blieb", "."]
    assert [document.text[start:end] for start, end in spans] == document.parse.labels("form") == words


def test_the_transformers_count_as_typed():
    assert "“" in NGrams("char", (1, 1)).fit(["“a”"]).get_feature_names_out()


def test_the_language_is_found_through_typography():
    text = "She sees the same ships as she saw last season, as soon as the sun rises across the seas to the east."
    assert (
        identify(text.replace("s", "ſ")) == identify("".join(f"&#{ord(c)};" if c == "e" else c for c in text)) == "en"
    )
    assert identify(html.escape(text)) == "en"


@pytest.mark.parametrize("gap", ["", " "])
def test_what_is_taken_from_a_text_is_noticed_and_can_be_taken_from_others(text_by, gap):
    text = text_by("ann", random.Random(0).random()) + " We don't owe the U.S. $1,000.50, and she'll not."
    bare = " ".join(re.sub(r"[^\w\s]", gap, text).split())
    versions = {
        Lack.CASE: [text.lower(), text.upper(), "A TITLE " + text.lower()],
        Lack.PUNCTUATION: [bare, bare + "."],
    }
    versions[Lack.CASE | Lack.PUNCTUATION] = [bare.lower()]
    whole = Document(text, "en").fold()
    assert whole.lack == Lack.NOTHING
    for lack, own in versions.items():
        for version in own:
            stripped = Document(version, "en").fold()
            assert stripped.lack == lack
            assert stripped.lacking(lack).text.endswith(whole.lacking(lack).text)


@pytest.mark.parametrize(
    "text", ["ok see you at the station", "ذهبنا إلى البيت، وكان الجو باردا ok. " * 20, "他来了。" * 90]
)
def test_short_texts_and_scripts_without_capitals_lack_nothing(text):
    assert lack_of(text) == Lack.NOTHING
