"""A model of writers at large, which gives any text a style vector that does not depend on the case.

scripts/build_population.py builds it. A style vector is linear in a passage's root frequencies, so that of a longer
text, a work or a writer is the mean of its passages' vectors.
"""

import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from whowrote.arrays import Floats
from whowrote.features.batch import Batch
from whowrote.features.kernel import Vocabulary
from whowrote.features.view import View
from whowrote.storage import RESOURCES
from whowrote.storage.archives import checksum, read_archive

POPULATION = "population.npz"
STYLE_VIEWS = ("characters", "words", "punctuation")
ANY_LANGUAGE = "any"
"""Its model serves a language of which the population has no writers."""
DIMENSIONS = 384
"""A language with few writers uses only the first third."""


@dataclass(frozen=True)
class Population:
    """The model of one language."""

    writers: int
    """How many of the language's writers it learnt from."""
    vocabularies: Mapping[str, Vocabulary]
    """For each of `STYLE_VIEWS`, the features that it reads."""
    projection: Floats
    """Of shape (features of all those views, dimensions)."""
    origin: Floats
    """The projection of the population's mean passage."""
    background: Floats
    """Of shape (rows, DIMENSIONS). Each row is the mean style vector of five writers who are alike."""

    def style_vectors(self, batch: Batch, views: Sequence[View]) -> Floats:
        """Of shape (documents, DIMENSIONS)."""
        roots = [view.vectors(batch, self.vocabularies[view.name]).root_frequencies().toarray() for view in views]
        return _widened(np.hstack(roots) @ self.projection - self.origin)


@cache
def load_population(language: str) -> Population:
    header, arrays = read_archive(RESOURCES / POPULATION)
    code = language if language in header["writers"] else ANY_LANGUAGE
    views, keys = arrays[f"{code}.views"], arrays[f"{code}.keys"]
    return Population(
        header["writers"][code],
        {name: Vocabulary(keys[views == number]) for number, name in enumerate(STYLE_VIEWS)},
        arrays[f"{code}.levels"] * arrays[f"{code}.steps"][:, None],
        arrays[f"{code}.origin"],
        _widened(arrays[f"{code}.background"].astype(np.float32)),
    )


@cache
def population_checksum() -> str:
    with zipfile.ZipFile(RESOURCES / POPULATION) as archive:
        return checksum([entry.CRC for entry in archive.infolist() if entry.filename.endswith(".npy")])


def _widened(vectors: Floats) -> Floats:
    return np.pad(vectors, ((0, 0), (0, DIMENSIONS - vectors.shape[1])))
