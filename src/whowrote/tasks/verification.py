"""Did this one person write each questioned text?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from whowrote.corpus import UNKNOWN_LANGUAGE, Corpus, Skipped, Text
from whowrote.corpus.language import language_name
from whowrote.corpus.texts import abridged, plural
from whowrote.errors import InputError
from whowrote.features.documents import Document
from whowrote.lingual.glosses import glosses
from whowrote.models.known import Known
from whowrote.models.methods import FUSED
from whowrote.models.settings import Settings
from whowrote.models.verification.pool import Pool, thinned
from whowrote.models.verification.ratios import Calibration, Ratio, wording
from whowrote.models.verification.trials import LEAST_COHORT, LEAST_WORDS, Condition, Measure, Plan, Trial, measure
from whowrote.tasks.attribution import all_skipped, open_model, prepare
from whowrote.tasks.notes import Note, copy_notes, length_notes

_WRITER = "the known writer"


@dataclass(frozen=True)
class Finding:
    id: str
    language: str
    words: int
    likelihood_ratio: float | None
    """How many times likelier the likeness is if the known writer wrote the text than if another did."""
    bounded: bool
    """Whether the ratio was held to the most that the calibration supports."""
    wording: str | None
    condition: str
    """`cohort` or `profiles`, followed by `across languages` where that holds."""
    cohort: int
    """How many passages by other writers in its language it was weighed against."""
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Verification:
    method: str
    author: str | None
    documents: tuple[Finding, ...]
    skipped: tuple[Skipped, ...]

    def to_dict(self) -> dict[str, Any]:
        documents = [asdict(finding) | {"notes": list(finding.notes)} for finding in self.documents]
        skipped = [asdict(entry) for entry in self.skipped]
        return {"method": self.method, "author": self.author, "documents": documents, "skipped": skipped}


def verify(
    known: Corpus | Path,
    questioned: Corpus,
    reference: Corpus | None = None,
    settings: Settings | None = None,
    author: str | None = None,
) -> Verification:
    """`known` is a corpus or the path of a saved model. If it has several authors, all but `author` join the cohort."""
    settings = settings or Settings()
    require_method(settings)
    calibration = Calibration.load(settings.resource_folder)
    own, others = None, list(reference.texts if reference else ())
    if isinstance(known, Path):
        stand_in, _, settings = open_model(known, settings)
        author = _chosen_author(author, stand_in.authors, str(known))
    else:
        author = _chosen_author(author, known.authors, known.name)
        own = Corpus(tuple(text for text in known.texts if text.author == author or not known.authors))
        others += [text for text in known.texts if text.author not in (author, None)]
    others = list({text.text: text for text in others}.values())
    cohort = Corpus(tuple(others[index] for index in thinned([text.language for text in others])))
    known_documents, documents, cohort_documents = prepare([own, questioned, cohort], settings)
    if own is not None:
        stand_in = Known.of(known_documents, [author or _WRITER] * len(known_documents))
    number = stand_in.authors.index(author or _WRITER)
    pool = Pool.of_case(stand_in, number, cohort_documents)
    rows = np.flatnonzero(pool.passages.author == number), np.flatnonzero(pool.passages.author != number)
    trials = [Trial(index, *rows) for index in range(len(documents))]
    measures = measure(pool, trials, documents, settings.topic_free, settings.resource_folder)
    copied = copy_notes(stand_in, documents, 0.5)
    findings = []
    for index, (text, measured) in enumerate(zip(questioned.texts, measures, strict=True)):
        given = [replace(copied[index], withholds=True)] if index in copied else []
        ratio, notes = weigh(measured, documents[index], calibration, settings, given)
        findings.append(_finding(text, measured.plan, ratio, notes))
    return Verification(settings.chosen.name, author, tuple(findings), all_skipped(known, questioned, reference))


def require_method(settings: Settings) -> None:
    if not settings.fused:
        raise InputError(f"Verification is calibrated for {' and '.join(FUSED)} only. Use one of them.")


def weigh(
    measured: Measure, document: Document, calibration: Calibration, settings: Settings, given: Sequence[Note] = ()
) -> tuple[Ratio | None, list[Note]]:
    """The ratio and what must be said beside it or, outside the tested conditions, why there is none."""
    plan = measured.plan
    if reasons := [note for note in [*given, *length_notes(document), *_obstacles(plan, settings)] if note.withholds]:
        return None, reasons
    if (ratio := calibration.ratio(measured, settings.topic_free)) is None:
        return None, [Note(f'The calibration in --resources was fitted on no "{plan.condition}" trials.', True)]
    notes = _cautions(plan)
    if settings.chosen.parses and not plan.scope.parsed:
        notes.append(Note("Not all of the texts have a parser, so only the surface views were used."))
    if ratio.bounded:
        notes.append(Note("The ratio is held at the furthest that the calibration's trials can support."))
    return ratio, notes


def _finding(text: Text, plan: Plan, ratio: Ratio | None, notes: list[Note]) -> Finding:
    value, bounded, words = (ratio.value, ratio.bounded, wording(ratio.value)) if ratio else (None, False, None)
    said = tuple(note.text for note in notes)
    return Finding(
        text.id, text.language, text.words, value, bounded, words, plan.condition.value, plan.cohort_size, said
    )


def _chosen_author(author: str | None, authors: Sequence[str], name: str) -> str | None:
    if author is None and len(authors) <= 1:
        return authors[0] if authors else None
    for candidate in authors:
        if author is not None and candidate.casefold() == author.casefold():
            return candidate
    problem = "has several authors" if author is None else f'has no author "{author}"'
    raise InputError(f"{name} {problem}. Choose one with --author: {abridged(list(authors), 20)}.")


def _obstacles(plan: Plan, settings: Settings) -> list[Note]:
    reasons = []
    if settings.translates:
        reasons.append(
            "Ratios were not tested on machine translations. Use the texts, or train the model, untranslated."
        )
    if plan.known_words < LEAST_WORDS:
        reasons.append(f"The known texts have {plural(plan.known_words, 'word')}, and a ratio needs {LEAST_WORDS}.")
    if UNKNOWN_LANGUAGE in plan.languages and plan.condition is not Condition.COHORT:
        reasons.append("A text's language could not be identified; give --known-language or --questioned-language.")
    elif plan.unsupported:
        reasons.append(
            f"There is no profile of {_named(plan.unsupported)}, and no cohort. "
            f"Give {LEAST_COHORT} or more texts in it by other writers with --reference."
        )
    elif plan.scope.across and (lacking := frozenset(code for code in plan.languages if not glosses(code))):
        reasons.append(f"There are no glosses for {_named(lacking)}, so known texts and a cohort must all be in it.")
    return [Note(reason, True) for reason in reasons]


def _cautions(plan: Plan) -> list[Note]:
    texts, language = [], language_name(plan.language)
    if len(plan.languages) > 1:
        texts.append(
            f"Too little known text is in {language}, so it was compared across languages, which is less sure."
        )
    if plan.cohort_size < LEAST_COHORT:
        texts.append(
            f"Language profiles stood in for a cohort, so a shared genre can pass for a shared author. For a surer "
            f"answer, give {LEAST_COHORT} or more texts of this kind in {language} by other writers with --reference."
        )
    else:
        texts.append("The ratio holds only if the cohort's texts are of the same kind as this one, by other writers.")
    if plan.copies:
        texts.append(f"Left out of the cohort as copies of it or of known text: {plural(plan.copies, 'passage')}.")
    return [Note(text) for text in texts]


def _named(languages: frozenset[str]) -> str:
    return " or ".join(sorted(map(language_name, languages)))
