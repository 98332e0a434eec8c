"""What a cohort can differ in, other than its writers, must not pass for one author."""

import re

import numpy as np
import pytest

from whowrote import verify


@pytest.fixture(scope="module")
def findings(one_of_many):
    """For the writer's own text, and then twelve innocents'."""

    def run(known=400, questioned=400, cohort=400, genre="letters", sides=str, others=str, texts=4, **options):
        own = [sides(one_of_many("ann", seed, known, genre)) for seed in range(texts)]
        asked = [sides(one_of_many(writer, 99, questioned, genre)) for writer in ["ann", *range(100, 112)]]
        reference = [others(one_of_many(n, seed, cohort)) for n in range(30) for seed in range(2 if cohort > 50 else 9)]
        options = {"reference": reference, "language": "en", "method": "surface"} | options
        return verify(own, asked, **options).documents

    return run


def unmarked(text):
    return re.sub(r"[^\w ]", "", text)


def assert_fair(found):
    own, *others = [finding.likelihood_ratio for finding in found]
    assert own > 2
    assert max(others) < 10
    assert np.median(others) < 1.2


@pytest.mark.parametrize(
    "lengths",
    [{}, {"cohort": 200}, {"cohort": 60}, {"cohort": 1500}, {"questioned": 150}, {"questioned": 2000},
     {"known": 40, "texts": 40}, {"known": 3000, "texts": 1}],
)  # fmt: skip
def test_lengths_are_matched(findings, lengths):
    assert_fair(findings(**lengths))


def test_very_short_texts_are_joined_and_give_weak_support_at_most(findings):
    own, *others = findings(cohort=15)
    assert (own.condition, own.cohort, own.likelihood_ratio) == ("cohort", 270 // 4, 5)
    assert "joined from short texts" in own.notes[-1]
    assert max(finding.likelihood_ratio for finding in others) < 5


def test_short_texts_among_long_ones_do_not_stand_for_the_questioned_one(findings, one_of_many):
    assert_fair(findings(reference=[one_of_many(n, 0, 400 if n < 25 else 55) for n in range(100)]))


@pytest.mark.parametrize("change", [str.lower, str.upper, unmarked, lambda text: unmarked(text).lower()])
def test_texts_are_compared_on_what_all_have(findings, change):
    sides, cohort = findings(sides=change), findings(others=change)
    assert_fair(sides)
    assert "in this text or the known texts, so all texts were compared without" in sides[0].notes[0]
    assert "in the cohort" in cohort[0].notes[0]
    assert [f.likelihood_ratio for f in cohort] == pytest.approx([f.likelihood_ratio for f in sides], rel=0.1)
    assert {finding.likelihood_ratio for finding in findings(sides=change, reference=None)} == {None}


@pytest.mark.parametrize("topic_free", [False, True])
@pytest.mark.parametrize("genre", ["speeches", "sermons", "rewritten"])
def test_a_cohort_of_another_kind_gives_no_ratio(findings, genre, topic_free):
    for finding in findings(genre=genre, topic_free=topic_free):
        assert finding.likelihood_ratio is None
        assert re.search("another kind.*--reference", finding.notes[0])


def test_a_cohort_of_one_sides_kind_still_serves(one_of_many):
    known, asked = [one_of_many("ann", seed, genre="reports") for seed in range(4)], [one_of_many("cyd", 0)]
    for genre in "reports", "letters":
        reference = [one_of_many(writer, 0, genre=genre) for writer in range(30)]
        assert (
            verify(known, asked, reference=reference, language="en", method="surface").documents[0].likelihood_ratio < 2
        )


def test_support_stays_weak_where_both_sides_are_too_short_to_check_the_cohort(one_of_many):
    reference = [one_of_many(writer, 0, 150) for writer in range(30)]
    known, asked = ([one_of_many("ann", seed, 150).replace(" the ", " teh ").replace(",", " ,,")] for seed in (0, 1))
    (finding,) = verify(known, asked, reference=reference, language="en", method="surface").documents
    assert (finding.likelihood_ratio, finding.bounded) == (5, True)
    assert "held at 5" in finding.notes[-1]


def test_a_cohort_that_is_too_small_is_not_passed_over_in_silence(findings, one_of_many):
    finding = findings(reference=[one_of_many(writer, 0) for writer in range(3)])[0]
    assert (finding.condition, finding.notes[0]) == (
        "profiles",
        "The cohort has 3 passages in English, which is too few.",
    )
