import numpy as np
import pytest

from whowrote.features.orthography import Lack
from whowrote.scoring.scopes import Passages


def scopes(rows, language, lack=Lack.NOTHING):
    """Each row is a passage's author, language, words and lack."""
    author, code, words, lacks = map(np.array, zip(*rows, strict=True))
    passages = Passages(author, np.arange(len(rows)), code, np.ones(len(rows), bool), words, lacks)
    return [str(scope) for scope in passages.scopes_for(language, True, lack)]


NATIVES = [(0, "en", 500, 0), (1, "en", 500, 0)]


@pytest.mark.parametrize(
    ("further", "expected"),
    [
        ([], ["en-parsed"]),
        ([(2, "es", 500, 0)], ["en-parsed-without-1", "any-parsed"]),
        ([(2, "es", 500, 0), (2, "en", 20, 0)], ["en-parsed-without-1", "any-parsed"]),
        ([(2, "es", 500, 0), (2, "en", 200, 0)], ["en-parsed"]),
        ([(2, "mk", 500, 0)], ["en-parsed-without-1", "any-plain"]),
        ([(2, "en", 500, 1)], ["en-parsed-without-1", "en-plain-no-case"]),
        (
            [(2, "en", 500, 2), (3, "es", 500, 0)],
            ["en-parsed-without-2", "en-plain-no-punctuation-without-1", "any-plain-no-punctuation"],
        ),
    ],
)
def test_each_candidate_is_compared_on_the_best_ground_that_they_have(further, expected):
    assert scopes(NATIVES + further, "en") == expected


def test_trees_are_used_only_where_all_texts_lack_the_same():
    assert scopes(NATIVES, "en", Lack.CASE) == ["en-plain-no-case"]
    assert scopes([(0, "en", 500, 1), (1, "en", 500, 1)], "en", Lack.CASE) == ["en-parsed-no-case"]


def test_macedonian_trees_serve_within_the_language_alone():
    rows = [(0, "mk", 500, 0), (1, "mk", 500, 0)]
    assert (scopes(rows, "mk"), scopes(rows, "en"), scopes(NATIVES, "mk")) == (["mk-parsed"], *[["any-plain"]] * 2)


def test_a_large_case_is_sampled_only_where_something_is_taken_out():
    author = np.repeat([0, 1, 2], [3000, 900, 5])
    size, lack = len(author), (author == 2).astype(int)
    passages = Passages(author, np.arange(size), np.full(size, "en"), np.zeros(size, bool), np.full(size, 500), lack)
    sizes = [np.bincount(author[passages.rows(scope)]).tolist() for scope in passages.scopes_for("en", False)]
    assert sizes == [[3000, 900], [666, 666, 5]]
