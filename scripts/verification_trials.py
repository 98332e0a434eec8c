"""Verification trials with known answers, cut from the research corpora and measured for fit_verification.py."""

import random
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import build_profiles
import numpy as np
import research_corpora as corpora

from whowrote.corpus import Text, read_corpus
from whowrote.corpus.pan.verification import read_verification
from whowrote.features.documents import Document
from whowrote.features.shared_wording import Sources, set_aside
from whowrote.features.views import VIEWS
from whowrote.scoring.cohort.lengths import LEAST_COHORT, LEAST_WORDS
from whowrote.scoring.cohort.plans import Trial
from whowrote.scoring.cohort.pool import Pool
from whowrote.scoring.cohort.trials import Measure, measure
from whowrote.tasks.case import prepare
from whowrote.tasks.options import Options
from whowrote.tasks.pan import verification_trials

PAN14, METHOD = "pan14-verification", "fusion"
AUTHORS, TEXTS_EACH, CASES = 30, 6, 30
SHORT_WORDS = 60, 120, 250
COHORT_SIZES = 0, 0, 4, LEAST_COHORT, 20, 60, 200


@dataclass(frozen=True)
class Outcome:
    corpus: str
    setting: str
    """For PAN's problems, `full`, `small` or `none`: how much of the cohort was given. Else `sampled`, or `short`
    where the cohort's texts were cut short."""
    same: bool
    measure: Measure


@dataclass(frozen=True)
class Round:
    """Trials that share a pool, and what their profiles must be built without."""

    corpus: str
    without: list[str]
    pool: Pool
    documents: list[Document]
    trials: list[tuple[str, bool, Trial]]


def pan_round(part: Path) -> Round:
    truth = dict(line.split() for line in (part / "truth.txt").read_text("utf-8-sig").splitlines() if line.strip())
    pool, trials, documents = verification_trials(read_verification(part), Options(METHOD))
    rng, found = np.random.default_rng(0), []
    for name, trial in trials.items():
        few = np.sort(rng.permutation(trial.others)[: rng.choice(COHORT_SIZES[2:-1])])
        for setting, others in ("full", trial.others), ("small", few), ("none", few[:0]):
            found.append((setting, truth[name] == "Y", trial._replace(others=others)))
    return Round(part.name, [PAN14], pool, documents, found)


def sampled_round(corpus: str, texts: list[Text], suspects: set[str], without: list[str], across: bool) -> Round:
    """Writers of known and questioned texts are `suspects`, and never in their own trial's cohort."""
    rng = random.Random(0)
    [whole] = prepare(Options(METHOD), texts)
    # A third of the texts are cut short, and so are some whole cohorts, so that the calibration knows what length does.
    documents = [opening(text, rng.choice(SHORT_WORDS)) if rng.random() < 1 / 3 else text for text in whole]
    pool = Pool.of_documents(documents + [opening(text, words) for words in SHORT_WORDS for text in whole])
    found, questioned = [], []
    source = [text.metadata.get("topic") or text.work for text in texts]
    eligible = [index for index, text in enumerate(texts) if text.author in suspects]
    for first in rng.choices(eligible, k=CASES * (2 if across else 1) * (2 if corpus not in without else 3)):
        author, language = texts[first].author, texts[first].language
        theirs = [i for i in eligible if texts[i].author == author]
        same = [i for i in theirs if source[i] != source[first] and (texts[i].language != language) == across]
        if not same:
            continue
        asked = rng.choice(same)
        # In its language and, where the corpus has topics, on its topic: nothing but the writer gives a foil away.
        foils = [
            i
            for i in eligible
            if texts[i].author != author
            and (texts[i].language, texts[i].metadata.get("topic"))
            == (texts[asked].language, texts[asked].metadata.get("topic"))
        ]
        if not foils:
            continue
        foil = rng.choice(foils)
        own = [i for i in theirs if texts[i].language == language and source[i] != source[asked]]
        own = rng.sample(own, min(len(own), rng.choice((1, 2, 4, 12))))
        strangers = [
            i
            for i, text in enumerate(texts)
            if text.language == texts[asked].language and text.author not in (author, texts[foil].author)
        ]
        sources = Sources.of_reference([documents[index] for index in own])
        questioned += [rest for rest, _ in set_aside([documents[asked], documents[foil]], sources)]
        sizes = [(size, 0) for size in rng.sample(COHORT_SIZES, 3)]
        sizes.append((rng.choice(COHORT_SIZES[3:]), rng.randint(1, len(SHORT_WORDS))))
        for size, short in sizes:
            cohort = [index + short * len(texts) for index in rng.sample(strangers, min(size, len(strangers)))]
            rows = [np.flatnonzero(np.isin(pool.passages.work, chosen)) for chosen in (own, cohort)]
            setting = "short" if short else "sampled"
            found += [(setting, same, Trial(len(questioned) - 1 - same, *rows)) for same in (True, False)]
    return Round(corpus, without, pool, questioned, found)


