"""Texts by none of the candidates seldom get a name."""

import random
import runpy
from pathlib import Path

import pytest

import whowrote
from whowrote import InputError
from whowrote.storage import RESOURCES

DEMO = RESOURCES / "demo"


def named(result):
    return {answer.id for answer in result.documents if answer.author}


@pytest.fixture(scope="module")
def journalists(real_corpus):
    """Texts of CCAT50's test part, on which nothing was fitted."""
    texts = whowrote.read_corpus(real_corpus("c50") / "C50test").texts
    return {author: [t.text for t in texts if t.author == author] for author in sorted({t.author for t in texts})}


@pytest.mark.parametrize("method", ["fusion", "surface"])
def test_the_demos_outsider_is_not_named(method):
    answers = whowrote.attribute(DEMO / "known", DEMO / "questioned", method=method).documents
    assert [answer.author for answer in answers[:3]] == ["Ashcombe", None, "Brandt"]


def test_the_table_gives_probabilities_that_allow_for_an_outsider():
    result = whowrote.attribute(DEMO / "known", DEMO / "questioned/text-2.txt", method="surface")
    [answer], [row] = result.documents, result.rows()
    assert row["probability"] == pytest.approx(answer.ranking[0].probability * (1 - answer.outsider))
    assert f"Ashcombe {row['probability']:.0%}," in str(result)


def test_a_higher_risk_only_adds_names(journalists):
    known = {author: own[:6] for author, own in list(journalists.items())[:3]}
    questioned = [text for own in list(journalists.values())[:6] for text in own[-10:]]
    low, usual, high = (
        named(whowrote.attribute(known, questioned, method="surface", risk=r)) for r in (0.005, 0.05, 0.5)
    )
    assert low < usual < high


@pytest.mark.parametrize("risk", [0, 5, float("nan")])
def test_a_risk_that_cannot_be_kept_is_refused(risk):
    with pytest.raises(InputError, match="risk"):
        whowrote.attribute(DEMO / "known", DEMO / "questioned", risk=risk)


def test_a_shared_edition_seldom_gives_a_wrong_name(journalists):
    """The questioned texts and the first candidate's are respelt and repunctuated alike."""
    editions, rng, wrong = runpy.run_path(str(Path(__file__).parents[2] / "scripts/editions.py")), random.Random(0), []
    for _ in range(12):
        writers, edition = rng.sample(sorted(journalists), 6), editions["Edition"].drawn(rng)
        known = {author: journalists[author][:6] for author in writers[:3]}
        known[writers[0]] = list(map(edition.of, known[writers[0]]))
        asked = {f"{author}~{n}": edition.of(journalists[author][-n]) for author in writers for n in range(1, 5)}
        answers = whowrote.attribute(known, asked, method="surface").documents
        wrong += [answer.author not in (None, answer.id.partition("~")[0]) for answer in answers]
    assert sum(wrong) <= 0.05 * len(wrong)


def test_the_only_candidate_of_a_kind_is_not_named_for_that(journalists):
    read, (suspect, *outsiders) = whowrote.read_corpus(DEMO / "known"), list(journalists.values())[:21]
    known = {author: [text.text for text in read.texts if text.author == author] for author in read.authors}
    answers = whowrote.attribute(known | {"reporter": suspect[:6]}, [own[0] for own in outsiders]).documents
    assert {answer.ranking[0].author for answer in answers} == {"reporter"}
    assert sum(answer.author is not None for answer in answers) <= 2
    undecided = [answer for answer in answers if answer.verdict == "cannot tell"]
    assert undecided and all("Add candidates with texts of that kind" in answer.notes[-1] for answer in undecided)
