"""The fused model for one scope of known passages: a ridge model a view, and their scores added."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from whowrote.features.counting import count_views
from whowrote.features.documents import Document
from whowrote.features.kernel import Counts, Keys
from whowrote.features.views import VIEWS
from whowrote.models.habits import Habits
from whowrote.models.lanes import in_lanes
from whowrote.models.linear import Shift, Space
from whowrote.models.products import Floats, root_frequencies
from whowrote.models.ridge import Design, Doubles, solve_directly
from whowrote.models.scopes import Scope
from whowrote.models.sweeps import solve_iteratively
from whowrote.models.validation import Validation, direct_rows, validate
from whowrote.parallel import thread_map
from whowrote.progress import track

PENALTY = 0.05
PENALTY_GROWTH = 2 / 3
"""With more rows than the sample has, a fixed penalty overfits the small views and takes far more sweeps."""
_MANY_PASSAGES = 1000
EVENNESS = {True: 0.5, False: 0.3}


@dataclass(frozen=True)
class Fit:
    """What solving gave. A saved model keeps it, so that it answers without solving again."""

    duals: Mapping[str, Doubles]
    validation: Validation


@dataclass(frozen=True)
class Comparison:
    scope: Scope
    spaces: Mapping[str, Space]
    fit: Fit
    habits: Mapping[str, Habits]
    """Empty across languages, where they told nothing of outsiders."""
    _feature_weights: dict[str, Floats] = field(default_factory=dict, repr=False)

    def views_for(self, parsed: bool) -> dict[str, float]:
        """The views that a questioned text can be counted in, with weights that sum to 1."""
        weights = self.fit.validation.weights
        usable = {
            name: w for name, w in weights.items() if parsed or not (self.scope.parsed and VIEWS[name].reads_tags)
        }
        return {name: weight / sum(usable.values()) for name, weight in usable.items()}

    def count(self, passages: Sequence[Document], parsed: bool) -> dict[str, Counts]:
        names = list(self.views_for(parsed))
        vocabularies = {name: self.spaces[name].vocabulary for name in names}
        views = [VIEWS[name] for name in names]
        return count_views(passages, views, parsed=parsed and self.scope.parsed, vocabularies=vocabularies)

    def place(self, counts: dict[str, Counts]) -> dict[str, Design]:
        """Questioned passages in the space of each view. Empties `counts`."""
        names = list(counts)
        return dict(zip(names, thread_map(lambda name: self.spaces[name].place(counts.pop(name)), names), strict=True))

    def duals(self, view: str) -> Doubles:
        """A column for each candidate. `spaces[view].known.weights` turns these into weights of features."""
        return self.fit.duals[view] * self.fit.validation.gains

    def view_scores(self, placed: Mapping[str, Design]) -> dict[str, Floats]:
        return dict(zip(placed, thread_map(lambda name: self._scores(name, placed[name]), placed), strict=True))

    def _scores(self, view: str, questioned: Design) -> Floats:
        space, duals = self.spaces[view], self.duals(view)
        # Many passages are likely one batch of several. Keep the weights, unless they dwarf the known texts' rows.
        small = len(space.scale) * duals.shape[1] <= 4 * space.known.sparse.nnz
        if view not in self._feature_weights and len(questioned) >= _MANY_PASSAGES and small:
            self._feature_weights[view] = space.known.weights(in_lanes(duals))
        if view in self._feature_weights:
            return questioned.times(self._feature_weights[view])[:, : duals.shape[1]]
        return space.scores(questioned, duals)


def make_spaces(
    counts: dict[str, Counts], shift: Callable[[str, Keys, csr_array], Shift] | None = None
) -> dict[str, Space]:
    """Empties and overwrites `counts`, to save memory."""

    def space(name: str) -> Space:
        own = counts.pop(name)
        roots, evenness = root_frequencies(own, overwrite=True), EVENNESS[bool(shift) or VIEWS[name].topical]
        return Space.of(own.keys, roots, evenness, shift(name, own.keys, roots) if shift else None)

    names = list(counts)
    return dict(zip(names, thread_map(space, names), strict=True))


def solve(
    spaces: Mapping[str, Space],
    authors: NDArray[np.int64],
    works: NDArray[np.int64],
    weights: Mapping[str, float],
    adapt: bool,
) -> Fit:
    """Fit each view to centred one-hot authors. With `adapt`, cross-validation also moves the views' weights."""
    sample = direct_rows(authors, works)

    def fit_view(name: str) -> tuple[Doubles, Doubles]:
        design = spaces[name].known
        extra = np.arange(len(authors), len(design))
        whole = len(sample) == len(authors)
        groups = np.concatenate([works[sample], works.max() + 1 + np.arange(len(extra))])
        part = design if whole else design.rows(np.concatenate([sample, extra]))
        duals, held_out = solve_directly(part, _targets(authors[sample], len(part)), PENALTY, groups)
        if not whole:
            penalty = PENALTY * (len(authors) / len(sample)) ** PENALTY_GROWTH
            duals = solve_iteratively(design, _targets(authors, len(design)), penalty)
        return duals, np.delete(held_out, np.s_[len(sample) : len(part) - spaces[name].reference_rows], axis=0)

    names = sorted(spaces, key=lambda name: -spaces[name].known.sparse.nnz)
    with threadpool_limits(1):
        solved = dict(zip(names, track(thread_map(fit_view, names), "Fitting", len(names)), strict=True))
    held_out = {name: solved[name][1] for name in weights}
    validation = validate(held_out, authors, works, sample, weights, adapt)
    return Fit({name: solved[name][0].astype(np.float32).astype(np.float64) for name in weights}, validation)


def _targets(authors: NDArray[np.int64], rows: int) -> Doubles:
    """A column for each author present. Rows past the authors' are nuisances, and stay zero."""
    columns = np.unique(authors, return_inverse=True)[1]
    targets = np.zeros((rows, columns.max() + 1))
    targets[np.arange(len(columns)), columns] = 1
    targets[: len(columns)] -= np.bincount(columns) / len(columns)
    return targets
