"""Language profiles: the mean text of other writers, by language and corpus, in each cross-language view."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whowrote.arrays import Floats, Keys, Mask, Strings
from whowrote.features import View, Vocabulary, mismatches
from whowrote.storage import resource_path
from whowrote.storage.archives import read_archive


@dataclass(frozen=True)
class Profile:
    """A row for each work or pool of texts: the mean square root of each feature's relative frequency."""

    corpus: Strings
    author: Strings
    """Empty for a pool of several writers."""
    language: Strings
    keys: Keys
    means: Floats
    listed: Mask
    """Which features the profile knows. Others are rare in every language."""

    def by_corpus(self, language: str) -> dict[str, Floats]:
        rows = self.language == language
        return {name: self.means[rows & (self.corpus == name)].mean(axis=0) for name in np.unique(self.corpus[rows])}

    def within_authors(self) -> Floats:
        """How one writer's works differ from each other, across languages too, once language is taken out."""
        named = self.author != ""
        rows = _less_group_means(self.means[named], np.char.add(self.corpus, self.language)[named])
        rows = _less_group_means(rows, self.author[named])
        return rows[rows.any(axis=1)]


def profile_path(profiles: Path, view: str, parsed: bool) -> Path:
    return profiles / f"{view.replace(' ', '-')}-{'parsed' if parsed else 'plain'}.npz"


def load_profile(resources: Path, view: str, parsed: bool, keys: Keys | None = None) -> Profile:
    """Under the columns `keys`, or else under its own."""
    header, vocabulary, steps, sizes = _stored(profile_path(resource_path(resources, "profiles"), view, parsed))
    keys = vocabulary.keys if keys is None else keys
    columns = vocabulary.find(keys)
    listed = columns >= 0
    means = np.zeros((len(steps), len(keys)), np.float32)
    means[:, listed] = steps[:, columns[listed]] * sizes[columns[listed]]
    corpus, author, language = (np.array(header[name], np.str_) for name in ("corpus", "author", "language"))
    return Profile(corpus, author, language, keys, means, listed)


def unfit_profiles(resources: Path, views: Sequence[View], parsed: bool, languages: Collection[str]) -> dict[str, str]:
    """For each view whose profile was made of other vectors than today's in these languages, why."""
    folder = resource_path(resources, "profiles")
    headers = {view.name: _stored(profile_path(folder, view.name, parsed))[0] for view in views}
    stored = {name: header["signature"] for name, header in headers.items() if "signature" in header}
    return mismatches(stored, {view.name: view.signature(languages, resources) for view in views})


def profiled_languages(resources: Path) -> set[str]:
    return set(_stored(profile_path(resource_path(resources, "profiles"), "clauses", False))[0]["language"])


@cache
def _stored(path: Path) -> tuple[dict[str, Any], Vocabulary, NDArray[np.uint8], Floats]:
    if not path.exists():  # `unfit_profiles` says so.
        nothing = np.zeros((0, 0), np.uint8), np.zeros(0, np.float32)
        return {"corpus": [], "author": [], "language": []}, Vocabulary(np.zeros(0, np.uint64)), *nothing
    header, arrays = read_archive(path)
    return header, Vocabulary(arrays["keys"]), arrays["steps"], arrays["sizes"]


def _less_group_means(rows: Floats, groups: Strings) -> Floats:
    centred = rows.copy()
    for group in np.unique(groups):
        centred[groups == group] -= rows[groups == group].mean(axis=0)
    return centred
