"""Fit the likelihood ratios of `verify`, and print how they do on corpora left out of the fit.

Usage: python scripts/fit_verification.py FOLDER [--out DIR] [--without CORPUS ...] [--keep FILE]

A corpus is c50, imdb62, reddit-ct, novels, parl-ca-es, or a part of pan14-verification such as en_essays.
With --keep, the measured trials are stored in FILE, and later runs only fit. Pass DIR to --resources.
"""

import argparse
import json
import pickle
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import build_profiles
import numpy as np
from scipy.optimize import minimize
from sklearn.metrics import roc_auc_score
from verification_trials import Outcome, outcomes

from whowrote.calibration.ratios import FACTS, FILE, WEAK, Curve, curve_name, facts_of
from whowrote.calibration.signatures import score_signatures
from whowrote.features.views import VIEWS
from whowrote.scoring.cohort.kinds import Match
from whowrote.scoring.cohort.plans import Condition
from whowrote.scoring.cohort.scorer import CohortScorer
from whowrote.storage import RESOURCES, write_text

SHRINKAGE = 0.01
"""Draws the facts' coefficients toward zero: there are many trials, but few corpora."""


@dataclass(frozen=True)
class Sample:
    corpus: np.ndarray
    setting: np.ndarray
    same: np.ndarray
    scores: np.ndarray
    facts: np.ndarray
    match: np.ndarray
    """How well the cohort matched. The curves are fitted without regard to it."""

    @classmethod
    def of(cls, found: Sequence[Outcome], topic_free: bool) -> "Sample":
        rows = [
            (o.corpus, o.setting, o.same, own.scores(), facts_of(own), own.match() or Match.GOOD)
            for o in found
            for views in [
                {name: row for name, row in o.measure.by_view.items() if not (topic_free and VIEWS[name].topical)}
            ]
            for own in [replace(o.measure, by_view=views)]
        ]
        return cls(*map(np.array, zip(*rows, strict=True)))

    def rows(self, chosen: np.ndarray) -> "Sample":
        return Sample(*(column[chosen] for column in vars(self).values()))

    def weights(self) -> np.ndarray:
        """Each corpus counts the same, and so does each answer."""
        _, cell, sizes = np.unique(np.char.add(self.corpus, self.same.astype(str)), False, True, True)
        return 1 / (sizes[cell] * len(sizes))


def cllr(log_ratios: np.ndarray, sample: Sample) -> float:
    """Bits of uncertainty left: 1 for a ratio that is always 1, and 0 for one that is always right and sure."""
    return float(sample.weights() @ np.logaddexp(0, np.where(sample.same, -log_ratios, log_ratios)) / np.log(2))


def unbounded(sample: Sample) -> Curve:
    weights, signs = sample.weights(), np.where(sample.same, -1, 1)
    limits = np.quantile(sample.facts, [0.02, 0.98], axis=0)
    centre, unit = sample.scores[:, 0].mean(), sample.scores[:, 0].std()  # These put all coefficients on one scale.

    def curve(numbers: np.ndarray) -> Curve:
        slope, middle, (mix,) = np.split(numbers, [FACTS + 1, 2 * FACTS + 2])
        return Curve(slope, middle * unit, np.array([1, mix * unit]), *limits, np.array([0, np.inf]))

    def cost(numbers: np.ndarray) -> float:
        loss = weights @ np.logaddexp(0, signs * curve(numbers).log_ratios(sample.scores, sample.facts))
        return loss + SHRINKAGE * np.square(np.delete(numbers, [0, FACTS + 1, -1])).sum()

    start = np.zeros(2 * FACTS + 3)
    start[0], start[FACTS + 1] = -np.log(unit), centre / unit
    return curve(minimize(cost, start, method="L-BFGS-B").x)


def supported(log_ratios: np.ndarray, truth: np.ndarray) -> float:
    """The greatest ratio at which acting on it still pays, had there been one more misleading trial."""
    best = 1.0
    for ratio in np.geomspace(1, 1e4, 161)[1:]:
        reached = log_ratios >= np.log(ratio)
        if ratio * (reached[~truth].sum() + 1) / ((~truth).sum() + 1) > reached[truth].mean():
            if ratio >= 2:  # Nearer to 1, acting and not acting cost about the same.
                break
            continue
        best = ratio
    return best


