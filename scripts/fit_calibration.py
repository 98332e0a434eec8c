"""Fit the calibration of attribution on cases drawn from the research corpora.

Usage: python scripts/fit_calibration.py FOLDER POPULATION [--out DIR] [--without CORPUS ...]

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
from calibration_cases import Drawer, Trial, open_trials
from mixed_cases import MixedCase, mixed_cases
from scipy.optimize import minimize
from scipy.special import expit, logit

from whowrote.calibration.inputs import bar_inputs, outsider_inputs, population_inputs, sharpness_inputs
from whowrote.calibration.posterior import FILE_NAME, Posterior, foreign_inputs
from whowrote.calibration.signatures import score_signatures
from whowrote.features.views import VIEWS
from whowrote.scoring.ridge import Ridge
from whowrote.storage import RESOURCES, write_text

PENALTY = 3e-4
BEND = 2.0
STRANGERS_FIRST = 0.04
"""The most texts for which an innocent candidate with no text in their language may come first."""
KINDS = {
    "parsed": 0.25, "across": 0.15, "few": 0.18, "genres": 0.16, "many": 0.07, "long": 0.07, "editions": 0.07,
    "stripped": 0.03, "crowds": 0.02,
}  # fmt: skip
"""Each kind of case's share of the fit. Within a kind, each corpus counts the same."""
UNSEEN = (
    "fan-fiction", "c50", "imdb62", "reddit-ct", "british-fiction", "novels", "parl-ca-es", "disguise", "greek",
    "latin", "sms",
)  # fmt: skip
SEEN_WEIGHT = 0.05
"""The other corpora are the population's own. It knows their genres, though not these writers, so they count less."""
RISKS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
BAR_RISK, FOLDS = 0.05, 4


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


def row_weights(trials: Sequence[Trial]) -> np.ndarray:
    cells = [(trial.kind, trial.corpora[0] if len(trial.corpora) == 1 else "") for trial in trials]
    sizes, texts = Counter(cells), [len(trial.truth) for trial in trials]
    weights = np.repeat([1 / sizes[cell] for cell in cells] / np.array(texts), texts)
    weights *= np.where(np.isin(np.concatenate([t.first_corpora for t in trials]), UNSEEN), 1, SEEN_WEIGHT)
    kinds = np.repeat([trial.kind for trial in trials], texts)
    for kind in set(kinds):
        weights[kinds == kind] *= KINDS[kind] / weights[kinds == kind].sum()
    return weights / weights.sum()


def fit_sharpness(blank: Posterior, trials: Sequence[Trial]) -> Posterior:
    """By the likelihood of the true authors. Where an edition misleads, that is no matter of sharpness."""
    trials = [trial for trial in trials if trial.kind != "editions"]
    bent = [blank.bent(trial.scores, trial.statistics) for trial in trials]
    leads = np.concatenate([(scores - scores.max(axis=1, keepdims=True)).ravel() for scores in bent])
    truth = np.concatenate([trial.truth for trial in trials])
    widths = np.repeat([scores.shape[1] for scores in bent], list(map(len, bent)))
    starts, weights = np.cumsum(widths) - widths, row_weights(trials) * (truth >= 0)
    true_leads = leads[starts + np.maximum(truth, 0)]

    def loss(totals: np.ndarray) -> tuple[float, np.ndarray]:
        sharpness = np.exp(np.minimum(totals, 8))
        odds = np.exp(leads * np.repeat(sharpness, widths))
        sums = np.add.reduceat(odds, starts)
        slopes = sharpness * (np.add.reduceat(odds * leads, starts) / sums - true_leads)
        return weights @ (np.log(sums) - true_leads * sharpness), weights * slopes

    return replace(blank, sharpness=fit_terms([sharpness_inputs(trial.statistics) for trial in trials], loss, 2.5))


