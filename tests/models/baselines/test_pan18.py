import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from whowrote.evaluation.wide_search import Outcome, WideSearch
from whowrote.models.baselines.pan18 import Pan18, grid_scores, splits_by_work
from whowrote.models.methods import find_method
from whowrote.models.table import PAN18_FIXED, PAN18_GRID


def plain(C, size, strip_accents, **weighting):
    accents = "unicode" if strip_accents else None
    vectoriser = TfidfVectorizer(analyzer="char", ngram_range=(size, size), strip_accents=accents, **weighting)
    return make_pipeline(vectoriser, LinearSVC(C=C, dual=True, tol=1e-6, max_iter=10**5, random_state=0))


def test_the_search_scores_as_plain_pipelines_do(writings):
    documents, authors = writings(5, habit=0.15)
    numbers = np.unique(authors, return_inverse=True)[1]
    splits = splits_by_work(documents, numbers, 5)
    scores = grid_scores(documents, numbers, PAN18_GRID, splits)
    assert scores.size * len(splits) == 10_800
    assert scores.std() > 0.05
    for flat in np.random.default_rng(0).choice(scores.size, 25):
        place = np.unravel_index(flat, scores.shape)
        setting = {name: values[index] for (name, values), index in zip(PAN18_GRID.items(), place, strict=True)}
        expected = cross_val_score(
            plain(**setting), [d.text for d in documents], numbers, cv=splits, scoring="f1_macro"
        )
        assert scores[place] == pytest.approx(expected.mean()), setting


def test_the_best_setting_is_fitted_on_all_known_texts(writings):
    (known, authors), (questioned, _) = writings(5, habit=0.2), writings(3, seed=1)
    ours = Pan18(sizes=(1, 4), min_dfs=(15, 1)).fit(known, authors)
    assert ours.best_params_["min_df"] == 1  # No fold has 15 known texts.
    expected = plain(**ours.best_params_).fit([d.text for d in known], authors)
    np.testing.assert_allclose(
        ours.decision_function(questioned), expected.decision_function([d.text for d in questioned]), atol=2e-3
    )


def test_works_stay_whole_and_an_only_work_is_never_tested(writings):
    documents, authors = writings(6)
    works = ["only" if author == "cyd" else f"{author}{place // 6}" for place, author in enumerate(authors)]
    documents = [replace(document, work=work) for document, work in zip(documents, works, strict=True)]
    splits = splits_by_work(documents, np.unique(authors, return_inverse=True)[1], 5)
    assert sorted(i for _, test in splits for i in test) == [i for i, work in enumerate(works) if work != "only"]
    assert all({works[i] for i in train}.isdisjoint(works[i] for i in test) for train, test in splits)


def test_one_text_an_author_takes_the_first_setting(writings, caplog):
    questioned, authors = writings(2, seed=1)
    assert Pan18().fit(*writings(1)).predict(questioned).tolist() == authors
    assert "cannot search" in caplog.text


def test_a_problem_shares_its_vote_among_tied_settings(tmp_path):
    def outcome(*norms):
        return Outcome("", 1.0, [PAN18_FIXED | {"norm": norm} for norm in norms])

    search = WideSearch(PAN18_GRID, [outcome("l2", "l1", "l1", None), outcome(None), outcome("l2", None)])
    assert search.votes("norm") == {"l2": 0.75, "l1": 0.5, None: 1.75}
    (tmp_path / "found.toml").write_text(search.to_toml())
    assert find_method(tmp_path / "found.toml", {}).build().norm is None


def test_the_command_searches_a_collection(writings, tmp_path, run):
    documents, authors = writings(2)
    texts = {f"{author}/{place}.txt": d.text for place, (d, author) in enumerate(zip(documents, authors, strict=True))}
    info = {"unknown-folder": "unknown", "candidate-authors": [{"author-name": author} for author in authors[:3]]}
    for name, text in (texts | {"unknown/1.txt": "who is it", "problem-info.json": json.dumps(info)}).items():
        (tmp_path / "one" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "one" / name).write_text(text, "utf-8")
    (tmp_path / "collection-info.json").write_text('[{"problem-name": "one", "language": "en"}]')
    done = run("pan18-search", tmp_path, "-o", tmp_path / "found.toml", "--format", "json")
    one, majority = json.loads(done.stdout)["problems"]
    assert (one["macro_f1"], majority["size"]) == (1, "searched")
    assert float(majority["C"]) == find_method(tmp_path / "found.toml", {}).build().C
