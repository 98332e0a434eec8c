"""A PAN 2014 verification collection in, its `answers.txt` out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from whowrote.corpus import Corpus, Text, read_corpus
from whowrote.errors import InputError
from whowrote.models.settings import Settings
from whowrote.models.sharing import Remainder, Sources, set_aside
from whowrote.models.verification.plans import Trial
from whowrote.models.verification.pool import Pool
from whowrote.models.verification.ratios import Calibration
from whowrote.models.verification.trials import measure
from whowrote.progress import log
from whowrote.storage import write_text
from whowrote.tasks.attribution import prepare
from whowrote.tasks.notes import length_notes
from whowrote.tasks.verification import require_method
from whowrote.tasks.verification_notes import weigh

QUESTIONED = "unknown.txt"
NO_ANSWER = 0.5


@dataclass(frozen=True)
class Collection:
    """Problems share texts, so each distinct one is kept once and the problems hold its number."""

    known: list[Text]
    questioned: list[Text]
    problems: dict[str, tuple[list[int], int] | None]
    """Known texts and the questioned one. None for a problem that lacks either."""

    def trials(self, settings: Settings) -> tuple[Pool, dict[str, Trial], list[Remainder]]:
        """Every other known text is offered as cohort; `measure` leaves out those that copy the problem's own.

        Each questioned text comes without the wording that it shares with its own problem's known texts.
        """
        known, documents = prepare([Corpus(tuple(self.known)), Corpus(tuple(self.questioned))], settings)
        pool, trials, remainders = Pool.of_documents(known), {}, list[Remainder]()
        for name, problem in self.problems.items():
            if problem is not None:
                own = np.isin(pool.passages.work, problem[0])
                trials[name] = Trial(len(remainders), np.flatnonzero(own), np.flatnonzero(~own))
                sources = Sources.of_reference([known[number] for number in problem[0]])
                remainders += set_aside([documents[problem[1]]], sources)
        return pool, trials, remainders


def read_collection(folder: Path, names: Sequence[str], language: str | None) -> Collection:
    known: dict[str, tuple[int, Text]] = {}
    questioned: dict[str, tuple[int, Text]] = {}
    problems: dict[str, tuple[list[int], int] | None] = dict.fromkeys(names)
    for name in names:
        try:
            texts = read_corpus(folder / name, authored=False, language=language).texts
        except InputError as error:
            log.warning(f"{name} gets no answer: {error}")
            continue
        own, asked = [t for t in texts if t.id.startswith("known")], [t for t in texts if t.id == QUESTIONED]
        if own and asked:
            numbers = [known.setdefault(text.text, (len(known), text))[0] for text in own]
            problems[name] = numbers, questioned.setdefault(asked[0].text, (len(questioned), asked[0]))[0]
        else:
            log.warning(f"{name} gets no answer: it needs text in known01.txt and in {QUESTIONED}.")
    if not known:
        raise InputError(f"{folder} holds no problem with known01.txt and {QUESTIONED}. Unpack the collection again.")
    return Collection([text for _, text in known.values()], [text for _, text in questioned.values()], problems)


def answer_verification(collection: Collection, output: Path, settings: Settings) -> Path:
    path = output / "answers.txt"
    write_text(path, "".join(f"{name} {score:.5f}\n" for name, score in score_problems(collection, settings).items()))
    return path


def score_problems(collection: Collection, settings: Settings) -> dict[str, float]:
    """A problem's score is the probability of one author at even odds, and 0.5 where no ratio can be given."""
    require_method(settings)
    calibration = Calibration.load(settings.resource_folder)
    log.info(f"{len(collection.problems):,} problems. Known: {Corpus(tuple(collection.known)).summary()}")
    pool, trials, remainders = collection.trials(settings)
    documents = [remainder.document for remainder in remainders]
    measures = measure(pool, list(trials.values()), documents, settings.topic_free, settings.resource_folder)
    scores = dict.fromkeys(collection.problems, NO_ANSWER)
    for (name, trial), measured in zip(trials.items(), measures, strict=True):
        ratio, notes = weigh(measured, calibration, settings, length_notes(documents[trial.document]))
        if ratio is None:
            log.warning(f"{name} gets no answer: {next(note.text for note in notes if note.withholds)}")
        else:
            scores[name] = ratio.value / (1 + ratio.value)
    return scores