def opening(document: Document, words: int) -> Document:
    """Folding sets some marks apart, so not all that stands between spaces is a word."""
    parts = document.text.split()
    return document.between(0, len(" ".join(parts[: round(words * len(parts) / max(document.words, 1))])))


def rounds(folder: Path) -> Iterator[Round]:
    for part in sorted(path for path in (folder / PAN14).iterdir() if path.is_dir()):
        yield pan_round(part)
    for corpus, texts in {
        "c50": read_corpus(folder / "c50" / "C50train").texts,
        "imdb62": corpora.reviews(folder / "imdb62"),
        "reddit-ct": corpora.forum(folder / "reddit-ct" / "R-CT2"),
    }.items():
        by_author = corpora.grouped((text for text in texts if len(text.text) > 600), lambda text: text.author)
        kept = [text for own in list(by_author.values())[:AUTHORS] for text in own]
        sample = corpora.some_of_each(kept, lambda text: (text.author, text.metadata.get("topic")), TEXTS_EACH)
        sample = [corpora.opening(text) for text in sample]
        yield sampled_round(corpus, sample, set(by_author), [corpus], across=False)
    for corpus, texts in {
        "novels": corpora.some_of_each(corpora.books(folder / "novels"), lambda t: (t.work, t.language), 4),
        "parl-ca-es": corpora.some_of_each(
            corpora.speeches(folder / "parl-ca-es"), lambda t: (t.author, t.language), 10
        ),
    }.items():
        authors = sorted({text.author for text in texts})
        # Profiles lack the trial's authors and, in the last round, their whole genre, as they may a user's.
        for suspects, without in (authors[::2], authors[::2]), (authors[1::2], authors[1::2]), (authors, [corpus]):
            within, across = (sampled_round(corpus, texts, set(suspects), without, across) for across in (False, True))
            first = len(within.documents)
            later = [(*facts, trial._replace(document=first + trial.document)) for *facts, trial in across.trials]
            yield replace(within, documents=within.documents + across.documents, trials=within.trials + later)


def outcomes(folder: Path, means: build_profiles.Means) -> Iterator[Outcome]:
    """Every trial with trees and without. Those that `verify` would refuse are left out."""
    with tempfile.TemporaryDirectory() as scratch:
        for one in rounds(folder):
            resources = Path(scratch, "+".join(one.without)[:200])
            if not resources.exists():
                build_profiles.write(means, resources, one.without)
            settings, answers, trials = zip(*one.trials, strict=True)
            for documents in one.documents, [replace(document, parse=None) for document in one.documents]:
                measures = measure(one.pool, trials, documents, list(VIEWS.values()), resources)
                for setting, same, measured in zip(settings, answers, measures, strict=True):
                    plan = measured.plan
                    if not (plan.unsupported or plan.scope.lack) and min(plan.words, plan.known_words) >= LEAST_WORDS:
                        yield Outcome(one.corpus, setting, same, measured)
