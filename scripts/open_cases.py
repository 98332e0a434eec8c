"""Draws open-set cases within a language, as plain texts, for fitting the calibration.

Usage: python scripts/open_cases.py CORPORA POPULATION

Run by itself, it counts the cases of each kind. Of the population it uses only the writers whom the model leaves out.
Of PAN's problems it uses only the known texts, and of CCAT50 only the training part.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import research_corpora as corpora
from editions import Edition
from population_corpora import population_texts

from whowrote.corpus import Text, read_corpus
from whowrote.corpus.passages import cut
from whowrote.features.documents import Document
from whowrote.features.orthography import Lack

CASES_A_CORPUS = {"few": 40, "many": 8, "long": 10, "editions": 14, "stripped": 6}
CANDIDATES = {"many": (8, 8, 12, 20, 20, 50)}
FEW_CANDIDATES = (2, 3, 3, 3, 4, 6)
GENRE_CASES = 400
CROWDS = (100, 100, 150, 200, 300, 500, 1000)
BOOK_WORDS = 9000
LEAST_WORDS = 50


@dataclass(frozen=True)
class OpenCase:
    kind: str
    """One of `CASES_A_CORPUS`, "genres" or "crowds"."""
    corpora: tuple[str, ...]
    """All that its writers come from. A fit without any of them must be without the case."""
    known: list[Text]
    """An author's name is `CORPUS/WRITER`. Judge an answer by a fit without its first candidate's corpus."""
    questioned: list[Text]
    """Each has its true `author`, which is None for an outsider. A third are outsiders'."""


@dataclass(frozen=True)
class Pool:
    """Writers of one genre and language, each with a list of works."""

    corpus: str
    language: str
    writers: dict[str, list[Text]]

    def able(self) -> list[str]:
        """Those who can be candidates, since one work can be kept back to be questioned."""
        return [writer for writer, works in self.writers.items() if len(works) > 1]


def draw_cases(folder: Path, population: Path, seed: int = 0) -> Iterator[OpenCase]:
    """`folder` holds the research corpora. The same seed gives the same cases."""
    rng = random.Random(seed)
    everyone = [pool for pool in pools(folder, population) if len(pool.able()) >= 2 and len(pool.writers) >= 4]
    by_corpus = corpora.grouped(everyone, lambda pool: pool.corpus)
    for kind, count in CASES_A_CORPUS.items():
        for corpus, own in by_corpus.items():
            # Only books have long texts that are one work.
            for _ in range(count * (4 if kind == "long" and corpus in ("british-fiction", "novels") else 1)):
                yield from _case(rng, kind, [rng.choice(own)] * rng.choice(CANDIDATES.get(kind, FEW_CANDIDATES)))
    for _ in range(GENRE_CASES):
        language = rng.choice(["en"] * 14 + ["es"] * 4 + ["ar", "fr"])
        genres = corpora.grouped((pool for pool in everyone if pool.language == language), lambda pool: pool.corpus)
        alone = [rng.choice(own) for own in rng.sample(list(genres.values()), min(len(genres), rng.randint(2, 4)))]
        yield from _case(rng, "genres", alone + alone[:1] * rng.choice([0, 0, 0, 1, 3]))
    for size in CROWDS:
        yield from _case(rng, "crowds", by_corpus["blogs"] * size)


def pools(folder: Path, population: Path) -> Iterator[Pool]:
    for part in "pan18-dev", "pan19-dev":
        problems = corpora.grouped(corpora.fan_fiction(folder / part), lambda text: text.author.partition("/")[0])
        for texts in problems.values():
            yield from _pools("fan-fiction", texts)
    yield from _pools("c50", read_corpus(folder / "c50" / "C50train").texts)
    yield from _pools("imdb62", corpora.some_of_each(corpora.reviews(folder / "imdb62"), lambda text: text.author, 40))
    for part in sorted((folder / "reddit-ct").iterdir()):
        yield from _pools("reddit-ct", {text.text: text for text in corpora.forum(part)}.values())
    yield from _pools("parl-ca-es", corpora.speeches(folder / "parl-ca-es"))
    for corpus in "british-fiction", "novels":
        yield from _pools(corpus, map(_middle, read_corpus(folder / corpus).texts))
    for corpus in corpora.CASEWORK:
        yield from _pools(corpus, corpora.casework(folder, corpus))
    sources = corpora.grouped(population_texts(population, held_out=True), lambda text: text.metadata["source"])
    for source, texts in sources.items():
        yield from _pools(source, texts)


def _pools(corpus: str, texts: Iterable[Text]) -> Iterator[Pool]:
    """One for each language. The parts of a work are joined."""
    for language, own in corpora.grouped(texts, lambda text: text.language).items():
        writers: dict[str, list[Text]] = {}
        for (author, work), parts in corpora.grouped(own, lambda text: (text.author, text.work)).items():
            name, topic = f"{corpus}/{author}", parts[0].metadata.get("topic", "")
            whole = Text(f"{name}/{work}", " ".join(part.text for part in parts), name, language, {"topic": topic})
            if whole.words >= LEAST_WORDS:
                writers.setdefault(name, []).append(whole)
        yield Pool(corpus, language, writers)


