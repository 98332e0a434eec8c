import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.corpus import Text
from whowrote.corpus.statistics import language_kind, sentence_pieces


def test_table_6_1_of_a_corpus_small_enough_to_count(tmp_path, run):
    (tmp_path / "texts.csv").write_text(
        "author,language,text\nann,en,We go. Mr. Li stays here.\nann,de,Sie geht.\nbob,en,One two three four.\n"
    )
    result = json.loads(run("stats", tmp_path, "--by", "language", "--format", "json").stdout)
    assert result["kind"] == "mixed-language"
    assert [(row["part"], row["texts"]) for row in result["parts"]] == [("(all)", 3), ("de", 1), ("en", 2)]
    assert result["parts"][0] == pytest.approx(
        {"part": "(all)", "authors": 2, "texts": 3, "text_words": 4, "text_words_sd": (8 / 3) ** 0.5}
        | {"sentence_words": 3, "sentence_words_sd": (2 / 3) ** 0.5, "texts_per_author": 1.5}
        | {"texts_per_author_sd": 0.5, "imbalance": 1, "imbalance_sd": 1}
    )


@pytest.mark.parametrize(
    ("kind", "languages"),
    [
        ("mono-language", ["en", "en und", "en"]),
        ("mixed-language", ["en", "en de", "de"]),
        ("cross-language", ["en de", "en es", "es fr"]),
        ("strictly cross-language", ["en de", "en de", "de en"]),
    ],
)
def test_the_examples_of_the_thesiss_table_3_1(kind, languages):
    texts = [Text("", "text", str(author), code) for author, own in enumerate(languages) for code in own.split()]
    assert language_kind(texts) == kind


SENTENCES = ["It rains.", "“Who is it?” he asked.", "Mrs. Bennet and J. Smith left!", "¿Qué hora es?", "So did I."]


@given(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=20), st.integers(1, 5))
def test_pieces_hold_whole_sentences(sentences, size):
    expected = [" ".join(sentences[start : start + size]) for start in range(0, len(sentences), size)]
    assert sentence_pieces(" ".join(sentences), size) == expected
