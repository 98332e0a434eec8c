"""Score the default model and the scikit-learn script on awkward cases, cut from ordinary ones.

    python benchmarks/hard_cases.py BOOKS CASE...

BOOKS holds whole novels as Author_Title.txt. Each CASE has `known`, `questioned` and `truth.json`, in English.
The two foreign scripts are ciphers of English: they test the handling of the script, and not a real language.
"""

import json
import re
import string
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

from peers import scikit_learn
from sklearn.metrics import f1_score
from timing import print_table

import whowrote

Side = list[tuple[str, str]]
"""Authors and texts."""
Case = tuple[Side, Side]
_CYRILLIC = "абцдефгхижклмнопщрстувшэыз"
_TO_CYRILLIC = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_TO_WIDE = str.maketrans(",.!?:;()", "，。！？：；（）", " ")


def read_case(folder: Path) -> Case:
    truth = json.loads((folder / "truth.json").read_bytes())
    questioned = whowrote.read_corpus(folder / "questioned", authored=False).texts
    known = whowrote.read_corpus(folder / "known").texts
    return [(text.author, text.text) for text in known], [(truth[text.id], text.text) for text in questioned]


def uneven(case: Case) -> Case:
    """One author in three keeps all known texts, one keeps three, and one keeps a single text."""
    known, questioned = case
    most = {author: (len(known), 3, 1)[number % 3] for number, author in enumerate(sorted(dict(known)))}
    seen: Counter[str] = Counter()
    kept = []
    for author, text in known:
        seen[author] += 1
        kept += [(author, text)] * (seen[author] <= most[author])
    return kept, questioned


def changed(change: Callable[[str], str], sides: tuple[int, ...] = (0, 1)) -> Callable[[Case], Case]:
    return lambda case: tuple(
        [(author, change(text) if number in sides else text) for author, text in side]
        for number, side in enumerate(case)
    )


def hundred_words(text: str) -> str:
    return " ".join(text.split()[:100])


def ideographic(text: str) -> str:
    """An ideograph for each four letters of a word, with no spaces or capitals."""
    signs = re.sub(r"[^\W\d]{1,4}", lambda part: chr(0x4E00 + zlib.crc32(part[0].encode()) % 6000), text.lower())
    return signs.translate(_TO_WIDE)


def novels(folder: str, words: int) -> Case:
    """Twenty passages of each author's last novel, against all other novels whole."""
    books = whowrote.read_corpus(folder).texts
    sizes = Counter(book.author for book in books)
    asked = {book.author: book for book in books if sizes[book.author] > 1}.values()
    questioned = [
        (book.author, " ".join(own[(start := len(own) * part // 22) : start + words]))
        for book in asked
        for own in [book.text.split()]
        for part in range(1, 21)
    ]
    return [(book.author, book.text) for book in books if book not in asked], questioned


def scores(case: Case, language: str, methods: tuple[str, ...]) -> list[float]:
    known, (truth, questioned) = case[0], zip(*case[1], strict=True)
    rows = [{"author": author, "text": text} for author, text in known]
    answers = [scikit_learn([text for _, text in known], [author for author, _ in known], list(questioned))]
    for method in methods:
        result = whowrote.attribute(rows, list(questioned), method=method, language=language)
        answers.append([answer.ranking[0].author for answer in result.documents])
    return [f1_score(truth, own, labels=sorted(set(truth)), average="macro") for own in answers]


def rows(books: str, folders: list[str]) -> Iterator[list[str]]:
    cases, both = [read_case(Path(folder)) for folder in folders], ("surface", "fusion")
    kinds = {
        "as they are": (cases, "en", both),
        "uneven known texts": (map(uneven, cases), "en", both),
        "questioned texts of 100 words": (map(changed(hundred_words, (1,)), cases), "en", both),
        "all texts of 100 words": (map(changed(hundred_words), cases), "en", both),
        "in Cyrillic letters": (map(changed(lambda text: text.translate(_TO_CYRILLIC)), cases), "bg", both[:1]),
        "in ideographs, with no spaces": (map(changed(ideographic), cases), "zh", both[:1]),
        "whole novels against 300 words": ([novels(books, 300)], "en", both),
    }
    for name, (own, language, methods) in kinds.items():
        columns = zip(*(scores(case, language, methods) for case in own), strict=True)
        yield [name, *(f"{mean(column):.3f}" for column in columns), *[""] * (2 - len(methods))]


if __name__ == "__main__":
    print_table(["case", "scikit-learn", "`surface`", "`fusion`"], rows(sys.argv[1], sys.argv[2:]))
