"""Made-up writers whose texts are their own offset plus their language's, so that the true shift is known."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from whowrote.scoring.adaptation import CARRIED_SHARE, estimate_shift
from whowrote.scoring.profiles import Profile

WIDTH = 40
RNG = np.random.default_rng(0)
LANGUAGES = {"en": RNG.uniform(1, 2, WIDTH), "de": RNG.uniform(2, 3, WIDTH)}
WRITERS = RNG.normal(0, 0.1, (30, WIDTH))


def texts(writers, language):
    return csr_array((WRITERS[writers] + LANGUAGES[language]).astype(np.float32))


def profile(*languages):
    means = np.array([LANGUAGES[code] for code in languages], np.float32).reshape(-1, WIDTH)
    names = np.full(len(languages), "corpus"), np.full(len(languages), ""), np.array(languages, np.str_)
    return Profile(*names, np.arange(WIDTH, dtype=np.uint64), means, np.ones(WIDTH, bool))


def shift(authors, known_profile, reference=None):
    authors = np.array(authors)
    return estimate_shift(texts(authors, "en"), authors, np.full(len(authors), "en"), "de", known_profile, reference)


def test_the_candidates_mean_moves_as_the_profile_does_with_each_writer_counting_the_same():
    found = shift([0, 0, 0, 0, 1, 2], profile("en", "de"))
    offset = WRITERS[:3].mean(axis=0)
    np.testing.assert_allclose(found.centres[0], LANGUAGES["en"] + offset, atol=1e-5)
    np.testing.assert_allclose(found.centres[-1], LANGUAGES["de"] + CARRIED_SHARE * offset, atol=1e-5)


def test_with_no_profile_nothing_moves():
    found = shift([0, 1, 2], profile())
    np.testing.assert_allclose(found.centres[-1], found.centres[0], atol=1e-6)


def test_reference_texts_stand_in_for_a_profile_and_are_learnt_as_nuisances():
    found = shift([0, 1, 2], profile(), texts(np.arange(3, 30), "de"))
    assert np.abs(found.centres[-1] - LANGUAGES["de"]).max() < 0.1
    assert found.reference_rows == 27
    np.testing.assert_allclose(found.nuisances[-27:].sum(axis=0), 0, atol=1e-4)


def test_one_reference_text_is_trusted_less_than_many():
    one, many = (texts(np.full(size, 5), "de") for size in (1, 20))
    distances = [np.abs(shift([0, 1], profile("en", "de"), r).centres[-1] - one.toarray()).sum() for r in (one, many)]
    assert distances[1] == pytest.approx(0, abs=1e-3)
    assert distances[0] > 1


def test_a_lone_native_is_not_centred_on_themselves():
    rows = csr_array(np.vstack([texts([0, 1], "en").toarray(), texts([2], "de").toarray()]))
    found = estimate_shift(rows, np.arange(3), np.array(["en", "en", "de"]), "de", profile("en", "de"), None)
    np.testing.assert_allclose(found.centres[-1], LANGUAGES["de"] + CARRIED_SHARE * WRITERS[:2].mean(axis=0), atol=1e-5)
