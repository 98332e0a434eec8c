"""Build the population model: for each language a projection to style vectors, and a background to normalise against.

Usage: python scripts/build_population.py POPULATION [--out DIR]

POPULATION holds `*.jsonl.xz`, a line a text with `author`, `language`, `work` and `text`. The projection is linear
discriminant analysis (Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 4.3.3) with the
writers as classes. Differences between editions and between corpora count as differences within a writer.
"""

import argparse
import random
import zipfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from editions import Edition
from population_corpora import population_texts
from research_corpora import grouped
from scipy.linalg import cholesky, solve_triangular
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from whowrote.corpus import Text
from whowrote.features.counting import count_views
from whowrote.features.documents import Document
from whowrote.features.kernel import Vocabulary
from whowrote.features.orthography import Lack
from whowrote.features.population import ANY_LANGUAGE, DIMENSIONS, POPULATION, STYLE_VIEWS
from whowrote.features.views import VIEWS
from whowrote.storage import RESOURCES
from whowrote.storage.archives import write_archive

FEATURES, FEWER_FEATURES = (3500, 2000, 500), (2000, 700, 300)
"""How many of each of `STYLE_VIEWS`, for a language with `MANY_WRITERS` and for one without."""
FEWER_DIMENSIONS = DIMENSIONS // 3
MANY_WRITERS = 1000
HALF_WEIGHT = 0.1
"""The eigenvalue at which a direction counts half."""
PASSAGE_WORDS = (150, 300, 500, 500)
"""Lengths vary, so that what length does to a vector counts as a difference within a writer."""
LEAST_WORDS = 40
SAMPLE = 4000
"""So many passages choose the features, and so many are set again in another edition."""
LEAST_WRITERS = 5
"""No feature is kept that fewer writers use, and no background row is the mean of fewer."""
EDITION_WEIGHT = 0.3
SHARED_BY = 6
"""A feature that so many languages have is lent from one to another."""
BORROWED_WRITERS = 150
"""All languages together count as so many writers beside a language's own."""
BACKGROUND_ROWS = 600
FULL_WEIGHT_PASSAGES = 8
FEATURE = np.dtype([("view", np.uint8), ("key", np.uint64)])


@dataclass(frozen=True)
class Scatter:
    """How root frequencies vary in a language. The matrices are of standardised features."""

    features: np.ndarray
    """(n_features,) of `FEATURE`, in order of view."""
    mean: np.ndarray
    deviation: np.ndarray
    within: np.ndarray
    between: np.ndarray
    writers: np.ndarray
    """(n_writers, n_features): each writer's mean."""


def measure(texts: Sequence[Text]) -> Scatter:
    """Of the texts of one language."""
    rng, language = random.Random(0), texts[0].language
    cuts = [
        (passage, text)
        for text in texts
        for passage in Document(text.text, language).fold().passages(rng.choice(PASSAGE_WORDS))
        if passage.words >= LEAST_WORDS
    ]
    passages = [passage for passage, _ in cuts]
    _, firsts, writer = np.unique([text.author for _, text in cuts], return_index=True, return_inverse=True)
    source = np.unique([cuts[first][1].metadata["source"] for first in firsts], return_inverse=True)[1]
    sample = rng.sample(range(len(cuts)), min(len(cuts), SAMPLE))
    features = commonest([passages[row] for row in sample], writer[sample], len(firsts) >= MANY_WRITERS)

    rows = root_frequencies(passages, features)
    mean = rows.mean(axis=0)
    rows -= mean
    deviation = np.sqrt(np.einsum("ij,ij->j", rows, rows) / len(rows)) + 1e-6
    rows /= deviation

    edited = rng.sample(range(len(cuts)), min(len(cuts) // 2, SAMPLE))
    editions = [another_edition(passages[row], rng) for row in edited]
    changes = (root_frequencies(editions, features) - mean) / deviation - rows[edited]
    writers = group_means(rows, writer)
    sources = group_means(writers, source)
    for start in range(0, len(rows), SAMPLE):
        rows[start : start + SAMPLE] -= writers[writer[start : start + SAMPLE]]
    within = rows.T @ rows / (len(rows) - len(writers))
    within += EDITION_WEIGHT * (changes.T @ changes) / len(changes) + sources.T @ sources / len(sources)
    weights = np.minimum(np.bincount(writer), FULL_WEIGHT_PASSAGES).astype(np.float32)
    spread = (writers - sources[source]) * np.sqrt(weights / weights.sum())[:, None]
    return Scatter(features, mean, deviation, within, spread.T @ spread, writers)


def commonest(passages: Sequence[Document], writer: np.ndarray, many: bool) -> np.ndarray:
    """The features that the most passages have."""
    counts = count_views(passages, [VIEWS[name] for name in STYLE_VIEWS], parsed=False, least_documents=10)
    features = []
    for view, (own, most) in enumerate(zip(counts.values(), FEATURES if many else FEWER_FEATURES, strict=True)):
        users = np.bincount((membership(writer) @ own.matrix).indices, minlength=len(own.keys))
        order = np.argsort(-own.document_frequencies(), kind="stable")
        features += [(view, key) for key in own.keys[order[users[order] >= LEAST_WRITERS][:most]]]
    return np.array(features, FEATURE)


def root_frequencies(passages: Sequence[Document], features: np.ndarray) -> np.ndarray:
    """(n_passages, n_features)."""
    vocabularies = {name: Vocabulary(features["key"][features["view"] == n]) for n, name in enumerate(STYLE_VIEWS)}
    views = [VIEWS[name] for name in STYLE_VIEWS]
    rows = np.empty((len(passages), len(features)), np.float32)
    for start in range(0, len(rows), SAMPLE):
        counts = count_views(passages[start : start + SAMPLE], views, parsed=False, vocabularies=vocabularies)
        rows[start : start + SAMPLE] = np.sqrt(np.hstack([own.frequencies() for own in counts.values()]))
    return rows


def another_edition(passage: Document, rng: random.Random) -> Document:
    """Respelt and repunctuated or, one time in five, without case or punctuation."""
    if rng.random() < 0.2:
        return passage.lacking(Lack(rng.randint(1, 3)))
    return Document(Edition.drawn(rng).of(passage.text), passage.language).fold()


def membership(groups: np.ndarray) -> csr_array:
    return csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))


