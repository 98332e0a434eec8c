import pickle
import random
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from whowrote import InputError
from whowrote.features import DTGrams, NGrams
from whowrote.features.documents import Document, as_passages
from whowrote.features.fingerprints import Fingerprints

WORDS = st.text("abcÄé中🙂.,", min_size=1, max_size=6)
TEXTS = st.lists(st.lists(WORDS, max_size=12).map(" ".join), min_size=1, max_size=5)


def named(vectoriser, matrix):
    names = vectoriser.get_feature_names_out()
    return [{names[column]: row[column] for column in row.nonzero()[0]} for row in matrix.toarray()]


def babble(seed, words, vocabulary=3000):
    rng = random.Random(seed)
    return " ".join(f"w{rng.randrange(vocabulary):x}" + "." * (rng.random() < 0.1) for _ in range(words))


@given(TEXTS, TEXTS, st.integers(1, 3), st.integers(0, 2), st.booleans(), st.integers(1, 2))
def test_character_counts_equal_scikit_learns(known, new, least, more, lowercase, min_df):
    known = [*known, "abcabc", "abcabc"]
    options = {"ngram_range": (least, least + more), "lowercase": lowercase, "min_df": min_df}
    ours, theirs = NGrams("char", **options), CountVectorizer(analyzer="char", **options)
    assert named(ours, ours.fit_transform(known)) == named(theirs, theirs.fit_transform(known))
    assert named(ours, ours.transform(new)) == named(theirs, theirs.transform(new))


def test_counts_hold_across_blocks_batches_and_table_growth():
    texts = [babble(seed, 60_000) for seed in range(5)]
    ours = NGrams("word", (1, 2))
    words = [re.findall(r"\w+|\.", text) for text in texts]
    expected = [Counter([*own, *map(" ".join, zip(own, own[1:], strict=False))]) for own in words]  # noqa: RUF007
    assert named(ours, ours.fit_transform(texts)) == expected


def test_max_features_keeps_the_commonest():
    assert set(NGrams("word", (1, 1), max_features=2).fit(["a a a b b c"]).get_feature_names_out()) == {"a", "b"}


def test_transformers_work_in_a_grid_search_and_pickle():
    texts = [f"The {noun} that we saw, which was old, slept." for noun in ("cat", "dog", "man", "cow")]
    texts += [f"{verb} it now!" for verb in ("Take", "Bring", "Find", "Read")]
    pipeline = make_pipeline(DTGrams(language="en"), TfidfTransformer(), LinearSVC())
    search = GridSearchCV(pipeline, {"dtgrams__shape": ["anc", "pq"]}, cv=2).fit(texts, list("aaaabbbb"))
    assert pickle.loads(pickle.dumps(search)).predict(["Drop it here!"]).tolist() == ["b"]


def test_one_string_is_not_taken_for_a_list_of_characters():
    with pytest.raises(InputError, match="list"):
        NGrams().fit("a text")


def test_long_texts_are_cut_and_short_ones_joined_by_author():
    long, short = Document(babble(0, 2500), "en", work="book"), [Document(babble(n, 10), "en") for n in range(40)]
    passages, sources = as_passages([long, *short], [0, *[1, 2] * 20])
    assert [passage.work for passage in passages[:5]] == ["book"] * 5
    assert " ".join(passage.text for passage in passages[:5]) == long.text
    assert [passage.words for passage in passages[5:]] == [100] * 4
    assert passages[5].text == " ".join(document.text for document in short[0:20:2])
    assert sources == [0] * 5 + [1, 2, 21, 22]


def test_copies_are_found_whole_or_in_part():
    known = [babble(seed, 600) for seed in range(3)]
    copies = Fingerprints.of(known).copies([babble(9, 600), known[1], known[2][500:2500] + babble(8, 100)])
    assert copies.keys() == {1, 2}
    assert copies[1] == (1, 1.0)
    assert copies[2][0] == 2 and 0.6 < copies[2][1] < 0.95
