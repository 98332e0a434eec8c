"""Saved models: a zip of JSON and arrays, with the known texts' counts and not the texts. See docs/saved-models.md."""

import json
import os
import zlib
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from whowrote.arrays import Array, Doubles, Integers
from whowrote.errors import InputError
from whowrote.features import Counts, DenseView, Fingerprints, Lack, Signature, Sources, View, mismatches, sparse_rows
from whowrote.models.fusion import FusionModel
from whowrote.models.table import METHODS, Ability
from whowrote.scoring import ALL_LANGUAGES, Comparison, KnownTexts, Passages, Scope, Validation
from whowrote.scoring.repertoires import Repertoires
from whowrote.storage import RESOURCES, input_path
from whowrote.storage.archives import Arrays, read_archive, write_archive

FORMAT = "whowrote model"
FORMAT_VERSION = 2
SUFFIX = ".whowrote"
_OTHER_LANGUAGE = "other"
_DAMAGE = OSError, EOFError, LookupError, TypeError, ValueError, AttributeError, RuntimeError, BadZipFile, zlib.error


@dataclass(frozen=True)
class SavedTexts(KnownTexts):
    path: Path
    header: Mapping[str, Any]
    arrays: Mapping[str, Array]
    resources: Path
    """Those of this run, whose glosses may differ from the model's."""

    def lacking(self, views: Sequence[View]) -> dict[str, str]:
        with _reading(self.path):
            today = _signatures(self, views, self.resources, self.header["options"])
            return mismatches(self.header["views"], today)

    def stored_fit(self, scope: Scope, recipe: Any) -> tuple[Mapping[str, Doubles], Validation] | None:
        with _reading(self.path):
            fit = self.header["fits"].get(str(scope))
            if fit is None or fit["recipe"] != recipe:
                return None
            figures, shape = (
                fit["validation"],
                (len(self.passages.rows(scope)), len(self.passages.candidates(scope)[0])),
            )
            gains = np.array(figures["gains"])
            solutions = {name: self.arrays[f"{scope}/{name}/duals"].astype(np.float64) for name in recipe["weights"]}
            _require(all(solution.shape == shape and np.isfinite(solution).all() for solution in solutions.values()))
            _require(gains.shape == shape[1:] and figures["weights"].keys() == solutions.keys())
            return solutions, Validation(**figures | {"gains": gains, "recalls": tuple(figures["recalls"])})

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
            keys, texts = self.arrays["fingerprints/keys"], self.arrays["fingerprints/texts"]
            _require(len(keys) == len(texts) and _within(texts, len(self.passages.author)))
            return Fingerprints(keys, texts.astype(np.int64), len(self.passages.author))

    @cached_property
    def letters(self) -> Integers:
        with _reading(self.path):
            _require(self.arrays["letters"].shape == self.passages.words.shape)
            return self.arrays["letters"].astype(np.int64)

    def counts(self, scope: Scope, views: Sequence[View]) -> dict[str, Counts]:
        with _reading(self.path):
            return {view.name: self._counts(scope, view) for view in views}

    def repertoires(self, scope: Scope) -> Repertoires | None:
        if self.outdated:
            return None
        with _reading(self.path):
            keys, owners = (self.arrays[f"{scope}/repertoires/{part}"] for part in ("keys", "owners"))
            candidates = len(self.passages.candidates(scope)[0])
            _require(keys.shape == owners.shape and _within(owners, candidates))
            return Repertoires(keys, owners.astype(np.int64), candidates)

    def _counts(self, scope: Scope, view: View) -> Counts:
        data, indices, ends, keys, totals = (self.arrays[f"{scope}/{view.name}/{part}"] for part in _COUNT_PARTS)
        # Compiled code trusts these arrays, so a file made by other hands must not get past here.
        _require(len(ends) - 1 == len(totals) == len(self.passages.rows(scope)) and ends[0] == 0)
        _require(ends[-1] == len(data) == len(indices) and (np.diff(ends.astype(np.int64)) >= 0).all())
        _require(_within(indices, len(keys)) and keys.ndim == totals.ndim == 1)
        values = data.astype(np.float32 if isinstance(view, DenseView) else np.int32)
        matrix = sparse_rows(values, indices.astype(np.int32), ends.astype(np.int64), len(keys))
        return Counts(matrix, keys, totals.astype(np.int64))


_COUNT_PARTS = ("data", "indices", "ends", "keys", "totals")


