import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.corpus.cleaning import clean
from whowrote.features.batch import Batch
from whowrote.features.documents import Document, as_documents
from whowrote.features.view import SparseView
from whowrote.features.views import VIEWS

SPARSE = {name: view for name, view in VIEWS.items() if isinstance(view, SparseView)}
STORY = "{0} came home late. Then Mr. {1} asked {0}, who was tired, about the road to {2}."
GERMAN = "»Ich weiß es nicht«, sagte {0}, aber sie ging mit {1} zum alten Haus."


def wording(view, text, language="en", parsed=False):
    stream = VIEWS[view].stream(Batch(as_documents([text], parse=parsed, language=language), parsed))
    return stream.wording(*stream.symbols.offsets)


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ("characters", "“Go,” said §; but 2 café doors shut."),
        ("words", "“ Go , ” said § ; but 2 café doors shut ."),
        ("punctuation", "“w,” w; w."),
        ("function words", "“ X , ” X § ; but NUM X X X ."),
        ("connectives", '" , " ; but .'),
    ],
)
def test_surface_views(view, expected):
    assert wording(view, "“Go,” said Ann; but 2 café doors shut.") == expected


def test_in_a_script_without_spaces_each_character_is_a_word():
    assert wording("words", "猫が好き。OK", "ja") == "猫 が 好 き 。 OK"


def test_a_text_in_capitals_is_not_all_names():
    assert "§" not in wording("words", "WELL, THIS IS LOUD, AND VERY MUCH SO")


def test_glosses_agree_across_languages():
    english = wording("glosses", "“But we have never seen the house.”", "en", True)
    assert english == '" but we have never see the house . "'
    assert sorted(wording("glosses", "„Aber wir haben das Haus nie gesehen.“", "de", True).split()) == sorted(
        english.split()
    )


@pytest.mark.parametrize(
    ("template", "language", "parsed"), [(STORY, "en", False), (STORY, "en", True), (GERMAN, "de", True)]
)
def test_no_view_shows_a_name(template, language, parsed):
    text = template.format("Margaret", "Wilkinson", "Liverpool")
    for name, view in SPARSE.items():
        if parsed or not view.needs_trees:
            shown = wording(name, text, language, parsed).lower()
            assert not any(part in shown for part in ("marg", "wilk", "liver")), name


def test_topic_free_views_do_not_change_with_the_subject():
    for name, view in SPARSE.items():
        first, second = (
            wording(name, f"The {a} was {b}, but we saw it.", parsed=True)
            for a, b in (("dog", "old"), ("engine", "heavy"))
        )
        assert (first != second) == view.topical, name


@given(st.lists(st.text("aB é.,'-1中", max_size=30).map(clean), min_size=1, max_size=4))
def test_a_texts_symbols_do_not_depend_on_its_batch(texts):
    documents = [Document(text, "en") for text in texts]
    for name, view in SPARSE.items():
        if not view.needs_trees:
            stream = view.stream(Batch(documents, False))
            alone = [view.stream(Batch([document], False)).symbols.values.tolist() for document in documents]
            values, offsets = stream.symbols
            assert [part.tolist() for part in np.split(values, offsets[1:-1])] == alone, name
            assert len(stream.spans()[0]) == len(values)
