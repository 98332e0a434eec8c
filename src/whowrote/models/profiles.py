"""Language profiles: the mean text of other writers, by language and corpus, in each cross-language view."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whowrote.arrays import read_archive
from whowrote.features.kernel import Keys, Vocabulary
from whowrote.models.products import Floats
from whowrote.storage import resource_path

LEVELS = 63
"""Means are stored as steps from 0 to their feature's greatest."""


@dataclass(frozen=True)
class Profile:
    """A row for each work or pool of texts: the mean square root of each feature's relative frequency."""

    corpus: NDArray[np.str_]
    author: NDArray[np.str_]
    """Empty for a pool of several writers."""
    language: NDArray[np.str_]
    means: Floats
    listed: NDArray[np.bool_]
    """Which features the profile knows. Others are rare in every language."""

    def by_corpus(self, language: str) -> dict[str, Floats]:
        own = self.language == language
        return {name: self.means[own & (self.corpus == name)].mean(axis=0) for name in np.unique(self.corpus[own])}

    def within_authors(self) -> Floats:
        """How one writer's works differ from each other, across languages too, once language is taken out."""
        named = self.author != ""
        rows = _less_group_means(self.means[named], np.char.add(self.corpus, self.language)[named])
        rows = _less_group_means(rows, self.author[named])
        return rows[rows.any(axis=1)]


def profile_path(profiles: Path, view: str, parsed: bool) -> Path:
    return profiles / f"{view.replace(' ', '-')}-{'parsed' if parsed else 'plain'}.npz"


def load_profile(resources: Path, view: str, parsed: bool, keys: Keys) -> Profile:
    """The profile under the columns `keys`."""
    header, vocabulary, steps, sizes = _stored(profile_path(resource_path(resources, "profiles"), view, parsed))
    columns = vocabulary.find(keys)
    listed = columns >= 0
    means = np.zeros((len(steps), len(keys)), np.float32)
    means[:, listed] = steps[:, columns[listed]] * sizes[columns[listed]]
    corpus, author, language = (np.array(header[name], np.str_) for name in ("corpus", "author", "language"))
    return Profile(corpus, author, language, means, listed)


def profiled(resources: Path, column: str) -> set[str]:
    """The values of `language`, `corpus` or `author` that the profiles were built from."""
    return set(_stored(profile_path(resource_path(resources, "profiles"), "clauses", False))[0][column])


@cache
def _stored(path: Path) -> tuple[dict[str, Any], Vocabulary, NDArray[np.uint8], Floats]:
    header, arrays = read_archive(path)
    return header, Vocabulary(arrays["keys"]), arrays["steps"], arrays["sizes"]


def _less_group_means(rows: Floats, groups: NDArray[np.str_]) -> Floats:
    centred = rows.copy()
    for group in np.unique(groups):
        centred[groups == group] -= rows[groups == group].mean(axis=0)
    return centred
