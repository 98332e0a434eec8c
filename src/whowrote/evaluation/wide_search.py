"""The first stage of `pan18`: the wide search on development problems, and the vote that fixes its parameters."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from whowrote.corpus.pan.attribution import Problem
from whowrote.errors import InputError
from whowrote.features import as_documents
from whowrote.models.baselines.pan18 import Grid, best_settings, grid_scores, splits_by_work
from whowrote.models.table import PAN18_FIXED, PAN18_GRID
from whowrote.progress import log

FOLDS = 5


@dataclass(frozen=True)
class Outcome:
    problem: str
    macro_f1: float
    best: Sequence[dict[str, Any]]
    """The settings that tie for that score."""


@dataclass(frozen=True)
class WideSearch:
    grid: Grid
    outcomes: Sequence[Outcome]

    def votes(self, name: str) -> dict[Any, float]:
        """Each problem has one vote, shared evenly among its best settings."""
        return {
            value: sum(sum(best[name] == value for best in one.best) / len(one.best) for one in self.outcomes)
            for value in self.grid[name]
        }

    def fixed(self) -> dict[str, Any]:
        """The value with most votes, for each parameter that the second stage does not search."""
        return {name: max(self.grid[name], key=self.votes(name).__getitem__) for name in PAN18_FIXED}

    def to_toml(self) -> str:
        """A file for `--method`."""
        values = {"method": "pan18", **self.fixed(), "sizes": self.grid["size"], "min_dfs": self.grid["min_df"]}
        return "".join(f"{name} = {json.dumps('none' if v is None else v)}\n" for name, v in values.items())


def wide_search(problems: Iterable[Problem], grid: Grid = PAN18_GRID) -> WideSearch:
    """Cross-validates on each problem's known texts. The questioned ones play no part."""
    outcomes = []
    for problem in problems:
        log.info(f"{problem.name}: {problem.known.summary()}")
        documents = as_documents(problem.known.texts, parse=False)
        authors, numbers = np.unique([str(text.author) for text in problem.known.texts], return_inverse=True)
        if len(authors) < 2 or not (splits := splits_by_work(documents, numbers, FOLDS)):
            raise InputError(f"{problem.known.name} cannot be cross-validated. Give two authors with two texts each.")
        scores = grid_scores(documents, numbers, grid, splits)
        outcomes.append(Outcome(problem.name, float(scores.max()), best_settings(grid, scores)))
    if not outcomes:
        raise InputError("The collection lists no problems. Give the folder of PAN 2018's development problems.")
    return WideSearch(grid, outcomes)
