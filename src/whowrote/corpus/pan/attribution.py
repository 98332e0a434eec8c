"""The attribution collections of PAN 2018 and 2019."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from whowrote.corpus import Corpus, read_corpus
from whowrote.corpus.pan.descriptions import described_in, plain_name
from whowrote.progress import log


@dataclass(frozen=True)
class Problem:
    name: str
    known: Corpus
    questioned: Corpus


def read_problems(collection: Path) -> Iterator[Problem]:
    with described_in(collection / "collection-info.json") as path:
        entries = [
            (plain_name(entry["problem-name"]), entry.get("language"), entry.get("encoding"))
            for entry in json.loads(path.read_bytes())
        ]
    for name, language, encoding in entries:
        with described_in(collection / name / "problem-info.json") as path:
            info = json.loads(path.read_bytes())
            unknown = plain_name(info["unknown-folder"])
            listed = [plain_name(candidate["author-name"]) for candidate in info["candidate-authors"]]
        if absent := [author for author in listed if not (collection / name / author).is_dir()]:
            log.warning(f"{name} has no folder for {', '.join(absent)}, who cannot be named.")
        questioned, *known = (
            read_corpus(collection / name / folder, authored=False, language=language, encoding=encoding)
            for folder in (unknown, *(author for author in listed if author not in absent))
        )
        texts = [
            replace(text, id=f"{Path(corpus.name).name}/{text.id}", author=Path(corpus.name).name)
            for corpus in known
            for text in corpus.texts
        ]
        yield Problem(name, Corpus(tuple(texts), name=str(collection / name)), questioned)
