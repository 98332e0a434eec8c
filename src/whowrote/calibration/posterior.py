"""Turns fused scores and the statistics of a case into probabilities, by small linear models shipped as numbers.

One sets the sharpness of a softmax over the candidates, and one is a logistic regression for "none of them". A third
gives their share to candidates who have no text in the questioned language. The last sets the bar for a name.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.special import expit, logit, softmax

from whowrote.arrays import Doubles, Mask
from whowrote.calibration.inputs import (
    Inputs,
    apartness,
    bar_inputs,
    case_statistics,
    floored_log,
    lone_native,
    outsider_inputs,
    population_inputs,
    sharpness_inputs,
)
from whowrote.errors import InputError
from whowrote.features import Signature
from whowrote.scoring import Scoring
from whowrote.storage import resource_path

Terms = Mapping[str, Mapping[str, float]]
"""For each input its `weight`, and the `least` and `greatest` values that it was fitted on."""
FILE_NAME = "calibration.json"
_TINY = 1e-12


@dataclass(frozen=True)
class Judgement:
    probabilities: Doubles
    """For each text and candidate, given that a candidate wrote it."""
    outsider: Doubles
    needed: Sequence[Doubles] = ()
    """For each tier and text, how likely a first candidate in that tier must be, outsiders considered, to be named."""
    apartness: Sequence[float] = ()
    """Of the first candidate on the best ground."""


@dataclass(frozen=True)
class Widening:
    """The step from a comparison of some candidates to one of more, on poorer ground."""

    narrow: Judgement
    wide: Judgement
    inside: Mask
    """Which of the wide comparison's candidates the narrow one has."""
    statistics: Inputs
    """Of the narrow comparison."""
    scores: Doubles
    """Of the wide one."""

    @classmethod
    def from_one(cls, wide: Judgement, inside: Mask, statistics: Inputs, scores: Doubles) -> "Widening":
        """One candidate alone makes no comparison, so the wide one's statistics stand in."""
        return cls(Judgement(np.ones((len(scores), 1)), wide.outsider), wide, inside, statistics, scores)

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
class Posterior:
    """scripts/fit_calibration.py fits it."""

    sharpness: Terms
    outsider: Terms
    with_population: Terms
    """Takes the place of `outsider` where there are style vectors, in a language that the population has."""
    bar: Terms
    """The log odds that few outsiders' texts reach for their first candidate: a quantile regression."""
    risks: Sequence[Sequence[float]]
    """In rising order, pairs of a share of outsiders' texts and what must be added to `bar` to let so many pass."""
    bend: float
    """Past so many times the views' discord, a score counts by its logarithm, so a strong runner-up keeps a chance."""
    foreign: Terms
    lone: Terms
    """Takes the place of `foreign` where just one candidate has text in the questioned language."""
    views: Mapping[str, Signature] = field(default_factory=dict)
    """The `score_signatures` of the scores that it was fitted on."""

    def bent(self, scores: Doubles, statistics: Inputs) -> Doubles:
        knee = self.bend * np.maximum(statistics["discord"], 1e-4)[:, None]
        return knee * np.arcsinh(scores / knee)

    def probabilities(self, scores: Doubles, statistics: Inputs) -> Doubles:
        sharpness = np.exp(_total(self.sharpness, sharpness_inputs(statistics)))
        return np.asarray(softmax(self.bent(scores, statistics) * sharpness[:, None], axis=1))

    def judge(self, scores: Doubles, statistics: Inputs) -> Judgement:
        probabilities = self.probabilities(scores, statistics)
        styled = statistics["population"].all()
        terms, inputs = (self.with_population, population_inputs) if styled else (self.outsider, outsider_inputs)
        return Judgement(probabilities, expit(_total(terms, inputs(statistics, probabilities.max(axis=1)))))

    def bar_odds(self, statistics: Inputs) -> Doubles:
        return _total(self.bar, bar_inputs(statistics))

    def needed(self, statistics: Inputs, risk: float) -> Doubles:
        """Whatever the risk, a name must be likelier than not."""
        risks, margins = np.transpose(self.risks)
        margin = np.interp(np.log(risk), np.log(risks), margins)
        return np.asarray(np.maximum(expit(self.bar_odds(statistics) + margin), 0.5))

    def foreign_share(self, step: Widening) -> Doubles:
        """The probability of the candidates who have no text in the questioned language.

        The comparison across languages favours them, since their scores carry the error of moving their texts into
        another language. Against a lone native it is the reverse: all texts in the language share that error.
        """
        terms = self.foreign if step.inside.sum() > 1 else self.lone
        log_odds = _total(terms, foreign_inputs(step)) + step.prior_log_odds
        return np.asarray(expit(log_odds))


def judge(scoring: Scoring, risk: float = 0.05) -> Judgement:
    """The comparison on the best ground decides among its candidates. Each later one gives the others their share."""
    best = scoring.tiers[0]
    posterior, statistics = load_posterior(best.comparison.setup.resources), case_statistics(best)
    judgement, needed = posterior.judge(best.fused(), statistics), [posterior.needed(statistics, risk)]
    if (native := lone_native(best)) is not None:
        step = Widening.from_one(judgement, native, statistics, best.fused())
        judgement = step.judgement(posterior.foreign_share(step))
    for before, tier in pairwise(scoring.tiers):
        wide = posterior.judge(tier.fused(), later := case_statistics(tier))
        needed.append(posterior.needed(later, risk))
        inside = np.isin(tier.comparison.members, before.comparison.members)
        step = Widening(judgement, wide, inside, statistics, tier.fused())
        foreign = tier.comparison.scope.across and not before.comparison.scope.across
        judgement = step.judgement(posterior.foreign_share(step) if foreign else step.share)
    return replace(judgement, needed=needed, apartness=apartness(statistics).tolist())


@cache
def load_posterior(resources: Path) -> Posterior:
    path = resource_path(resources, FILE_NAME)
    try:
        stored = json.loads(path.read_bytes())
        return Posterior(**{part.name: stored[part.name] for part in fields(Posterior) if part.name in stored})
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} is not a calibration. Make one with scripts/fit_calibration.py.") from error


def foreign_inputs(step: Widening) -> dict[str, Doubles]:
    statistics = step.statistics
    return {
        "constant": np.ones(len(step.scores)),
        "across": _logit(step.share) - step.prior_log_odds,
        "best_native": step.scores[:, step.inside].max(axis=1),
        "best_foreigner": step.scores[:, ~step.inside].max(axis=1),
        "unlike_natives": _logit(step.narrow.outsider),
        "unlike_all": _logit(step.wide.outsider),
        **{name: floored_log(statistics[name]) for name in ("words", "known_words", "candidates")},
        "top": statistics["top"],
        "lead": statistics["top"] - statistics["second"],
    }


def _total(terms: Terms, inputs: Inputs) -> Doubles:
    """Nothing is extrapolated: an input beyond what was fitted on counts as the nearest value that was."""
    total: Doubles = np.sum(
        [term["weight"] * np.clip(inputs[name], term["least"], term["greatest"]) for name, term in terms.items()],
        axis=0,
    )
    return total


def _logit(probabilities: Doubles) -> Doubles:
    return np.asarray(logit(np.clip(probabilities, _TINY, 1 - _TINY)))
