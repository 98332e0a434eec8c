"""When a measure may become a likelihood ratio, and what must be said beside it."""

from collections.abc import Sequence
from pathlib import Path

from whowrote.calibration.checks import LACKED
from whowrote.calibration.ratios import WEAK, Ratio, RatioCurves
from whowrote.calibration.signatures import signature_notes
from whowrote.calibration.verdicts import USE_THE_TEXTS, Note
from whowrote.corpus import UNKNOWN_LANGUAGE, language_name, plural
from whowrote.features import Lack
from whowrote.lingual.glosses import glosses
from whowrote.scoring import Setup
from whowrote.scoring.cohort.kinds import CHECKABLE_WORDS, Match
from whowrote.scoring.cohort.lengths import LEAST_COHORT, LEAST_WORDS
from whowrote.scoring.cohort.plans import Condition, Plan
from whowrote.scoring.cohort.scorer import CohortScorer
from whowrote.scoring.cohort.trials import Measure

_BRING = (
    f"Give {LEAST_COHORT} or more texts by other writers with --reference: of the same genre and medium as the "
    "questioned text and, if a program or an editor reworked it, reworked in the same way."
)
_DOUBTS = {
    Match.DOUBTFUL: f"the texts stand apart from the cohort, perhaps by their kind and not their writer. {_BRING}",
    Match.MIXED: "the cohort's passages were joined from short texts, and several writers' are blander than one's. "
    f"Give reference texts of {LEAST_WORDS} words or more, each by one writer.",
    Match.UNCHECKED: f"with under {CHECKABLE_WORDS} words on both sides, it cannot be checked that the cohort is of "
    "their kind. Add known texts.",
}


def weigh(
    measured: Measure, curves: RatioCurves, setup: Setup, given: Sequence[Note]
) -> tuple[Ratio | None, list[Note]]:
    """The ratio and what must be said beside it or, outside the tested conditions, why there is none.

    `given` are the notes on the texts themselves.
    """
    plan = measured.plan
    given = [*given, *signature_notes(setup, plan.scope, plan.languages, curves.views, CohortScorer)]
    remarks = [note for note in given if not note.withholds]
    if reasons := [note for note in given if note.withholds] or _obstacles(plan, setup.resources):
        return None, reasons + remarks
    if (match := measured.match()) is Match.OTHER_KIND:
        sides = "this text" if plan.scope.across else "this text and the known ones"
        why = f"The cohort is of another kind than {sides}, whose common traits would pass for one writer's habits."
        return None, [Note(f"{why} {_BRING}", True), *remarks]
    if (ratio := curves.ratio(measured)) is None:
        return None, [Note(f'The calibration was fitted on no "{plan.condition}" trials.', True), *remarks]
    notes = [*remarks, *_cautions(plan, offered=bool(setup.reference))]
    if setup.parses and not (plan.scope.parsed or plan.scope.lack):
        notes.append(Note("Not all of the texts have a parser, so only the surface views were used."))
    if ratio.doubted and match:
        notes.append(Note(f"The ratio is held at {WEAK:g}: {_DOUBTS[match]}"))
    elif ratio.bounded:
        notes.append(Note("The ratio is held at the furthest that the calibration's trials can support."))
    return ratio, notes


def _obstacles(plan: Plan, resources: Path) -> list[Note]:
    reasons = []
    if plan.known_words < LEAST_WORDS:
        reasons.append(f"The known texts have {plural(plan.known_words, 'word')}, and a ratio needs {LEAST_WORDS}.")
    if plan.uncut and not plan.feasible:
        reasons.append(
            "The cohort's passages are much longer than this text, and a saved model has no wording to cut. "
            f"{USE_THE_TEXTS}"
        )
    elif not plan.feasible:
        ground = f"without {plan.scope.lack}" if plan.scope.lack else f"within {language_name(plan.language)}"
        reasons.append(f"The saved model has no counts for a comparison {ground}. {USE_THE_TEXTS}")
    elif plan.scope.lack and not plan.condition.has_cohort:
        part = max(plan.scope.lack)
        reasons.append(
            f"There is no {LACKED[part]} in {_lacking(plan, part)}, and the language profiles have it. "
            f"Give {LEAST_COHORT} or more texts of this kind by other writers with --reference."
        )
    elif UNKNOWN_LANGUAGE in plan.languages and plan.condition is not Condition.COHORT:
        reasons.append("A text's language could not be identified; give --known-language or --questioned-language.")
    elif plan.unsupported:
        reasons.append(
            f"There is no profile of {_named(plan.unsupported)}, and no cohort. "
            f"Give {LEAST_COHORT} or more texts in it by other writers with --reference."
        )
    elif plan.scope.across and (lacking := frozenset(code for code in plan.languages if not glosses(code, resources))):
        reasons.append(f"There are no glosses for {_named(lacking)}, so known texts and a cohort must all be in it.")
    return [Note(reason, True) for reason in reasons]


def _cautions(plan: Plan, offered: bool) -> list[Note]:
    texts, language = [], language_name(plan.language)
    if len(plan.languages) > 1:
        texts.append(
            f"Too little known text is in {language}, so it was compared across languages, which is less sure."
        )
    for part in plan.scope.lack:
        texts.append(f"There is no {LACKED[part]} in {_lacking(plan, part)}, so all texts were compared without.")
    if plan.cohort_size < LEAST_COHORT:
        if offered or plan.cohort_size:
            texts.append(f"The cohort has {plural(plan.cohort_size, 'passage')} in {language}, which is too few.")
        texts.append(
            f"Language profiles stood in for a cohort, so a shared genre can pass for a shared author. For a surer "
            f"answer, give {LEAST_COHORT} or more texts of this kind in {language} by other writers with --reference."
        )
    else:
        texts.append("The ratio holds only if the cohort's texts are of the same kind as this one, by other writers.")
    if plan.uncut:
        texts.append(f"Left out of the cohort as too long, in a saved model: {plural(plan.uncut, 'passage')}.")
    if plan.copies:
        texts.append(f"Left out of the cohort as copies of it or of known text: {plural(plan.copies, 'passage')}.")
    return [Note(text) for text in texts]


def _lacking(plan: Plan, part: Lack) -> str:
    sides = zip(("this text", "the known texts", "the cohort"), plan.lacks, strict=True)
    return " or ".join(side for side, lack in sides if part in lack)


def _named(languages: frozenset[str]) -> str:
    return " or ".join(sorted(map(language_name, languages)))
