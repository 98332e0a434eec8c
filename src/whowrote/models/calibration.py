"""Turns fused scores and the facts of a case into probabilities, by small linear models shipped as numbers.

One sets the sharpness of a softmax over the candidates. The other is a logistic regression for "none of them". A third
gives their share to candidates who have no text in the questioned language.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from whowrote.corpus.passages import PASSAGE_WORDS
from whowrote.errors import InputError
from whowrote.models.facts import gather_facts, lone_native
from whowrote.models.fusion import FusionModel, Scoring
from whowrote.models.ridge import Doubles
from whowrote.models.scoring import softmax
from whowrote.storage import RESOURCES, resource_path

Facts = Mapping[str, Doubles]
Terms = Mapping[str, Mapping[str, float]]
"""For each input its `weight`, and the `least` and `greatest` values that it was fitted on."""
FILE_NAME = "calibration.json"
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
    foreign: Terms = field(default_factory=lambda: _shipped().foreign)
    lone: Terms = field(default_factory=lambda: _shipped().lone)
    """Takes the place of `foreign` where just one candidate has text in the questioned language."""

    def bent(self, scores: Doubles, facts: Facts) -> Doubles:
        knee = self.bend * np.maximum(facts["discord"], 1e-4)[:, None]
        return knee * np.arcsinh(scores / knee)

    def probabilities(self, scores: Doubles, facts: Facts) -> Doubles:
        return softmax(self.bent(scores, facts) * np.exp(_total(self.sharpness, sharpness_inputs(facts)))[:, None])

    def judge(self, scores: Doubles, facts: Facts) -> Judgement:
        probabilities = self.probabilities(scores, facts)
        log_odds = _total(self.outsider, outsider_inputs(facts, probabilities.max(axis=1)))
        return Judgement(probabilities, 1 / (1 + np.exp(-log_odds)))

    def foreign_share(self, narrow: Judgement, wide: Judgement, scores: Doubles, inside: NDArray[np.bool_]) -> Doubles:
        """The probability of the candidates who have no text in the questioned language.

        The comparison across languages favours them, since their scores carry the error of moving their texts into
        another language. Against a lone native it is the reverse: all texts in the language share that error.
        """
        terms = self.foreign if inside.sum() > 1 else self.lone
        log_odds = _total(terms, foreign_inputs(narrow, wide, scores, inside)) + prior_log_odds(inside)
        return np.asarray(1 / (1 + np.exp(-log_odds)))


def judge(model: FusionModel, scoring: Scoring) -> Judgement:
    calibration = load_calibration(resource_path(model.resources, FILE_NAME))
    judgement, *wider = (calibration.judge(tier.fused(), gather_facts(model, tier)) for tier in scoring.tiers)
    if (inside := lone_native(model, scoring.tiers[0])) is not None:
        alone = on_their_own(judgement)
        share = calibration.foreign_share(alone, judgement, scoring.tiers[0].fused(), inside)
        judgement = _widened(alone, judgement, inside, share)
    for (before, tier), wide in zip(pairwise(scoring.tiers), wider, strict=True):
        inside = np.isin(tier.members, before.members)
        share = wide.probabilities[:, ~inside].sum(axis=1)
        if tier.comparison.scope.across and not before.comparison.scope.across:
            share = calibration.foreign_share(judgement, wide, tier.fused(), inside)
        judgement = _widened(judgement, wide, inside, share)
    return judgement


def on_their_own(wide: Judgement) -> Judgement:
    """Stands for the comparison within a language that one candidate cannot have."""
    return Judgement(np.ones((len(wide.outsider), 1)), wide.outsider)


def _widened(narrow: Judgement, wide: Judgement, inside: NDArray[np.bool_], share: Doubles) -> Judgement:
    """The candidates who are not `inside` the narrow comparison get `share`. The rest goes as that one has it."""
    further = wide.probabilities[:, ~inside] + _TINY
    probabilities = np.empty_like(wide.probabilities)
    probabilities[:, inside] = narrow.probabilities * np.maximum(1 - share[:, None], _TINY)
    probabilities[:, ~inside] = further / further.sum(axis=1, keepdims=True) * np.maximum(share[:, None], _TINY)
    return Judgement(probabilities, (1 - share) * narrow.outsider + share * wide.outsider)


@cache
def load_calibration(path: Path) -> Calibration:
    try:
        stored = json.loads(path.read_bytes())
        return Calibration(**{own.name: stored[own.name] for own in fields(Calibration) if own.name in stored})
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} is not a calibration. Make one with scripts/fit_calibration.py.") from error


def _shipped() -> Calibration:
    return load_calibration(RESOURCES / FILE_NAME)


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


def foreign_inputs(
    narrow: Judgement, wide: Judgement, scores: Doubles, inside: NDArray[np.bool_]
) -> dict[str, Doubles]:
    """`scores` are those of the wide comparison, and `inside` marks the candidates of the narrow one."""
    return {
        "constant": np.ones(len(scores)),
        "across": _logit(wide.probabilities[:, ~inside].sum(axis=1)) - prior_log_odds(inside),
        "unlike_natives": _logit(narrow.outsider),
        "best_native": scores[:, inside].max(axis=1),
    }


def prior_log_odds(inside: NDArray[np.bool_]) -> float:
    return float(np.log((~inside).sum() / inside.sum()))


def _total(terms: Terms, inputs: Facts) -> Doubles:
    """Nothing is extrapolated: an input beyond what was fitted on counts as the nearest value that was."""
    total: Doubles = np.sum(
        [term["weight"] * np.clip(inputs[name], term["least"], term["greatest"]) for name, term in terms.items()],
        axis=0,
    )
    return total


def _log(values: Doubles) -> Doubles:
    return np.log(np.maximum(values, 1e-4))


def _logit(probabilities: Doubles) -> Doubles:
    kept = np.clip(probabilities, _TINY, 1 - _TINY)
    return np.asarray(np.log(kept / (1 - kept)))
