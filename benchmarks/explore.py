"""How well `explore` does on a folder of Author_Title novels: python benchmarks/explore.py CORPUS [METHOD ...]"""

import random
import sys
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from whowrote import read_corpus
from whowrote.api.explore import explore_map, explore_rolling
from whowrote.corpus import Corpus

KNOWN_WORDS = 15_000
PART_WORDS = (8_000, 12_000)


def middle(text, words):
    every = text.text.split(" ")
    return every[(len(every) - words) // 2 :][:words]


def splices(corpus):
    """Each author's last work is held out, and a part of it is joined to a part of the next author's."""
    works = defaultdict(list)
    for text in corpus.texts:
        works[text.author].append(text)
    held = [own.pop() for own in works.values() if len(own) > 1]
    known = [replace(text, text=" ".join(middle(text, KNOWN_WORDS))) for own in works.values() for text in own]
    draw = random.Random(0)
    for pair in pairwise([*held, held[0]]):
        first, second = (middle(text, draw.randint(*PART_WORDS)) for text in pair)
        yield Corpus(tuple(known)), " ".join(first + second), len(first), [text.author for text in pair]


def main(folder, *methods):
    corpus = read_corpus(folder)
    print("| Delta | novels that first join only their author's |\n|---|---|")
    for distance in "cosine", "burrows", "eder":
        print("| {} | {} of {} |".format(distance, *explore_map(corpus, distance=distance).agreement()))
    print("\n| method | spliced | found | window | words from the joint |\n|---|---|---|---|---|")
    for method in methods or ["surface"]:
        for known, text, joint, authors in splices(corpus):
            result = explore_rolling(known, [text], method=method)
            found = ", ".join(stretch.candidate for stretch in result.stretches)
            miss = min((abs(stretch.end - joint) for stretch in result.stretches[:-1]), default="no joint")
            print(f"| {method} | {', '.join(authors)} | {found} | {result.window} | {miss} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
