"""Scores many estimators on many splits, counting each kind of feature only once."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from whowrote.arrays import Strings
from whowrote.errors import InputError
from whowrote.evaluation.metrics import Scores, Tally
from whowrote.evaluation.splits import Split
from whowrote.features import Counts, Document, count_views
from whowrote.parallel import cores, process_map

Build = Callable[[], Any]
"""Makes an unfitted classifier of documents. It is sent to workers, and called there."""
Cell = tuple[int, int]
"""The numbers of an estimator and a split."""

CHARACTERS_AT_ONCE = 100_000_000
"""Bounds memory: so many characters times kinds of feature are counted before their jobs run."""
LEAST_JOBS = 32
_PRUNING = ("min_df", "max_features")


@dataclass(frozen=True)
class _Job:
    data: Counts | Sequence[Document]
    labels: Strings
    builds: Mapping[int, Build]
    splits: Mapping[int, Split]


def fit_predict(estimator: Any, documents: Sequence[Document], labels: Strings, split: Split) -> Strings:
    """The best candidate for each test text, by a copy of the estimator that has seen the training texts alone."""
    model = clone(estimator, safe=False)
    model.fit([documents[row] for row in split.train], labels[split.train].tolist())
    return np.asarray(model.predict([documents[row] for row in split.test]), np.str_)


def score_grid(
    builds: Mapping[int, Build], documents: Sequence[Document], labels: Strings, splits: Sequence[Split]
) -> Iterator[dict[Cell, Scores]]:
    """Scores as jobs end. They equal those of `fit_predict`."""
    sharing: dict[str, dict[int, Build]] = defaultdict(dict)
    views, whole = {}, []
    for number, build in builds.items():
        if (features := _counter(build())) is None:
            whole.append((documents, {number: build}))
            continue
        kind = repr([type(features), *(item for item in features.get_params().items() if item[0] not in _PRUNING)])
        sharing[kind][number] = build
        views[kind] = replace(features.view(), name=kind)
    at_once = max(CHARACTERS_AT_ONCE // (sum(len(document.text) for document in documents) + 1), 1)
    for parsed in False, True:
        alike = [view for view in views.values() if view.needs_trees == parsed]
        for start in range(0, len(alike), at_once):
            counted = count_views(documents, alike[start : start + at_once], parsed=parsed)
            yield from _run([(counted.pop(kind), sharing[kind]) for kind in list(counted)], labels, splits)
    yield from _run(whole, labels, splits)


def _counter(estimator: Any) -> Any:
    """The first step of a pipeline that begins with the counting kernel, else None."""
    first = estimator[0] if isinstance(estimator, Pipeline) and len(estimator) > 1 else None
    return first if hasattr(first, "view") else None


def _run(
    work: Sequence[tuple[Counts | Sequence[Document], dict[int, Build]]], labels: Strings, splits: Sequence[Split]
) -> Iterator[dict[Cell, Scores]]:
    parts = min(-(-max(LEAST_JOBS, 2 * cores()) // max(len(work), 1)), len(splits))
    shares = [dict(list(enumerate(splits))[part::parts]) for part in range(parts)]
    return process_map(_score, [_Job(data, labels, builds, share) for data, builds in work for share in shares])


def _score(job: _Job) -> dict[Cell, Scores]:
    scores, data = {}, job.data
    if isinstance(data, Counts):  # Else scikit-learn would sort and convert the rows anew in every fit.
        data = replace(data, matrix=data.matrix.astype(np.float64))
    for number, build in job.builds.items():
        estimator = build()
        for place, split in job.splits.items():
            if isinstance(data, Counts):
                predicted = _from_counts(estimator, data, job.labels, split)
            else:
                predicted = fit_predict(estimator, data, job.labels, split)
            scores[number, place] = Tally.of(job.labels[split.test], predicted).scores()
    return scores


def _from_counts(pipeline: Any, counts: Counts, labels: Strings, split: Split) -> Strings:
    """The columns are chosen by the training rows alone, as the pipeline's first step would choose them."""
    features, train = pipeline[0], counts.rows(split.train)
    train = train.columns(train.document_frequencies() >= max(features.min_df, 1)).commonest(features.max_features)
    if not len(train.keys):
        raise InputError(f'No feature occurs in {features.min_df} texts of the split "{split.name}". Lower min_df.')
    kept = np.zeros(len(counts.keys), bool)
    kept[np.searchsorted(counts.keys, train.keys)] = True
    with config_context(assume_finite=True):
        model = clone(pipeline[1:]).fit(train.matrix, labels[split.train])
        return np.asarray(model.predict(counts.rows(split.test).columns(kept).matrix), np.str_)
