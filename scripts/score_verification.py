"""How often `verify` gives moderate support to the writer and to another, when the cohort is ill matched.

Usage: python scripts/score_verification.py FOLDER [--method NAME] [--draws N] [--resources DIR]

The texts are English news, reviews, forum posts and fan fiction.
"""

import argparse
import logging
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import research_corpora as corpora

import whowrote

SUSPECTS, COHORT_WRITERS, TEXTS_EACH, FULL_WORDS = 4, 12, 5, 400
Genre = dict[str, list[str]]


class Setting(NamedTuple):
    known: int
    questioned: int
    cohort: int
    """These three are the words of each text."""
    other_kind: bool = False


SETTINGS = {
    "all of 400 words": Setting(400, 400, 400),
    "cohort of 200 words": Setting(400, 400, 200),
    "cohort of 60 words": Setting(400, 400, 60),
    "cohort of 20 words": Setting(400, 400, 20),
    "questioned of 100 words": Setting(400, 100, 400),
    "known of 60 words": Setting(60, 400, 400),
    "cohort of another genre": Setting(400, 400, 400, other_kind=True),
    "cohort of another genre, the rest of 100 words": Setting(100, 100, 400, other_kind=True),
}


def genres(folder: Path) -> dict[str, Genre]:
    found = {}
    for name, texts in {
        "news": whowrote.read_corpus(folder / "c50" / "C50train").texts,
        "reviews": corpora.reviews(folder / "imdb62"),
        "forum": corpora.forum(folder / "reddit-ct" / "R-CT2"),
        "fan fiction": (text for text in corpora.fan_fiction(folder / "pan19-dev") if text.language == "en"),
    }.items():
        long = corpora.some_of_each((t for t in texts if t.words >= FULL_WORDS), lambda t: t.author, TEXTS_EACH)
        by_author = corpora.grouped(long, lambda text: text.author)
        found[name] = {author: [t.text for t in own] for author, own in by_author.items() if len(own) == TEXTS_EACH}
    return found


def opening(text: str, words: int) -> str:
    return " ".join(text.split()[:words])


def ratios(genre: Genre, other: Genre, setting: Setting, seed: str, **options: Any) -> Iterator[tuple[bool, float]]:
    """Whether the suspect is the writer, and the ratio or NaN."""
    rng = random.Random(seed)
    writers = rng.sample(sorted(genre), len(genre))
    source, strangers = (other, sorted(other)) if setting.other_kind else (genre, writers[SUSPECTS:])
    cohort = [opening(text, setting.cohort) for name in strangers[:COHORT_WRITERS] for text in source[name]]
    questioned = {name: opening(genre[name][0], setting.questioned) for name in writers[:SUSPECTS]}
    for suspect in writers[:SUSPECTS]:
        known = [opening(text, setting.known) for text in genre[suspect][1:]]
        for finding in whowrote.verify(known, questioned, reference=cohort, language="en", **options).documents:
            yield finding.id == suspect, finding.likelihood_ratio or np.nan


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--method", default="fusion")
    parser.add_argument("--draws", type=int, default=3)
    parser.add_argument("--resources")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    texts, options = genres(arguments.folder), {"method": arguments.method, "resources": arguments.resources}
    print("| texts | trials | no ratio | the writer at 10 or more | another at 10 or more |\n|---|---|---|---|---|")
    for title, chosen in SETTINGS.items():
        seen = defaultdict(list)
        for kind in texts:
            others = [own for name, own in texts.items() if name != kind]
            for draw in range(arguments.draws):
                for same, ratio in ratios(texts[kind], others[draw % len(others)], chosen, f"{kind}{draw}", **options):
                    seen[same].append(ratio)
        every = seen[True] + seen[False]
        shares = np.isnan(every).mean(), *(np.mean(np.array(seen[same]) >= 10) for same in (True, False))
        print(f"| {title} | {len(every)} | " + " | ".join(f"{share:.2f}" for share in shares) + " |", flush=True)
