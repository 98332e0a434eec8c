"""The system of Murauer, Tschuggnall and Specht for PAN 2018: character n-grams, an SVM, and a search a problem."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.pipeline import make_pipeline

from whowrote.arrays import Doubles, Floats, Integers, Reals
from whowrote.corpus.typography import unaccented
from whowrote.features import Counts, Document, Input, NGrams, as_documents, count_view, ngram_view
from whowrote.models.baselines.svm import LinearSVM, descend, gram_of, signs_of
from whowrote.models.ranker import Ranker, as_columns, macro_f1, require_at_most
from whowrote.models.table import PAN18_FIXED, PAN18_GRID
from whowrote.parallel import thread_map
from whowrote.progress import log, stage

Grid = Mapping[str, Sequence[Any]]
"""Values for each parameter of `PAN18_GRID`, in that order."""
Split = tuple[Integers, Integers]
MOST_TEXTS = 5_000


@dataclass(eq=False, repr=False)
class Pan18(Ranker, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The second stage: cross-validation on the known texts picks one of `sizes` and one of `min_dfs`."""

    sizes: Sequence[int] = PAN18_GRID["size"]
    min_dfs: Sequence[int] = PAN18_GRID["min_df"]
    strip_accents: bool = PAN18_FIXED["strip_accents"]
    lowercase: bool = PAN18_FIXED["lowercase"]
    sublinear_tf: bool = PAN18_FIXED["sublinear_tf"]
    norm: str | None = PAN18_FIXED["norm"]
    C: float = PAN18_FIXED["C"]
    folds: int = 5

    def fit(self, X: Iterable[Input], y: Any) -> Self:
        documents = as_documents(X, parse=False, language="und")
        numbers = self._numbered(y, len(documents))
        searched = {"size": self.sizes, "min_df": self.min_dfs}
        grid = {name: searched.get(name) or [getattr(self, name)] for name in PAN18_GRID}
        if splits := splits_by_work(documents, numbers, self.folds):
            self.best_params_ = best_settings(grid, grid_scores(documents, numbers, grid, splits))[0]
        else:
            self.best_params_ = {name: values[0] for name, values in grid.items()}
            log.warning("No author has two works, so pan18 cannot search and takes its first setting.")
        size, min_df = self.best_params_["size"], self.best_params_["min_df"]
        self.pipeline_ = make_pipeline(
            NGrams("char", (size, size), lowercase=self.lowercase, min_df=min_df),
            TfidfTransformer(norm=self.norm, sublinear_tf=self.sublinear_tf),
            LinearSVM(self.C),
        ).fit(_prepared(documents, self.strip_accents), numbers)
        return self

    def _scores(self, X: Iterable[Input]) -> Reals:
        documents = _prepared(as_documents(X, parse=False, language="und"), self.strip_accents)
        return as_columns(self.pipeline_.decision_function(documents))


def splits_by_work(documents: Sequence[Document], numbers: Integers, folds: int) -> list[Split]:
    """Stratified folds that keep works whole. An author's only work is always trained on, so there may be none."""
    named: dict[Any, int] = {}
    works = np.array(
        [
            named.setdefault((number, document.work or place), len(named))
            for place, (number, document) in enumerate(zip(numbers, documents, strict=True))
        ]
    )
    owned = np.bincount([number for number, _ in named])
    tested = np.flatnonzero(owned[numbers] > 1)
    if not len(tested):
        return []
    splitter = StratifiedGroupKFold(min(folds, owned[owned > 1].min()))
    tests = [tested[test] for _, test in splitter.split(tested, numbers[tested], works[tested]) if len(test)]
    return [(np.delete(np.arange(len(numbers)), test), test) for test in tests]


