"""Time the counting kernel against CountVectorizer, and DT-grams against their recursive definition.

python benchmarks/counting.py CORPUS
"""

import sys
import time
from collections.abc import Callable, Iterator

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from timing import print_table

from whowrote import read_corpus
from whowrote.corpus.texts import Sentence
from whowrote.features import DTGrams, NGrams
from whowrote.features.documents import as_documents


def pq_grams(sentence: Sentence, ancestors: int = 2, siblings: int = 3) -> Iterator[str]:
    children = [[] for _ in range(len(sentence) + 1)]
    for number, token in enumerate(sentence, 1):
        children[token.head].append(number)

    def visit(node: int, above: list[str]) -> Iterator[str]:
        chain = [*above[1:], sentence[node - 1].upos]
        if children[node]:
            row = (
                ["*"] * (siblings - 1) + [sentence[child - 1].upos for child in children[node]] + ["*"] * (siblings - 1)
            )
            yield from ("-".join(chain + row[start : start + siblings]) for start in range(len(row) - siblings + 1))
        for child in children[node]:
            yield from visit(child, chain)

    for root in children[0]:
        yield from visit(root, ["*"] * ancestors)


def clocked(work: Callable[[], object], repeats: int = 1) -> tuple[float, object]:
    best = np.inf
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
    return best, result


def same_counts(ours, our_matrix, theirs, their_matrix) -> bool:
    columns = [theirs.vocabulary_[name] for name in ours.get_feature_names_out()]
    return our_matrix.shape == their_matrix.shape and not (our_matrix != their_matrix[:, columns]).nnz


def rows(path: str) -> Iterator[list[object]]:
    corpus = read_corpus(path, authored=False)
    texts, documents = [text.text for text in corpus.texts], as_documents(corpus.texts, parse=True)
    trees = [list(document.parse.sentences()) for document in documents]
    tokens = sum(len(document.parse) for document in documents)
    characters = CountVectorizer(analyzer="char", ngram_range=(1, 4), lowercase=False)
    recursive = CountVectorizer(analyzer=lambda own: [gram for sentence in own for gram in pq_grams(sentence)])
    jobs = [
        ("character 1-4-grams", NGrams("char", (1, 4)), texts, characters, texts),
        ("pq(2,3) DT-grams", DTGrams(), documents, recursive, trees),
    ]
    for name, ours, our_input, theirs, their_input in jobs:
        quick, our_matrix = clocked(lambda: ours.fit_transform(our_input), 3)  # noqa: B023
        slow, their_matrix = clocked(lambda: theirs.fit_transform(their_input))  # noqa: B023
        same = same_counts(ours, our_matrix, theirs, their_matrix)
        yield [name, f"{quick:.2f}", f"{slow:.1f}", f"{slow / quick:.0f}", f"{tokens / quick / 1e6:.1f}", same]


if __name__ == "__main__":
    header = ["counting", "whowrote, s", "scikit-learn, s", "ratio", "million tokens a second", "same counts"]
    print_table(header, rows(sys.argv[1]))
