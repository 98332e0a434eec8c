import json
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote import InputError
from whowrote.calibration.ratios import FACTS, FILE, RatioCurves, wording
from whowrote.storage import RESOURCES

SHIPPED = RatioCurves.load(RESOURCES)


@pytest.mark.parametrize(
    ("ratio", "strength"),
    [(2, "weak"), (10, "moderate"), (999, "moderately strong"), (1e3, "strong"),
     (5e4, "very strong"), (2e6, "extremely strong")],
)  # fmt: skip
def test_the_scale_is_enfsis_in_both_directions(ratio, strength):
    assert wording(ratio) == f"{strength} support for the same author"
    assert wording(1 / ratio) == f"{strength} support for a different author"
    assert wording(1) == wording(0.6) == "no support for either"


@given(st.floats(-1, 1), st.lists(st.floats(-20, 20), min_size=FACTS, max_size=FACTS))
def test_more_likeness_never_lowers_a_shipped_ratio(score, facts):
    assert len(SHIPPED.curves) == 16
    for curve in SHIPPED.curves.values():
        lower, higher = curve.log_ratios(np.array([[score, 0], [score + 0.01, 0]]), np.array([facts, facts]))
        assert lower < higher


@pytest.mark.parametrize("change", [{"bounds": [2, 3]}, {"slope": [1]}, {"mix": ["a", "b"]}, {"extra": [1]}])
def test_a_damaged_calibration_is_refused(tmp_path, change):
    stored = json.loads((RESOURCES / FILE).read_text())
    stored["curves"]["cohort, parsed"] |= change
    (tmp_path / FILE).write_text(json.dumps(stored))
    with pytest.raises(InputError, match="not a calibration"):
        RatioCurves.load(tmp_path)


def test_the_fit_recovers_the_true_ratios_of_two_normal_distributions(monkeypatch):
    monkeypatch.setattr(sys, "path", [str(Path(__file__).parents[2] / "scripts"), *sys.path])
    from fit_verification import Sample, fit

    rng, size = np.random.default_rng(0), 4000
    same = np.arange(size) % 2 == 0
    scores = np.column_stack([rng.normal(0.1 * same, 0.04), np.zeros(size)])
    facts = rng.normal(size=(size, FACTS))
    curve = fit(Sample(rng.choice(["a", "b"], size), np.full(size, ""), same, scores, facts, np.zeros(size)), "cohort")
    assert np.abs(curve.log_ratios(scores, facts) - (scores[:, 0] - 0.05) * 0.1 / 0.04**2).mean() < 0.4
    assert 1 / 2000 <= curve.bounds[0] < 1 / 20
    assert 20 < curve.bounds[1] <= 2000  # No more than one over the number of trials can be shown.
