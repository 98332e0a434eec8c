import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whowrote import InputError
from whowrote.api.explore import explore_contrast
from whowrote.features import DTGrams

WORDS = [first + second for first in "bcdfg" for second in "aeiou"]


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_zeta_matches_a_count_by_sets(seed):
    draw = random.Random(seed)
    # Each text is one sentence. A number lengthens the first, so that the segments are the texts.
    ours, theirs = ([draw.choices(own, k=30) for _ in range(4)] for own in (WORDS[:20], WORDS[5:]))
    sides = [[" ".join(words) + "." for words in side] for side in (ours, theirs)]
    for side in sides:
        side[0] = side[0][:-1] + " " + "1" * 12 + "."
    result = explore_contrast(*sides, segment=30, language="en")
    zetas = {w: (sum(w in own for own in ours) + sum(w not in own for own in theirs)) / 4 for w in WORDS}
    assert {m.feature: m.zeta for m in result.preferred} == {w: zeta for w, zeta in zetas.items() if zeta > 1}
    assert {m.feature: m.zeta for m in result.avoided} == {w: zeta for w, zeta in zetas.items() if zeta < 1}
    assert [m.zeta for m in result.avoided] == sorted(m.zeta for m in result.avoided)
    kinds = set(ours[0])
    assert result.primary.points[0, 0] == pytest.approx(sum(zetas[word] > 1 for word in kinds) / len(kinds))


@pytest.mark.parametrize("view", ["words", "dt-grams", DTGrams("anc").view()])
def test_questioned_texts_fall_on_their_side_and_choose_no_marker(made_up, view):
    options = {"author": "ANN", "against": "bob", "view": view}
    result = explore_contrast(made_up / "known", questioned=made_up / "questioned", **options)
    leans = {name: points.mean(axis=0) @ [1, -1] for name, points in result.questioned}
    assert leans["ann.txt"] > 0 > leans["bob.txt"]
    assert result.preferred == explore_contrast(made_up / "known", **options).preferred
    assert ("-" in result.preferred[0].feature) == (view != "words")


def test_groups_are_named_for_their_folder_or_file(text_by, tmp_path):
    (tmp_path / "J.Austen").mkdir()
    (tmp_path / "J.Austen" / "emma.txt").write_text(text_by("ann", 0))
    (tmp_path / "J.Joyce.txt").write_text(text_by("bob", 0))
    result = explore_contrast(tmp_path / "J.Austen", tmp_path / "J.Joyce.txt", segment=50)
    assert (result.primary.name, result.secondary.name) == ("J.Austen", "J.Joyce")


def test_groups_that_do_not_differ(text_by):
    result = explore_contrast([text_by("ann", 1)], [text_by("ann", 1)])
    assert not result.preferred and "do not differ" in str(result) and "do not differ" in result.to_html()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "several authors. Choose for --author from: ann, bob, cyd"),
        ({"author": "dan"}, 'no author "dan"'),
        ({"author": "ann", "against": "Ann"}, "both sides"),
        ({"author": "ann", "segment": 5000}, "less than two segments"),
        ({"author": "ann", "secondary": ["text"]}, "within one corpus"),
    ],
)
def test_refusals(made_up, options, message):
    with pytest.raises(InputError, match=message):
        explore_contrast(made_up / "known", **options)


def test_the_federalist_markers_are_mosteller_and_wallaces(real_corpus):
    result = explore_contrast(real_corpus("federalist") / "known", author="Hamilton", against="Madison", top=10)
    assert {"upon", "while"} <= {m.feature for m in result.preferred}
    assert "whilst" in {m.feature for m in result.avoided}
