"""Runs methods on one experiment's splits, and compares them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from whowrote.arrays import Integers, Row, Strings
from whowrote.evaluation.cautions import Cautions
from whowrote.evaluation.experiments import Experiment
from whowrote.evaluation.grid import fit_predict
from whowrote.evaluation.metrics import Scores, Tally, holm, mean_and_spread, paired_test
from whowrote.progress import track
from whowrote.tasks.classification import documents_for, estimator_for
from whowrote.tasks.options import Options


@dataclass(frozen=True)
class Evaluation:
    experiment: Experiment
    predictions: Mapping[str, Sequence[Strings]]
    """For each method and split, the best candidate for each test text."""
    cautions: Cautions
    seed: int

    @cached_property
    def _tested(self) -> Integers:
        return np.concatenate([split.test for split in self.experiment.splits])

    def pooled(self, method: str) -> Tally:
        """The answers of all splits together."""
        return Tally.of(self.experiment.labels[self._tested], np.concatenate(self.predictions[method]))

    def scores(self, method: str) -> list[Scores]:
        pairs = zip(self.experiment.splits, self.predictions[method], strict=True)
        return [Tally.of(self.experiment.labels[split.test], predicted).scores() for split, predicted in pairs]

    @property
    def chance(self) -> float:
        """The accuracy of a blind guess among each split's candidates."""
        labels = self.experiment.labels
        return float(np.mean([1 / len(np.unique(labels[split.train])) for split in self.experiment.splits]))

    def summary(self) -> list[Row]:
        """Best first."""
        rows = [
            {"method": method, **mean_and_spread(self.scores(method)), "pooled_f1": self.pooled(method).scores()[0]}
            for method in self.predictions
        ]
        return sorted(rows, key=lambda row: -row["macro_f1"])

    def by_split(self) -> list[Row]:
        return [
            {"method": method, "split": split.name, "cap": split.cap, "train": len(split.train)}
            | {"test": len(split.test), **scores._asdict()}
            for method in self.predictions
            for split, scores in zip(self.experiment.splits, self.scores(method), strict=True)
        ]

    def by_label(self) -> list[Row]:
        return [{"method": method, **row} for method in self.predictions for row in self.pooled(method).by_class()]

    def by_text(self) -> list[Row]:
        texts, labels = self.experiment.texts, self.experiment.labels.tolist()
        return [
            {"method": method, "split": split.name, "id": texts[row].id, "truth": labels[row], "predicted": answer}
            for method, answers in self.predictions.items()
            for split, predicted in zip(self.experiment.splits, answers, strict=True)
            for row, answer in zip(split.test.tolist(), predicted.tolist(), strict=True)
        ]

    @cached_property
    def differences(self) -> list[Row]:
        """A paired test for each two methods. All answers about one work are swapped together, in every split."""
        truth, groups = self.experiment.labels[self._tested], self.experiment.groups[self._tested]
        pairs = list(combinations([row["method"] for row in self.summary()], 2))
        tests = [
            paired_test(
                truth, np.concatenate(self.predictions[a]), np.concatenate(self.predictions[b]), groups, self.seed
            )
            for a, b in track(pairs, "Testing differences")
        ]
        return [
            {"method": first, "against": second, "lead": lead, "p": p, "p_holm": corrected}
            for (first, second), (lead, p), corrected in zip(pairs, tests, holm([p for _, p in tests]), strict=True)
        ]


def compare(experiment: Experiment, methods: Mapping[str, Options], seed: int = 0) -> Evaluation:
    cautions = Cautions(experiment, list(methods.values()))
    predictions = {name: _predict(experiment, name, options, seed) for name, options in methods.items()}
    return Evaluation(experiment, predictions, cautions, seed)


def _predict(experiment: Experiment, name: str, options: Options, seed: int) -> list[Strings]:
    estimator = estimator_for(experiment.target, options, seed)
    documents = documents_for([experiment.target], options, experiment.texts)
    splits = track(experiment.splits, f"Testing {name}")  # One at a time, so that memory holds one model.
    return [fit_predict(estimator, documents, experiment.labels, split) for split in splits]


def labelled_methods(given: Any, shared: Mapping[str, Any]) -> dict[str, Options]:
    """`given` is a method, a list, or some by label. A wrong name is refused here, before any work is done."""
    several = given if isinstance(given, list | tuple) and given else [given or None]
    methods: dict[str, Options] = {}
    for label, method in given.items() if isinstance(given, Mapping) else (("", method) for method in several):
        options = method if isinstance(method, Options) else Options(method, **shared)
        name = label or options.chosen.name
        methods[f"{name} ({len(methods) + 1})" if name in methods else name] = options
        options.classifier(light=False)
    return methods
