"""PAN 2015's author profiling collection, and the three set-ups of the thesis's chapter 7."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from whowrote.corpus import Corpus, Text
from whowrote.corpus.cleaning import clean
from whowrote.corpus.language import language_code, with_languages
from whowrote.errors import InputError
from whowrote.selection.experiments import Experiment, plan
from whowrote.tasks.classification import by_author

NO_LABEL = "XX-XX"
SET_UPS = ("single", "mixed", "cross")


def is_profiling(folder: Path) -> bool:
    """Whether the folder's XML files each hold one author's documents, as PAN writes them."""
    first = next((path for path in folder.rglob("*.xml") if path.is_file()), None) if folder.is_dir() else None
    if first is None:
        return False
    with first.open("rb") as file:
        opening = file.read(500)
    return opening.rpartition(b"?>")[2].lstrip().startswith(b"<author") and b"<document" in opening


def read_profiling(folder: Path) -> Corpus:
    """A text a tweet, with `gender` and `age` from the truth.txt beside it, and `split` from its folders' names."""
    truth = {path.parent: dict(_truth(path)) for path in folder.rglob("truth.txt")}
    texts = []
    for path in sorted(folder.rglob("*.xml")):
        try:
            root = ElementTree.parse(path).getroot()
        except (OSError, ElementTree.ParseError) as error:
            raise InputError(f"{path} is not readable XML ({error}). Mend it, or remove it.") from error
        place = path.relative_to(folder)
        labels = truth.get(path.parent, {}).get(path.stem, {})
        metadata = labels | {"split": "test" if "test" in place.parent.as_posix().lower() else "train"}
        language = language_code(code) if (code := root.get("lang")) else ""
        tweets = filter(None, (clean(document.text or "") for document in root.iter("document")))
        texts += [
            Text(f"{place.as_posix()}#{number}", tweet, path.stem, language, metadata)
            for number, tweet in enumerate(tweets, 1)
        ]
    if not texts:
        raise InputError(f"No text was found in {folder}. Give a folder of PAN 2015's XML files.")
    return Corpus(tuple(with_languages(texts)), name=str(folder))


def set_up(kind: str, target: str, unit: str, folder: Path, seed: int) -> Iterator[Experiment]:
    """`single`: a model a language. `mixed`: one for all. `cross`: each language by a model of the others."""
    tweets = [text for text in read_profiling(folder).texts if target in text.metadata]
    texts = by_author(tweets) if unit == "author" else tweets
    if kind == "cross":
        yield plan(texts, "leave:language", target=target, seed=seed)
    elif kind == "mixed":
        yield _given_or_folded(texts, target, seed)
    else:
        for language in sorted({text.language for text in texts}):
            yield replace(_given_or_folded([t for t in texts if t.language == language], target, seed), name=language)


def _given_or_folded(texts: Sequence[Text], target: str, seed: int) -> Experiment:
    """PAN's own split if it tests every language, and else five folds of authors."""
    tested = {text.language for text in texts if text.metadata["split"] == "test"}
    return plan(texts, "given" if tested == {text.language for text in texts} else "kfold", target=target, seed=seed)


def _truth(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    for line in path.read_text("utf-8-sig", "replace").split():
        author, *values = line.split(":::")
        yield author, {name: value for name, value in zip(("gender", "age"), values, strict=False) if value != NO_LABEL}
