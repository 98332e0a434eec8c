"""What a user must be told beside an answer, and when no verdict may be given."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from whowrote.calibration.inputs import lone_native
from whowrote.calibration.posterior import load_posterior
from whowrote.calibration.signatures import signature_notes
from whowrote.calibration.verdicts import USE_THE_TEXTS, Note
from whowrote.corpus import UNKNOWN_LANGUAGE, Text, language_name
from whowrote.corpus.texts import QUOTED, abridged, plural
from whowrote.features import Document, Lack, Origin, Remainder
from whowrote.lingual.glosses import glosses
from whowrote.scoring import KnownTexts, Scored, Scoring
from whowrote.scoring.profiles import profiled_languages
from whowrote.scoring.scopes import LEAST_KNOWN_WORDS

LEAST_WORDS = 50
APART = 0.05
"""From this `apartness` the first candidate's texts are said to be of another kind. It only chooses the note."""


def known_notes(known: KnownTexts) -> list[Note]:
    """Notes on the known texts themselves, which hold for every answer."""
    notes = []
    if known.outdated:
        notes.append(
            Note(
                "This model was saved when typography and shared wording still counted as evidence, so it gives no "
                f"verdict. Run `whowrote train` again, or {USE_THE_TEXTS.lower()}",
                True,
            )
        )
    if known.shared:
        pairs = abridged([f"{words:,} of {one}'s in {other}'s" for one, other, words in known.shared[:4]], 3)
        total = plural(sum(words for _, _, words in known.shared), "word")
        notes.append(Note(f"Set aside from the known texts, since two candidates share them: {total} ({pairs})."))
        left = np.bincount(known.passages.author, known.passages.words)
        robbed = {one for one, _, _ in known.shared}
        if emptied := [
            name for name, words in zip(known.authors, left, strict=True) if words < LEAST_WORDS and name in robbed
        ]:
            notes.append(Note(f"That leaves {abridged(emptied)} with next to no text. Check who wrote which.", True))
    return notes


def unread_notes(authors: Sequence[str]) -> list[Note]:
    advice = "Mend the skipped files: until then, this text cannot be said to be by none of the candidates."
    return [
        Note(f"{name} was not tried, since no text of theirs could be read. {advice}", incomplete=True)
        for name in authors
    ]


def case_notes(scoring: Scoring) -> list[list[Note]]:
    """Notes for all texts of one kind, by the tier that their first candidate is in.

    What would withhold a verdict in a later tier says only that its further candidates could not be ruled out.
    """
    known = scoring.tiers[0].comparison.known
    common = known_notes(known) + unread_notes(known.unread) + _ground_notes(scoring)
    by_tier = [_comparison_notes(tier) for tier in scoring.tiers]
    found = []
    for deciding, notes in enumerate(by_tier):
        later = [note for others in by_tier[deciding + 1 :] for note in others if note.withholds]
        found.append([*common, *notes, *(replace(note, withholds=False, incomplete=True) for note in later)])
    return found


def text_notes(text: Text, remainder: Remainder) -> list[Note]:
    """What was set aside from one questioned text, and whether enough is left."""
    notes = []
    if quoted := sum(dropped.words for dropped in text.dropped if dropped.reason == QUOTED):
        notes.append(Note(f"Set aside, since they are marked as a quotation: {plural(quoted, 'word')}."))
    words = remainder.document.words
    if remainder.shared and words < LEAST_WORDS:
        return [
            *notes,
            Note(
                f"It is a copy, or nearly so: {_sources(remainder.shared)}. That shows copying and not style. A "
                f"verdict needs {LEAST_WORDS} words of its own, and it has {words}.",
                True,
            ),
        ]
    if remainder.shared:
        notes.append(Note(f"Shared wording counts for nobody, and was set aside: {_sources(remainder.shared)}."))
    return notes + length_notes(remainder.document)


def apart_notes(author: str, apartness: float) -> list[Note]:
    """Why a clear lead can come with no name."""
    said = (
        f"The known texts by {author} are unlike all the other candidates', in kind, edition or manner, so anyone who "
        "writes that way would come first. Add candidates with texts of that kind, or use `whowrote verify` with such "
        "texts as its reference."
    )
    return [Note(said)] * bool(apartness > APART)


def translation_notes(translated: bool) -> list[Note]:
    said = "Verdicts and ratios were not tested on machine translations, so none is given. Use the texts untranslated."
    return [Note(said, True)] * translated


def length_notes(document: Document) -> list[Note]:
    if document.words >= LEAST_WORDS:
        return []
    return [
        Note(f"Too short to judge: it has {plural(document.words, 'word')}, and a verdict needs {LEAST_WORDS}.", True)
    ]


