"""Who wrote each questioned text?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from whowrote.calibration.checks import (
    apart_notes,
    case_notes,
    copy_note,
    copy_notes,
    length_notes,
    text_notes,
    translation_notes,
    unread_notes,
)
from whowrote.calibration.posterior import judge
from whowrote.calibration.verdicts import CANNOT_TELL, UNCALIBRATED, Answer, Note, needed_when_closed
from whowrote.corpus import Skipped, Source, abridged
from whowrote.errors import InputError
from whowrote.features import Fingerprints, Origin
from whowrote.models.fusion import FusionModel
from whowrote.models.ranker import class_probabilities
from whowrote.models.saved import is_saved_model, save_model
from whowrote.models.table import Ability
from whowrote.storage import release_input
from whowrote.tasks.case import Case, known_texts, prepare
from whowrote.tasks.inputs import read_texts
from whowrote.tasks.options import Options
from whowrote.unused import warn_unused

_DECIMALS = 6


@dataclass(frozen=True)
class Attribution:
    method: str
    documents: tuple[Answer, ...]
    skipped: tuple[Skipped, ...]
    case: Case = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "method": self.method,
            "documents": [answer.to_dict() for answer in self.documents],
            "skipped": [skipped.to_dict() for skipped in self.skipped],
        }


def attribute(case: Case) -> Attribution:
    options = case.options
    if case.known:
        _require_candidates(case.known.authors, case.known.unread_authors, case.name)
    elif case.saved:
        _require_candidates(case.saved.authors, case.saved.unread, case.name)
    if case.reference and not options.chosen.can(Ability.CALIBRATED):
        warn_unused(f"with the method {options.chosen.name}", "reference")
        case = replace(case, reference=None)
    if case.closed and options.risk != Options.risk:
        warn_unused("with --closed, which rules out outsiders", "risk")
    answers = dict(_calibrated_answers(case, case.model) if case.model else _ranked_answers(case))
    return Attribution(options.chosen.name, tuple(answers[index] for index in sorted(answers)), case.skipped, case)


def train(source: Source, path: Path, options: Options) -> None:
    options.chosen.require(Ability.SAVABLE, "cannot be saved")
    if path.exists() and not is_saved_model(path):
        raise InputError(f"{path} exists and is not a model. Choose another name, such as case.whowrote.")
    release_input(path)  # An earlier call may have used the model that this one renews.
    corpus = read_texts("Known", source, options, authored=True)
    model = options.classifier().adopt(known_texts(corpus, *prepare(options, corpus.texts)))
    save_model(model, options.fixed(), path)


def _require_candidates(authors: Sequence[str], unread: Sequence[str], name: str) -> None:
    if not authors:
        raise InputError(f"No author is named in {name}. Read known texts with their authors.")
    if len(authors) < 2 and unread:
        raise InputError(
            f"{name} has one candidate only ({authors[0]}), since no text by {abridged(list(unread))} could be read. "
            "`whowrote read` shows why."
        )
    if len(authors) < 2:
        raise InputError(
            f"{name} has one candidate only ({authors[0]}). Give each of two or more authors a subfolder, or name the "
            "files Author_Title.txt. To ask whether this one person wrote a text, use `whowrote verify`."
        )


def _calibrated_answers(case: Case, model: FusionModel) -> Iterator[tuple[int, Answer]]:
    authors, texts, closed = model.known_.authors, case.questioned.texts, case.closed
    copies, common = copy_notes(model.known_, case.documents.questioned), translation_notes(case.options.translates)
    for scoring in model.scorings(case.documents.questioned):
        judgement, by_tier = judge(scoring, case.options.risk), case_notes(scoring)
        tiers = [scoring.tier_of(author) for author in range(len(authors))]
        for row, (index, remainder) in enumerate(zip(scoring.indices, scoring.remainders, strict=True)):
            shares = judgement.probabilities[row]
            tier = tiers[shares.argmax()]
            notes = [*copies.get(index, ()), *text_notes(texts[index], remainder), *by_tier[tier], *common]
            outsider = 0.0 if closed else round(float(judgement.outsider[row]), _DECIMALS)
            members = len(scoring.tiers[tier].comparison.members)
            needed = needed_when_closed(members) if closed else judgement.needed[tier][row]
            answer = Answer.of(texts[index], authors, shares, outsider, notes, needed)
            if answer.verdict == CANNOT_TELL and not (answer.withheld or closed or tier):
                notes += apart_notes(answer.ranking[0].author, judgement.apartness[row])
                answer = Answer.of(texts[index], authors, shares, outsider, notes, needed)
            yield index, replace(answer, set_aside=remainder.set_aside) if remainder.shared else answer


def _ranked_answers(case: Case) -> Iterator[tuple[int, Answer]]:
    """A method that is not calibrated cannot set shared wording aside, so a text that is mostly a copy gets no name."""
    assert case.known is not None
    (known, questioned, _), texts, classifier = case.documents, case.known.texts, case.options.classifier()
    copies = Fingerprints.of([document.text for document in known]).copies([document.text for document in questioned])
    classifier.fit(known, [text.author for text in texts])
    authors, common = (
        list(map(str, classifier.classes_)),
        [*unread_notes(case.known.unread_authors), Note(UNCALIBRATED)],
    )
    for index, shares in enumerate(class_probabilities(classifier, questioned)):
        notes = [*length_notes(questioned[index]), *common]
        if index in copies:
            source, share = texts[copies[index][0]], copies[index][1]
            notes.insert(0, copy_note(Origin(source.work, source.author), share))
        yield index, Answer.of(case.questioned.texts[index], authors, shares, None, notes, 0)
