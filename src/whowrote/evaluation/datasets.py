"""The data sets of the thesis's benchmark: where each is found, how it is read, and its protocol."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from whowrote.corpus import Text, clean, read_corpus
from whowrote.corpus.pan.attribution import read_problems
from whowrote.corpus.passages import by_author
from whowrote.corpus.statistics import sentence_pieces
from whowrote.errors import InputError
from whowrote.evaluation.experiments import Experiment, as_pieces, in_passages, plan, sides
from whowrote.storage import input_path

Loader = Callable[[Path, int], Iterable[Experiment]]
"""Takes the data set's folder and a seed."""

SMALL_CAPS = (5, 10, 25, 50)
NOVEL_SENTENCES = 500
REDDIT = ("R1-DE", "R2-ES", "R3-PT", "R4-NL", "R5-FR")


@dataclass(frozen=True)
class Dataset:
    name: str
    folder: str | Path
    """Within the data folder, unless it is absolute."""
    load: Loader
    source: str = "your own files"
    """Where to get it."""


def corpus_loader(
    split: str = "kfold",
    *,
    target: str = "author",
    caps: Sequence[int] = (),
    passage_words: int | None = None,
    read: Callable[[Path], Any] = read_corpus,
) -> Loader:
    """A loader for whatever `read` gives that is a corpus, under a protocol as `evaluate` takes it."""

    def load(folder: Path, seed: int) -> Iterator[Experiment]:
        texts = in_passages(read_corpus(read(folder)).texts, passage_words)
        yield plan(texts, split, target=target, caps=caps, seed=seed)

    return load


def _ccat50(caps: Sequence[int], folder: Path, seed: int) -> Iterator[Experiment]:
    """Each half against the other."""
    texts = [
        replace(text, id=f"{half}/{text.id}", metadata={"half": half})
        for half in ("C50train", "C50test")
        for text in read_corpus(folder / half, language="en").texts
    ]
    yield plan(texts, "leave:half", caps=caps, seed=seed)


def _imdb62(caps: Sequence[int], folder: Path, seed: int) -> Iterator[Experiment]:
    path = input_path(folder / "imdb62.txt")
    try:
        rows = [line.split("\t") for line in path.read_text("utf-8").split("\n") if line]
        texts = [Text(review, clean(content), author, "en") for review, author, _, _, _, content in rows]
    except (OSError, ValueError) as error:
        raise InputError(
            f"{path} is missing, or has not six columns between tabs ({error}). Unpack it again."
        ) from error
    yield plan([text for text in texts if text.text], "kfold:5", caps=caps, seed=seed)


def _pan18(folder: Path, seed: int) -> Iterator[Experiment]:
    for problem in read_problems(folder):
        path = input_path(folder / problem.name / "ground-truth.json")
        try:
            truth = {row["unknown-text"]: row["true-author"] for row in json.loads(path.read_bytes())["ground_truth"]}
            questioned = [replace(text, author=truth[text.id]) for text in problem.questioned.texts]
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise InputError(f"{path} is missing or is not as PAN writes it ({error}). Unpack it again.") from error
        yield plan(sides(problem.known.texts, questioned), "given", name=problem.name)


def _novels(folder: Path, seed: int) -> Iterator[Experiment]:
    """English against Spanish, among the authors who have both."""
    books = read_corpus(folder).texts
    both = set.intersection(*({book.author for book in books if book.language == code} for code in ("en", "es")))
    chosen = [book for book in books if book.author in both and book.language in ("en", "es")]
    if not all("title" in book.metadata or "work" in book.metadata for book in chosen):
        raise InputError(f"{folder} needs a manifest whose `title` is the same for a novel and its translation.")
    pieces = [piece for book in chosen for piece in as_pieces(book, sentence_pieces(book.text, NOVEL_SENTENCES))]
    yield plan(pieces, "novel:en,es")


def _guardian_topics(folder: Path, seed: int) -> Iterator[Experiment]:
    """Only the opinion articles have topics. Reviews, with none or with one of their own, would change the genre."""
    texts = read_corpus(folder).texts
    yield plan([text for text in texts if "review" not in text.metadata.get("genre", "").lower()], "leave:topic")


def _profiling(kind: str, target: str, unit: str, folder: Path, seed: int) -> Iterator[Experiment]:
    """`single`: a model a language. `mixed`: one for all. `cross`: each language by a model of the others."""
    tweets = [text for text in read_corpus(folder).texts if target in text.metadata]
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


_CCAT50 = "Reuter_50_50 in the UCI Machine Learning Repository; it holds C50train and C50test"
_IMDB62 = "Yanir Seroussi's IMDb62, as imdb62.txt"
_MANIFEST = "add a manifest.csv with file, author, topic and genre"
_CMCC = f"ask its makers, Goldstein-Stewart et al.; {_MANIFEST}"
_GUARDIAN = f"ask its maker, Efstathios Stamatatos; {_MANIFEST}"
_BOOKS = "from Project Gutenberg, with a manifest.csv of file, author, language and title"


def _reddit(name: str, suffix: str, split: str) -> Dataset:
    return Dataset(name + suffix, name, corpus_loader(split), f"whowrote reddit compose STORE --preset {name}")


ATTRIBUTION = [
    Dataset("CCAT50", "c50", partial(_ccat50, ()), _CCAT50),
    Dataset("CCAT50-sm", "c50", partial(_ccat50, SMALL_CAPS), _CCAT50),
    Dataset("CL-Novels", "cl-novels", _novels, f"the titles of the thesis's Table 6.2 {_BOOKS}"),
    Dataset("novels", "novels", _novels, f"any novels in English and Spanish {_BOOKS}"),
    Dataset("CMCC-topic", "cmcc", corpus_loader("leave:topic"), _CMCC),
    Dataset("CMCC-genre", "cmcc", corpus_loader("leave:genre"), _CMCC),
    Dataset("Guardian-topic", "guardian", _guardian_topics, _GUARDIAN),
    Dataset("Guardian-genre", "guardian", corpus_loader("leave:genre"), _GUARDIAN),
    Dataset("IMDb62", "imdb62", partial(_imdb62, ()), _IMDB62),
    Dataset("IMDb62-sm", "imdb62", partial(_imdb62, SMALL_CAPS), _IMDB62),
    Dataset("PAN18", "pan18-dev", _pan18, "the development corpus of PAN 2018's attribution task, at pan.webis.de"),
    *(_reddit(name, "", "leave:language") for name in REDDIT),
    *(_reddit(name, "-sm", "sampled:rounds=5") for name in REDDIT),
]
BILINGUAL = [
    *(_reddit(name, "", "sampled") for name in ("R1-DE", "R2-ES", "R4-NL", "R5-FR", "R6-AR")),
    Dataset("parl-ca-es", "parl-ca-es", corpus_loader("sampled"), "speakers of Catalan and Spanish in ParlaMint"),
]
PROFILING = [
    Dataset(
        f"{target}-{kind}-by-{unit}",
        "pan15-profiling",
        partial(_profiling, kind, target, unit),
        "PAN 2015's author profiling corpus, at pan.webis.de, in the folders train and test",
    )
    for target, kind, unit in product(("gender", "age"), ("single", "mixed", "cross"), ("tweet", "author"))
]
