"""Draws cases in which some candidates have no text in the questioned language."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from calibration_cases import LEAST_WORDS, Drawer, Pool

from whowrote.calibration.inputs import case_statistics
from whowrote.calibration.posterior import Posterior, Widening
from whowrote.corpus import Text
from whowrote.features.documents import Document
from whowrote.models.fusion import FusionModel
from whowrote.scoring.known_texts import KnownTexts

CASES, QUESTIONS = 260, 36


@dataclass
class MixedCase:
    corpora: tuple[str, ...]
    """Two where a stranger comes from another."""
    statistics: list[dict[str, np.ndarray]]
    """Of the comparison within the language if there is one, and of that across languages. So are `scores`."""
    scores: list[np.ndarray]
    inside: np.ndarray
    """Which candidates have text in the language."""
    foreign: np.ndarray
    """Which texts are by one who has none."""

    def widening(self, calibration: Posterior) -> Widening:
        *narrow, wide = map(calibration.judge, self.scores, self.statistics)
        rest = self.inside, self.statistics[0], self.scores[-1]
        return Widening(*narrow, wide, *rest) if narrow else Widening.from_one(wide, *rest)


def mixed_cases(drawer: Drawer) -> Iterator[MixedCase]:
    """Half have writers in two languages, each as likely to be the author. Half add a stranger of another genre."""
    drawer.rng = rng = random.Random(2)
    for bilingual in True, False:
        by_corpus: dict[str, list[Pool]] = {}
        for pool in drawer.pools:
            if pool.across == bilingual:
                by_corpus.setdefault(pool.corpus, []).append(pool)
        wanted = CASES
        while wanted:
            if found := _case(drawer, rng.choice(rng.choice(list(by_corpus.values()))), rng):
                wanted -= 1
                yield found


def _case(drawer: Drawer, pool: Pool, rng: random.Random) -> MixedCase | None:
    allowed, resources = rng.choice(drawer.folds)
    authors = [a for a in pool.known if a in pool.questioned and (a in allowed or not pool.across)]
    rng.shuffle(authors)
    natives, foreigners, size = (
        rng.choice([1, 1, 2, 2, 3, 3, 5, 8]),
        rng.choice([1, 1, 1, 2]),
        rng.choice([3, 5, 7, 10]),
    )
    if len(authors) < natives + foreigners:
        return None
    known: list[Text] = []
    for author in authors[:natives]:
        if pool.across:  # Their known texts are in the questioned language, from half of their works.
            works = sorted({text.work for text in pool.questioned[author]})
            own = [text for text in pool.questioned[author] if text.work in works[::2]]
            known += rng.sample(own, min(size, len(own)))
        else:
            known += drawer.known_texts(pool, author, size)
    abroad = pool
    if not pool.across:
        abroad = rng.choice(
            [p for p in drawer.pools if p.corpus != pool.corpus and _known_language(p) != pool.language]
        )
    for author in authors[natives:][:foreigners] if pool.across else rng.sample(sorted(abroad.known), foreigners):
        known += drawer.known_texts(abroad, author, size)
    works, writers = {text.work for text in known}, authors[: natives + foreigners * pool.across]
    fresh = {a: [text for text in pool.questioned[a] if not text.id or text.work not in works] for a in writers}
    if not all(fresh.values()):
        return None
    parsed = rng.random() < 0.5

    def document(text: Text) -> Document:
        whole = replace(drawer.documents[text.text], work=text.work)
        return whole if parsed else replace(whole, parse=None)

    model = FusionModel(resources=resources).adopt(KnownTexts.of(list(map(document, known)), [t.author for t in known]))
    asked = [writers[number % len(writers)] for number in range(QUESTIONS)]
    scoring = max(
        model.scorings([drawer.resized(list(map(document, fresh[a]))) for a in asked]), key=lambda s: len(s.indices)
    )
    inside = model.known_.passages.writers(pool.language)
    if len(scoring.tiers) != min(natives, 2) or inside.sum() != natives or scoring.tiers[-1].comparison.scope.lack:
        return None
    kept = np.array([own.words >= LEAST_WORDS for own in scoring.tiers[0].documents])
    return MixedCase(
        (pool.corpus,) if pool.across else (pool.corpus, abroad.corpus),
        [{name: values[kept] for name, values in case_statistics(tier).items()} for tier in scoring.tiers],
        [tier.fused()[kept] for tier in scoring.tiers],
        inside,
        np.array([asked[index] not in authors[:natives] for index in scoring.indices])[kept],
    )


def _known_language(pool: Pool) -> str:
    return next(iter(pool.known.values()))[0].language
