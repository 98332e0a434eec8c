"""Answers a PAN collection, in the files that PAN's evaluators read."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from whowrote.calibration.checks import length_notes, translation_notes
from whowrote.calibration.ratio_checks import weigh
from whowrote.corpus import Corpus
from whowrote.corpus.pan.attribution import Problem, read_problems
from whowrote.corpus.pan.pairs import PAIRS, read_pairs
from whowrote.corpus.pan.verification import CONTENTS, Collection, read_verification
from whowrote.features import Document, Sources, set_aside
from whowrote.models.table import Ability
from whowrote.progress import log
from whowrote.scoring.cohort.plans import Trial
from whowrote.scoring.cohort.pool import Pool
from whowrote.scoring.cohort.trials import measure
from whowrote.storage import write_text
from whowrote.tasks.attribution import attribute
from whowrote.tasks.case import Case, prepare
from whowrote.tasks.options import Options
from whowrote.tasks.verification import ratio_curves
from whowrote.unused import mark_used, warn_unused

OUTSIDER = "<UNK>"
NO_ANSWER = 0.5
PAN_RISK = 0.2
"""PAN's macro F1 counts a missed writer as much as a wrong name."""


def answer_collection(collection: Path, output: Path, options: Options, risk: float | None = None) -> Iterator[Path]:
    """Write each problem's answers, and yield where."""
    pairs = collection if collection.suffix == ".jsonl" else collection / PAIRS
    if not (pairs.is_file() or (collection / CONTENTS).exists()):
        if options.chosen.can(Ability.CALIBRATED) and not options.closed:
            risk = PAN_RISK if risk is None else risk
        options = options if risk is None else replace(options, risk=risk)
        yield from (_attribution_answers(problem, output, options) for problem in read_problems(collection))
        return
    warn_unused(
        "on a verification collection, which has no candidates", *["closed"] * options.closed, *["risk"] * bool(risk)
    )
    if pairs.is_file():
        ids, batches = read_pairs(pairs)
        values = dict.fromkeys(ids, NO_ANSWER)
        for batch in batches:
            values |= score_problems(batch, options) if batch.known else {}
        lines = [json.dumps({"id": json.loads(id_), "value": round(value, 5)}) for id_, value in values.items()]
    else:
        scores = score_problems(read_verification(collection), options)
        lines = [f"{name} {score:.5f}" for name, score in scores.items()]
    path = output / ("answers.jsonl" if pairs.is_file() else "answers.txt")
    write_text(path, "".join(f"{line}\n" for line in lines))
    yield path


def _attribution_answers(problem: Problem, output: Path, options: Options) -> Path:
    """A closed problem always gets its best candidate."""
    log.info(f"{problem.name}: {problem.known.summary()}")
    result, closed = attribute(Case(options, problem.known, problem.questioned)), options.closed
    mark_used("closed")
    authors = {a.id: a.ranking[0].author if closed else a.author or OUTSIDER for a in result.documents}
    authors |= {entry.id: problem.known.authors[0] if closed else OUTSIDER for entry in problem.questioned.skipped}
    answers = [{"unknown-text": name, "predicted-author": author} for name, author in sorted(authors.items())]
    write_text(path := output / f"answers-{problem.name}.json", json.dumps(answers, indent=2) + "\n")
    return path


def score_problems(collection: Collection, options: Options) -> dict[str, float]:
    """A problem's score is the probability of one author at even odds, and 0.5 where no ratio can be given."""
    curves, setup = ratio_curves(options), options.classifier().setup()
    log.info(f"{len(collection.problems):,} problems. Known: {Corpus(tuple(collection.known)).summary()}")
    pool, trials, documents = verification_trials(collection, options)
    measures = measure(pool, list(trials.values()), documents, setup.views, setup.resources)
    scores = dict.fromkeys(collection.problems, NO_ANSWER)
    for name, document, measured in zip(trials, documents, measures, strict=True):
        ratio, notes = weigh(measured, curves, setup, length_notes(document) + translation_notes(options.translates))
        if ratio is None:
            log.warning(f"{name} gets no answer: {next(note.text for note in notes if note.withholds)}")
        else:
            scores[name] = ratio.value / (1 + ratio.value)
    return scores


def verification_trials(collection: Collection, options: Options) -> tuple[Pool, dict[str, Trial], list[Document]]:
    """Every other known text is offered as cohort; `measure` leaves out those that copy the problem's own.

    Each questioned text comes without the wording that it shares with its own problem's known texts.
    """
    known, questioned = prepare(options, collection.known, collection.questioned)
    pool, trials, documents = Pool.of_documents(known), {}, list[Document]()
    for name, problem in collection.problems.items():
        if problem is not None:
            writer = np.isin(pool.passages.work, problem[0])
            trials[name] = Trial(len(documents), np.flatnonzero(writer), np.flatnonzero(~writer))
            sources = Sources.of_reference([known[number] for number in problem[0]])
            documents.append(set_aside([questioned[problem[1]]], sources)[0].document)
    return pool, trials, documents
