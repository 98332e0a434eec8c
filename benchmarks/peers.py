"""What a user would run instead: python peers.py PEER KNOWN QUESTIONED. Prints each text's best author as JSON."""

import json
import sys
from pathlib import Path

FREQUENT_WORDS = 1000


def scikit_learn(known: list[str], authors: list[str], questioned: list[str]) -> list[str]:
    """Tf-idf character 3-grams and a linear SVM."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.svm import LinearSVC

    vectoriser = TfidfVectorizer(analyzer="char", ngram_range=(3, 3))
    svm = LinearSVC(random_state=0).fit(vectoriser.fit_transform(known), authors)
    return svm.predict(vectoriser.transform(questioned)).tolist()


def faststylometry(known: list[str], authors: list[str], questioned: list[str]) -> list[str]:
    """Burrows's Delta, its only one."""
    from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en

    sides = Corpus(), Corpus()
    for side, labels, texts in zip(sides, (authors, ["?"] * len(questioned)), (known, questioned), strict=True):
        for number, (label, text) in enumerate(zip(labels, texts, strict=True)):
            side.add_book(label, str(number), text)
        side.tokenise(tokenise_remove_pronouns_en)
    best = calculate_burrows_delta(*sides, vocab_size=FREQUENT_WORDS).idxmin()
    return [best[f"? - {number}"] for number in range(len(questioned))]


def bitig(known: list[str], authors: list[str], questioned: list[str]) -> list[str]:
    """Cosine Delta."""
    from bitig.corpus import Corpus, Document
    from bitig.features import MFWExtractor
    from bitig.methods.delta import CosineDelta

    first, second = (Corpus([Document(str(n), text) for n, text in enumerate(own)]) for own in (known, questioned))
    words = MFWExtractor(FREQUENT_WORDS, lowercase=True)
    return CosineDelta().fit(words.fit_transform(first), authors).predict(words.transform(second)).tolist()


PEERS = {"scikit-learn": scikit_learn, "faststylometry": faststylometry, "bitig": bitig}

if __name__ == "__main__":
    sides = sorted(Path(sys.argv[2]).glob("*/*.txt")), sorted(Path(sys.argv[3]).glob("*.txt"))
    known, questioned = ([path.read_text("utf-8") for path in side] for side in sides)
    best = PEERS[sys.argv[1]](known, [path.parent.name for path in sides[0]], questioned)
    answers = [{"id": path.name, "ranking": [{"author": author}]} for path, author in zip(sides[1], best, strict=True)]
    json.dump({"documents": answers}, sys.stdout)
