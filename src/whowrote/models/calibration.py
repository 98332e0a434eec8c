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
class Widening:
    """The step from a comparison of some candidates to one of more, on poorer ground."""

    narrow: Judgement
    wide: Judgement
    inside: NDArray[np.bool_]
    """Which of the wide comparison's candidates the narrow one has."""
    facts: Facts
    """Of the narrow comparison."""
    scores: Doubles
    """Of the wide one."""

    @classmethod
    def from_one(cls, wide: Judgement, inside: NDArray[np.bool_], facts: Facts, scores: Doubles) -> "Widening":
        """One candidate alone makes no comparison, so the wide one's facts stand in."""
        return cls(Judgement(np.ones((len(scores), 1)), wide.outsider), wide, inside, facts, scores)

    @property
    def prior_log_odds(self) -> float:
        return float(np.log((~self.inside).sum() / self.inside.sum()))

    @property
    def share(self) -> Doubles:
        """What the wide comparison gives the further candidates."""
        return np.asarray(self.wide.probabilities[:, ~self.inside].sum(axis=1))

    def judgement(self, share: Doubles) -> Judgement:
        """The further candidates get `share`, and the rest goes as the narrow comparison has it."""
        further = self.wide.probabilities[:, ~self.inside] + _TINY
        probabilities = np.empty_like(self.wide.probabilities)
        probabilities[:, self.inside] = self.narrow.probabilities * np.maximum(1 - share, _TINY)[:, None]
        probabilities[:, ~self.inside] = further * (np.maximum(share, _TINY) / further.sum(axis=1))[:, None]
        return Judgement(probabilities, (1 - share) * self.narrow.outsider + share * self.wide.outsider)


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

    def foreign_share(self, step: Widening) -> Doubles:
        """The probability of the candidates who have no text in the questioned language.

        The comparison across languages favours them, since their scores carry the error of moving their texts into
        another language. Against a lone native it is the reverse: all texts in the language share that error.
        """
        terms = self.foreign if step.inside.sum() > 1 else self.lone
        log_odds = _total(terms, foreign_inputs(step)) + step.prior_log_odds
        return np.asarray(1 / (1 + np.exp(-log_odds)))


def judge(model: FusionModel, scoring: Scoring) -> Judgement:
    calibration = load_calibration(resource_path(model.resources, FILE_NAME))
    best = scoring.tiers[0]
    facts = gather_facts(model, best)
    judgement = calibration.judge(best.fused(), facts)
    if (native := lone_native(model, best)) is not None:
        step = Widening.from_one(judgement, native, facts, best.fused())
        judgement = step.judgement(calibration.foreign_share(step))
    for before, tier in pairwise(scoring.tiers):
        wide = calibration.judge(tier.fused(), gather_facts(model, tier))
        step = Widening(judgement, wide, np.isin(tier.members, before.members), facts, tier.fused())
        foreign = tier.comparison.scope.across and not before.comparison.scope.across
        judgement = step.judgement(calibration.foreign_share(step) if foreign else step.share)
    return judgement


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


def foreign_inputs(step: Widening) -> dict[str, Doubles]:
    facts = step.facts
    return {
        "constant": np.ones(len(step.scores)),
        "across": _logit(step.share) - step.prior_log_odds,
        "best_native": step.scores[:, step.inside].max(axis=1),
        "best_foreigner": step.scores[:, ~step.inside].max(axis=1),
        "unlike_natives": _logit(step.narrow.outsider),
        "unlike_all": _logit(step.wide.outsider),
        **{name: _log(facts[name]) for name in ("words", "known_words", "candidates")},
        "top": facts["top"],
        "lead": facts["top"] - facts["second"],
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


def _logit(probabilities: Doubles) -> Doubles:
    kept = np.clip(probabilities, _TINY, 1 - _TINY)
    return np.asarray(np.log(kept / (1 - kept)))
