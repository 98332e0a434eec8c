"""The research corpora as plain samples, for the scripts that fit the shipped resources.

FOLDER holds them unpacked, each under its usual name; docs/resources.md lists them with their makers.
"""

import json
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from whowrote.corpus import Text, read_corpus
from whowrote.corpus.cleaning import clean
from whowrote.corpus.language_codes import language_code

SAMPLE_WORDS = 700
BOOK_SAMPLES = 16
CASEWORK = ("disguise", "greek", "latin", "sms")
MESSAGES_A_TEXT = 15


def grouped(texts: Iterable[Text], key: Callable[[Text], object]) -> dict:
    groups = defaultdict(list)
    for text in texts:
        groups[key(text)].append(text)
    return groups


def opening(text: Text) -> Text:
    return replace(text, text=" ".join(text.text.split()[:SAMPLE_WORDS]), sentences=None)


def some_of_each(texts: Iterable[Text], key: Callable[[Text], object], most: int) -> list[Text]:
    rng = random.Random(0)
    return [text for own in grouped(texts, key).values() for text in rng.sample(own, min(most, len(own)))]


def books(folder: Path) -> Iterator[Text]:
    """Evenly spaced samples of each book, clear of front and back matter."""
    for book in read_corpus(folder).texts:
        words = book.text.split()
        step = len(words) * 8 // 10 // BOOK_SAMPLES
        for number in range(BOOK_SAMPLES):
            start = len(words) // 10 + step // 2 + number * step
            sample = " ".join(words[start : start + SAMPLE_WORDS])
            yield replace(book, id=f"{book.id}#{number}", text=sample, metadata={"work": book.work})


def speeches(folder: Path) -> Iterator[Text]:
    return map(opening, read_corpus(folder).texts)


def fan_fiction(folder: Path) -> Iterator[Text]:
    """The known texts of PAN 2018 or 2019. A candidate's name holds only within its problem."""
    for problem in json.loads((folder / "collection-info.json").read_text()):
        name, language = problem["problem-name"], language_code(problem["language"])
        for path in sorted((folder / name).glob("candidate*/*.txt")):
            yield Text(str(path), clean(path.read_text("utf-8")), f"{name}/{path.parent.name}", language)


def verification_texts(folder: Path) -> Iterator[Text]:
    for problem in sorted(path for path in folder.iterdir() if path.is_dir()):
        text = clean((problem / "known01.txt").read_text("utf-8-sig"))
        yield opening(Text(problem.name, text, problem.name, language_code(re.split("_", folder.name)[0])))


def reviews(folder: Path) -> Iterator[Text]:
    for line in (folder / "imdb62.txt").read_text("utf-8").rstrip("\n").split("\n"):
        review, author, _, _, _, content = line.split("\t")
        yield Text(review, content.strip(), author, "en")


def forum(folder: Path) -> Iterator[Text]:
    for text in read_corpus(folder, language="en").texts:
        yield replace(text, metadata={"topic": text.id.split("/")[1]})


def treebank(path: Path) -> Iterator[Text]:
    """A treebank's sentences, run together into samples."""
    words = " ".join(text.text for text in read_corpus(path, authored=False).texts).split()
    for start in range(0, len(words) - SAMPLE_WORDS, SAMPLE_WORDS):
        yield Text(str(start), " ".join(words[start : start + SAMPLE_WORDS]), str(start), path.name[:2])


def casework(folder: Path, name: str) -> Iterator[Text]:
    """One of `CASEWORK`. Disguised texts are left out, and a sender's messages are bundled into works."""
    lines = (folder / "casework" / f"{name}.jsonl").read_text("utf-8").rstrip("\n").split("\n")
    for number, row in enumerate(map(json.loads, lines)):
        if row.get("kind", "natural") == "natural":
            work = number // MESSAGES_A_TEXT if name == "sms" else row["work"]
            yield Text(str(number), clean(row["text"]), row["author"], row["language"], {"work": str(work)})
