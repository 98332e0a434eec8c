from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from whowrote.evaluation.metrics import Tally, paired_test


@pytest.mark.filterwarnings("ignore:A single label")
@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("bcde")), min_size=1, max_size=40))
def test_figures_are_scikit_learns(pairs):
    truth, predicted = np.array(pairs).T
    tally = Tally.of(truth, predicted)
    precision, recall, f1, texts = metrics.precision_recall_fscore_support(truth, predicted, zero_division=0)
    expected = f1.mean(), metrics.accuracy_score(truth, predicted), metrics.matthews_corrcoef(truth, predicted)
    assert tally.scores() == pytest.approx(expected)
    found = [[row[name] for row in tally.by_class()] for name in ("precision", "recall", "f1", "texts")]
    assert np.allclose(found, [precision, recall, f1, texts])
    assert (tally.confusion() == metrics.confusion_matrix(truth, predicted)).all()


@pytest.mark.parametrize("seed", range(3))
def test_the_paired_test_matches_all_swaps_of_whole_groups(seed):
    rng = np.random.default_rng(seed)
    truth, groups = rng.choice(list("abc"), 40), rng.integers(6, size=40)
    first, second = (np.where(rng.random(40) < right, truth, rng.choice(list("abc"), 40)) for right in (0.6, 0.3))

    def lead(swapped):
        one, other = np.where(swapped, second, first), np.where(swapped, first, second)
        return metrics.f1_score(truth, one, average="macro") - metrics.f1_score(truth, other, average="macro")

    leads = np.array([lead(np.array(swaps)[groups]) for swaps in product([False, True], repeat=6)])
    observed, p = paired_test(truth, first, second, groups)
    assert observed == pytest.approx(leads[0])
    assert p == pytest.approx((abs(leads) >= abs(leads[0]) - 1e-12).mean(), abs=0.02)


def test_many_passages_of_two_works_prove_nothing():
    truth = np.repeat(["a", "b"], 100)
    assert paired_test(truth, truth, truth[::-1], np.arange(200))[1] < 0.001
    assert paired_test(truth, truth, truth[::-1], np.repeat([0, 1], 100))[1] > 0.4
    assert paired_test(truth, truth, truth, np.arange(200)) == (0, 1)
