"""Says so where stored counts or numbers were made with other views than today's."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from whowrote.calibration.verdicts import USE_THE_TEXTS, Note
from whowrote.features import Signature, View, mismatches
from whowrote.scoring import Scope, Setup
from whowrote.scoring.cohort.scorer import CohortScorer
from whowrote.scoring.pairwise import PairwiseScorer
from whowrote.scoring.profiles import unfit_profiles
from whowrote.scoring.scorer import Scorer

LEAST_WEIGHT_LEFT = 0.7
"""With less of the views' weight left, the scores are too unlike those that were calibrated."""


def score_signatures(views: Iterable[View], scorer: type[Scorer[Any]]) -> dict[str, Signature]:
    """What a calibration stores of each view. It serves all languages, so their glosses and parsers are no part."""
    return {
        view.name: view.signature()
        | {
            "weights": str((view.within, view.across, view.cohort)),
            "scorer": (PairwiseScorer if view.pairwise else scorer).signature(),
        }
        for view in views
    }


def signature_notes(
    setup: Setup,
    scope: Scope,
    languages: Collection[str],
    calibrated: Mapping[str, Signature],
    scorer: type[Scorer[Any]],
) -> list[Note]:
    """Whether a saved model, the profiles and a calibration were all made with today's views."""
    weights, notes = scope.weights([*setup.views, *setup.lacking], against_cohort=scorer is CohortScorer), []
    if scorer is not CohortScorer:
        weights = dict.fromkeys(scope.counted([*setup.views, *setup.lacking]), 0.0) | weights
    views = [view for view in weights if view not in setup.lacking]
    if lacking := {view.name: setup.lacking[view] for view in weights if view not in views}:
        too_few = sum(map(weights.__getitem__, views)) < LEAST_WEIGHT_LEFT * sum(weights.values())
        outcome = "That leaves too few for a verdict." if too_few else "The others were used."
        advice = f"Run `whowrote train` again, or {USE_THE_TEXTS.lower()}"
        notes.append(Note(f"The saved model lacks some views: {_by_reason(lacking)}. {outcome} {advice}", too_few))
    for stored, unfit in (
        ("language profiles", unfit_profiles(setup.resources, views, scope.parsed, languages) if scope.across else {}),
        ("calibration", mismatches(calibrated, score_signatures(views, scorer))),
    ):
        if unfit:
            advice = "Build anew as docs/resources.md says, or drop --resources."
            notes.append(Note(f"The views differ from those of the {stored}: {_by_reason(unfit)}. {advice}", True))
    return notes


def _by_reason(reasons: Mapping[str, str]) -> str:
    views = {why: [name for name in reasons if reasons[name] == why] for why in reasons.values()}
    return "; ".join(f"{', '.join(names)} ({why})" for why, names in views.items())
