import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from whowrote.calibration.posterior import Judgement, Widening, load_posterior
from whowrote.calibration.verdicts import Answer, Note
from whowrote.corpus import Text
from whowrote.storage import RESOURCES

SHIPPED = load_posterior(RESOURCES)


def statistics_of(scores, **given):
    """Of a middling case."""
    ordered, texts = -np.sort(-scores, axis=1), len(scores)
    usual = {"words": 500, "known_words": 3000, "known_passages": 6, "discord": 0.1, "candidates": scores.shape[1]}
    usual["population"] = 1
    found = usual | {"top": ordered[:, 0], "second": ordered[:, 1]} | given
    return defaultdict(lambda: np.zeros(texts), {name: np.broadcast_to(1.0 * v, texts) for name, v in found.items()})


@given(st.integers(0, 1000), st.integers(2, 60))
def test_probabilities_keep_the_scores_order_and_sum_to_one(seed, candidates):
    scores = np.random.default_rng(seed).normal(0, 0.2, (5, candidates))
    judgement = SHIPPED.judge(scores, statistics_of(scores))
    np.testing.assert_allclose(judgement.probabilities.sum(axis=1), 1)
    assert (np.argsort(judgement.probabilities) == np.argsort(scores)).all()
    assert ((judgement.outsider > 0) & (judgement.outsider < 1)).all()


def test_a_weak_lead_and_a_short_text_leave_more_doubt():
    scores = np.array([[0.3, -0.1, -0.2], [0.03, -0.01, -0.02]])
    long, short = (SHIPPED.judge(scores, statistics_of(scores, words=words)) for words in (2000, 60))
    assert long.outsider[0] < long.outsider[1]
    assert (short.probabilities[:, 0] < long.probabilities[:, 0]).all()


def test_nothing_is_extrapolated_past_what_was_fitted_on():
    scores = np.array([[0.1, 0.0]])
    long, longer = (SHIPPED.probabilities(scores, statistics_of(scores, words=words)) for words in (1e5, 1e8))
    assert (long == longer).all()


def test_further_candidates_get_their_share_and_leave_the_others_odds_alone():
    narrow = Judgement(np.array([[0.8, 0.2]]), np.array([0.1]))
    wide = Judgement(np.array([[0.1, 0.3, 0.5, 0.1]]), np.array([0.5]))
    found = Widening(narrow, wide, np.array([True, False, True, False]), {}, np.zeros((1, 4))).judgement(
        np.array([0.2])
    )
    assert found.probabilities[0] == pytest.approx([0.64, 0.15, 0.16, 0.05])
    assert found.outsider == pytest.approx([0.18])


def test_the_fit_recovers_a_known_posterior(monkeypatch):
    """Authors are drawn from a softmax of the scores, and outsiders at a fixed rate."""
    monkeypatch.setattr(sys, "path", [str(Path(__file__).parents[2] / "scripts"), *sys.path])
    from calibration_cases import Trial
    from fit_calibration import fit

    rng = np.random.default_rng(0)
    scores = rng.normal(0, 0.1, (6000, 4))
    true, statistics = softmax(15 * scores, axis=1), statistics_of(scores, discord=10)
    authors = np.where(
        rng.random(len(scores)) < 0.25, -1, (rng.random((len(scores), 1)) > true.cumsum(axis=1)).sum(axis=1)
    )
    judgement = fit([Trial("few", ("c50",), statistics, scores, authors)]).judge(scores, statistics)
    assert np.abs(judgement.probabilities - true).mean() < 0.01
    assert np.abs(judgement.outsider - 0.25).mean() < 0.02


@pytest.mark.parametrize(
    ("outsider", "note", "verdict"),
    [
        (0.05, Note("a remark"), "ann"),
        (0.3, Note("a remark"), "cannot tell"),
        (0.05, Note("untested", withholds=True), "cannot tell"),
        (0.7, Note("a remark"), "probably none of these"),
        (0.7, Note("one was not tried", incomplete=True), "cannot tell"),
    ],
)
def test_the_verdicts(outsider, note, verdict):
    text, shares = Text("q", "Some words.", None, "en"), np.array([0.05, 0.95])
    assert Answer.of(text, ["bob", "ann"], shares, outsider, [note], 0.7).verdict == verdict


def test_a_lower_risk_never_lowers_the_bar_and_a_name_is_likelier_than_not():
    scores = np.random.default_rng(0).normal(0, 0.2, (5, 3))
    bars = np.array([SHIPPED.needed(statistics_of(scores), risk) for risk in np.geomspace(0.005, 0.5, 30)])
    assert (np.diff(bars, axis=0) <= 0).all()
    assert (bars[0] > bars[-1]).all()
    assert (bars >= 0.5).all()


@pytest.mark.parametrize("risk", [0.02, 0.05, 0.1])
def test_the_fitted_bar_lets_the_stated_share_of_fresh_outsiders_pass(risk, monkeypatch):
    monkeypatch.setattr(sys, "path", [str(Path(__file__).parents[2] / "scripts"), *sys.path])
    from calibration_cases import Trial
    from fit_calibration import fit, fit_bar

    def trial(corpus, seed):
        rng = np.random.default_rng(seed)
        scores, truth = rng.normal(0, 0.1, (6000, 3)), np.where(np.arange(6000) % 3, 0, -1)
        scores[:, 0] += 0.2 * (truth == 0)
        return Trial("few", (corpus,), statistics_of(scores), scores, truth)

    trials, fresh = [trial(corpus, seed) for seed, corpus in enumerate(["c50", "imdb62"])], trial("novels", 9)
    fitted = fit_bar(fit(trials), trials)
    judged = fitted.judge(fresh.scores, fresh.statistics)
    named = judged.probabilities.max(axis=1) * (1 - judged.outsider) >= fitted.needed(fresh.statistics, risk)
    assert named[fresh.truth < 0].mean() == pytest.approx(risk, rel=0.4)
