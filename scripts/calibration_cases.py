"""Draws many varied cases from the research corpora, and records the model's scores and statistics on each."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import build_profiles
import numpy as np
import research_corpora as corpora
from open_cases import draw_cases

from whowrote.calibration.inputs import case_statistics
from whowrote.corpus import Text, read_corpus
from whowrote.corpus.cleaning import clean
from whowrote.corpus.passages import cut
from whowrote.features.documents import Document, as_documents, join
from whowrote.features.orthography import Lack
from whowrote.models.fusion import FusionModel
from whowrote.scoring.known_texts import KnownTexts
from whowrote.storage import RESOURCES

QUESTIONS = 70
LEAST_WORDS = 40
STRIPPED_SHARE = 0.15
CASES = {"same": 64, "across": 110}


@dataclass
class Pool:
    """Texts by author from which known texts are drawn, and others from which questioned texts are."""

    corpus: str
    known: dict[str, list[Text]]
    questioned: dict[str, list[Text]]
    across: bool = False

    @property
    def language(self) -> str:
        return next(iter(self.questioned.values()))[0].language


@dataclass
class Trial:
    kind: str
    corpora: tuple[str, ...]
    statistics: dict[str, np.ndarray]
    scores: np.ndarray
    truth: np.ndarray
    """Each text's column, or -1 for an outsider."""
    withheld: bool = False
    columns: tuple[str, ...] = ()
    """Each candidate's corpus, where there are several."""

    @property
    def first_corpora(self) -> np.ndarray:
        """For each text, the corpus of its first candidate."""
        return np.array(self.columns or self.corpora * self.scores.shape[1])[self.scores.argmax(axis=1)]


def by_author(texts, most: int = 50) -> dict[str, list[Text]]:
    return corpora.grouped(corpora.some_of_each(texts, lambda text: text.author, most), lambda text: text.author)