def fit_outsider(closed: Posterior, trials: Sequence[Trial]) -> Posterior:
    def terms(chosen: Sequence[Trial], inputs) -> dict[str, dict[str, float]]:
        outside, weights = np.concatenate([trial.truth < 0 for trial in chosen]), row_weights(chosen)

        def loss(totals: np.ndarray) -> tuple[float, np.ndarray]:
            return weights @ (np.logaddexp(0, totals) - outside * totals), weights * (expit(totals) - outside)

        tops = [closed.probabilities(trial.scores, trial.statistics).max(axis=1) for trial in chosen]
        return fit_terms([inputs(trial.statistics, top) for trial, top in zip(chosen, tops, strict=True)], loss, 0)

    styled = [trial for trial in trials if trial.statistics["population"].all()]
    return replace(closed, outsider=terms(trials, outsider_inputs), with_population=terms(styled, population_inputs))


def held_out_chances(closed: Posterior, trials: Sequence[Trial]) -> list[np.ndarray]:
    """Each text's probability for its first candidate, outsiders considered, by a fit without that one's corpus.

    Cases across languages stay in every fit. They come from two corpora at most, and a fit with none sets the bar low.
    """
    fold_of = {name: place % FOLDS for place, name in enumerate(sorted({c for t in trials for c in t.corpora}))}
    fits = [
        fit_outsider(closed, [t for t in trials if t.kind == "across" or fold not in map(fold_of.get, t.corpora)])
        for fold in range(FOLDS)
    ]
    chances = []
    for trial in trials:
        folds, found = np.array([fold_of[name] for name in trial.first_corpora]), np.empty(len(trial.truth))
        for fold in set(folds):
            judged = fits[fold].judge(trial.scores, trial.statistics)
            found[folds == fold] = (judged.probabilities.max(axis=1) * (1 - judged.outsider))[folds == fold]
        chances.append(found)
    return chances


def fit_bar(posterior: Posterior, trials: Sequence[Trial]) -> Posterior:
    """A quantile regression (Koenker and Bassett 1978) on outsiders' texts, with its corner rounded."""
    odds = logit(np.concatenate(held_out_chances(posterior, trials)).clip(1e-9, 1 - 1e-9))
    weights = row_weights(trials) * np.concatenate([(trial.truth < 0) & (not trial.withheld) for trial in trials])
    weights /= weights.sum()

    def loss(totals: np.ndarray) -> tuple[float, np.ndarray]:
        excess = odds - totals
        value = weights @ (0.05 * np.logaddexp(0, excess / 0.05) - BAR_RISK * excess)
        return value, weights * (BAR_RISK - expit(excess / 0.05))

    fitted = replace(posterior, bar=fit_terms([bar_inputs(trial.statistics) for trial in trials], loss, 1))
    excess = odds - np.concatenate([fitted.bar_odds(trial.statistics) for trial in trials])
    margins = np.quantile(excess, 1 - np.array(RISKS), weights=weights, method="inverted_cdf")
    return replace(fitted, risks=np.column_stack([RISKS, margins.round(4)]).tolist())


def fit(trials: Sequence[Trial]) -> Posterior:
    blank = Posterior({}, {}, {}, {}, [], BEND, {}, {}, score_signatures(VIEWS.values(), Ridge))
    return fit_outsider(fit_sharpness(blank, trials), trials)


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
    kept = [trial for trial in trials if len(trial.truth) and not set(trial.corpora) & set(without)]
    fitted = fit_bar(fit(kept), kept)
    for name in "foreign", "lone":
        fitted = fit_foreign(fitted, [case for case in mixed if not set(case.corpora) & set(without)], name)
    stored = {"corpora": sorted({name for trial in kept for name in trial.corpora}), "cases": len(kept), **vars(fitted)}
    write_text(out / FILE_NAME, json.dumps(stored, indent=1) + "\n")


def draw(folder: Path, population: Path) -> tuple[list[Trial], list[MixedCase]]:
    with tempfile.TemporaryDirectory() as scratch:
        drawer = Drawer(folder, Path(scratch))
        return [*drawer.trials(), *open_trials(folder, population)], list(mixed_cases(drawer))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("population", type=Path)
    parser.add_argument("--out", type=Path, default=RESOURCES)
    parser.add_argument("--without", nargs="*", default=[])
    arguments = parser.parse_args()
    write(*draw(arguments.folder, arguments.population), arguments.out, arguments.without)
