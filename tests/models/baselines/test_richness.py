from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.features.documents import Document
from whowrote.models.baselines.richness import Life


@given(st.lists(st.sampled_from("abcdef"), max_size=60))
def test_a_short_text_is_measured_whole(words):
    uses = Counter(words).values()
    bands = [sum(least <= count <= most for count in uses) for least, most in [(1, 99), (1, 1), (2, 4), (5, 10)]]
    shares = [band / max(len(words), 1) for band in bands]
    measured = Life(fragments=(60,), samples=3).transform([Document(" ".join(words), "en")])
    np.testing.assert_allclose(measured[0], [*shares, 0, 0, 0, 0] * 2)


def test_runs_keep_the_order_and_bags_do_not():
    life = Life(fragments=(2,), samples=4000)
    measured = dict(zip(life.get_feature_names_out(), life.transform(["a b " * 50])[0], strict=True))
    assert measured["types in runs of 2: mean"] == 1
    assert measured["types used once in bags of 2: mean"] == pytest.approx(50 / 99, abs=0.03)


def test_a_text_is_measured_alike_in_any_company(writings):
    documents, _ = writings(1)
    np.testing.assert_array_equal(Life().transform(documents)[2:], Life().transform(documents[2:]))
