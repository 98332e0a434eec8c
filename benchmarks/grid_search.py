"""Times `search` on the thesis's chapter 4 grid beside GridSearchCV over a plain pipeline, on one core.

Usage: python benchmarks/grid_search.py BILINGUAL_CORPUS [--searched N] [--sample N]

`search` runs the grid's 120 distinct settings, or a random --searched of them. GridSearchCV runs a --sample of those on
the same splits, and its time is scaled up. Both find the parses in the cache. Reading the corpus is not timed.
"""

import argparse
import os
import random
import runpy
import time
from functools import partial
from pathlib import Path

from whowrote.corpus import read_corpus
from whowrote.evaluation.experiments import plan
from whowrote.tasks.case import prepare

os.environ["WHOWROTE_JOBS"] = "1"

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC

from whowrote.evaluation.search import grid_points, search
from whowrote.features import DTGrams
from whowrote.tasks.options import Options

BY_DEFINITION = runpy.run_path(str(Path(__file__).parents[1] / "tests/features/test_trees.py"))["by_definition"]
PYTHON_SPLITS = 2


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def python_grams(point, sentences):
    """DT-grams as a script of one's own would find them."""
    sizes = point.get("ancestors", 2), point.get("siblings", 3)
    names = ("upos", "relation") if point["label"] == "both" else (point["label"],)
    return [
        gram
        for sentence in sentences
        for labels in [[":".join(getattr(token, name) for name in names) for token in sentence]]
        for _, gram in BY_DEFINITION(labels, [token.head for token in sentence], point["shape"], *sizes, False)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--sample", type=int, default=2, help="settings for GridSearchCV")
    parser.add_argument("--searched", type=int, default=120, help="settings for search")
    arguments = parser.parse_args()
    planned, settings = plan(read_corpus(arguments.corpus).texts, "sampled"), Options("dtgram-svm")
    points = random.Random(0).sample(grid_points("chapter4"), arguments.searched)
    documents = prepare(settings, planned.texts)[0]
    search(planned, points[:1], settings)  # Loads the compiled code.
    found, ours = timed(lambda: search(planned, points, settings))

    sample = range(arguments.sample)
    grid = [{f"grams__{name}": [value] for name, value in points[n].items() if name != "method"} for n in sample]
    plain = Pipeline([("grams", DTGrams()), ("tfidf", TfidfTransformer()), ("svm", LinearSVC(random_state=0))])
    folds = [(split.train, split.test) for split in planned.splits]
    print(f"{len(points)} settings, {len(folds)} splits, {len(documents):,} texts.\n")
    print("| | CPU seconds | times `search` | largest gap in F1 |\n|---|---|---|---|")
    print(f"| `search` | {ours:.1f} | | |", flush=True)
    vectorised = Pipeline([("grams", TfidfVectorizer()), ("svm", LinearSVC(random_state=0))])
    analyzers = {"grams__analyzer": [partial(python_grams, points[n]) for n in sample]}
    rivals = {
        "DT-grams in Python": (vectorised, analyzers, [list(d.parse.sentences()) for d in documents], PYTHON_SPLITS),
        "`DTGrams`, on texts": (plain, grid, planned.texts, len(folds)),
        "`DTGrams`, on parsed documents": (plain, grid, documents, len(folds)),
    }
    for name, (pipeline, values, inputs, splits) in rivals.items():
        searcher = GridSearchCV(pipeline, values, scoring="f1_macro", cv=folds[:splits], refit=False)
        _, seconds = timed(partial(searcher.fit, inputs, planned.labels))
        scaled = seconds * len(points) / len(sample) * len(folds) / splits
        expected = [np.mean([found.scores[n, split].macro_f1 for split in range(splits)]) for n in sample]
        gap = abs(searcher.cv_results_["mean_test_score"] - expected).max()
        print(f"| `GridSearchCV` over {name} | {scaled:.0f} | {scaled / ours:.1f} | {gap:.4f} |", flush=True)


if __name__ == "__main__":
    main()