def group_means(rows: np.ndarray, groups: np.ndarray) -> np.ndarray:
    members = membership(groups)
    return members @ rows / members.sum(axis=1)[:, None]


def matching(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each of the features that both have stands in the first, and in the second."""
    return np.intersect1d(first, second, return_indices=True)[1:]


def pool(scatters: Sequence[Scatter]) -> Scatter:
    """All languages together, on their shared features. Each counts by the square root of its writers."""
    languages = Counter(feature for own in scatters for feature in own.features.tolist())
    least = min(SHARED_BY, len(scatters))
    features = np.array(sorted(feature for feature, count in languages.items() if count >= least), FEATURE)
    within, between = np.zeros((2, len(features), len(features)), np.float32)
    mean, deviation, weights, present = np.zeros((4, len(features)), np.float32)
    for own in scatters:
        here, there = matching(features, own.features)
        weight = len(own.writers) ** 0.5
        within[np.ix_(here, here)] += weight * own.within[np.ix_(there, there)]
        between[np.ix_(here, here)] += weight * own.between[np.ix_(there, there)]
        mean[here] += own.mean[there]
        deviation[here] += own.deviation[there]
        weights[here] += weight
        present[here] += 1
    scale = np.sqrt(np.outer(weights, weights))  # Dividing rows and columns alike keeps the matrices semi-definite.
    nobody = np.empty((0, len(features)), np.float32)
    return Scatter(features, mean / present, deviation / present, within / scale, between / scale, nobody)


def discriminants(own: Scatter, everyone: Scatter) -> np.ndarray:
    """(n_features, n_dimensions): the directions of standardised features that part writers, the best first."""
    share = len(own.writers) / (len(own.writers) + BORROWED_WRITERS)
    here, there = matching(own.features, everyone.features)
    unshared = np.ix_(*[np.setdiff1d(np.arange(len(own.features)), here)] * 2)
    within, between = share * own.within, share * own.between
    within[np.ix_(here, here)] += (1 - share) * everyone.within[np.ix_(there, there)]
    between[np.ix_(here, here)] += (1 - share) * everyone.between[np.ix_(there, there)]
    within[unshared] = own.within[unshared]
    # With within + I = L L', `between v = l (within + I) v` is the plain eigenproblem of L^-1 between L^-T.
    factor = cholesky(within + np.eye(len(within), dtype=np.float32), lower=True)
    whitened = solve_triangular(factor, solve_triangular(factor, between, lower=True).T, lower=True)
    dimensions = DIMENSIONS if len(own.writers) >= MANY_WRITERS else FEWER_DIMENSIONS
    directions, values, _ = randomized_svd(whitened, dimensions, n_oversamples=100, n_iter=5, random_state=0)
    return solve_triangular(factor.T, directions * np.sqrt(values / (values + HALF_WEIGHT)))


def background(vectors: np.ndarray) -> np.ndarray:
    """Means of writers who are alike. No writer is in two, so none can be worked out from them."""
    count = min(BACKGROUND_ROWS, len(vectors) // LEAST_WRITERS)
    rows, free = np.empty((count, vectors.shape[1]), np.float16), np.ones(len(vectors), bool)
    rng, directions = np.random.default_rng(0), normalize(vectors) if count else vectors
    for row in range(count):
        likeness = np.where(free, directions @ directions[rng.choice(np.flatnonzero(free))], -np.inf)
        group = np.argsort(-likeness, kind="stable")[:LEAST_WRITERS]
        rows[row], free[group] = vectors[group].mean(axis=0), False
    return rows


def arrays_of(own: Scatter, everyone: Scatter) -> dict[str, np.ndarray]:
    """The projection is stored in 8 bits, with a step for each feature."""
    directions = discriminants(own, everyone)
    projection = directions / own.deviation[:, None]
    steps = (np.maximum(np.abs(projection).max(axis=1), 1e-9) / 127).astype(np.float32)
    levels = np.round(projection / steps[:, None]).astype(np.int8)
    return {
        "views": np.ascontiguousarray(own.features["view"]),
        "keys": np.ascontiguousarray(own.features["key"]),
        "levels": levels,
        "steps": steps,
        "origin": ((own.mean * steps) @ levels).astype(np.float32),
        "background": background(own.writers @ directions),
    }


def write(scatters: Mapping[str, Scatter], out: Path) -> None:
    everyone = pool(list(scatters.values()))
    models = {**dict(sorted(scatters.items())), ANY_LANGUAGE: everyone}
    arrays = {
        f"{code}.{name}": array for code, own in models.items() for name, array in arrays_of(own, everyone).items()
    }
    header = {"writers": {code: len(own.writers) for code, own in models.items()}}
    header["views"] = {name: VIEWS[name].signature() for name in STYLE_VIEWS}
    write_archive(out / POPULATION, header, arrays, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("population", type=Path)
    parser.add_argument("--out", type=Path, default=RESOURCES)
    arguments = parser.parse_args()
    by_language = grouped(population_texts(arguments.population, held_out=False), lambda text: text.language)
    write({code: measure(texts) for code, texts in by_language.items()}, arguments.out)
