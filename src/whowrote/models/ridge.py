"""Ridge regression in the dual: directly, with exact leave-a-group-out scores, or iteratively for many rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from whowrote.models.products import Floats, lower_gram, times, transposed_times

Doubles = NDArray[np.float64]
TOLERANCE = 5e-5
"""The relative residual at which scores agree with the direct solution's to 1e-4."""
_MOST_STEPS = 1000
_BLOCK_TARGETS = 128


@dataclass(frozen=True)
class Design:
    """The matrix `sparse + shares @ directions`, never formed: centring is a few dense rows shared out."""

    sparse: csr_array
    shares: Floats
    directions: Floats

    def __len__(self) -> int:
        return len(self.shares)

    def rows(self, chosen: NDArray[Any]) -> "Design":
        return Design(self.sparse[chosen], self.shares[chosen], self.directions)

    def times(self, weights: Floats) -> Floats:
        product = times(self.sparse, weights)
        return product + self.shares @ (self.directions @ weights) if len(self.directions) else product

    def weights(self, duals: NDArray[Any], wanted: NDArray[np.bool_] | None = None) -> Floats:
        """Each feature's weight for each target. With `wanted`, others may be left out where that saves work."""
        if not len(self.directions):
            return transposed_times(self.sparse, duals, wanted)
        weights = transposed_times(self.sparse, duals)
        weights += self.directions.T @ (self.shares.T @ duals).astype(np.float32)
        return weights

    def scores(self, others: "Design", duals: NDArray[Any], wanted: NDArray[np.bool_] | None = None) -> Floats:
        """`others @ self.T @ duals`."""
        width = duals.shape[1]
        padding = -width % 32 if width > 8 else 0  # Whole vectors are quicker than fewer columns with a remainder.
        return others.times(self.weights(np.pad(duals, ((0, 0), (0, padding))), wanted))[:, :width]

    def lower_gram(self) -> Doubles:
        gram = lower_gram(self.sparse).astype(np.float64)
        if len(self.directions):
            directions = self.directions.astype(np.float64)
            half = (self.sparse @ directions.T + self.shares @ (directions @ directions.T) / 2) @ self.shares.T
            gram += half + half.T
        return gram


def solve_directly(
    design: Design, targets: Doubles, penalty: float, groups: NDArray[np.int64]
) -> tuple[Doubles, Doubles]:
    """The dual coefficients, and each row's scores from a fit to all rows outside its group."""
    from scipy.linalg import lapack

    gram = design.lower_gram()
    gram.flat[:: len(gram) + 1] += penalty
    factor, _ = lapack.dpotrf(gram.T, overwrite_a=True)
    root, _ = lapack.dtrtri(factor, overwrite_c=True)  # The inverse of the penalised Gram matrix is root @ root.T.
    duals = root @ (root.T @ targets)
    errors = duals / np.einsum("ij,ij->i", root, root)[:, None]
    for group in np.flatnonzero(np.bincount(groups) > 1):
        members = np.flatnonzero(groups == group)
        own = root[members]
        errors[members] = np.linalg.solve(own @ own.T, duals[members])
    return duals, targets - errors


def solve_iteratively(design: Design, targets: Doubles, penalty: float) -> Doubles:
    """The same coefficients by block conjugate gradients, in which each target's search also serves the others."""
    blocks = np.array_split(targets, -(-targets.shape[1] // _BLOCK_TARGETS), axis=1)
    return np.hstack([_conjugate_gradients(design, block, penalty) for block in blocks])


def _conjugate_gradients(design: Design, targets: Doubles, penalty: float) -> Doubles:
    duals, residual = np.zeros_like(targets), targets.copy()
    sizes = np.maximum(np.linalg.norm(targets, axis=0), 1e-12)
    search = residual
    for _ in range(_MOST_STEPS):
        if (np.linalg.norm(residual, axis=0) <= TOLERANCE * sizes).all():
            break
        spreads, axes = np.linalg.eigh(search.T @ search)
        kept = spreads > 1e-10 * spreads[-1]  # Targets that depend on each other would stall the search.
        search = search @ (axes[:, kept] / np.sqrt(spreads[kept]))
        image = design.scores(design, search) + penalty * search
        curvature = search.T @ image
        step = np.linalg.solve(curvature, search.T @ residual)
        duals += search @ step
        residual = residual - image @ step
        search = residual - search @ np.linalg.solve(curvature, image.T @ residual)
    return duals
