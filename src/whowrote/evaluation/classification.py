"""Labels new texts, and measures how well that goes: on those that have labels, or else by cross-validation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from whowrote.arrays import Row
from whowrote.corpus import Text, column, plural
from whowrote.errors import InputError
from whowrote.evaluation.comparison import compare
from whowrote.evaluation.experiments import plan
from whowrote.evaluation.metrics import Scores, Tally, mean_and_spread
from whowrote.evaluation.options import LabelOptions
from whowrote.tasks.classification import YES, Prediction, binary_targets, classify, with_binary_columns
from whowrote.tasks.strongest import Predictor


@dataclass(frozen=True)
class Classification:
    method: str
    documents: list[Row]
    """A row for each new text."""
    scores: list[Row]
    """A row for each target that could be measured."""
    features: Mapping[str, Sequence[Predictor]]
    notes: Sequence[str]


def classify_and_score(
    labelled: Sequence[Text],
    new: Sequence[Text],
    columns: Sequence[str],
    options: LabelOptions,
    multi_label: bool,
    split: str | None,
    explain: bool,
) -> Classification:
    """New texts by an author of the labelled ones get an answer, but no part in a score."""
    if new and split is not None:
        raise InputError("--split measures on the labelled texts alone. Drop either it or the new texts.")
    method, seed = options.chosen.name, options.seed
    targets = list(dict.fromkeys(name.strip().casefold() for name in columns))
    binary = binary_targets(labelled, targets) if multi_label else {}
    if multi_label:
        targets, labelled, new = list(binary), with_binary_columns(labelled, binary), with_binary_columns(new, binary)
    scores, notes, seen = {}, list[str](), 0
    for target in () if new else targets:
        evaluation = compare(plan(labelled, split or "kfold", target=target, seed=seed), {method: options}, seed)
        scores[target] = evaluation.scores(method)
        notes += evaluation.cautions.notes()
    predictions, features = classify(labelled, new, targets if new or explain else (), options, explain, seed)
    authors, wordings = {text.author for text in labelled} - {None}, {text.text for text in labelled}
    for target, predicted in predictions.items():
        truth, answers = column(new, target, required=False), np.array([label for label, _ in predicted])
        fresh = np.array([t.text not in wordings and (target == "author" or t.author not in authors) for t in new])
        if (scored := (truth != "") & fresh).any():
            scores[target] = [Tally.of(truth[scored], answers[scored]).scores()]
        seen = max(seen, int(((truth != "") & ~fresh).sum()))
    if seen:
        notes.append(f"Not scored, as their author or wording is among the labelled texts: {plural(seen, 'text')}.")
    rows: list[Row] = [{"target": target} | mean_and_spread(found) for target, found in scores.items()]
    if len(rows) > 1:
        rows.append({"target": "(mean)"} | mean_and_spread([Scores(*np.mean(found, 0)) for found in scores.values()]))
    documents = _prediction_rows(new, predictions, binary)
    return Classification(method, documents, rows, features, list(dict.fromkeys(notes)))


def _prediction_rows(
    texts: Sequence[Text], by_target: Mapping[str, Sequence[Prediction]], binary: Mapping[str, tuple[str, str]]
) -> list[Row]:
    """A row a text. The binary targets of one multi-label column come together again."""
    rows: list[Row] = [{"id": text.id} for text in texts]
    for target, predictions in by_target.items():
        name, label = binary.get(target, (target, ""))
        for row, (answer, probability) in zip(rows, predictions, strict=True):
            if label:
                row[name] = "; ".join(filter(None, [row.get(name), label * (answer == YES)]))
            else:
                row |= {name: answer, f"{name}_probability": probability}
    return rows
