"""What a user must be told beside an answer, and when no verdict may be given."""

from dataclasses import dataclass

import numpy as np

from whowrote.corpus import UNKNOWN_LANGUAGE
from whowrote.corpus.language import language_name
from whowrote.corpus.texts import plural
from whowrote.features.documents import Document
from whowrote.lingual.glosses import glosses
from whowrote.models.facts import is_adapted
from whowrote.models.fusion import FusionModel, Scored
from whowrote.models.known import Known
from whowrote.models.settings import Settings

LEAST_WORDS = 50
LEAST_KNOWN_WORDS = 150
MOST_CANDIDATES = 100
UNCALIBRATED = "This method is not calibrated: its probabilities only rank the candidates, and it always names one."


@dataclass(frozen=True)
class Note:
    text: str
    withholds: bool = False


def case_notes(model: FusionModel, scored: Scored, settings: Settings) -> list[Note]:
    """Notes that hold for all texts of one language."""
    scope, validation = scored.comparison.scope, scored.comparison.fit.validation
    language = scored.documents[0].language
    name = language_name(language)
    passages, rows = model.known.passages, model.known.passages.rows(scope)
    wants_trees = settings.chosen.parses
    notes = []
    if language == UNKNOWN_LANGUAGE:
        notes.append(
            Note(
                "Its language could not be identified; give it with --questioned-language.", scope.language != language
            )
        )
    elif wants_trees and scored.documents[0].parse is None:
        notes.append(Note(f"There is no parser here for {name}, so only the surface views were used."))
    elif wants_trees and not scope.parsed:
        notes.append(Note("Some known texts have no parser, so only the surface views were used."))
    if scope.across:
        notes.append(Note(f"Not every candidate has known texts in {name}, so it was compared across languages."))
        if not is_adapted(model, scored):
            unused = "The reference has no text in it. " if model.reference else ""
            notes.append(
                Note(f"There is no profile of {name}. {unused}Give other writers' texts in it with --reference.", True)
            )
        if lacking := sorted(code for code in {language, *passages.language[rows].tolist()} if not glosses(code)):
            notes.append(
                Note(f"There are no glosses for {', '.join(map(language_name, lacking))}; try --translate.", True)
            )
    if settings.translates:
        notes.append(Note("Verdicts were not tested on machine translations, so only the ranking is given.", True))
    if len(model.known.authors) > MOST_CANDIDATES:
        notes.append(Note(f"Verdicts need {MOST_CANDIDATES} candidates or fewer, so only the ranking is given.", True))
    words = np.bincount(passages.author[rows], passages.words[rows])
    if words.min() < LEAST_KNOWN_WORDS:
        author = model.known.authors[words.argmin()]
        notes.append(
            Note(
                f"{author} has only {plural(int(words.min()), 'word')} of known text, too few to be recognised.",
                float(np.median(words)) < LEAST_KNOWN_WORDS,
            )
        )
    if not validation.passages:
        notes.append(Note("No cross-validation was possible: it needs two or more works by each of two candidates."))
    elif not validation.beats_chance:
        notes.append(
            Note(
                f"The known texts cannot be told apart: left out in turn, {validation.accuracy:.0%} go to their "
                f"author, and chance gives {validation.chance:.0%}. Check their authors, or add texts.",
                True,
            )
        )
    return notes


def length_notes(document: Document) -> list[Note]:
    if document.words >= LEAST_WORDS:
        return []
    return [
        Note(f"Too short to judge: it has {plural(document.words, 'word')}, and a verdict needs {LEAST_WORDS}.", True)
    ]


def copy_notes(known: Known, documents: list[Document]) -> dict[int, Note]:
    notes = {}
    for index, (passage, share) in known.fingerprints.copies([document.text for document in documents]).items():
        work, author = known.works[known.passages.work[passage]], known.authors[known.passages.author[passage]]
        extent = "It is a copy of" if share > 0.9 else f"About {share:.0%} of its wording is also in"
        notes[index] = Note(f"{extent} known text ({work}, by {author}), so the answer shows copying and not style.")
    return notes
