"""Score the parsers' trees against gold CoNLL-U files, before and after their conversion to UD.

    python scripts/score_trees.py en_pud-ud-test.conllu de_pud-ud-test.conllu

A file's name starts with its language. The parser is given the gold sentences and words. As in the CoNLL 2018 task,
punctuation counts and subtypes of relations do not.
"""

import argparse
import gc
import time
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from spacy.tokens import Doc

from whowrote.corpus.conllu import read_conllu
from whowrote.corpus.files import DiskFile
from whowrote.corpus.texts import Token
from whowrote.grammar.pipelines import pipeline_for
from whowrote.grammar.spacy_parser import load, sentences
from whowrote.grammar.ud import to_universal

Place = tuple[int, int]


def by_place(units: Sequence[Sequence[Token]]) -> dict[Place, tuple[str, Place | None, str]]:
    """Each word's tag, head and relation, by the number of its written unit and its number in that unit."""
    words = {(number, part): word for number, unit in enumerate(units) for part, word in enumerate(unit)}
    places = [None, *words]
    return {place: (word.upos, places[word.head], word.relation.partition(":")[0]) for place, word in words.items()}


def by_span(sentence: Sequence[Token]) -> list[list[Token]]:
    return [list(unit) for _, unit in groupby(sentence, lambda token: token.start)]


def scores(gold: Sequence[Sequence[Sequence[Token]]], parsed: Sequence[Sequence[Token]]) -> list[float]:
    """F1 of UPOS, UAS and LAS, which is accuracy when both sides have the same words."""
    counts: Counter[str] = Counter()
    for units, sentence in zip(gold, parsed, strict=True):
        expected, found = by_place(units), by_place(by_span(sentence))
        counts["words"] += len(expected) + len(found)
        for place in expected.keys() & found.keys():
            tag, head, relation = (one == other for one, other in zip(expected[place], found[place], strict=True))
            counts.update(upos=tag, uas=head, las=head and relation)
    return [2 * counts[name] / counts["words"] for name in ("upos", "uas", "las")]


def score_file(path: Path, contracted: bool) -> None:
    language = path.name.partition("_")[0]
    if (pipeline := pipeline_for(language)) is None:
        raise SystemExit(f"{path.name} does not start with the code of a language that has a parser.")
    nlp = load(pipeline.path)
    gold, docs = [], []
    for record in read_conllu(DiskFile(str(path)), None):
        for sentence in record.sentences or ():
            units = by_span(sentence) if contracted else [[token] for token in sentence]
            words = [record.text[unit[0].start : unit[0].end] if contracted else unit[0].form for unit in units]
            gold.append(units)
            docs.append(Doc(nlp.vocab, words, sent_starts=[True] + [False] * (len(words) - 1)))
    raw = [next(sentences(doc)) for doc in nlp.pipe(docs, batch_size=64)]
    gc.collect()  # What loading left behind is not the conversion's cost.
    started = time.process_time()
    converted = [to_universal(sentence, language) for sentence in raw]
    speed = sum(map(len, raw)) / (time.process_time() - started)
    figures = (
        f"{one:.3f} → {other:.3f}" for one, other in zip(scores(gold, raw), scores(gold, converted), strict=True)
    )
    print("|", " | ".join([path.stem, *figures, f"{speed:,.0f}"]), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--contracted", action="store_true", help="give the parser du and im, not de le and in dem")
    arguments = parser.parse_args()
    print("| treebank | UPOS | UAS | LAS | tokens converted a second |\n|---|---|---|---|---|")
    for file in arguments.files:
        score_file(file, arguments.contracted)
