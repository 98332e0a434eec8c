"""Turns fused scores and the facts of a case into probabilities."""

from dataclasses import dataclass

import numpy as np

from whowrote.models.fusion import FusionModel, Scored
from whowrote.models.ridge import Doubles
from whowrote.models.scoring import softmax


@dataclass(frozen=True)
class Judgement:
    probabilities: Doubles
    outsider: Doubles


def judge(model: FusionModel, scored: Scored) -> Judgement:
    return Judgement(softmax(30 * scored.fused()), np.zeros(len(scored.indices)))
