"""What an attribution rests on: how well its known texts can be told apart, and what is needed to repeat it."""

import hashlib
import platform
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import numpy as np

from whowrote.corpus import Corpus, Text
from whowrote.grammar.pipelines import installed
from whowrote.lingual.glosses import GLOSSES
from whowrote.models.fusion import kind_of_text
from whowrote.scoring import Scope, Validation
from whowrote.storage import resource_path
from whowrote.tasks.case import Case
from whowrote.tasks.options import REPLACEABLE


class Standing(NamedTuple):
    author: str
    works: int
    words: int
    recall: float | None


@dataclass(frozen=True)
class CrossValidation:
    """Of one comparison."""

    scope: Scope
    validation: Validation
    candidates: list[Standing]


def cross_validations(case: Case) -> list[CrossValidation]:
    if case.model is None:
        return []
    known, found = case.model.known_, {}
    kinds = dict.fromkeys(kind_of_text(rest) for rest, _ in case.model.remainders(case.documents.questioned))
    for comparison in [comparison for kind in kinds for comparison in case.model.comparisons(kind)]:
        validation, rows = comparison.validation, known.passages.rows(comparison.scope)
        members, authors = known.passages.candidates(comparison.scope)
        works = np.bincount(np.unique(np.stack([authors, known.passages.work[rows]]), axis=1)[0]).tolist()
        words = known.passages.words_each(comparison.scope).tolist()
        recalls = validation.recalls or [None] * len(members)
        standings = list(map(Standing, [known.authors[member] for member in members], works, words, recalls))
        found[id(comparison)] = CrossValidation(comparison.scope, validation, standings)
    return list(found.values())


def versions(case: Case) -> dict[str, str]:
    libraries = ["whowrote", "numpy", "scipy", "numba", *["scikit-learn"] * (case.model is None)]
    pairs = zip(case.questioned.texts, case.documents.questioned, strict=True)
    languages = {document.language for text, document in pairs if document.parse is not None and not text.sentences}
    if case.options.chosen.parses:
        languages |= {text.language for corpus in (case.known, case.reference) if corpus for text in corpus.texts}
    parser = case.options.values()["parser"]
    libraries += [parser] * bool(languages)
    found = {"Python": platform.python_version()} | {name: version(name) for name in libraries}
    pipelines = installed() if languages and parser == "spacy" else {}
    return found | {pipeline.name: pipeline.version for code, pipeline in pipelines.items() if code in languages}


def options(case: Case) -> dict[str, object]:
    """As the command line names them."""
    values = case.options.values() | {"closed": case.closed, "parameters": None}
    values |= {name: f"{getattr(case.options, name)} (not used)" for name in case.options.idle}
    assigned = {f"set {name}": str(value) for name, value in (case.options.parameters or {}).items()}
    return {name.replace("_", "-"): value for name, value in values.items() if value is not None} | assigned


def text_checksum(text: Text) -> str:
    """SHA-256 of the cleaned text in UTF-8, so that line ends and encodings do not change it."""
    return hashlib.sha256(text.text.encode()).hexdigest()


def corpus_checksum(corpus: Corpus) -> str:
    return _of_lines(f"{text_checksum(text)} {text.language} {text.author or ''}" for text in corpus.texts)


def file_checksums(case: Case) -> dict[str, str]:
    """Of the saved model, and of the tables and numbers that the model reads."""
    if case.model is None:
        return {}
    parts = {resource_path(case.options.resource_folder, name) for name in REPLACEABLE} | {GLOSSES}
    files = [path for part in parts for path in (part, *part.rglob("*")) if path.is_file()]
    found = {"Calibration, profiles and glosses": _of_lines(map(_of_file, files))}
    if case.saved and case.saved.path.is_file():
        found[f"Saved model {case.saved.path.name}"] = _of_file(case.saved.path)
    return found


def _of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _of_lines(lines: Iterable[str]) -> str:
    return hashlib.sha256("".join(sorted(f"{line}\n" for line in lines)).encode()).hexdigest()
