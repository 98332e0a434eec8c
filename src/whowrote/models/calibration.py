"""Turns fused scores and the facts of a case into probabilities, by two small linear models shipped as numbers.

One sets the sharpness of a softmax over the candidates. The other is a logistic regression for "none of them".
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from whowrote.corpus.passages import PASSAGE_WORDS
from whowrote.errors import InputError
from whowrote.models.facts import gather_facts
from whowrote.models.fusion import FusionModel, Scored
from whowrote.models.ridge import Doubles
from whowrote.models.scoring import softmax
from whowrote.storage import resource_path

Facts = Mapping[str, Doubles]
Terms = Mapping[str, Mapping[str, float]]
"""For each input its `weight`, and the `least` and `greatest` values that it was fitted on."""
FILE_NAME = "calibration.json"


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


def judge(model: FusionModel, scored: Scored) -> Judgement:
    return load_calibration(resource_path(model.resources, FILE_NAME)).judge(
        scored.fused(), gather_facts(model, scored)
    )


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
        **{name: facts[name] for name in ("across", "reference", "parsed", "topic_free", "own_score")},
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
