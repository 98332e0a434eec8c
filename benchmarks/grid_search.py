"""Times `search` on the thesis's chapter 4 grid beside GridSearchCV over a plain pipeline, on one core.

Usage: python benchmarks/grid_search.py BILINGUAL_CORPUS [--searched N] [--sample N]

`search` runs the grid's 120 distinct settings, or a random --searched of them. GridSearchCV runs a --sample of those on
the same splits, and its time is scaled up. Both find the parses in the cache. Reading the corpus is not timed.
"""

import argparse
import os
import random
import time

os.environ["WHOWROTE_JOBS"] = "1"

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC

from whowrote.api.evaluation import experiment
from whowrote.evaluation.search import grid_points, search
from whowrote.features import DTGrams
from whowrote.models.settings import Settings


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--sample", type=int, default=2, help="settings for GridSearchCV")
    parser.add_argument("--searched", type=int, default=120, help="settings for search")
    arguments = parser.parse_args()
    planned, settings = experiment(arguments.corpus, "sampled"), Settings("dtgram-svm")
    points = random.Random(0).sample(grid_points("chapter4"), arguments.searched)
    documents = settings.documents(planned.texts)
    search(planned, points[:1], settings)  # Loads the compiled code.
    found, ours = timed(lambda: search(planned, points, settings))

    sample = range(arguments.sample)
    grid = [{f"grams__{name}": [value] for name, value in points[n].items() if name != "method"} for n in sample]
    plain = Pipeline([("grams", DTGrams()), ("tfidf", TfidfTransformer()), ("svm", LinearSVC(random_state=0))])
    folds = [(split.train, split.test) for split in planned.splits]
    expected = [np.mean([found.scores[n, split].macro_f1 for split in range(len(folds))]) for n in sample]
    print(f"{len(points)} settings, {len(folds)} splits, {len(documents):,} texts.\n")
    print("| | CPU seconds | times `search` | largest gap in F1 |\n|---|---|---|---|")
    print(f"| `search` | {ours:.1f} | | |", flush=True)
    for name, inputs in ("texts", planned.texts), ("documents parsed beforehand", documents):
        searcher = GridSearchCV(plain, grid, scoring="f1_macro", cv=folds, refit=False, error_score="raise")
        _, seconds = timed(lambda searcher=searcher, inputs=inputs: searcher.fit(inputs, planned.labels))
        scaled = seconds * len(points) / len(sample)
        gap = abs(searcher.cv_results_["mean_test_score"] - expected).max()
        print(f"| `GridSearchCV` on {name} | {scaled:.0f} | {scaled / ours:.1f} | {gap:.4f} |", flush=True)


if __name__ == "__main__":
    main()
