"""Methods that read trees, on made-up ones: `chain` nests its words, and `star` hangs them all on one."""

import random

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier

from whowrote.corpus.texts import Token
from whowrote.errors import InputError
from whowrote.features.documents import Document
from whowrote.grammar import Parse
from whowrote.models.baselines.richness import Ratios
from whowrote.models.baselines.voting import SentenceVote, sentences_of
from whowrote.models.methods import find_method
from whowrote.models.table import METHODS, Ability, methods_with

TAGS = {"chain": ["NOUN", "ADP", "NOUN", "VERB"], "star": ["PRON", "ADP", "CCONJ", "ADJ"]}


def parsed(styles, seed=0):
    draw, text, sentences = random.Random(seed), "", []
    for style in styles:
        sentences.append([])
        for place in range(draw.randint(5, 9)):
            tag, head = draw.choice(TAGS[style]), place if style == "chain" else min(place, 1)
            span = len(text), len(text) + len(tag)
            sentences[-1].append(Token(tag.lower(), tag.lower(), tag, tag[:2], "", head, "dep", *span))
            text += tag.lower() + " "
    return Document(text.strip(), "en", Parse.from_sentences(sentences))


def corpus(seeds):
    return [parsed([style] * 20, seed) for seed in seeds for style in TAGS], [style for _ in seeds for style in TAGS]


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        *((name, {}) for name in METHODS if name not in methods_with(Ability.VIEWS) and find_method(name, {}).parses),
        ("dtgram-svm", {"vote": True}),
        ("char-svm", {"vote": True, "classifier": "naive-bayes"}),
        ("dtgram-doc2vec", {"algorithm": "dm", "order": "breadth", "epochs": 100}),
    ],
    ids=str,
)
def test_each_tells_the_styles_apart(name, parameters):
    if "doc2vec" in name or "xgboost" in name:
        pytest.importorskip("gensim" if "doc2vec" in name else "xgboost")
    assert find_method(name, parameters).build().fit(*corpus(range(8))).score(*corpus(range(8, 12))) == 1


def test_the_majority_of_sentences_wins():
    vote = find_method("dtgram-svm", {"vote": True}).build().fit(*corpus(range(4)))
    mixed = [parsed(["star", "chain", "star"], 9), parsed(["chain"] * 4 + ["star"] * 3, 9)]
    assert vote.predict(mixed).tolist() == ["star", "chain"]
    np.testing.assert_allclose(vote.predict_proba(mixed), [[1 / 3, 2 / 3], [4 / 7, 3 / 7]], atol=0.03)


def test_sentences_make_up_the_text_and_an_empty_text_has_one():
    document = parsed(["star", "chain", "star"])
    sentences, owners = sentences_of([document, parsed([])])
    assert (" ".join(s.text for s in sentences[:3]), owners.tolist()) == (document.text, [0, 0, 0, 1])


def test_a_vote_without_trees_says_so():
    with pytest.raises(InputError, match="no parser"):
        SentenceVote(DummyClassifier()).fit([Document("a", "xx"), Document("b", "xx")], ["a", "b"])


def test_ratios_follow_their_definitions():
    document = parsed(["chain"] * 3)
    words = document.text.split()
    balance = words.count("adp") / (words.count("noun") + words.count("verb"))
    np.testing.assert_allclose(Ratios().transform([document]), [[3 / len(words), balance]])
