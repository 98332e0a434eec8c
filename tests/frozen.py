"""A few real cases, and the figures that the public functions gave for them.

Usage: python tests/frozen.py CORPORA [--write]

It prints how far today's figures lie from the stored ones. Store them again only where answers are meant to change.
"""

import json
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

import whowrote
from whowrote.corpus import Corpus, read_corpus

STORED = Path(__file__).parent / "data" / "frozen.json"
NOVELISTS = "jules-verne", "mark-twain", "charles-dickens"


def fan_fiction(corpora):
    problem = corpora("pan18-dev") / "problem00002"
    known = {folder.name: sorted(folder.iterdir()) for folder in sorted(problem.glob("candidate*"))}
    return known, sorted((problem / "unknown").iterdir())[:6]


def novel_passages(corpora, language, authors, book, passages):
    """From each author's first book in a language or, with `book=-1`, the last."""
    found = {}
    for author in authors:
        [text] = read_corpus(sorted((corpora("novels") / author / language).iterdir())[book], authored=False).texts
        words = text.text.split()[5000:]
        found[author] = [" ".join(words[start : start + 400]) for start in range(0, 2000 * passages, 2000)]
    return found


def flat(by_author):
    return [text for own in by_author.values() for text in own]


def answers(result):
    return [[*(share for _, share in sorted(own.ranking)), own.outsider or 0] for own in result.documents]


def ratios(result):
    return [np.log(finding.likelihood_ratio) for finding in result.documents]


def federalist(corpora):
    folder = corpora("federalist")
    return answers(whowrote.attribute(folder / "known", folder / "disputed", method="surface"))


def parsed_with_evidence(corpora):
    result = whowrote.attribute(*fan_fiction(corpora))
    evidence = result.evidence(result.documents[0].id)
    parts = [part.contribution for part in (*evidence.votes, *evidence.sentences)]
    return [*np.ravel(answers(result)), evidence.lead, evidence.unlisted, *parts]


def saved_and_topic_free(corpora):
    known, questioned = fan_fiction(corpora)
    with tempfile.TemporaryDirectory() as folder:
        model = whowrote.train(known, Path(folder, "case.whowrote"), topic_free=True)
        return answers(whowrote.attribute(model, questioned))


def without_punctuation(corpora):
    known, questioned = fan_fiction(corpora)
    texts = read_corpus(questioned, authored=False).texts
    bare = (replace(t, text=" ".join("".join(filter(str.isalpha, word)) for word in t.text.split())) for t in texts)
    return answers(whowrote.attribute(known, Corpus(tuple(bare)), method="surface"))


def across_languages(corpora):
    known, questioned = (novel_passages(corpora, *side) for side in (("en", NOVELISTS, 0, 6), ("de", NOVELISTS, -1, 2)))
    reference = flat(novel_passages(corpora, "de", ["johann-wolfgang-von-goethe"], 0, 16))
    ranked = answers(whowrote.attribute(known, flat(questioned), reference=reference))
    verified = ratios(whowrote.verify(known[NOVELISTS[0]], flat(questioned), reference=reference))
    return [*np.ravel(ranked), *verified]


def one_foreign_candidate(corpora):
    known = novel_passages(corpora, "en", NOVELISTS[1:], 0, 6) | novel_passages(corpora, "fr", NOVELISTS[:1], 0, 6)
    return answers(whowrote.attribute(known, flat(novel_passages(corpora, "en", NOVELISTS, -1, 2)), method="surface"))


def verification(corpora):
    known, questioned = fan_fiction(corpora)
    with_cohort = whowrote.verify(known, questioned, author="candidate00001")
    return [*ratios(with_cohort), *ratios(whowrote.verify(known["candidate00001"], questioned, method="surface"))]


def baselines(corpora):
    known, questioned = fan_fiction(corpora)
    methods = "char-svm", "dtgram-svm", "burrows-delta", "eder-delta", "cosine-delta", "pan18"
    return [answers(whowrote.attribute(known, questioned, method=method)) for method in methods]


def delta_map(corpora):
    return whowrote.explore_map(fan_fiction(corpora)[0]).distances[:4]


CASES = (
    federalist,
    parsed_with_evidence,
    saved_and_topic_free,
    without_punctuation,
    across_languages,
    one_foreign_candidate,
    verification,
    baselines,
    delta_map,
)

if __name__ == "__main__":
    found = {case.__name__: np.ravel(case(Path(sys.argv[1]).joinpath)) for case in CASES}
    if "--write" in sys.argv:
        lines = (f' "{name}": {json.dumps(figures.round(7).tolist())}' for name, figures in found.items())
        STORED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    for name, figures in json.loads(STORED.read_bytes()).items():
        print(f"{name}: {len(figures)} figures, greatest difference {np.abs(found[name] - figures).max():.1e}")
