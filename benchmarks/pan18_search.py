"""Time the wide search of `pan18` against GridSearchCV over a plain pipeline, on one problem and the same folds.

    python benchmarks/pan18_search.py COLLECTION --problem problem00001 --sample 10

Ours runs all 2,160 settings. GridSearchCV runs a seeded sample of them, and its time is scaled up to the whole grid.
For CPU times that include all the work, set WHOWROTE_JOBS=1: GridSearchCV otherwise works in other processes.
"""

import argparse
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC

from whowrote.corpus.pan.attribution import read_problems
from whowrote.evaluation.wide_search import FOLDS
from whowrote.features.documents import as_documents
from whowrote.models.baselines.pan18 import grid_scores, splits_by_work
from whowrote.models.table import PAN18_GRID
from whowrote.parallel import cores


def clocks() -> np.ndarray:
    return np.array([time.perf_counter(), time.process_time()])


def plain_setting(place: tuple[int, ...]) -> dict[str, list[Any]]:
    own = {name: values[index] for (name, values), index in zip(PAN18_GRID.items(), place, strict=True)}
    cost, size = own.pop("C"), own.pop("size")
    own |= {"ngram_range": (size, size), "strip_accents": "unicode" if own["strip_accents"] else None}
    return {"svm__C": [cost]} | {f"tfidf__{name}": [value] for name, value in own.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", type=Path)
    parser.add_argument("--problem", default="problem00001")
    parser.add_argument("--sample", type=int, default=10)
    options = parser.parse_args()
    known = next(own.known for own in read_problems(options.collection) if own.name == options.problem)
    documents = as_documents(known.texts, parse=False)
    numbers = np.unique([text.author for text in known.texts], return_inverse=True)[1]
    splits = splits_by_work(documents, numbers, FOLDS)

    start = clocks()
    scores = grid_scores(documents, numbers, PAN18_GRID, splits)
    ours = clocks() - start

    drawn = np.unravel_index(np.random.default_rng(0).choice(scores.size, options.sample, replace=False), scores.shape)
    pipeline = Pipeline([("tfidf", TfidfVectorizer(analyzer="char")), ("svm", LinearSVC(random_state=0))])
    settings = [plain_setting(place) for place in zip(*drawn, strict=True)]
    warnings.simplefilter("ignore", ConvergenceWarning)
    start = clocks()
    plain = GridSearchCV(pipeline, settings, scoring="f1_macro", cv=splits, refit=False, n_jobs=cores())
    plain.fit([document.text for document in documents], numbers)
    theirs = (clocks() - start) * scores.size / options.sample

    print(f"{options.problem}: {len(documents)} texts, {scores.size * len(splits):,} fits, {cores()} cores\n")
    print(f"| seconds | whowrote | GridSearchCV, scaled up from {options.sample} settings | ratio |\n|---|---|---|---|")
    for name, own, other in list(zip(("wall", "CPU"), ours, theirs, strict=True))[: 2 if cores() == 1 else 1]:
        print(f"| {name} | {own:.1f} | {other:,.0f} | {other / own:.0f} |")
    gaps = np.abs(scores[drawn] - plain.cv_results_["mean_test_score"])
    print(f"\nEqual scores: {(gaps < 1e-9).sum()} of {options.sample}. The greatest difference is {gaps.max():.4f}.")


if __name__ == "__main__":
    main()
