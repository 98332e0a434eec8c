import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cosine
from sklearn.base import is_classifier
from sklearn.model_selection import GridSearchCV

from whowrote.errors import InputError
from whowrote.models.estimators import Delta

WORDS = ["the", "it", "a", "so", "we", "was", "tree", "upon"]


def by_hand(distance, known, authors, questioned, words, compare="texts"):
    def frequencies(texts):
        split = [[word for word in text.lower().split() if word.isalpha()] for text in texts]
        return np.array([[own.count(word) / len(own) for word in words] for own in split])

    def measure(one, other):
        weights = [(len(words) - rank + 2) / len(words) for rank in range(1, len(words) + 1)]
        gaps = abs(one - other)
        return {"burrows": gaps.mean(), "eder": gaps @ weights, "cosine": cosine(one, other)}[distance]

    table = frequencies(known)
    theirs, ours = ((rows - table.mean(0)) / table.std(0, ddof=1) for rows in (table, frequencies(questioned)))
    groups = [theirs[np.array(authors) == author] for author in sorted(set(authors))]
    groups = groups if compare == "texts" else [[group.mean(0)] for group in groups]
    return [[min(measure(row, other) for other in group) for group in groups] for row in ours]


@given(
    seed=st.integers(0, 1000),
    distance=st.sampled_from(["burrows", "eder", "cosine"]),
    compare=st.sampled_from(["texts", "authors"]),
)
def test_distances_equal_their_formulas(writings, seed, distance, compare):
    (known, authors), (questioned, _) = writings(3, seed), writings(1, seed + 1)
    known, questioned = [d.text for d in known], [d.text for d in questioned]
    ours = Delta(distance, words=WORDS, compare=compare).fit(known, authors).distances(questioned)
    np.testing.assert_allclose(ours, by_hand(distance, known, authors, questioned, WORDS, compare))


KNOWN = ["A a a a a a a b b b c d 1 2 3 !", "a b b c c c e e e e e e e", "a a a b b b b c d"]


@pytest.mark.parametrize(
    ("controls", "words"),
    [
        ({"mfw": 3}, "abe"),
        ({"mfw": 3, "start_at": 2}, "bec"),
        ({"culling": 100}, "abc"),
        ({"culling": 50, "start_at": 3}, "cd"),
        ({"words": ["D", "absent", "c", "d", "don't", "a"], "mfw": 2}, "dc"),
    ],
)
def test_controls_choose_the_words(controls, words):
    ours = Delta("eder", **controls).fit(KNOWN, list("xyz")).distances(["a b c d e e"])
    np.testing.assert_allclose(ours, by_hand("eder", KNOWN, list("xyz"), ["a b c d e e"], words))


def test_a_word_list_file_may_have_comments(tmp_path):
    (tmp_path / "wordlist.txt").write_text("# a list\nb\n#a\ne d\n")
    ours = Delta("eder", words=tmp_path / "wordlist.txt").fit(KNOWN, list("xyz")).distances(["a b e"])
    np.testing.assert_allclose(ours, by_hand("eder", KNOWN, list("xyz"), ["a b e"], "bed"))


@pytest.mark.parametrize(
    ("controls", "message"),
    [({"words": "absent.txt"}, "Cannot read"), ({"words": ["zebra"]}, "No word is left"), ({"mfw": 0}, "at least 1")],
)
def test_bad_controls_are_named(controls, message):
    with pytest.raises(InputError, match=message):
        Delta(**controls).fit(KNOWN, list("xyz"))


def test_it_is_a_scikit_learn_classifier(writings):
    search = GridSearchCV(Delta(), {"mfw": [1, 50]}, cv=3).fit(*writings(6))
    assert is_classifier(Delta())
    assert (search.best_params_, search.best_score_) == ({"mfw": 50}, 1)


def test_it_runs_without_importing_scikit_learn():
    code = (
        "import sys; from whowrote.models.methods import find_method;"
        "find_method('cosine-delta', {}).build_light().fit(['a a b', 'b b a'], [0, 1]).predict(['a']);"
        "assert 'sklearn' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
