import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote import InputError
from whowrote.corpus.texts import Token
from whowrote.features import DTGrams
from whowrote.features.documents import Document
from whowrote.features.trees import Shape
from whowrote.grammar import Parse

# Made-up trees with the grams that the thesis author's own library gives for them.
EXPECTED = [
    json.loads(line) for line in (Path(__file__).parents[1] / "data/dtgrams-expected.jsonl").read_text().splitlines()
]


def document(*sentences):
    tokens, offset = [], 0
    for labels, heads in sentences:
        tokens.append([])
        for label, head in zip(labels, heads, strict=True):
            tokens[-1].append(Token(label, label, label, label, "", head, "dep", offset, offset + len(label)))
            offset += len(label) + 1
    return Document(" ".join(label for labels, _ in sentences for label in labels), "en", Parse.from_sentences(tokens))


def by_definition(labels, heads, shape, ancestors, siblings, leaves):
    """(depth, gram) pairs in depth-first order."""

    def children(node):
        return [child for child, head in enumerate(heads) if head == node + 1]

    def windows(nodes):
        padded = ["*"] * (siblings - 1) + [labels[node] for node in nodes] + ["*"] * (siblings - 1)
        return [padded[start : start + siblings] for start in range(len(padded) - siblings + 1)]

    def leftmost(node, length):
        if length == 0 or node is None:
            return ["*"] * length
        return [labels[node], *leftmost(next(iter(children(node)), None), length - 1)]

    def visit(node, above, depth):
        chain, own = [*above, labels[node]][-ancestors:], children(node)
        if shape == "anc":
            yield from ((depth, chain[gaps:] + ["*"] * gaps) for gaps in range(1 if own else ancestors))
        elif shape == "inv" and own:
            yield from ((depth, window + leftmost(own[0], ancestors)) for window in windows(own))
        elif shape == "pq" and leaves and not own:
            yield depth, chain + ["*"] * siblings
        grams = [chain * (shape == "pq") + window for window in windows(own)] if own and shape in ("pq", "sib") else []
        for place, child in enumerate(own):
            yield from ((depth, gram) for gram in grams[place : place + 1])
            yield from visit(child, chain, depth + 1)
        yield from ((depth, gram) for gram in grams[len(own) :])

    root = heads.index(0)
    start = [(0, window + leftmost(root, ancestors)) for window in windows([root])] if shape == "inv" else []
    return [(depth, "-".join(gram)) for depth, gram in [*start, *visit(root, ["*"] * ancestors, 0)]]


@st.composite
def trees(draw):
    order = draw(st.permutations(range(draw(st.integers(1, 12)))))
    heads = [0] * len(order)
    for place, node in enumerate(order[1:], 1):
        heads[node] = order[draw(st.integers(0, place - 1))] + 1
    return [draw(st.sampled_from("abc")) for _ in order], heads


def test_all_rows_of_the_thesis_authors_library_match():
    assert len(EXPECTED) == 280
    for row in EXPECTED:
        grams = DTGrams(row["shape"], row.get("ancestors", 1), row.get("siblings", 1))
        (found,) = grams.sequences([document((row["labels"], row["heads"]))])
        assert [gram.replace("-", "") for gram in found] == row["grams"], row


@given(
    st.lists(st.lists(trees(), min_size=1, max_size=3), min_size=1, max_size=3),
    st.sampled_from(["anc", "sib", "pq", "inv"]),
    st.integers(1, 5),
    st.integers(1, 5),
    st.booleans(),
)
def test_sequences_and_counts_equal_the_recursive_definition(texts, shape, ancestors, siblings, leaves):
    texts = [*texts, [(["a", "b"], [0, 1])]]
    documents = [document(*sentences) for sentences in texts]
    defined = [[by_definition(*tree, shape, ancestors, siblings, leaves) for tree in own] for own in texts]
    depth_first = [[gram for tree in own for _, gram in tree] for own in defined]
    breadth_first = [[gram for tree in own for _, gram in sorted(tree, key=lambda pair: pair[0])] for own in defined]
    grams = DTGrams(shape, ancestors, siblings, leaves=leaves)
    assert grams.sequences(documents) == depth_first
    rows, names = grams.fit_transform(documents).toarray(), grams.get_feature_names_out()
    assert [{name: n for name, n in zip(names, row, strict=True) if n} for row in rows] == list(
        map(Counter, depth_first)
    )
    assert grams.set_params(order="breadth").sequences(documents) == breadth_first


def test_a_chain_of_a_hundred_thousand_words_needs_no_recursion():
    heads = np.ones(100_000, np.int32)
    heads[-1] = 0
    assert len(Shape("anc", 3).nodes(heads)) == 100_002


@pytest.mark.parametrize(
    ("label", "gram"),
    [
        ("upos", "VERB-NOUN"),
        ("relation", "root-nsubj"),
        ("both", "VERB:root-NOUN:nsubj"),
        ("xpos", "VBD-NNS"),
        ("lemma", "bark-dog"),
        ("word", "barked-dogs"),
    ],
)
def test_each_label(label, gram):
    assert gram in DTGrams("anc", label=label, language="en").fit(["The dogs barked."]).get_feature_names_out()


@pytest.mark.parametrize("parameters", [{"shape": "star"}, {"ancestors": 0}, {"label": "colour"}, {"order": "up"}])
def test_bad_parameters_are_named(parameters):
    with pytest.raises(InputError, match="DT-gram"):
        DTGrams(**parameters).fit([document((["a"], [0]))])
