"""`classify`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whowrote.api.labelled import Tabular, read_labelled
from whowrote.corpus import Source
from whowrote.errors import InputError
from whowrote.evaluation.comparison import Row, compare
from whowrote.models.settings import Settings
from whowrote.report.evaluation import prediction_rows
from whowrote.report.tables import paragraphs, spread_table
from whowrote.selection.experiments import plan
from whowrote.selection.metrics import Scores, mean_and_spread
from whowrote.tasks import classification
from whowrote.tasks.strongest import Feature
from whowrote.unused import one_run


@dataclass(frozen=True)
class ClassificationResult(Tabular):
    method: str
    documents: list[Row]
    """A row for each new text."""
    scores: list[Row]
    """A row for each target: on the new texts that have labels or, with no new texts, by cross-validation."""
    features: Mapping[str, Sequence[Feature]]
    notes: Sequence[str]

    def __str__(self) -> str:
        return paragraphs(spread_table(self.documents), spread_table(self.scores), self.notes)

    def rows(self) -> list[Row]:
        return self.documents or self.scores

    def to_dict(self) -> dict[str, Any]:
        features = [{"target": target} | f._asdict() for target, own in self.features.items() for f in own]
        return vars(self) | {"features": features}

    def plot(self, path: str | Path) -> None:
        """Draw each class's strongest features."""
        from whowrote.report.evaluation_plots import plot_features

        if not any(self.features.values()):
            raise InputError(
                "There are no features to plot. They need explain=True, and a method with a weight for each feature: "
                "fusion, surface or a tf-idf method."
            )
        plot_features(self.features, path)


@one_run()
def classify(
    labelled: Source,
    new: Source | None = None,
    *,
    target: str | Sequence[str],
    multi_label: bool = False,
    by_author: bool = False,
    split: str | None = None,
    explain: bool = True,
    seed: int = 0,
    language: str | None = None,
    encoding: str | None = None,
    split_by: str | None = None,
    **settings: Any,
) -> ClassificationResult:
    """Predict one or more columns for new texts or, with none, measure how well that can be done."""
    if new is not None and split is not None:
        raise InputError("--split measures on the labelled texts alone. Drop either it or the new texts.")
    chosen = Settings(**settings)
    name = chosen.chosen.name
    targets = list(dict.fromkeys(own.strip().casefold() for own in ([target] if isinstance(target, str) else target)))
    known = read_labelled("Labelled", labelled, by_author, language, encoding, split_by)
    questioned = () if new is None else read_labelled("New", new, by_author, language, encoding, split_by)
    binary = classification.binary_targets(known, targets) if multi_label else {}
    if multi_label:
        targets = list(binary)
        known, questioned = (classification.with_binary_columns(own, binary) for own in (known, questioned))
    scores: dict[str, list[Scores]] = {}
    notes: list[str] = []
    if new is None:
        for own in targets:
            evaluation = compare(plan(known, split or "kfold", target=own, seed=seed), {name: chosen}, seed)
            scores[own] = evaluation.scores(name)
            notes += evaluation.cautions.notes()
    result = classification.classify(known, questioned, targets if questioned or explain else (), chosen, explain, seed)
    scores |= {own: [found] for own, found in result.scores.items()}
    rows = [{"target": own} | mean_and_spread(found) for own, found in scores.items()]
    if len(rows) > 1:
        means = mean_and_spread([Scores(*(row[figure] for figure in Scores._fields)) for row in rows])  # type: ignore[arg-type]
        rows.append({"target": "(mean)"} | means)
    notes += result.notes
    return ClassificationResult(
        name, prediction_rows(result, binary), rows, result.features, list(dict.fromkeys(notes))
    )
