import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.corpus import Text
from whowrote.errors import InputError
from whowrote.evaluation.experiments import plan


def text(number, author, language="en", **metadata):
    return Text(str(number), f"text {number}", author, language, metadata)


def library(seed, authors=4, works=14):
    """Works in one or two languages, of one to three passages each, whose topics and sides vary within a work."""
    rng, texts = np.random.default_rng(seed), []
    for author in range(authors):
        for work in range(works):
            for language in (["en"], ["de"], ["en", "de"])[work % 3]:
                for _ in range(rng.integers(1, 4)):
                    topic, side = f"t{work % 4 if rng.random() < 0.9 else 0}", ["train", "test"][rng.random() < 0.2]
                    texts.append(text(len(texts), f"a{author}", language, title=f"w{work}", topic=topic, split=side))
    return texts


def members(experiment, rows):
    return [experiment.texts[row] for row in rows]


PROTOCOLS = ["kfold:3", "given", "leave:topic", "leave:language", "sampled:en,de,authors=3,texts=2", "novel:en,de"]


@given(st.integers(0, 999), st.sampled_from(PROTOCOLS), st.sampled_from([(), (2,)]))
def test_no_work_straddles_a_split(seed, protocol, caps):
    experiment = plan(library(seed), protocol, seed=seed, caps=caps)
    assert experiment.labels.tolist() == [own.author for own in experiment.texts]
    for split in experiment.splits:
        train, test = members(experiment, split.train), members(experiment, split.test)
        assert train and test and not {own.work for own in train} & {own.work for own in test}
        assert not caps or max(Counter(own.author for own in train).values()) == 2


@given(st.lists(st.integers(5, 20), min_size=2, max_size=6), st.integers(2, 5), st.integers(0, 99))
def test_folds_test_each_text_once_and_are_stratified(sizes, folds, seed):
    authors = [f"a{author}" for author, size in enumerate(sizes) for _ in range(size)]
    experiment = plan([text(*pair) for pair in enumerate(authors)], f"kfold:{folds}", seed=seed)
    assert sorted(row for split in experiment.splits for row in split.test) == list(range(len(authors)))
    for author in set(authors):
        counts = [(experiment.labels[split.test] == author).sum() for split in experiment.splits]
        assert max(counts) - min(counts) <= 1


def test_algorithm_1_samples_the_training_side_only_in_both_directions():
    texts = [text(n, f"a{n % 12}", ["en", "de"][n // 12 % 2]) for n in range(12 * 2 * 13)]
    experiment = plan(texts, "sampled:en,de")
    assert [split.name[:5] for split in experiment.splits] == ["en>de"] * 10 + ["de>en"] * 10
    drawn = set()
    for split in experiment.splits:
        train, test = (
            Counter((t.author, t.language) for t in members(experiment, r)) for r in (split.train, split.test)
        )
        authors = frozenset(author for author, _ in train)
        assert len(authors) == 10
        assert train == {(author, split.name[:2]): 10 for author in authors}
        assert test == {(author, split.name[3:5]): 13 for author in authors}
        drawn.add(authors)
    assert len(drawn) > 5


@given(st.integers(0, 999))
def test_algorithm_2_is_the_thesiss(seed):
    texts, expected = library(seed), {}
    for title in {own.work for own in texts if own.language == "de"}:
        train = frozenset(own.id for own in texts if own.language == "en" and own.work != title)
        expected.setdefault(train, set()).update(own.id for own in texts if own.language == "de" and own.work == title)
    splits = plan(texts, "novel:en,de").splits_by_id()
    assert len(splits) == len(expected)
    assert {frozenset(split["train"]): set(split["test"]) for split in splits} == expected


@pytest.mark.parametrize("protocol", ["kfold", "leave:language"])
def test_for_another_label_no_author_straddles_and_unlabelled_texts_stay_out(protocol):
    texts = [text(n, f"a{n % 20}", ["en", "de"][n % 20 < 10 or n == 19], gender="FM"[n % 2]) for n in range(100)]
    experiment = plan([*texts, text(100, "a0")], protocol, target="Gender")
    assert experiment.unlabelled == 1
    for split in experiment.splits:
        train, test = ({own.author for own in members(experiment, rows)} for rows in (split.train, split.test))
        assert not train & test


def test_a_seed_repeats_and_saved_splits_read_back(tmp_path):
    first, again, other = (plan(library(0), "kfold", caps=[5], seed=seed).splits_by_id() for seed in (1, 1, 2))
    assert first == again != other
    (tmp_path / "splits.json").write_text(json.dumps(first))
    assert plan(library(0), str(tmp_path / "splits.json")).splits_by_id() == first
    with pytest.raises(InputError, match="does not hold splits of these texts"):
        plan(library(0)[:50], str(tmp_path / "splits.json"))


@pytest.mark.parametrize(
    ("protocol", "message"),
    [
        ("folds", "is not a split"),
        ("kfold:1", "at least 2 folds"),
        ("kfold:500", "cannot be made"),
        ("kfold:x", "whole number"),
        ("leave:genre", "The texts have: language, split, title, topic"),
        ("leave:author", "no tested"),
        ("given:topic", "no text to test"),
        ("sampled", "10 are needed"),
        ("sampled:en,fr", "two languages"),
        ("sampled:en,de,people=3", "is not a split"),
        ("novel:en,en", "two languages"),
        ("absent.json", "does not hold splits"),
    ],
)
def test_a_split_that_cannot_be_made_is_refused(protocol, message):
    with pytest.raises(InputError, match=message):
        plan(library(0), protocol)
