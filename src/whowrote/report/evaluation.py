"""Evaluations, searches, benchmarks and classifications as tables for the terminal."""

from collections import defaultdict
from collections.abc import Mapping

from whowrote.corpus.texts import abridged, plural
from whowrote.evaluation.benchmark import Benchmark
from whowrote.evaluation.comparison import Evaluation, Row
from whowrote.evaluation.search import Search
from whowrote.report.answers import footnotes
from whowrote.report.tables import as_text, paragraphs, spread_table, with_spread
from whowrote.tasks.classification import YES, Classification

MOST_ROWS = 10


def evaluation_text(result: Evaluation) -> str:
    splits = result.experiment.splits
    by_label: dict[str, Row] = {}
    for row in result.by_label():
        own = by_label.setdefault(row["label"], {"label": row["label"], "test texts": row["texts"]})
        own |= {f"F1 {method}": own.get(f"F1 {method}") for method in result.predictions}
        own[f"F1 {row['method']}"] = row["f1"]
    return paragraphs(
        spread_table(result.summary()),
        [f"Mean ± deviation over {plural(len(splits), 'split')}. A blind guess has accuracy {result.chance:.3f}."],
        spread_table([row | {name: f"{row[name]:.4f}" for name in ("p", "p_holm")} for row in result.differences]),
        as_text(list(by_label.values())),
        result.cautions.notes(),
    )


def search_text(result: Search) -> str:
    return paragraphs(
        spread_table(result.summary()[:MOST_ROWS]),
        [
            f"Best of {plural(len(result.points), 'setting')}, over {plural(len(result.experiment.splits), 'split')}"
            ". The winner was chosen on these test texts, so its figure is too high: confirm it on others.",
            *result.cautions.notes(),
        ],
    )


def benchmark_text(result: Benchmark) -> str:
    datasets: dict[str, Row] = {}
    for row in result.by_dataset():
        own = datasets.setdefault(row["dataset"], {"macro F1": row["dataset"] + "†" * row["fitted_on"]})
        own |= {"splits": row["splits"], row["method"]: with_spread(row["macro_f1"], row["macro_f1_sd"])}
    scores: dict[str, Row] = {}
    weights = {}
    for row in result.aggregates():
        own = scores.setdefault(row["score"], {"aggregate": row["score"] + "*" * bool(row["lacks"])})
        own[row["method"]] = with_spread(row["macro_f1"], row["sd"])
        used = ", ".join(f"{name} {share:.2f}" for name, share in row["weights"].items()) or "no data set"
        weights[row["score"]] = f"{own['aggregate']}: {used}" + f"; lacks {', '.join(row['lacks'])}" * bool(
            row["lacks"]
        )
    absent: dict[str, list[str]] = defaultdict(list)
    for dataset in result.missing:
        absent[f"{dataset.folder} ({dataset.source})"].append(dataset.name)
    return paragraphs(
        as_text(list(datasets.values())),
        as_text(list(scores.values())),
        weights.values(),
        [f"Not run: {abridged(names)}, for lack of the folder {place}." for place, names in absent.items()],
    ) + footnotes(((part + "†" * (part in result.fitted_on), own) for part, own in result.notes.items()), ())


def prediction_rows(result: Classification, binary: Mapping[str, tuple[str, str]]) -> list[Row]:
    """A row a text. The binary targets of one multi-label column come together again."""
    rows: list[Row] = [{"id": text.id} for text in result.texts]
    for target, predictions in result.predictions.items():
        name, label = binary.get(target, (target, ""))
        for row, (answer, probability) in zip(rows, predictions, strict=True):
            if label:
                row[name] = "; ".join(filter(None, [row.get(name), label * (answer == YES)]))
            else:
                row |= {name: answer, f"{name}_probability": probability}
    return rows
