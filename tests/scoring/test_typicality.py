import numpy as np
import pytest
from scipy.sparse import csr_array

from whowrote.features.kernel import Counts
from whowrote.scoring.typicality import Typicality

WIDTH = 500


def counted(dense):
    return Counts(csr_array(dense.astype(np.int32)), np.arange(WIDTH, dtype=np.uint64), dense.sum(axis=1))


def writer(rng, oddness):
    rates = rng.lognormal(0, oddness, WIDTH) / np.arange(1, WIDTH + 1)
    return rates / rates.sum()


@pytest.fixture
def case():
    rng = np.random.default_rng(0)
    writers = [writer(rng, 0.3) for _ in range(3)]
    authors = rng.permutation(np.arange(60) % 3)
    return rng, writers, Typicality.of(counted(np.array([rng.multinomial(2000, writers[a]) for a in authors])), authors)


def measured(habits, dense, candidate):
    return habits.distances(habits.usage(counted(dense)), np.full(len(dense), candidate))


def test_a_writer_is_nearest_to_their_own_habits_and_a_stranger_is_far_from_all(case):
    rng, writers, habits = case
    own, strange = (rng.multinomial(3000, rates, 30) for rates in (writers[1], writer(rng, 1.0)))
    assert measured(habits, own, 1).to_candidate.max() < measured(habits, own, 0).to_candidate.min()
    assert abs(np.median(measured(habits, own, 1).beyond_usual)) < 0.5
    assert measured(habits, strange, 1).beyond_usual.min() > 1


def test_length_hardly_moves_a_distance(case):
    rng, _, habits = case
    rates = writer(rng, 0.5)
    short, long = (np.median(measured(habits, rng.multinomial(n, rates, 200), 0).to_candidate) for n in (1000, 30_000))
    assert abs(short - long) < 0.3


def test_texts_with_no_features_have_finite_distances(case):
    assert np.isfinite(measured(case[2], np.zeros((1, WIDTH), int), 0)).all()