def fit(sample: Sample, name: str) -> Curve:
    """The bounds come from corpora that the curve has not seen, where there are two or more."""
    curve, corpora = unbounded(sample), np.unique(sample.corpus)
    unseen = np.empty(len(sample.same))
    for corpus in corpora:
        out = sample.corpus == corpus
        other = unbounded(sample.rows(~out)) if len(corpora) > 1 else curve
        unseen[out] = other.log_ratios(sample.scores[out], sample.facts[out])
    ceiling = WEAK if name.startswith("profiles") else np.inf
    against, favour = np.minimum([supported(-unseen, ~sample.same), supported(unseen, sample.same)], ceiling)
    return replace(curve, bounds=np.array([1 / against, favour]))


def samples(found: Sequence[Outcome]) -> dict[str, Sample]:
    made = {}
    for condition, parsed, topic_free in product(Condition, (True, False), (False, True)):
        own = [o for o in found if (o.measure.plan.condition, o.measure.plan.scope.parsed) == (condition, parsed)]
        if own:
            made[curve_name(condition, parsed, topic_free)] = Sample.of(own, topic_free)
    return made


def write(by_name: dict[str, Sample], out: Path) -> None:
    lines = [
        f' "{name}": {json.dumps({key: values.round(5).tolist() for key, values in vars(fit(sample, name)).items()})}'
        for name, sample in by_name.items()
    ]
    corpora = sorted({corpus for sample in by_name.values() for corpus in sample.corpus.tolist()})
    views = json.dumps(score_signatures(VIEWS.values(), CohortScorer))
    write_text(
        out / FILE,
        f'{{"corpora": {json.dumps(corpora)},\n"views": {views},\n"curves": {{\n' + ",\n".join(lines) + "\n}}\n",
    )


def report(name: str, sample: Sample) -> None:
    """Each corpus under a curve, and bounds, fitted without it. PAN's problems count once: whole cohort, or none.

    Ratios are held and withheld as `verify` does it, and a withheld one counts as 1.
    """
    if len(corpora := np.unique(sample.corpus)) < 2:
        return
    print(f"\n{name}\n\n| corpus | trials | AUC | Cllr |\n|---|---|---|---|")
    figures: dict[str, list[tuple[float, float]]] = {}
    for corpus in corpora:
        curve = fit(sample.rows(sample.corpus != corpus), name)
        own = sample.rows((sample.corpus == corpus) & ~np.isin(sample.setting, ["small", "short"]))
        if len(set(own.same.tolist())) == 2:
            ratios = np.clip(curve.log_ratios(own.scores, own.facts), *np.log(curve.bounds))
            ratios = np.where(own.match == Match.GOOD, ratios, np.minimum(ratios, np.log(WEAK)))
            ratios[own.match == Match.OTHER_KIND] = 0
            auc, cost = roc_auc_score(own.same, ratios), cllr(ratios, own)
            figures.setdefault("others" if own.setting[0] == "sampled" else "PAN 2014", []).append((auc, cost))
            print(f"| {corpus} | {len(ratios)} | {auc:.3f} | {cost:.3f} |")
    for group, pairs in figures.items():
        print("| mean of {} | | {:.3f} | {:.3f} |".format(group, *np.mean(pairs, axis=0)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path, default=RESOURCES)
    parser.add_argument("--without", nargs="*", default=[])
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    if arguments.keep and arguments.keep.exists():
        measured = pickle.loads(arguments.keep.read_bytes())
    else:
        measured = list(outcomes(arguments.folder, build_profiles.measure(arguments.folder)))
        if arguments.keep:
            arguments.keep.write_bytes(pickle.dumps(measured))
    if unknown := set(arguments.without) - {outcome.corpus for outcome in measured}:
        parser.error(f"there is no corpus {', '.join(sorted(unknown))}")
    fitted = samples([outcome for outcome in measured if outcome.corpus not in arguments.without])
    write(fitted, arguments.out)
    for title, trials in fitted.items():
        report(title, trials)
