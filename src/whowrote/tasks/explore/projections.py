"""Texts as points in a plane."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh

from whowrote.arrays import Doubles, Reals


@dataclass(frozen=True)
class Plane:
    points: Doubles
    shares: Doubles
    """How much of the texts' spread each of the two axes shows."""


def principal_components(scores: Reals) -> Plane:
    """Of z-scores, so of the correlation matrix."""
    return _leading(scores @ scores.T)


def classical_scaling(distances: Doubles) -> Plane:
    """Torgerson's scaling, which is R's cmdscale."""
    squares = distances**2
    return _leading((squares.mean(axis=0) + squares.mean(axis=1)[:, None] - squares.mean() - squares) / 2)


def _leading(products: Reals) -> Plane:
    values, vectors = eigh(products)
    values = np.maximum(values[::-1], 0)
    points = vectors[:, :-3:-1] * np.sqrt(values[:2])
    # An eigenvector's sign is arbitrary; fixing it gives the same picture on every machine.
    signs = np.sign(points[np.abs(points).argmax(axis=0), [0, 1]])
    return Plane(points * signs, values[:2] / values.sum())
