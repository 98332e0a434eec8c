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
from mixed_cases import MixedCase, mixed_cases
from scipy.optimize import minimize
from scipy.special import expit, softmax

from whowrote.calibration.inputs import outsider_inputs, sharpness_inputs
from whowrote.calibration.posterior import FILE_NAME, Posterior, foreign_inputs
from whowrote.calibration.signatures import score_signatures
from whowrote.features.views import VIEWS
from whowrote.scoring.ridge import Ridge
from whowrote.storage import RESOURCES, write_text

PENALTY = 3e-4
BEND = 2.0
STRANGERS_FIRST = 0.04
"""The most texts for which an innocent candidate with no text in their language may come first."""


def fit_terms(inputs: list[dict[str, np.ndarray]], loss, start: float) -> dict[str, dict[str, float]]:
    """Minimise `loss`, which takes each row's total and gives its value and its slope for each row."""
    names = list(inputs[0])
    table = np.vstack([np.column_stack([own[name] for name in names]) for own in inputs])
    least, greatest = np.quantile(table, [0.002, 0.998], axis=0)
    table = np.clip(table, least, greatest)
    varies = np.array([name != "constant" for name in names])
    means, spreads = table.mean(axis=0) * varies, np.where(varies, table.std(axis=0), 1)
    spreads[spreads < 1e-6] = np.inf  # An input that never varies gets no weight.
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


def fit(trials: Sequence[Trial]) -> Posterior:
    """Each corpus counts the same, and as much again across languages."""
    kinds = [(trial.corpus, trial.statistics["across"][0]) for trial in trials]
    sizes = Counter(kinds)
    shares = [1 / (sizes[kind] * len(sizes) * len(trial.truth)) for kind, trial in zip(kinds, trials, strict=True)]
    edges = np.cumsum([len(trial.truth) for trial in trials])[:-1]
    blank = Posterior({}, {}, BEND, {}, {})
    bent = [blank.bent(trial.scores, trial.statistics) for trial in trials]

    def ranking_loss(totals: np.ndarray) -> tuple[float, np.ndarray]:
        value, slopes = 0.0, []
        for trial, plain, own, share in zip(trials, bent, np.split(totals, edges), shares, strict=True):
            scores = plain * np.exp(np.minimum(own, 8))[:, None]
            probabilities, weights = softmax(scores, axis=1), share * (trial.truth >= 0)
            true = np.arange(len(own)), trial.truth
            value -= weights @ np.log(probabilities[true] + 1e-300)
            slopes.append(weights * ((probabilities * scores).sum(axis=1) - scores[true]))
        return value, np.concatenate(slopes)

    outside = np.concatenate([trial.truth < 0 for trial in trials])
    weights = np.concatenate([np.full(len(trial.truth), share) for trial, share in zip(trials, shares, strict=True)])

    def outsider_loss(totals: np.ndarray) -> tuple[float, np.ndarray]:
        return weights @ (np.logaddexp(0, totals) - outside * totals), weights * (expit(totals) - outside)

    closed = replace(blank, sharpness=fit_terms([sharpness_inputs(t.statistics) for t in trials], ranking_loss, 2.5))
    inputs = [outsider_inputs(t.statistics, closed.probabilities(t.scores, t.statistics).max(axis=1)) for t in trials]
    return replace(closed, outsider=fit_terms(inputs, outsider_loss, 0))


def fit_foreign(calibration: Posterior, mixed: Sequence[MixedCase], name: str) -> Posterior:
    """The weights come from all cases. The constant is then set so that few texts go to a stranger."""
    steps = [(case, case.widening(calibration)) for case in mixed if (case.inside.sum() == 1) == (name == "lone")]
    strangers = [step for case, step in steps if len(case.corpora) > 1]
    foreign = np.concatenate([case.foreign for case, _ in steps])
    priors = np.concatenate([np.full(len(case.foreign), step.prior_log_odds) for case, step in steps])

    def loss(totals: np.ndarray) -> tuple[float, np.ndarray]:
        odds = totals + priors
        return np.mean(np.logaddexp(0, odds) - foreign * odds), (expit(odds) - foreign) / len(odds)

    terms = fit_terms([foreign_inputs(step) for _, step in steps], loss, 0)
    fitted, leads = replace(calibration, **{name: terms}), []
    for step in strangers:
        shares = step.judgement(fitted.foreign_share(step)).probabilities
        leads.append(np.log(shares[:, ~step.inside].max(axis=1) / shares[:, step.inside].max(axis=1)))
    excess = float(np.quantile(np.concatenate(leads), 1 - STRANGERS_FIRST))
    terms["constant"]["weight"] = round(terms["constant"]["weight"] - excess, 5)
    return fitted


def write(trials: Sequence[Trial], mixed: Sequence[MixedCase], out: Path, without: Collection[str] = ()) -> None:
    kept = [trial for trial in trials if trial.corpus not in without]
    fitted = replace(fit(kept), views=score_signatures(VIEWS.values(), Ridge))
    for name in "foreign", "lone":
        fitted = fit_foreign(fitted, [own for own in mixed if not set(own.corpora) & set(without)], name)
    stored = {"corpora": sorted({trial.corpus for trial in kept}), "cases": len(kept), **vars(fitted)}
    write_text(out / FILE_NAME, json.dumps(stored, indent=1) + "\n")


def draw(folder: Path) -> tuple[list[Trial], list[MixedCase]]:
    with tempfile.TemporaryDirectory() as scratch:
        drawer = Drawer(folder, Path(scratch))
        return list(drawer.trials()), list(mixed_cases(drawer))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path, default=RESOURCES)
    parser.add_argument("--without", nargs="*", default=[])
    arguments = parser.parse_args()
    write(*draw(arguments.folder), arguments.out, arguments.without)