def copy_notes(known: KnownTexts, documents: Sequence[Document]) -> dict[int, list[Note]]:
    """For the texts that share wording with a saved model's, by their place in `documents`."""
    remedy = f" A saved model holds no wording, so it cannot set that aside. {USE_THE_TEXTS}"
    copies = {} if known.documents else known.fingerprints.copies([document.text for document in documents], 0)
    return {index: [copy_note(known.origin(passage), share, remedy)] for index, (passage, share) in copies.items()}


def copy_note(origin: Origin, share: float, remedy: str = "") -> Note:
    extent = "It is a copy of" if share > 0.9 else f"About {max(share, 0.01):.0%} of its wording is also in"
    source = f"known text ({origin.work}, by {origin.author})"
    return Note(f"{extent} {source}, which shows copying and not style.{remedy}", True)


def _sources(shared: Mapping[Origin, int]) -> str:
    ranked = Counter(shared).most_common()
    parts = [
        f"{plural(words, 'word')} also in {work} ({'a reference text' if author is None else 'by ' + author})"
        for (work, author), words in ranked[:3]
    ]
    if rest := ranked[3:]:
        parts.append(f"{sum(words for _, words in rest):,} in {plural(len(rest), 'other text')}")
    return "; ".join(parts)


def _ground_notes(scoring: Scoring) -> list[Note]:
    """In which language, and on how much of the texts, the candidates were compared."""
    known, setup = scoring.tiers[0].comparison.known, scoring.tiers[0].comparison.setup
    document, passages = scoring.remainders[0].document, known.passages
    best, last = scoring.tiers[0].comparison.scope, scoring.tiers[-1].comparison.scope
    name, notes = language_name(document.language), []
    if document.language == UNKNOWN_LANGUAGE:
        advice = "Its language could not be identified; give it with --questioned-language."
        notes.append(Note(advice, best.language != UNKNOWN_LANGUAGE))
    elif setup.parses and document.parse is None:
        notes.append(Note(f"There is no parser here for {name}, so only the surface views were used."))
    elif setup.parses and not (best.parsed or best.lack):
        notes.append(Note("Some known texts have no parser, so only the surface views were used."))
    if last.across:
        foreign = _named(known, ~passages.writers(document.language))
        others = "" if best.across else f" The others' order comes from their texts in {name} alone."
        lacking = f"There is too little known text in {name} for {foreign}"
        cause = (
            lacking if passages.writers(document.language).any() else f"No candidate has enough known text in {name}"
        )
        notes.append(Note(f"{cause}, so it was compared across languages.{others}"))
    if unmet := document.lack & ~best.lack:
        notes.append(Note(f"It has no {unmet}, and the saved model cannot be compared without. {USE_THE_TEXTS}", True))
    for part in last.lack:
        lacking = _named(known, passages.lacks(last.language) & part.value > 0)
        who = " and ".join(["it"] * (part in document.lack) + [f"the texts by {lacking}"] * bool(lacking))
        reach = "all texts were compared" if part in best.lack else "those were compared with the others"
        notes.append(Note(f"There is no {LACKED[part]} in {who}, so {reach} without."))
    return notes


LACKED = {Lack.CASE: "mix of capitals and small letters", Lack.PUNCTUATION: "punctuation"}


def _comparison_notes(scored: Scored) -> list[Note]:
    """Whether one comparison can support a verdict."""
    comparison, language = scored.comparison, scored.language
    known, setup, scope, validation = comparison.known, comparison.setup, comparison.scope, comparison.validation
    passages, rows = known.passages, known.passages.rows(scope)
    languages = {language, *passages.language[rows].tolist()} if scope.across else set()
    notes = signature_notes(setup, scope, languages, load_posterior(setup.resources).views, setup.scorer)
    if scope.across and not (comparison.reference_words or language in profiled_languages(setup.resources)):
        unused = "The reference has no text in it. " if setup.reference else ""
        advice = "Give other writers' texts in it with --reference."
        notes.append(Note(f"There is no profile of {language_name(language)}. {unused}{advice}", True))
    if (native := lone_native(scored)) is not None:
        notes.append(
            Note(
                f"Only {known.authors[comparison.members[native][0]]} has known text in {language_name(language)}, "
                "and any text in it would resemble theirs. Add another candidate's, or use `whowrote verify`.",
                True,
            )
        )
    if lacking := sorted(language_name(code) for code in languages if not glosses(code, setup.resources)):
        notes.append(Note(f"There are no glosses for {', '.join(lacking)}; try --translate.", True))
    words = passages.words_each(scope)
    if words.min() < LEAST_KNOWN_WORDS:
        author = known.authors[comparison.members[words.argmin()]]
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


def _named(known: KnownTexts, chosen: Iterable[bool]) -> str:
    return abridged([str(author) for author, named in zip(known.authors, chosen, strict=True) if named])
