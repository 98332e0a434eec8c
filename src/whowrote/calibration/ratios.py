"""Turns a measure into a likelihood ratio, with numbers that scripts/fit_verification.py fits, and words it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Self

import numpy as np

from whowrote.arrays import Doubles
from whowrote.errors import InputError
from whowrote.features import Signature
from whowrote.scoring.cohort.kinds import Match
from whowrote.scoring.cohort.plans import Condition, Plan
from whowrote.scoring.cohort.trials import Measure
from whowrote.storage import resource_path

FILE = "verification.json"
FACTS = 4
"""The questioned and the known text's length, how far the former was cut to match the cohort, and the cohort's size."""
WEAK = 5.0
"""The greatest ratio where a shared genre can pass for a shared author."""
_UNCUT_WORDS = 375
"""The shortest passages that a long text falls into with no cohort to match."""
ENFSI_SCALE = (
    (2, "no"), (10, "weak"), (100, "moderate"), (1_000, "moderately strong"), (10_000, "strong"),
    (1_000_000, "very strong"), (float("inf"), "extremely strong"),
)  # fmt: skip


@dataclass(frozen=True)
class Curve:
    """The log ratio is `slope * (score - middle)`. The slope's logarithm and the middle are linear in the facts."""

    slope: Doubles
    middle: Doubles
    mix: Doubles
    """The weights of likeness and homogeneity in the score."""
    lowest_facts: Doubles
    highest_facts: Doubles
    bounds: Doubles
    """The least and greatest ratio that the trials supported."""

    def log_ratios(self, scores: Doubles, facts: Doubles) -> Doubles:
        """Unbounded, for a row a trial. Nothing is gained from more text than was tested."""
        terms = np.insert(np.clip(facts, self.lowest_facts, self.highest_facts), 0, 1, axis=1)
        logarithms: Doubles = np.exp(terms @ self.slope) * (scores @ self.mix - terms @ self.middle)
        return logarithms


@dataclass(frozen=True)
class Ratio:
    value: float
    bounded: bool
    """Whether the score lay beyond what the calibration supports."""
    doubted: bool = False
    """Whether it was held to weak support, because the cohort may be of another kind."""


@dataclass(frozen=True)
class RatioCurves:
    curves: Mapping[str, Curve]
    views: Mapping[str, Signature]
    """The `score_signatures` of the scores that they were fitted on."""

    @classmethod
    def load(cls, resources: Path) -> Self:
        path = resource_path(resources, FILE)
        try:
            stored = json.loads(path.read_bytes())
            names = [curve_name(*case) for case in product(Condition, (True, False), (True, False))]
            curves = {name: _checked(stored["curves"][name]) for name in names if name in stored["curves"]}
            return cls(curves, dict(stored.get("views", {})))
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path} is not a calibration. Make it again with scripts/fit_verification.py.") from error

    def ratio(self, measure: Measure) -> Ratio | None:
        """None if the calibration was fitted on no trials of this kind."""
        plan = measure.plan
        if (curve := self.curves.get(curve_name(plan.condition, plan.scope.parsed, measure.topic_free))) is None:
            return None
        logarithm = curve.log_ratios(measure.scores()[None], facts_of(measure)[None])[0]
        kept = np.clip(logarithm, *np.log(curve.bounds))
        if kept > np.log(WEAK) and measure.match() not in (None, Match.GOOD):
            return Ratio(WEAK, bounded=True, doubted=True)
        return Ratio(float(f"{np.exp(kept):.4g}"), bool(kept != logarithm))


def curve_name(condition: Condition, parsed: bool, topic_free: bool) -> str:
    return f"{condition}, {'parsed' if parsed else 'plain'}{', topic-free' * topic_free}"


def facts_of(measure: Measure) -> Doubles:
    """Each is about 0 for a middling case."""
    plan = measure.plan
    words, known_words = max(plan.words, 1), max(plan.known_words, 1)
    shortening = min(measure.passage_words / min(words, _UNCUT_WORDS), 1) if plan.condition.has_cohort else 1
    return np.array([np.log(words / 500), np.log(known_words / 1500), np.log(shortening), _scarcity(plan)])


def wording(ratio: float) -> str:
    """The verbal scale of the ENFSI guideline for evaluative reporting.

    >>> wording(40), wording(0.2), wording(1.5)
    ('moderate support for the same author', 'weak support for a different author', 'no support for either')
    """
    strength = next(words for limit, words in ENFSI_SCALE if max(ratio, 1 / ratio) < limit)
    side = "either" if strength == "no" else "the same author" if ratio > 1 else "a different author"
    return f"{strength} support for {side}"


def _scarcity(plan: Plan) -> float:
    return float(4 / np.sqrt(plan.cohort_size + 4) - 1)


def _checked(stored: Mapping[str, list[float]]) -> Curve:
    curve = Curve(**{name: np.array(values, np.float64) for name, values in stored.items()})
    shapes = [values.shape for values in vars(curve).values()]
    if shapes != [(FACTS + 1,), (FACTS + 1,), (2,), (FACTS,), (FACTS,), (2,)]:
        raise ValueError("a curve has too few or too many numbers")
    finite = np.isfinite(np.concatenate(list(vars(curve).values()))).all()
    if not (finite and 0 < curve.bounds[0] <= 1 <= curve.bounds[1]):
        raise ValueError("a curve's numbers are out of range")
    return curve
