"""Estimates where the candidates' texts would lie in another language. The questioned texts play no part in it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from whowrote._linalg.products import column_moments
from whowrote.arrays import Floats, Integers, Strings
from whowrote.scoring.profiles import Profile

# These were chosen on the cases across languages of scripts/calibration_cases.py.
WITHIN_AUTHOR_WEIGHT, REFERENCE_WEIGHT = 2.5, 0.7
"""How hard the scorer is pressed to ignore how one writer's works differ, and how the reference texts do."""
MOST_REFERENCE_ROWS = 200
PASSAGES_PER_WRITER = 4
"""Reference passages come from few writers, so this many are taken to be worth one independent text."""
CARRIED_SHARE = 0.6
"""How much of what sets the candidates apart from a profile is expected to show in the other language too."""
MOST_PULL = 0.7
NATIVE_TRUST, NATIVE_WITHIN_AUTHOR_WEIGHT = 0.75, 0.3
"""Where several candidates have the questioned language, this comparison need only tell them from the others. It does
that better with less taken out, on the cases of scripts/mixed_cases.py."""


@dataclass(frozen=True)
class LanguageShift:
    """How to take language out of a view, in square roots of relative frequencies."""

    centres: Floats
    """Where the candidates' mean text lies in each language. The questioned language comes last."""
    centre_of: Integers
    """Each known passage's row of `centres`."""
    nuisances: Floats
    """Ways in which texts differ without saying who wrote them. The model learns to score each as zero."""
    reference_rows: int = 0
    """How many of the last nuisances are reference texts."""

    @classmethod
    def to_mean(cls, known: csr_array) -> Self:
        """Plain centring, within one language."""
        mean = column_moments(known)[0].astype(np.float32)[None]
        return cls(mean, np.zeros(known.shape[0], np.int64), mean[:0])


def estimate_shift(
    known: csr_array,
    authors: Integers,
    languages: Strings,
    target: str,
    profile: Profile,
    reference: csr_array | None,
) -> LanguageShift:
    """All matrices hold square roots of relative frequencies, under the same columns."""
    codes, centre_of = np.unique(languages, return_inverse=True)
    means = {code: _mean_author(known[languages == code], authors[languages == code]) for code in codes.tolist()}
    writers = {code: len(np.unique(authors[languages == code])) for code in means}
    candidates, natives = authors.max() + 1, writers.get(target, 0) > 1

    def centre(language: str, others: csr_array | None = None) -> Floats:
        sources = [code for code in means if code != language] or [language]
        expected = np.average(
            [_carried(means[code], code, language, profile) for code in sources],
            axis=0,
            weights=[writers[code] for code in sources],
        )
        if others is not None:
            expected = _blended(expected, others)
        # A mean of the candidates who have the language, weighted against the expected one by their precisions. Its
        # own grows with those present, less one, since centring on one candidate would erase that one. The other's
        # counts as up to two writers, and fades as fewer candidates are absent.
        present = writers.get(language, 0)
        trust = (present - 1) / (present - 1 + 2 * (candidates - present) / candidates) if present > 1 else 0.0
        trust *= NATIVE_TRUST if natives else 1
        blend: Floats = (trust * means[language] + (1 - trust) * expected if trust else expected).astype(np.float32)
        return blend

    by_language = {code: centre(code) for code in means} | {target: centre(target, reference)}
    centres = np.array([by_language[code] for code in [*means, target]])
    # A shorter text has fewer rare features, which moves it along its centre: that must not favour anyone either.
    nuisances = [centres, (NATIVE_WITHIN_AUTHOR_WEIGHT if natives else WITHIN_AUTHOR_WEIGHT) * profile.within_authors()]
    if reference is not None:
        rows = reference[:: -(-reference.shape[0] // MOST_REFERENCE_ROWS)].toarray()
        nuisances.append(REFERENCE_WEIGHT * (rows - rows.mean(axis=0)))
    return LanguageShift(centres, centre_of, np.vstack(nuisances), 0 if reference is None else len(nuisances[-1]))


def _mean_author(rows: csr_array, authors: Integers) -> Floats:
    """The mean with each author counting the same."""
    shares = 1 / np.bincount(authors)[authors]
    mean: Floats = (shares / shares.sum()).astype(np.float32) @ rows
    return mean


def _carried(mean: Floats, source: str, target: str, profile: Profile) -> Floats:
    """Move a mean into another language as the corpora nearest to it move."""
    here, there = profile.by_corpus(source), profile.by_corpus(target)
    if source == target or not there:
        return mean
    if shared := [name for name in here if name in there]:
        distances = np.array([np.square(mean - here[name])[profile.listed].sum() for name in shared]) + 1e-9
        weights = (distances.min() / distances) ** 4
        start, end = (np.average([side[name] for name in shared], axis=0, weights=weights) for side in (here, there))
    else:
        start, end = np.mean(list(here.values()) or [mean], axis=0), np.mean(list(there.values()), axis=0)
    floor = 0.1 * mean + 1e-9  # A feature that gets rarer shrinks by a ratio, so that it cannot fall below zero.
    moved = mean * np.minimum((end + floor) / (start + floor), 1) + np.maximum(end - start, 0)
    return np.where(profile.listed, CARRIED_SHARE * moved + (1 - CARRIED_SHARE) * end, mean)


def _blended(expected: Floats, reference: csr_array) -> Floats:
    """The reference's mean, drawn toward what was expected as far as chance could explain their difference."""
    mean, spreads = column_moments(reference)
    rows = reference.shape[0]
    noise = np.square(spreads).sum() * PASSAGES_PER_WRITER / (rows - 1) if rows > 1 else np.inf
    # Shrinkage after James and Stein: the variance of the mean, over its squared distance from the target.
    pull = min(noise / (np.square(mean - expected).sum() + 1e-12), MOST_PULL)
    blend: Floats = pull * expected + (1 - pull) * mean
    return blend