def grid_scores(documents: Sequence[Document], numbers: Integers, grid: Grid, splits: Sequence[Split]) -> Doubles:
    """Mean macro F1 over the splits, with an axis for each parameter.

    Texts are counted once for each kind of n-gram. The SVMs then work on Gram matrices, which grow from one least
    document frequency to the next and serve every norm and cost, and each starts from the solution before it.
    """
    require_at_most(MOST_TEXTS, len(documents), "The search of pan18")
    scores = []
    countings = len(grid["strip_accents"]) * len(grid["lowercase"]) * len(grid["size"])
    with stage("Searching", countings) as advance:
        for strip_accents in grid["strip_accents"]:
            prepared = _prepared(documents, strip_accents)
            for lowercase, size in product(grid["lowercase"], grid["size"]):
                view = ngram_view("char", (size, size), lowercase)
                counts = count_view(prepared, view)
                counts.matrix.sort_indices()  # Once, or SciPy would do it again for every copy.
                scores.append(np.mean(list(thread_map(partial(_split_scores, counts, numbers, grid), splits)), axis=0))
                advance(1)
    return np.reshape(scores, [len(values) for values in grid.values()])


def best_settings(grid: Grid, scores: Doubles) -> list[dict[str, Any]]:
    """All that tie for the best score, in the grid's order."""
    places = np.argwhere(np.isclose(scores, scores.max(), rtol=0, atol=1e-9))
    return [{name: values[i] for (name, values), i in zip(grid.items(), place, strict=True)} for place in places]


def _prepared(documents: Sequence[Document], strip_accents: bool) -> list[Document]:
    return [replace(d, text=unaccented(d.text, "NFKD"), parse=None) if strip_accents else d for d in documents]


def _split_scores(counts: Counts, numbers: Integers, grid: Grid, split: Split) -> Doubles:
    train, test = split
    classes, tally = np.unique(numbers[train]), partial(np.bincount, minlength=numbers.max() + 1)
    signs = signs_of(numbers[train], classes)
    frequencies = counts.rows(train).document_frequencies()
    scores = np.empty([len(grid[name]) for name in ("sublinear_tf", "min_df", "norm", "C")])
    for weighting, sublinear in enumerate(grid["sublinear_tf"]):
        tfidf = TfidfTransformer(norm=None, sublinear_tf=sublinear).fit(counts.matrix[train])
        weighted = csr_array(tfidf.transform(counts.matrix), dtype=np.float32)
        shares = np.zeros((len(grid["norm"]), len(grid["C"]), *signs.shape), np.float32)
        for least, gram, sums in _growing_grams(weighted, frequencies, grid["min_df"]):
            for scaling, norm in enumerate(grid["norm"]):
                lengths = {"l1": sums, "l2": np.sqrt(gram.diagonal()), None: np.ones_like(sums)}[norm]
                lengths = np.where(lengths > 0, lengths, 1)
                kernel = gram[:, train] / np.outer(lengths, lengths[train])
                known, questioned = np.ascontiguousarray(kernel[train]), kernel[test] + 1  # The 1 is the intercept's.
                for place, cost in enumerate(grid["C"]):
                    descend(known, None, signs, float(cost), shares[scaling, place], 0)
                    answers = classes[(questioned @ shares[scaling, place].T).argmax(axis=1)]
                    hits, either = tally(answers[answers == numbers[test]]), tally(answers) + tally(numbers[test])
                    scores[weighting, least, scaling, place] = macro_f1(hits, either)
    return scores


def _growing_grams(
    weighted: csr_array, frequencies: Integers, min_dfs: Sequence[int]
) -> Iterator[tuple[int, Floats, Floats]]:
    """From the greatest of `min_dfs` down: its place, and the Gram matrix and row sums of the columns that it keeps."""
    gram, sums = np.zeros((weighted.shape[0],) * 2, np.float32), np.zeros(weighted.shape[0], np.float32)
    above = np.inf
    for place in np.argsort(min_dfs)[::-1].tolist():
        band = weighted[:, np.flatnonzero((frequencies >= min_dfs[place]) & (frequencies < above))]
        gram += gram_of(band)
        sums += band.sum(axis=1)
        above = min_dfs[place]
        yield place, gram, sums