def _middle(book: Text) -> Text:
    words = book.text.split()
    start = max(len(words) - BOOK_WORDS, 0) // 2
    return replace(book, text=" ".join(words[start : start + BOOK_WORDS]))


def _case(rng: random.Random, kind: str, seats: Sequence[Pool]) -> Iterator[OpenCase]:
    """A candidate from each of `seats`, and outsiders from the same pools. Nothing if there are too few writers."""
    long = kind == "long" or (kind in ("genres", "editions") and rng.random() < 0.15)
    size = rng.choice([2, 4, 6] if kind == "crowds" else [1, 2, 4, 6, 6, 6, 10, 10, 30])
    uneven = rng.random() < 0.2
    known: dict[str, list[Text]] = {}
    fresh: dict[str, list[Text]] = {}
    outsiders: list[str] = []
    for pool in {id(pool): pool for pool in seats}.values():
        wanted = min(sum(seat is pool for seat in seats), len(pool.able()), len(pool.writers) * 11 // 12)
        for writer in rng.sample(pool.able(), wanted):
            works, fresh[writer] = _split(rng, pool.writers[writer])
            most = rng.randint(1, size) if uneven else size
            known[writer] = works[: max(most, 2) * 2] if long else _passages(rng, works, most)
        others = {writer: works for writer, works in pool.writers.items() if writer not in known}
        fresh |= others
        outsiders += rng.choices(list(others), k=6 * wanted)
    if kind == "many" and len(known) < min(CANDIDATES["many"]):
        return
    count = {"crowds": 300, "many": 60}.get(kind, 12 if long else 24)
    asked = [rng.choice(list(known) if number % 3 else outsiders) for number in range(count)]
    questioned = [(_long if long else _short)(rng, fresh[writer]) for writer in asked]
    if kind == "editions":  # The questioned texts share an edition with one candidate, whoever wrote them.
        editions = [Edition.drawn(rng) for _ in range(rng.choice([1, 1, len(known)]))]
        known |= {writer: _edited(known[writer], own.of) for writer, own in zip(known, editions, strict=False)}
        questioned = _edited(questioned, editions[0].of)
    if kind == "stripped":
        lack, language = Lack(rng.choice([1, 2, 3, 3])), seats[0].language
        questioned = _edited(questioned, lambda text: Document(text, language).fold().lacking(lack).text)
    texts = [text for own in known.values() for text in own]
    if rng.random() < 0.2:  # Users often cut a book into files, which hides that they are one work.
        texts = [replace(text, id=str(number), metadata={}) for number, text in enumerate(texts)]
    questioned = [
        Text(f"questioned/{number}", text.text, text.author if text.author in known else None, text.language)
        for number, text in enumerate(questioned)
    ]
    yield OpenCase(kind, tuple(sorted({pool.corpus for pool in seats})), texts, questioned)


def _split(rng: random.Random, works: list[Text]) -> tuple[list[Text], list[Text]]:
    """Known and questioned works: of different topics where the corpus names them, and else two to one."""
    works = rng.sample(works, len(works))
    apart = [work for work in works if work.metadata["topic"] != works[0].metadata["topic"]]
    questioned = apart or works[: max(len(works) // 3, 1)]
    return [work for work in works if work not in questioned], questioned


def _pieces(work: Text, words: int) -> list[Text]:
    spans = cut(work.text, max(round(work.words / words), 1))
    return [replace(work, text=work.text[start:end].strip(), metadata={"work": work.work}) for start, end in spans]


def _passages(rng: random.Random, works: list[Text], most: int) -> list[Text]:
    """Of as many different works as there are."""
    pieces = [rng.sample(own, len(own)) for own in (_pieces(work, 500) for work in works[:most])]
    return [own[turn] for turn in range(most) for own in pieces if turn < len(own)][:most]


def _short(rng: random.Random, works: list[Text]) -> Text:
    return rng.choice(_pieces(rng.choice(works), rng.choice([80, 150, 300, 300, 300, 500, 800])))


def _long(rng: random.Random, works: list[Text]) -> Text:
    """Of one work if it is long, since several would average out what sets each work apart."""
    if (work := rng.choice(works)).words >= 1400:
        return rng.choice(_pieces(work, rng.choice([2500, 5000, BOOK_WORDS])))
    return replace(work, text=" ".join(own.text for own in rng.sample(works, min(len(works), rng.choice([3, 6])))))


def _edited(texts: list[Text], edit: Callable[[str], str]) -> list[Text]:
    return [replace(text, text=edit(text.text)) for text in texts]


if __name__ == "__main__":
    print(*Counter(case.kind for case in draw_cases(*map(Path, sys.argv[1:3]))).items(), sep="\n")
