import csv
import gc
import json
import weakref
from dataclasses import replace
from typing import ClassVar

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from whowrote.api.evaluation import evaluate
from whowrote.corpus import Corpus, read_corpus
from whowrote.errors import InputError
from whowrote.scoring.comparison import Comparison


def test_the_command_equals_scikit_learn_on_the_exported_splits(writers, write_rows, tmp_path, run):
    rows = writers(signal=0.04)
    arguments = "--method", "word-svm", "--method", "surface", "--split", "kfold:3", "--format", "json"
    result = json.loads(run("evaluate", write_rows(rows), *arguments, "-o", tmp_path / "out").stdout)
    by_id, expected = {row["id"]: row for row in rows}, {}
    for split in json.loads((tmp_path / "out" / "splits.json").read_text()):
        model = make_pipeline(TfidfVectorizer(), LinearSVC())
        model.fit(*([by_id[id_][name] for id_ in split["train"]] for name in ("text", "author")))
        expected |= zip(split["test"], model.predict([by_id[id_]["text"] for id_ in split["test"]]), strict=True)
    with (tmp_path / "out" / "predictions.csv").open() as file:
        assert {row["id"]: row["predicted"] for row in csv.DictReader(file) if row["method"] == "word-svm"} == expected
    accuracy = np.mean([by_id[id_]["author"] == author for id_, author in expected.items()])
    assert {row["method"]: row["accuracy"] for row in result["methods"]}["word-svm"] == pytest.approx(accuracy)
    assert 0.3 < accuracy < 1 and len(result["differences"]) == 1 and not result["fitted_on"]
    assert "writer0" in (tmp_path / "out" / "confusion.svg").read_text()


@pytest.mark.parametrize(
    "split", ["kfold", "given", "leave:topic", "leave:language", "sampled:authors=4,texts=4,rounds=2", "novel:en,es"]
)
def test_shuffled_labels_score_at_chance(writers, split):
    """Passages of a work are alike, so a work on both sides would give its random label away."""
    corpus = read_corpus(writers(works=24, passages=3))

    def accuracy(**options):
        return evaluate(corpus, split, method="word-svm", passage_words=30, **options).pooled("word-svm").scores()[1]

    assert accuracy() > 0.8
    assert np.mean([accuracy(shuffle_labels=True, seed=seed) for seed in range(5)]) == pytest.approx(0.25, abs=0.09)


class Spy:
    alive: ClassVar = weakref.WeakSet()

    def fit(self, texts, labels):
        assert not self.alive
        self.alive.add(self)
        self.seen, self.label = set(map(str, texts)), labels[0]

    def predict(self, texts):
        assert not self.seen.intersection(map(str, texts))
        return [self.label] * len(texts)


def test_a_model_sees_no_test_text_and_is_gone_before_the_next(writers):
    assert evaluate(writers(), "kfold:3", method=Spy()).summary()[0]["accuracy"] == 0.25


def test_a_fused_model_goes_without_the_garbage_collector(writers):
    gc.collect()
    gc.disable()
    try:
        before = sum(type(found) is Comparison for found in gc.get_objects())
        evaluate(writers(), "kfold:2", method="surface")
        assert sum(type(found) is Comparison for found in gc.get_objects()) == before
    finally:
        gc.enable()


def test_texts_on_both_sides_are_reported(writers):
    known, tested = writers(), [row | {"title": ""} for row in writers(seed=1)]
    tested[3]["text"] = known[5]["text"] + " and so on"
    result = evaluate(known, test=tested, method="char-svm")
    assert result.to_dict()["on_both_sides"] == {f"test/{tested[3]['id']}": f"train/{known[5]['id']}"}
    assert "On both sides" in str(result)


def test_a_corpus_behind_the_shipped_resources_is_marked_under_any_name(real_corpus):
    speeches = read_corpus(real_corpus("parl-ca-es")).texts
    part = [replace(text, id=str(n), author=f"x{n % 2}", metadata={}) for n, text in enumerate(speeches[:12])]
    assert evaluate(Corpus(tuple(part)), "kfold:2", method="surface").cautions.fitted_on == ["parl-ca-es"]
    assert evaluate(Corpus(tuple(part)), "kfold:2", method="char-svm").cautions.fitted_on == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": ["char-svm", "nothing"]}, "no method"),
        ({"max_texts": 0}, "no text to train on"),
        ({"passage_words": 1}, "too short"),
        ({"seed": -1}, "seed"),
        ({"split": "kfold", "test": ["a text"]}, "Drop either"),
    ],
)
def test_bad_options_are_refused(writers, options, message):
    with pytest.raises(InputError, match=message):
        evaluate(writers(), **options)
