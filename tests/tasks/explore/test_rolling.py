from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote import InputError, read_corpus, train
from whowrote.api.explore import explore_rolling
from whowrote.corpus import Corpus
from whowrote.tasks.explore.rolling import steady


@given(st.lists(st.integers(0, 2), min_size=1, max_size=6), st.floats(0, 3))
def test_the_steady_path_is_the_best_of_all(votes, cost):
    def worth(path):
        return sum(np.equal(path, votes)) - cost * sum(a != b for a, b in pairwise(path))

    best = max(map(worth, product(range(3), repeat=len(votes))))
    assert worth(steady(np.eye(3)[votes], cost)) == pytest.approx(best)


@pytest.mark.parametrize("method", ["fusion", "surface", "cosine-delta"])
def test_an_insertion_is_found(made_up, text_by, method):
    parts = [text_by("ann", 50, 90), "Here begins. " + text_by("bob", 51, 70), text_by("ann", 52, 90)]
    ends = np.cumsum([len(part.split()) for part in parts])
    result = explore_rolling(made_up / "known", [" ".join(parts)], window=200, method=method, marks=["Here begins"])
    assert [stretch.candidate for stretch in result.stretches] == ["ann", "bob", "ann"]
    assert [stretch.end for stretch in result.stretches] == pytest.approx(ends, abs=200)
    assert all(a.end + 1 == b.start for a, b in pairwise(result.stretches))
    assert (result.windows[0].start, result.windows[-1].end) == (1, ends[-1])
    assert result.marks == [("Here begins", ends[0] + 1)]
    outsiders = [window.answer.outsider or 0 for window in result.windows]
    assert result.probabilities.sum(axis=1) + outsiders == pytest.approx(1)


def test_a_saved_model_stands_for_the_known_texts(made_up, text_by, tmp_path):
    model, text = train(made_up / "known", tmp_path / "m.whowrote", method="surface"), [text_by("cyd", 7, 90)]
    expected = explore_rolling(made_up / "known", text, method="surface")
    assert explore_rolling(model, text).probabilities == pytest.approx(expected.probabilities, abs=1e-4)


def test_a_script_without_spaces_is_cut_too():
    known = {"甲": ["我们在河边的房子里看书。" * 60], "乙": ["他说你不要去那个市场吧！" * 60]}
    result = explore_rolling(known, [known["甲"][0] + known["乙"][0]], window=100, method="char-svm", language="zh")
    assert [stretch.candidate for stretch in result.stretches] == ["甲", "乙"]


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["a few words"], {}, "no more than one window"),
        (["one text", "another text"], {}, "rolling reads one"),
        (["word " * 900], {"window": 10}, "at least 50"),
        (["word " * 900], {"window": 100, "step": 101}, "from 1 to 100"),
        (["word " * 9000], {"step": 1}, "Raise --step"),
    ],
)
def test_refusals(made_up, texts, options, message):
    with pytest.raises(InputError, match=message):
        explore_rolling(made_up / "known", texts, **options)


def test_the_joint_between_two_novelists(real_corpus):
    def part(name):
        (text,) = read_corpus(real_corpus("british-fiction") / f"{name}.txt", authored=False).texts
        return replace(text, text=" ".join(text.text.split()[20_000:29_000]), author=name.partition("_")[0])

    known = Corpus(tuple(map(part, ["Austen_Emma", "Austen_Pride", "Dickens_Bleak", "Dickens_David"])))
    result = explore_rolling(known, [f"{part('Austen_Sense').text} {part('Dickens_Hard').text}"], method="surface")
    assert [stretch.candidate for stretch in result.stretches] == ["Austen", "Dickens"]
    assert abs(result.stretches[0].end - 9000) <= result.window
