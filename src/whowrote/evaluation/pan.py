"""PAN collections in, their answer files out: attribution of 2018 and 2019 here, verification in pan14 and pan20."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from whowrote.corpus import Corpus, read_corpus
from whowrote.corpus.language import language_code
from whowrote.errors import InputError
from whowrote.evaluation.pan14 import Collection, answer_verification, read_collection
from whowrote.evaluation.pan20 import PAIRS, answer_pairs
from whowrote.models.settings import Settings
from whowrote.progress import log
from whowrote.storage import input_path, write_text
from whowrote.tasks.attribution import attribute
from whowrote.unused import warn_unused

OUTSIDER = "<UNK>"
PAN14_CONTENTS = "contents.json"


@dataclass(frozen=True)
class Problem:
    name: str
    known: Corpus
    questioned: Corpus


def read_problems(collection: Path) -> Iterator[Problem]:
    with _described_in(collection / "collection-info.json") as path:
        entries = [
            (_plain_name(entry["problem-name"]), entry.get("language"), entry.get("encoding"))
            for entry in json.loads(path.read_bytes())
        ]
    for name, language, encoding in entries:
        with _described_in(collection / name / "problem-info.json") as path:
            info = json.loads(path.read_bytes())
            unknown = _plain_name(info["unknown-folder"])
            listed = [_plain_name(candidate["author-name"]) for candidate in info["candidate-authors"]]
        if absent := [author for author in listed if not (collection / name / author).is_dir()]:
            log.warning(f"{name} has no folder for {', '.join(absent)}, who cannot be named.")
        questioned, *known = (
            read_corpus(collection / name / folder, authored=False, language=language, encoding=encoding)
            for folder in (unknown, *(author for author in listed if author not in absent))
        )
        texts = [
            replace(text, id=f"{Path(own.name).name}/{text.id}", author=Path(own.name).name)
            for own in known
            for text in own.texts
        ]
        yield Problem(name, Corpus(tuple(texts), name=str(collection / name)), questioned)


def read_verification(collection: Path) -> Collection:
    with _described_in(collection / PAN14_CONTENTS) as path:
        contents = json.loads(path.read_bytes())
        names, language = [_plain_name(name) for name in contents["problems"]], contents.get("language")
        language = language and language_code(language)
    return read_collection(collection, names, language)


def answer_collection(collection: Path, output: Path, settings: Settings, closed: bool) -> Iterator[Path]:
    """Write each problem's answers, and yield where. A closed problem always gets its best candidate."""
    pairs = collection if collection.suffix == ".jsonl" else collection / PAIRS
    if closed and (pairs.is_file() or (collection / PAN14_CONTENTS).exists()):
        warn_unused("on a verification collection, which has no candidates", "closed")
    if pairs.is_file():
        yield answer_pairs(pairs, output, settings)
        return
    if (collection / PAN14_CONTENTS).exists():
        yield answer_verification(read_verification(collection), output, settings)
        return
    for problem in read_problems(collection):
        log.info(f"{problem.name}: {problem.known.summary()}")
        result = attribute(problem.known, problem.questioned, None, settings, closed and settings.fused)
        authors = {a.id: a.ranking[0].author if closed else a.author or OUTSIDER for a in result.documents}
        authors |= {entry.id: problem.known.authors[0] if closed else OUTSIDER for entry in problem.questioned.skipped}
        answers = [{"unknown-text": name, "predicted-author": author} for name, author in sorted(authors.items())]
        path = output / f"answers-{problem.name}.json"
        write_text(path, json.dumps(answers, indent=2) + "\n")
        yield path


@contextmanager
def _described_in(path: Path) -> Iterator[Path]:
    path = input_path(path)  # Outside the block, which would take a refusal for damage.
    try:
        yield path
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path} is missing or is not as PAN writes it ({error}). "
            "Give the folder of a PAN collection of 2014, or of 2018 to 2023."
        ) from error


def _plain_name(name: str) -> str:
    if Path(name).name != name or name in ("", "..") or not name.isprintable():
        raise ValueError(f'"{name}" is not the name of a folder')
    return name
