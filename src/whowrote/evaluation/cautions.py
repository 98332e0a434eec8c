"""What a reader must know before believing an experiment's figures."""

from collections.abc import Iterator, Sequence

import numpy as np

from whowrote.arrays import Keys
from whowrote.corpus import abridged, plural
from whowrote.evaluation.experiments import Experiment
from whowrote.features import Fingerprints, Vocabulary
from whowrote.models.table import Ability
from whowrote.progress import track
from whowrote.storage import RESOURCES
from whowrote.storage.archives import read_archive
from whowrote.tasks.options import Options

FITTED_ON = RESOURCES / "fitted_on.npz"
LEAST_MATCHES = 3
"""One or two stretches in common can be a quotation."""


class Cautions:
    def __init__(self, experiment: Experiment, methods: Sequence[Options]) -> None:
        self.experiment = experiment
        fingerprints = Fingerprints.of([text.text for text in experiment.texts])
        self.fitted_on = (
            fitted_on(fingerprints.keys) if any(options.chosen.can(Ability.VIEWS) for options in methods) else []
        )
        """The corpora, of those behind the shipped resources, that some of the texts come from."""
        self.copies = _copies(experiment, fingerprints)
        """By id, each test text that has most of its wording from a training text, and that text."""

    def notes(self) -> Iterator[str]:
        labels, splits = self.experiment.labels, self.experiment.splits
        if self.fitted_on:
            yield (
                f"The shipped profiles or calibration were fitted on texts of this corpus ({', '.join(self.fitted_on)})"
                ", so it is no independent test of fusion or surface."
            )
        if self.copies:
            pairs = abridged([f"{tested} and {known}" for tested, known in self.copies.items()], 3)
            yield f"On both sides of a split, by their wording: {plural(len(self.copies), 'test text')} ({pairs})."
        if withheld := max(split.withheld for split in splits):
            yield f"Left out of training as their work or author is tested: up to {plural(withheld, 'text')} a split."
        unseen = np.unique(np.concatenate([np.setdiff1d(labels[s.test], labels[s.train]) for s in splits])).tolist()
        if unseen:
            yield f"Tested in a split with no text to train on, and counted as wrong there: {abridged(unseen)}."
        if self.experiment.unlabelled:
            yield f"Left out for lack of a label: {plural(self.experiment.unlabelled, 'text')}."


def fitted_on(keys: Keys) -> list[str]:
    """Recognised by wording, so that a renamed corpus or a part of one is found too."""
    header, arrays = read_archive(FITTED_ON)
    found = Vocabulary(arrays["keys"]).find(keys)
    matches = np.bincount(arrays["corpus"][np.unique(found[found >= 0])], minlength=len(header["corpora"]))
    return [name for name, count in zip(header["corpora"], matches, strict=True) if count >= LEAST_MATCHES]


def _copies(experiment: Experiment, fingerprints: Fingerprints) -> dict[str, str]:
    texts, copies = experiment.texts, {}
    for split in track(experiment.splits, "Looking for copies"):
        known = np.isin(fingerprints.texts, split.train)
        train = Fingerprints(fingerprints.keys[known], fingerprints.texts[known], len(texts))
        for place, (source, _) in train.copies([texts[row].text for row in split.test]).items():
            copies[texts[split.test[place]].id] = texts[source].id
    return copies
