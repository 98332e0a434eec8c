import numpy as np
import pytest
from scipy.spatial.distance import cosine

from whowrote.scoring.pairwise import PairwiseScorer

RNG = np.random.default_rng(0)
HABITS = RNG.normal(size=(4, 64)).astype(np.float32)
BACKGROUND = RNG.normal(size=(100, 64)).astype(np.float32)
AUTHORS, WORKS, WORDS = np.repeat(np.arange(3), 4), np.arange(12), np.full(12, 300)


def texts_by(writers, seed=1):
    return HABITS[writers] + np.random.default_rng(seed).normal(size=(len(writers), 64)).astype(np.float32)


def test_a_text_goes_to_its_writer_and_an_outsiders_stands_further_off():
    scorer = PairwiseScorer(texts_by(AUTHORS), AUTHORS, WORKS, WORDS, BACKGROUND)
    scores = scorer.scores(questioned := texts_by(np.arange(4), seed=2))
    assert scores[:3].argmax(axis=1).tolist() == [0, 1, 2]
    assert scores[3].max() < scores.diagonal().min()
    excess = scorer.statistics(questioned, WORDS[:4], scores.argmax(axis=1))["excess_distance"]
    assert excess.argmax() == 3


def test_the_yardstick_leaves_out_whole_works():
    vectors, works, words = texts_by(AUTHORS[:3]), np.array([7, 7, 9]), np.array([100, 300, 200])
    yardstick = PairwiseScorer(vectors, AUTHORS[:3], works, words, BACKGROUND).yardstick
    first = (vectors[0] + 3 * vectors[1]) / 4
    expected = 1 - cosine(first, vectors[2]), np.log(np.square(first - vectors[2]).sum())
    assert yardstick[:2, 0] == pytest.approx(expected, abs=1e-4)


def test_a_likeness_that_the_background_shares_counts_for_less():
    known, questioned = texts_by(AUTHORS), texts_by(AUTHORS[:1], seed=2)
    crowded = np.vstack([BACKGROUND, texts_by(np.zeros(40, int), seed=3)])
    rare, common = (
        PairwiseScorer(known, AUTHORS, WORKS, WORDS, rows).scores(questioned) for rows in (BACKGROUND, crowded)
    )
    assert common[0, 0] < rare[0, 0] / 2


@pytest.mark.parametrize("rows", [0, 1, 100])
def test_one_known_text_and_an_empty_questioned_one_give_finite_statistics(rows):
    zero = np.zeros(1, np.int64)
    scorer = PairwiseScorer(texts_by(zero), zero, zero, WORDS[:1], BACKGROUND[:rows])
    statistics = scorer.statistics(np.zeros((1, 64), np.float32), zero, zero)
    assert np.isfinite(list(statistics.values())).all()
    assert statistics["excess_distance"] == 0
