"""Turns fused scores and the facts of a case into probabilities, by two small linear models shipped as numbers.

One sets the sharpness of a softmax over the candidates. The other is a logistic regression for "none of them".
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from whowrote.corpus.passages import PASSAGE_WORDS
from whowrote.errors import InputError
from whowrote.models.facts import gather_facts
from whowrote.models.fusion import FusionModel, Scoring
from whowrote.models.ridge import Doubles
from whowrote.models.scoring import softmax
from whowrote.storage import resource_path

Facts = Mapping[str, Doubles]
Terms = Mapping[str, Mapping[str, float]]
"""For each input its `weight`, and the `least` and `greatest` values that it was fitted on."""
FILE_NAME = "calibration.json"
OUTSIDER_SHARE = 1 / 3
"""Of the questioned texts that the calibration was fitted on."""
AS_THEY_ARE = (0.0, 1.0, 0.0)
FOREIGN = (-1.0, 1.0, 1.0)
"""Weights of `widening_inputs` for candidates with no text in the questioned language, from scripts/fit_widening.py."""
_TINY = 1e-12


@dataclass(frozen=True)
class Judgement:
    probabilities: Doubles
    """For each text and candidate, given that a candidate wrote it."""
    outsider: Doubles


@dataclass(frozen=True)
class Calibration:
    sharpness: Terms
    outsider: Terms
    bend: float = 1e6
    """Past so many times the views' discord, a score counts by its logarithm, so a strong runner-up keeps a chance."""

    def bent(self, scores: Doubles, facts: Facts) -> Doubles:
        knee = self.bend * np.maximum(facts["discord"], 1e-4)[:, None]
        return knee * np.arcsinh(scores / knee)

    def probabilities(self, scores: Doubles, facts: Facts) -> Doubles:
        return softmax(self.bent(scores, facts) * np.exp(_total(self.sharpness, sharpness_inputs(facts)))[:, None])

    def judge(self, scores: Doubles, facts: Facts) -> Judgement:
        probabilities = self.probabilities(scores, facts)
        log_odds = _total(self.outsider, outsider_inputs(facts, probabilities.max(axis=1)))
        return Judgement(probabilities, 1 / (1 + np.exp(-log_odds)))


def judge(model: FusionModel, scoring: Scoring) -> Judgement:
    calibration = load_calibration(resource_path(model.resources, FILE_NAME))
    judgement, *wider = (calibration.judge(tier.fused(), gather_facts(model, tier)) for tier in scoring.tiers)
    for (before, tier), own in zip(pairwise(scoring.tiers), wider, strict=True):
        foreign = tier.comparison.scope.across and not before.comparison.scope.across
        judgement = widened(judgement, own, np.isin(tier.members, before.members), FOREIGN if foreign else AS_THEY_ARE)
    return judgement


def widening_inputs(narrow: Judgement, wide: Judgement, inside: NDArray[np.bool_]) -> Doubles:
    """Log odds for the candidates who are not `inside` the narrow comparison, beyond their share of all candidates.

    The columns are a constant, what the wide comparison says, and how unlike the narrow one's candidates a text is.
    """
    prior = np.log((~inside).sum() / inside.sum())
    said = _logit(wide.probabilities[:, ~inside].sum(axis=1)) - prior
    return np.column_stack([np.ones(len(said)), said, _logit(narrow.outsider) - _logit(OUTSIDER_SHARE)])


def widened(narrow: Judgement, wide: Judgement, inside: NDArray[np.bool_], weights: Sequence[float]) -> Judgement:
    """The wide comparison gives the further candidates their share. The rest is shared out as the narrow one has it."""
    odds = np.exp(widening_inputs(narrow, wide, inside) @ np.asarray(weights)) * (~inside).sum() / inside.sum()
    share, further = odds / (1 + odds), wide.probabilities[:, ~inside] + _TINY
    probabilities = np.empty_like(wide.probabilities)
    probabilities[:, inside] = narrow.probabilities * (1 - share[:, None])
    probabilities[:, ~inside] = further / further.sum(axis=1, keepdims=True) * share[:, None]
    return Judgement(probabilities, (1 - share) * narrow.outsider + share * wide.outsider)


@cache
def load_calibration(path: Path) -> Calibration:
    try:
        stored = json.loads(path.read_bytes())
        return Calibration(**{own.name: stored[own.name] for own in fields(Calibration) if own.name in stored})
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} is not a calibration. Make one with scripts/fit_calibration.py.") from error


def sharpness_inputs(facts: Facts) -> dict[str, Doubles]:
    validated = (facts["validated"] > 0).astype(np.float64)
    skill = (facts["accuracy"] - facts["chance"]) / (1 - facts["chance"])
    return {
        "constant": np.ones(len(validated)),
        **{name: _log(facts[name]) for name in ("words", "candidates", "known_words", "known_passages", "discord")},
        **{name: facts[name] for name in ("across", "reference", "parsed", "topic_free", "own_score", "lacking")},
        "validated": validated,
        "skill": np.maximum(skill, 0),
        "distance": facts["to_candidate"],
        "own_distance": facts["to_candidate"] - facts["to_all"],
        "topic_free_lead": np.tanh(facts["plain_lead"] / np.maximum(facts["discord"], 1e-4)),
    }


def outsider_inputs(facts: Facts, top_probability: Doubles) -> dict[str, Doubles]:
    discord = np.maximum(facts["discord"], 1e-4)
    inputs = sharpness_inputs(facts) | {"strangeness": facts["beyond_usual"]}
    length = _log(facts["words"] / PASSAGE_WORDS)  # A longer text's distances are surer.
    return inputs | {
        **{f"{name}_by_length": inputs[name] * length for name in ("distance", "own_distance", "strangeness")},
        "fewness": 1 / facts["candidates"],
        "top": _log(facts["top"]),
        "top_to_discord": facts["top"] / discord,
        "lead_to_discord": (facts["top"] - facts["second"]) / discord,
        "top_to_usual": (facts["validated"] > 0) * np.minimum(facts["top"] / np.maximum(facts["own_score"], 0.02), 2),
        "probability": top_probability,
        "doubt": np.log(1.001 - top_probability),
    }


def _total(terms: Terms, inputs: Facts) -> Doubles:
    """Nothing is extrapolated: an input beyond what was fitted on counts as the nearest value that was."""
    total: Doubles = np.sum(
        [term["weight"] * np.clip(inputs[name], term["least"], term["greatest"]) for name, term in terms.items()],
        axis=0,
    )
    return total


def _log(values: Doubles) -> Doubles:
    return np.log(np.maximum(values, 1e-4))


def _logit(probabilities: Doubles | float) -> Doubles:
    kept = np.clip(probabilities, _TINY, 1 - _TINY)
    return np.asarray(np.log(kept / (1 - kept)))
