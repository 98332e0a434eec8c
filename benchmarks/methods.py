"""Score methods on the first authors of a case, to see that each beats chance and what it costs.

    python benchmarks/methods.py CASE --authors 5 --known 20 --questioned 20 char-svm word-svm,vote=true

CASE has the folders `known` and `questioned`, and `truth.json`. Parsing and translation are not timed.
"""

import argparse
import json
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from whowrote.cli.options import assigned_parameters
from whowrote.corpus import Text, read_corpus
from whowrote.tasks.case import prepare
from whowrote.tasks.options import Options


def first(texts: list[Text], authors: list[str], each: int, words: int | None) -> list[Text]:
    chosen = [text for author in authors for text in [text for text in texts if text.author == author][:each]]
    return [replace(text, text=" ".join(text.text.split()[:words])) for text in chosen]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", type=Path)
    parser.add_argument("methods", nargs="+", metavar="NAME[,PARAMETER=VALUE]")
    parser.add_argument("--authors", type=int, default=5)
    parser.add_argument("--known", type=int, default=20, help="texts an author")
    parser.add_argument("--questioned", type=int, default=20, help="texts an author")
    parser.add_argument("--words", type=int, help="use only each text's first words")
    parser.add_argument("--translation-model")
    options = parser.parse_args()
    truth = json.loads((options.case / "truth.json").read_bytes())
    corpus, unknown = read_corpus(options.case / "known"), read_corpus(options.case / "questioned", authored=False)
    authors = sorted(corpus.authors)[: options.authors]
    known = first(list(corpus.texts), authors, options.known, options.words)
    questioned = [replace(text, author=truth[text.id]) for text in unknown.texts]
    questioned = first(questioned, authors, options.questioned, options.words)
    print(f"{len(known)} known and {len(questioned)} questioned texts; chance is {1 / len(authors):.2f}.\n")
    print("| method | accuracy | CPU seconds |\n|---|---|---|")
    for entry in options.methods:
        name, *assignments = entry.split(",")
        settings = Options(name, assigned_parameters(assignments), translation_model=options.translation_model)
        train, test, estimator = (
            prepare(settings, known)[0],
            prepare(settings, questioned)[0],
            settings.classifier(light=False),
        )
        start = time.process_time()
        answers = estimator.fit(train, [text.author for text in known]).predict(test)
        accuracy = np.mean(answers == np.array([text.author for text in questioned]))
        print(f"| `{entry}` | {accuracy:.2f} | {time.process_time() - start:.1f} |", flush=True)


if __name__ == "__main__":
    main()