def is_saved_model(path: Path) -> bool:
    """By its ending or, under another name, by its first entry."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113 - Path.is_file raises on a long name.
        return False
    with path.open("rb") as file:
        return path.suffix.lower() == SUFFIX or file.read(41)[30:] == b"header.json"


def save_model(model: FusionModel, options: Mapping[str, Any], path: str | Path) -> None:
    """`options` are those that the model fixes."""
    known, setup, passages = model.known_, model.setup_, model.known_.passages
    arrays: Arrays = {f"passages/{field.name}": getattr(passages, field.name) for field in fields(passages)}
    arrays |= {"fingerprints/keys": known.fingerprints.keys, "fingerprints/texts": _narrow(known.fingerprints.texts)}
    arrays["letters"], fits = known.letters, dict[str, Any]()
    for scope in _foreseen(passages):
        counted = known.counts(scope, scope.counted(setup.views))
        for name, counts in counted.items():
            matrix = counts.matrix
            parts = _narrow(matrix.data), _narrow(matrix.indices), matrix.indptr, counts.keys, counts.totals
            arrays |= {f"{scope}/{name}/{part}": array for part, array in zip(_COUNT_PARTS, parts, strict=True)}
        if not scope.across and len(known.authors) > 1:  # Across languages, a solution depends on the questioned one.
            comparison = Comparison.fit(known, setup, scope, scope.language, counted)
            solved = {
                name: scorer.solution for name, scorer in comparison.scorers.items() if scorer.solution is not None
            }
            arrays |= {f"{scope}/{name}/duals": solution.astype(np.float32) for name, solution in solved.items()}
            if own := comparison.repertoires:
                arrays |= {f"{scope}/repertoires/keys": own.keys, f"{scope}/repertoires/owners": _narrow(own.owners)}
            validation = asdict(comparison.validation) | {"gains": comparison.validation.gains.tolist()}
            fits |= {str(scope): {"recipe": setup.recipe(scope), "validation": validation}} if solved else {}
    header = {"format": FORMAT, "version": FORMAT_VERSION, "options": options, "fits": fits}
    header |= {name: getattr(known, name) for name in ("authors", "works", "shared", "unread")}
    write_archive(path, header | {"views": _signatures(known, setup.views, setup.resources, options)}, arrays)


def _signatures(
    known: KnownTexts, views: Sequence[View], resources: Path, options: Mapping[str, Any]
) -> dict[str, Signature]:
    languages = np.unique(known.passages.language).tolist()
    parser = options["parser"] if known.passages.parsed.any() else ""
    return {view.name: view.signature(languages, resources, parser) for view in views}


def _foreseen(passages: Passages) -> list[Scope]:
    """Those for a text in any language that lacks nothing, or just what some candidate lacks, and those of `verify`."""
    languages = [*np.unique(passages.language).tolist(), _OTHER_LANGUAGE]
    lacks = {0}.union(*(passages.lacks(code).tolist() for code in (*languages, ALL_LANGUAGES)))
    kinds = product(languages, (True, False), map(Lack, sorted(lacks)))
    whole = filter(passages.covers, (Scope(ALL_LANGUAGES, True), Scope(ALL_LANGUAGES, False)))
    return list(dict.fromkeys([*(scope for kind in kinds for scope in passages.scopes_for(*kind)), *whole]))


def load_model(path: Path, resources: Path = RESOURCES) -> SavedTexts:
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
        _require(np.unique(passages.author).tolist() == list(range(len(authors))))
        _require(_within(passages.work, len(works)))
        _require(METHODS[header["options"]["method"]].abilities & Ability.SAVABLE)
        shared = [(str(one), str(other), int(words)) for one, other, words in header["shared"]]
        remarks = {"shared": shared, "unread": list(map(str, header["unread"])), "outdated": header["version"] == 1}
        no_wording = Sources.of_reference(())
        return SavedTexts(authors, works, passages, (), no_wording, path, header, arrays, resources, **remarks)


def _from_version_1(header: dict[str, Any], arrays: Mapping[str, Array]) -> tuple[dict[str, Any], Mapping[str, Array]]:
    """Its counts are of the texts as they were typed, with nothing set aside, so questioned texts must be too.

    It has no signatures, so a table gives those of its release.
    """
    released = json.loads((RESOURCES / "format-1.json").read_bytes())
    views = {name: released["languages"] | {"definition": definition} for name, definition in released["views"].items()}
    options, fits = header["options"] | {"keep_typography": True}, {}
    for fit in header["fits"]:
        weights = {name: released["weights"][name] for name in fit["validation"]["weights"]}
        fits[str(Scope(*fit["scope"]))] = fit | {"recipe": {"scorer": released["scorer"], "weights": weights}}
    added = {"options": options, "views": views, "fits": fits, "shared": [], "unread": []}
    lack = {"passages/lack": np.zeros(len(arrays["passages/author"]), np.int64)}
    return header | added, ChainMap(lack, arrays)  # type: ignore[arg-type]


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"{path} is damaged, or is not a whowrote model. Restore it from a copy, or run `whowrote train` again."
        ) from error


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the model's parts do not fit together")


def _within(indices: Array, size: int) -> bool:
    return (
        indices.ndim == 1
        and indices.dtype.kind in "iu"
        and (not len(indices) or 0 <= indices.min() <= indices.max() < size)
    )


def _narrow(numbers: Array) -> Array:
    return numbers.astype(np.float32 if numbers.dtype.kind == "f" else np.min_scalar_type(numbers.max(initial=0)))
