"""Saved models: a zip of JSON and arrays, with the known texts' counts and not the texts. See docs/saved-models.md."""

import os
import zipfile
import zlib
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whowrote.arrays import Arrays, read_archive, write_archive
from whowrote.errors import InputError
from whowrote.features.counting import View
from whowrote.features.fingerprints import Fingerprints
from whowrote.features.ground import Lack
from whowrote.features.kernel import Counts, sparse_rows
from whowrote.features.views import VIEWS
from whowrote.models.comparison import Fit
from whowrote.models.fusion import FusionModel
from whowrote.models.known import Known
from whowrote.models.scopes import ALL_LANGUAGES, Passages, Scope
from whowrote.models.sharing import Sources
from whowrote.models.validation import Validation
from whowrote.storage import input_path

FORMAT = "whowrote model"
FORMAT_VERSION = 2
SUFFIX = ".whowrote"
_OTHER_LANGUAGE = "other"


@dataclass(frozen=True)
class SavedKnown(Known):
    path: Path
    arrays: Mapping[str, NDArray[Any]]
    version: int

    def holds(self, scope: Scope) -> bool:
        return any(name.startswith(f"{scope}/") for name in self.arrays)

    def scopes_for(self, language: str, parsed: bool, lack: Lack) -> list[Scope]:
        """Those that it has the counts for. They leave in what a text lacks, unless the known texts lack it too."""
        scopes = self.passages.scopes_for(language, parsed, lack)
        if not all(map(self.holds, scopes)):
            scopes = self.passages.scopes_for(language, parsed, Lack.NOTHING)
        with _reading(self.path):
            _require(self.holds(scopes[-1]))
        return list(filter(self.holds, scopes))  # Format 1 has only those with all candidates.

    @cached_property
    def fingerprints(self) -> Fingerprints:
        with _reading(self.path):
            found = Fingerprints(self.arrays["fingerprints/keys"], self.arrays["fingerprints/texts"].astype(np.int64))
            _require(len(found.keys) == len(found.texts) and _within(found.texts, len(self.passages.author)))
            return found

    @cached_property
    def letters(self) -> NDArray[np.int64]:
        with _reading(self.path):
            _require(self.arrays["letters"].shape == self.passages.words.shape)
            return self.arrays["letters"].astype(np.int64)

    def counts(self, scope: Scope, views: Sequence[View]) -> dict[str, Counts]:
        with _reading(self.path):
            return {view.name: self._counts(scope, view.name) for view in views}

    def _counts(self, scope: Scope, view: str) -> Counts:
        data, indices, ends, keys, totals = (self.arrays[f"{scope}/{view}/{part}"] for part in _COUNT_PARTS)
        # Compiled code trusts these arrays, so a file made by other hands must not get past here.
        _require(len(ends) - 1 == len(totals) == len(self.passages.rows(scope)) and ends[0] == 0)
        _require(ends[-1] == len(data) == len(indices) and (np.diff(ends.astype(np.int64)) >= 0).all())
        _require(_within(indices, len(keys)) and keys.ndim == totals.ndim == 1)
        matrix = sparse_rows(data.astype(np.int32), indices.astype(np.int32), ends.astype(np.int64), len(keys))
        return Counts(matrix, keys, totals.astype(np.int64))


_COUNT_PARTS = ("data", "indices", "ends", "keys", "totals")


