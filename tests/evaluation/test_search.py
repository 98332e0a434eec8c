import json
import signal
from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score

from whowrote.api.evaluation import search
from whowrote.corpus import Corpus, read_corpus
from whowrote.corpus.texts import Token
from whowrote.errors import InputError
from whowrote.evaluation import grid
from whowrote.evaluation.search import grid_points, options_at
from whowrote.tasks.case import prepare
from whowrote.tasks.options import Options

GRID = [
    {"method": "char-svm", "ngram_range": [2, [1, 3]], "min_df": [1, 4], "max_features": ["none", 50]},
    {"method": "word-svm", "classifier": ["svm", "naive-bayes"], "C": [0.1, 10]},
    {"method": "dtgram-svm", "shape": ["anc", "pq"], "siblings": [1, 2]},
    {"method": "cosine-delta"},
]


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    monkeypatch.setenv("WHOWROTE_JOBS", "1")


@pytest.fixture(scope="module")
def corpus(writers):
    """With made-up trees, so that no parser is needed."""

    def sentence(text):
        return tuple(
            Token(word, word, word[0].upper(), "", "", place // 2, "dep", 6 * place - 6, 6 * place - 1)
            for place, word in enumerate(text.split(), 1)
        )

    texts = read_corpus(writers(signal=0.05)).texts
    return Corpus(tuple(replace(text, sentences=(sentence(text.text),)) for text in texts))


def test_counting_once_gives_what_refitting_everything_gives(corpus, monkeypatch):
    counted, count_views = [], grid.count_views
    monkeypatch.setattr(grid, "count_views", lambda d, views, **o: counted.extend(views) or count_views(d, views, **o))
    result = search(corpus, GRID, "kfold:3")
    assert len(result.points) == 8 + 3 + 3 + 1 and len(counted) == 2 + 1 + 3
    planned = result.experiment
    folds = [(split.train, split.test) for split in planned.splits]
    for number, point in enumerate(result.points):
        settings = options_at(point, Options())
        documents = prepare(settings, planned.texts)[0]
        expected = cross_val_score(
            settings.classifier(light=False), documents, planned.labels, cv=folds, scoring="f1_macro"
        )
        assert [result.scores[number, split].macro_f1 for split in range(3)] == pytest.approx(expected), point


def test_chapter_4s_grid_has_each_distinct_setting_once():
    assert len(grid_points("chapter4")) == 3 * (4 + 4 + 16 + 16)


def test_tables_and_pictures_by_shape_size_and_label(corpus, tmp_path):
    small = {"shape": ["anc", "pq"], "ancestors": [1, 2], "label": ["upos", "both"]}
    result = search(corpus, small, "sampled:en,es,authors=3,texts=3,rounds=2")
    result.save(tmp_path)
    assert {path.name for path in tmp_path.glob("*.svg")} == {"by-shape.svg", "by-ancestors.svg", "by-label.svg"}
    rows = [row for row in result.to_frame().to_dicts() if row["shape"] == "pq" and row["split"].startswith("es>en")]
    best = np.reshape([row["macro_f1"] for row in rows], (4, 2)).mean(axis=1).max()
    wanted = {"parameter": "shape", "direction": "es>en", "shape": None, "value": "pq", "macro_f1": pytest.approx(best)}
    assert wanted in result.influence()


def test_only_splits_between_languages_have_a_direction(writers):
    rows = [row | {"topic": f"{row['genre']} #{row['topic'][1]}"} for row in writers()]
    result = search(rows, {"method": "word-svm", "C": [1, 2]}, "leave:topic")
    assert [row["direction"] for row in result.influence()] == ["", ""]


def test_a_method_file_may_have_a_colon_in_its_path(corpus, tmp_path):
    (method := tmp_path / "at 12:30.toml").write_text("method = 'word-svm'")  # Or a drive's letter, on Windows.
    assert len(search(corpus, {"C": [1, 2]}, "kfold:2", method=str(method)).summary()) == 2


def test_a_search_does_not_resume_with_a_changed_word_list(corpus, tmp_path, caplog):
    words = tmp_path / "words.txt"
    breaking = {"method": "cosine-delta", "words": [str(words), str(tmp_path / "absent.txt")]}
    caplog.set_level("INFO", "whowrote")
    for text, resumes in (0, False), (0, True), (1, False):
        words.write_text(corpus.texts[text].text)
        caplog.clear()
        with pytest.raises(InputError, match="word list"):
            search(corpus, breaking, "kfold:2")
        assert ("Resuming" in caplog.text) == resumes


OWN = """
import os, pathlib, signal
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline

class Logged(MultinomialNB):
    def fit(self, X, y):
        with pathlib.Path(__file__).with_name("fits").open("a") as fits:
            print(self.alpha, os.getpid(), file=fits)
        if os.environ.get("DIE_AT") == str(self.alpha):
            os.kill(os.getpid(), signal.SIGKILL)
        return super().fit(X, y)

model = Pipeline([("words", CountVectorizer()), ("bayes", Logged())])
"""


def take_fits(folder):
    lines = (folder / "fits").read_text().splitlines()
    (folder / "fits").unlink()
    return [line.split() for line in lines]


def test_a_killed_search_resumes(writers, write_rows, tmp_path, run):
    (tmp_path / "own.py").write_text(OWN)
    (tmp_path / "grid.toml").write_text(f"method = '{tmp_path}/own.py:model'\n[[grid]]\nbayes__alpha = [1, 2, 3]\n")
    table = write_rows(writers(signal=0.05))
    command = "search", table, "--grid", tmp_path / "grid.toml", "--split", "kfold:2", "--format", "json"
    run(*command, status=-signal.SIGKILL, DIE_AT="3")
    take_fits(tmp_path)
    resumed = run(*command)
    assert "2 of 3 settings are done" in resumed.stderr
    assert [alpha for alpha, _ in take_fits(tmp_path)] == ["3", "3"]
    assert json.loads(resumed.stdout) == search(table, tmp_path / "grid.toml", "kfold:2").to_dict()
    assert len(take_fits(tmp_path)) == 6


def test_a_cluster_gives_the_same_scores(corpus, tmp_path):
    distributed = pytest.importorskip("distributed")
    (tmp_path / "own.py").write_text(OWN)
    both = [{"method": "char-svm", "C": [0.1, 1]}, {"method": f"{tmp_path}/own.py:model"}]
    alone = search(corpus, both, "kfold:2")
    here = {pid for _, pid in take_fits(tmp_path)}
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **loopback) as cluster:
        assert search(corpus, both, "kfold:2", scheduler=cluster.scheduler_address).scores == alone.scores
    assert not here & {pid for _, pid in take_fits(tmp_path)}


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({}, "empty"),
        ({"C": []}, "empty"),
        ({"colour": [1]}, "no parameter"),
        ({"shape": ["round"]}, "cannot be"),
        ({name: list(range(10)) for name in "abcdef"}, "limit"),
        ("absent.toml", "Cannot read the grid"),
        ({"method": "absent.py:model"}, "no file absent.py"),
        ({"method": "absent.toml"}, "Cannot read absent.toml"),
        ({"method": "char-svm", "min_df": 999}, "Lower min_df"),
    ],
)
def test_a_bad_grid_is_refused(corpus, bad, message):
    with pytest.raises(InputError, match=message):
        search(corpus, bad)