def halves(corpus: str, texts, known: int, questioned: int) -> Pool:
    own = corpora.grouped(texts, lambda text: text.author)
    cuts = {author: min(known, len(own[author]) * 2 // 3) for author in own}
    return Pool(corpus, {a: own[a][: cuts[a]] for a in own}, {a: own[a][cuts[a] :][-questioned:] for a in own})


def pools(folder: Path) -> Iterator[Pool]:
    fiction = corpora.grouped(corpora.fan_fiction(folder / "pan19-dev"), lambda text: text.author.split("/")[0])
    for problem, known in fiction.items():
        questioned = [
            Text("", clean(path.read_text("utf-8")), f"{problem}/{row['true-author']}", known[0].language)
            for row in json.loads((folder / "pan19-dev" / problem / "ground-truth.json").read_text())["ground_truth"]
            for path in [folder / "pan19-dev" / problem / "unknown" / row["unknown-text"]]
        ]
        yield Pool("fan-fiction", by_author(known), by_author(questioned, 8))
    yield halves("c50", read_corpus(folder / "c50" / "C50train").texts, 36, 10)
    yield halves(
        "imdb62", corpora.some_of_each(corpora.reviews(folder / "imdb62"), lambda text: text.author, 36), 28, 8
    )
    for part in sorted((folder / "reddit-ct").iterdir()):
        texts = {text.text: text for text in corpora.forum(part)}.values()
        first, second = (
            by_author(own, 14) for own in corpora.grouped(texts, lambda text: text.metadata["topic"]).values()
        )
        yield from (Pool("reddit-ct", first, second), Pool("reddit-ct", second, first))
    for corpus, texts in (
        ("novels", corpora.books(folder / "novels")),
        ("parl-ca-es", corpora.speeches(folder / "parl-ca-es")),
    ):
        languages = {code: by_author(own) for code, own in corpora.grouped(texts, lambda text: text.language).items()}
        for source, known in languages.items():
            for target, questioned in languages.items():
                # Within one language, a translated novel's style is too much its translator's.
                if source != target or corpus != "novels":
                    yield Pool(corpus, known, questioned, source != target)
    books = by_author(corpora.books(folder / "british-fiction"))
    yield Pool("british-fiction", books, books)


class Drawer:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.rng, self.stripping = random.Random(0), random.Random(1)
        self.pools = list(pools(folder))
        texts = {
            t.text: t
            for pool in self.pools
            for side in (pool.known, pool.questioned)
            for own in side.values()
            for t in own
        }
        self.documents = dict(zip(texts, as_documents(texts.values(), parse=True, fold=True), strict=True))
        # A case across languages takes its authors from those that its profiles leave out.
        self.means = means = build_profiles.measure(folder)
        self.folds = []
        for fold in range(6):
            out = set()
            for corpus in "novels", "parl-ca-es":
                authors = sorted({author for name, author, _ in means.rows if name == corpus})
                out |= set(
                    authors if fold == 5 and corpus == "novels" else self.rng.sample(authors, len(authors) * 2 // 3)
                )
            build_profiles.write(means, scratch / str(fold), out)
            self.folds.append((out, scratch / str(fold)))

    def trials(self) -> Iterator[Trial]:
        for (corpus, across), own in corpora.grouped(self.pools, lambda pool: (pool.corpus, pool.across)).items():
            wanted = CASES["across" if across else "same"] // (2 if corpus == "parl-ca-es" else 1)
            while wanted:
                if trials := self.case(self.rng.choice(own)):
                    wanted -= 1
                    yield from trials

    def case(self, pool: Pool) -> list[Trial]:
        """One trial, and now and then the same again without case or punctuation."""
        rng = self.rng
        allowed, resources = rng.choice(self.folds) if pool.across else (pool.known, RESOURCES)
        authors = [author for author in pool.known if author in pool.questioned and author in allowed]
        rng.shuffle(authors)
        count = min(rng.choice([2, 3, 3, 5, 8, 10, 20, 50]), len(authors) - (len(authors) > 3))
        size, uneven = rng.choice([1, 2, 4, 7, 7, 10, 10, 10, 16, 36]), rng.random() < 0.2
        known = [
            text
            for author in authors[:count]
            for text in self.known_texts(pool, author, rng.randint(1, size) if uneven else size)
        ]
        works = {text.work for text in known}
        fresh = {a: [t for t in own if not t.id or t.work not in works] for a, own in pool.questioned.items()}
        insiders = [author for author in authors[:count] if fresh[author]]
        others = [author for author in fresh if author not in authors[:count] and fresh[author]]
        outsiders = [author for author in others if not pool.across or author in allowed][:: 2 if pool.across else 1]
        if len(insiders) < 2 or not outsiders:
            return []
        asked = [rng.choice(outsiders if number % 3 == 0 else insiders) for number in range(QUESTIONS)]
        foreign = [own for own in self.pools if own.corpus != pool.corpus and own.language == pool.language]
        if foreign and not pool.across:  # A few outsiders write in another genre altogether.
            for number in range(0, QUESTIONS, 15):
                asked[number] = f"stranger {number}"
                fresh[asked[number]] = rng.choice(list(rng.choice(foreign).questioned.values()))
        cohort = [text for author in others if author not in outsiders for text in fresh[author]]
        reference = rng.sample(cohort, min(30, len(cohort))) if pool.across and rng.random() < 0.4 else []
        parsed = rng.random() < 0.7

        def document(text: Text) -> Document:
            whole = replace(self.documents[text.text], work=text.work)
            return whole if parsed else replace(whole, parse=None)

        # Users often cut a book into files, which hides that they are one work.
        apart = rng.random() < 0.5
        documents = [replace(document(text), work="") if apart else document(text) for text in known]
        labels = [text.author for text in known]
        model = FusionModel(topic_free=rng.random() < 0.15, resources=resources)
        model.adopt(KnownTexts.of(documents, labels), list(map(document, reference)))
        questioned = [self.resized(list(map(document, fresh[author]))) for author in asked]
        versions = [questioned]
        if self.stripping.random() < STRIPPED_SHARE:
            lack = Lack(self.stripping.randint(1, 3))
            versions.append([replace(own, parse=None).lacking(lack) for own in questioned])
        return [
            _trial("across" if pool.across else "parsed", (pool.corpus,), model, texts, asked) for texts in versions
        ]

    def known_texts(self, pool: Pool, author: str, size: int) -> list[Text]:
        own = pool.known[author]
        works = sorted({text.work for text in own})
        if pool.corpus == "british-fiction" and len(works) > 1:  # Keep a book back to be questioned.
            own = [text for text in own if text.work != works[0]]
        return self.rng.sample(own, min(size, len(own)))

    def resized(self, documents: list[Document]) -> Document:
        """One of them whole, a part of one, or a few joined."""
        first = self.rng.choice(documents)
        kind = self.rng.random()
        if kind < 0.08:
            return join([first, *self.rng.sample(documents, min(len(documents), self.rng.randint(1, 4)))])
        if kind < 0.4:
            return first.between(
                *self.rng.choice(cut(first.text, round(first.words / self.rng.choice([60, 120, 250, 250]))))
            )
        return first


def open_trials(folder: Path, population: Path) -> Iterator[Trial]:
    """Many more kinds of case, with no parser."""
    rng = random.Random(0)
    for case in draw_cases(folder, population):
        known, questioned = (as_documents(texts, parse=False, fold=True) for texts in (case.known, case.questioned))
        model = FusionModel(parse=False, topic_free=rng.random() < 0.1)
        model.adopt(KnownTexts.of(known, [text.author for text in case.known]))
        if len(model.classes_) > 1:
            yield _trial(case.kind, case.corpora, model, questioned, [text.author or "" for text in case.questioned])


def _trial(
    kind: str, sources: tuple[str, ...], model: FusionModel, questioned: list[Document], writers: list[str]
) -> Trial:
    """Of the commonest kind of text on its best ground, less those too short for a verdict or by one left out of it."""
    scoring = max(model.scorings(questioned), key=lambda own: len(own.indices))
    scored, authors = scoring.tiers[0], model.known_.authors
    columns = dict.fromkeys(authors) | {
        authors[member]: column for column, member in enumerate(scored.comparison.members)
    }
    truth = [columns.get(writers[index], -1) for index in scoring.indices]
    kept = [row for row, own in enumerate(scored.documents) if truth[row] is not None and own.words >= LEAST_WORDS]
    statistics = {name: values[kept] for name, values in case_statistics(scored).items()}
    withheld = not scored.comparison.validation.beats_chance and scored.comparison.validation.passages > 0
    origins = tuple(authors[member].partition("/")[0] for member in scored.comparison.members if len(sources) > 1)
    return Trial(
        kind, sources, statistics, scored.fused()[kept], np.array([truth[row] for row in kept]), withheld, origins
    )