def is_saved_model(path: Path) -> bool:
    """By its ending or, under another name, by its first entry."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113 - Path.is_file raises on a long name.
        return False
    with path.open("rb") as file:
        return path.suffix.lower() == SUFFIX or file.read(41)[30:] == b"header.json"


def save_model(model: FusionModel, options: Mapping[str, Any], path: str | Path) -> None:
    known, passages = model.known, model.known.passages
    arrays: Arrays = {f"passages/{field.name}": getattr(passages, field.name) for field in fields(passages)}
    arrays |= {"fingerprints/keys": known.fingerprints.keys, "fingerprints/texts": _narrow(known.fingerprints.texts)}
    arrays["letters"] = known.letters
    for scope in _foreseen(passages):
        counted = known.counts(scope, [VIEWS[name] for name in model.views(scope)])
        for name, counts in counted.items():
            matrix = counts.matrix
            parts = _narrow(matrix.data), _narrow(matrix.indices), matrix.indptr, counts.keys, counts.totals
            arrays |= {f"{scope}/{name}/{part}": array for part, array in zip(_COUNT_PARTS, parts, strict=True)}
        if not scope.across and len(known.authors) > 1:
            model.compare_within(scope, counted)
    fits = []
    for scope, fit in model.fits.items():
        arrays |= {f"{scope}/{name}/duals": duals.astype(np.float32) for name, duals in fit.duals.items()}
        fits.append({"scope": scope, "validation": asdict(fit.validation) | {"gains": fit.validation.gains.tolist()}})
    header: dict[str, Any] = {"format": FORMAT, "version": FORMAT_VERSION, "options": options}
    header |= {name: getattr(known, name) for name in ("authors", "works", "shared", "unread")}
    write_archive(path, header | {"fits": fits}, arrays)


def _foreseen(passages: Passages) -> list[Scope]:
    """Those for a text in any language that lacks nothing, or just what some candidate lacks, and those of `verify`."""
    languages = [*np.unique(passages.language).tolist(), _OTHER_LANGUAGE]
    lacks = {0}.union(*(passages.lacks(code).tolist() for code in (*languages, ALL_LANGUAGES)))
    kinds = product(languages, (True, False), map(Lack, sorted(lacks)))
    whole = filter(passages.covers, (Scope(ALL_LANGUAGES, True), Scope(ALL_LANGUAGES, False)))
    return list(dict.fromkeys([*(scope for kind in kinds for scope in passages.scopes_for(*kind)), *whole]))


def load_model(path: Path) -> tuple[Known, dict[Scope, Fit], dict[str, Any]]:
    """The stand-in for the known texts, what was solved for them, and the options that the model fixes."""
    path = input_path(path)
    with _reading(path):
        header, arrays = read_archive(path)
        _require(header["format"] == FORMAT)
        if header["version"] > FORMAT_VERSION:
            raise InputError(
                f"{path} was saved by a newer whowrote (format {header['version']}; this one reads up to "
                f"{FORMAT_VERSION}). Upgrade whowrote, or train the model again."
            )
        if header["version"] == 1:
            header, arrays = _from_version_1(header, arrays)
        passages = Passages(*(arrays[f"passages/{field.name}"] for field in fields(Passages)))
        _require(_within(passages.lack, (Lack.CASE | Lack.PUNCTUATION) + 1))
        authors, works = list(header["authors"]), list(header["works"])
        _require(len({getattr(passages, field.name).shape for field in fields(Passages)}) == 1)
        _require(
            np.unique(passages.author).tolist() == list(range(len(authors))) and _within(passages.work, len(works))
        )
        fits = {}
        for entry in header["fits"]:
            (language, parsed, lack, without, most), facts = entry["scope"], entry["validation"]
            scope = Scope(language, parsed, Lack(lack), tuple(without), int(most))
            members = len(passages.candidates(scope)[0])
            validation = Validation(**facts | {"gains": np.array(facts["gains"]), "recalls": tuple(facts["recalls"])})
            duals = {name: arrays[f"{scope}/{name}/duals"].astype(np.float64) for name in validation.weights}
            _require({own.shape for own in duals.values()} == {(len(passages.rows(scope)), members)})
            _require(validation.gains.shape == (members,) and all(np.isfinite(own).all() for own in duals.values()))
            fits[scope] = Fit(duals, validation)
        shared = [(str(one), str(other), int(words)) for one, other, words in header["shared"]]
        stored = path, arrays, header["version"]
        no_wording, unread = Sources.of_reference(()), list(map(str, header["unread"]))
        known = SavedKnown(authors, works, passages, (), no_wording, *stored, shared=shared, unread=unread)
        return known, fits, dict(header["options"])


def _from_version_1(
    header: dict[str, Any], arrays: Mapping[str, NDArray[Any]]
) -> tuple[dict[str, Any], Mapping[str, NDArray[Any]]]:
    """Its counts are of the texts as they were typed, with nothing set aside, so questioned texts must be too."""
    fits = [entry | {"scope": [*entry["scope"], Lack.NOTHING, [], 0]} for entry in header["fits"]]
    added = {"options": header["options"] | {"keep_typography": True}, "fits": fits, "shared": [], "unread": []}
    lack = {"passages/lack": np.zeros(len(arrays["passages/author"]), np.int64)}
    return header | added, ChainMap(lack, arrays)  # type: ignore[arg-type]


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (
        OSError,
        EOFError,
        LookupError,
        TypeError,
        ValueError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise InputError(
            f"{path} is damaged, or is not a whowrote model. Restore it from a copy, or run `whowrote train` again."
        ) from error


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the model's parts do not fit together")


def _within(indices: NDArray[Any], size: int) -> bool:
    return (
        indices.ndim == 1
        and indices.dtype.kind in "iu"
        and (not len(indices) or 0 <= indices.min() <= indices.max() < size)
    )


def _narrow(numbers: NDArray[Any]) -> NDArray[Any]:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))
