"""Fit the calibration of attribution on cases drawn from the research corpora.

Usage: python scripts/fit_calibration.py FOLDER [--out DIR] [--without CORPUS ...]

A calibration must not be scored on a corpus that it was fitted on: leave that out, and pass DIR to --resources.
"""

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from calibration_cases import Drawer, Trial
from scipy.optimize import minimize
from scipy.special import expit, logit
from widening_cases import Widening, widenings

from whowrote.models.calibration import (
    FILE_NAME,
    Calibration,
    foreign_inputs,
    on_their_own,
    outsider_inputs,
    prior_log_odds,
    sharpness_inputs,
)
from whowrote.models.scoring import softmax
from whowrote.storage import RESOURCES, write_text

PENALTY = 3e-4
BEND = 2.0
STRANGERS_FIRST = 0.02
"""The most texts for which an innocent candidate with no text in their language may come first."""


def fit_terms(inputs: list[dict[str, np.ndarray]], loss, start: float) -> dict[str, dict[str, float]]:
    """Minimise `loss`, which takes each row's total and gives its value and its slope for each row."""
    names = list(inputs[0])
    table = np.vstack([np.column_stack([own[name] for name in names]) for own in inputs])
    least, greatest = np.quantile(table, [0.002, 0.998], axis=0)
    table = np.clip(table, least, greatest)
    varies = np.array([name != "constant" for name in names])
    means, spreads = table.mean(axis=0) * varies, np.where(varies, table.std(axis=0) + 1e-9, 1)
    table = (table - means) / spreads

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, slopes = loss(table @ weights)
        return value + PENALTY * weights**2 @ varies, slopes @ table + 2 * PENALTY * weights * varies

    weights = minimize(objective, start * ~varies, jac=True, method="L-BFGS-B").x / spreads
    weights[~varies] -= weights @ means
    rows = np.column_stack([weights, least, greatest]).round(5).tolist()
    return {
        name: dict(zip(("weight", "least", "greatest"), row, strict=True))
        for name, row in zip(names, rows, strict=True)
    }


def fit(trials: Sequence[Trial]) -> Calibration:
    """Each corpus counts the same, and as much again across languages."""
    kinds = [(trial.corpus, trial.facts["across"][0]) for trial in trials]
    sizes = Counter(kinds)
    shares = [1 / (sizes[kind] * len(sizes) * len(trial.truth)) for kind, trial in zip(kinds, trials, strict=True)]
    edges = np.cumsum([len(trial.truth) for trial in trials])[:-1]
    blank = Calibration({}, {}, BEND, {}, {})
    bent = [blank.bent(trial.scores, trial.facts) for trial in trials]

    def ranking_loss(totals: np.ndarray) -> tuple[float, np.ndarray]:
        value, slopes = 0.0, []
        for trial, plain, own, share in zip(trials, bent, np.split(totals, edges), shares, strict=True):
            scores = plain * np.exp(np.minimum(own, 8))[:, None]
            probabilities, weights = softmax(scores), share * (trial.truth >= 0)
            true = np.arange(len(own)), trial.truth
            value -= weights @ np.log(probabilities[true] + 1e-300)
            slopes.append(weights * ((probabilities * scores).sum(axis=1) - scores[true]))
        return value, np.concatenate(slopes)

    outside = np.concatenate([trial.truth < 0 for trial in trials])
    weights = np.concatenate([np.full(len(trial.truth), share) for trial, share in zip(trials, shares, strict=True)])

    def outsider_loss(totals: np.ndarray) -> tuple[float, np.ndarray]:
        return weights @ (np.logaddexp(0, totals) - outside * totals), weights * (expit(totals) - outside)

    closed = replace(blank, sharpness=fit_terms([sharpness_inputs(t.facts) for t in trials], ranking_loss, 2.5))
    inputs = [outsider_inputs(t.facts, closed.probabilities(t.scores, t.facts).max(axis=1)) for t in trials]
    return replace(closed, outsider=fit_terms(inputs, outsider_loss, 0))


def fit_foreign(calibration: Calibration, widenings: Sequence[Widening], name: str) -> Calibration:
    """On the writers of two languages. The constant is then lowered until few texts go to a stranger."""
    judged = [
        (own, tiers[0] if len(tiers) > 1 else on_their_own(tiers[0]), tiers[-1])
        for own in widenings
        if (own.inside.sum() == 1) == (name == "lone")
        for tiers in [list(map(calibration.judge, own.scores, own.facts))]
    ]
    bilingual = [case for case in judged if len(case[0].corpora) == 1]
    inputs = [foreign_inputs(narrow, wide, own.scores[-1], own.inside) for own, narrow, wide in bilingual]
    foreign = np.concatenate([own.foreign for own, _, _ in bilingual])
    priors = np.concatenate([np.full(len(own.foreign), prior_log_odds(own.inside)) for own, _, _ in bilingual])

    def loss(totals: np.ndarray) -> tuple[float, np.ndarray]:
        odds = totals + priors
        return np.mean(np.logaddexp(0, odds) - foreign * odds), (expit(odds) - foreign) / len(odds)

    terms = fit_terms(inputs, loss, 0)
    fitted = replace(calibration, **{name: terms})
    leads = [
        logit(fitted.foreign_share(narrow, wide, own.scores[-1], own.inside))
        + np.log(wide.probabilities[:, ~own.inside].max(axis=1) / wide.probabilities[:, ~own.inside].sum(axis=1))
        - np.log(narrow.probabilities.max(axis=1))
        for own, narrow, wide in judged
        if len(own.corpora) > 1
    ]
    excess = max(float(np.quantile(np.concatenate(leads), 1 - STRANGERS_FIRST)), 0)
    terms["constant"]["weight"] = round(terms["constant"]["weight"] - excess, 5)
    return fitted


def write(trials: Sequence[Trial], widenings: Sequence[Widening], out: Path, without: Collection[str] = ()) -> None:
    kept = [trial for trial in trials if trial.corpus not in without]
    fitted = fit(kept)
    for name in "foreign", "lone":
        fitted = fit_foreign(fitted, [own for own in widenings if not set(own.corpora) & set(without)], name)
    stored = {"corpora": sorted({trial.corpus for trial in kept}), "cases": len(kept), **vars(fitted)}
    write_text(out / FILE_NAME, json.dumps(stored, indent=1) + "\n")


def draw(folder: Path) -> tuple[list[Trial], list[Widening]]:
    with tempfile.TemporaryDirectory() as scratch:
        drawer = Drawer(folder, Path(scratch))
        return list(drawer.trials()), list(widenings(drawer))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path, default=RESOURCES)
    parser.add_argument("--without", nargs="*", default=[])
    arguments = parser.parse_args()
    write(*draw(arguments.folder), arguments.out, arguments.without)
