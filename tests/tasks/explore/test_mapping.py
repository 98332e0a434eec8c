import csv
import re
import shlex
from collections import Counter
from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA

from whowrote import InputError
from whowrote.api.explore import explore_map
from whowrote.tasks.explore.counting import NAMED_VIEWS
from whowrote.tasks.explore.options import Linkage
from whowrote.tasks.explore.projections import classical_scaling
from whowrote.tasks.explore.trees import consensus, dendrogram

seeds = st.integers(0, 10**6)


@pytest.fixture(scope="module")
def texts(text_by):
    return {author: [text_by(author, seed) for seed in range(3)] for author in ("ann", "bob", "cyd")}


def random_distances(seed, size=7):
    return squareform(pdist(np.random.default_rng(seed).normal(size=(size, 3))))


def groups(tree):
    return [frozenset(members) for members in tree.members[tree.leaves :]]


def test_frequencies_delta_and_components_match_a_plain_calculation(texts):
    result = explore_map(texts, mfw=20, distance="burrows")
    words = [re.findall("[a-z]+", text.lower()) for own in texts.values() for text in own]
    totals = Counter(word for own in words for word in own)
    assert [totals[word] for word in result.features] == sorted(totals.values(), reverse=True)
    table = np.array([[own.count(word) / len(own) for word in result.features[:20]] for own in words])
    scores = (table - table.mean(axis=0)) / table.std(axis=0, ddof=1)
    assert result.distances == pytest.approx(np.abs(scores[:, None] - scores).mean(axis=2))
    pca = PCA(2).fit(scores)
    assert np.abs(result.pca.points) == pytest.approx(np.abs(pca.transform(scores)))
    assert result.pca.shares == pytest.approx(pca.explained_variance_ratio_)


@given(seeds)
def test_scaling_recovers_points_in_a_plane(seed):
    distances = pdist(np.random.default_rng(seed).normal(size=(6, 2)))
    assert pdist(classical_scaling(squareform(distances)).points) == pytest.approx(distances)


@given(seeds)
def test_ward_is_lance_and_williams_on_unsquared_distances(seed):
    table = random_distances(seed)
    tree, live = dendrogram(table, "ward"), [frozenset([leaf]) for leaf in range(7)]
    apart = {frozenset([a, b]): table[min(a), min(b)] for a, b in combinations(live, 2)}
    for fork, group in zip(tree.forks, groups(tree), strict=True):
        a, b = min(combinations(live, 2), key=lambda pair: apart[frozenset(pair)])
        height = apart[frozenset([a, b])]
        assert (group, fork.height) == (a | b, pytest.approx(height))
        live = [c for c in live if c not in (a, b)]
        for c in live:
            total = sum(len(own | c) * apart[frozenset([own, c])] for own in (a, b)) - len(c) * height
            apart[frozenset([a | b, c])] = total / len(a | b | c)
        live.append(a | b)


@given(seeds, st.sampled_from(get_args(Linkage)), st.sampled_from([0.5, 0.75, 1]))
def test_a_consensus_has_just_the_groups_that_enough_trees_have(seed, linkage, strength):
    trees = [dendrogram(random_distances(seed) + random_distances(seed + n), linkage) for n in range(1, 5)]
    votes = Counter(group for tree in trees for group in groups(tree))
    agreed = consensus(trees, strength)
    assert dict(zip(groups(agreed), (fork.support for fork in agreed.forks), strict=True)) == {
        group: count / 4 for group, count in votes.items() if count >= max(3, 4 * strength)
    }
    assert sorted(agreed.order) == list(range(7))


def test_tables_for_stylo_and_gephi(texts):
    result = explore_map(texts, mfw=20, sweep=(10, 30, 10))
    files, names = result.to_tables(), [sample.name for sample in result.samples]
    head, *rows = map(shlex.split, files["table_with_frequencies.txt"].splitlines())
    assert head == names and [row[0] for row in rows] == files["wordlist.txt"].split()
    first = re.findall("[a-z]+", texts["ann"][0].lower())
    assert float(rows[0][1]) == pytest.approx(100 * first.count(rows[0][0]) / len(first))
    _, *rows = map(shlex.split, files["distance_table_20mfw_0c.txt"].splitlines())
    assert np.array([row[1:] for row in rows], float) == pytest.approx(result.distances)
    edges = list(csv.DictReader(files["edges.csv"].splitlines()))
    assert sum(int(edge["Weight"]) for edge in edges) == 9 * (3 + 2 + 1) * 3
    assert {edge[end] for edge in edges for end in ("Source", "Target")} == set(names)
    assert sorted(re.findall("'(.*?)'", files["consensus.nwk"])) == sorted(names)


def test_authors_play_no_part_and_questioned_texts_find_theirs(texts, text_by):
    unnamed = explore_map([text for own in texts.values() for text in own])
    assert np.array_equal(unnamed.distances, explore_map(texts).distances) and unnamed.agreement() == (0, 0)
    result = explore_map(texts, {"letter.txt": text_by("bob", 9)})
    assert result.samples[-1].name == "letter" and result.samples[result.nearest[-1]].author == "bob"


@pytest.mark.parametrize(
    ("ids", "author", "names"),
    [
        (["Ann/en/1.txt", "Ann/de/1.txt", "Ann/de/2.docx"], "Ann", ["Ann_en/1", "Ann_de/1", "Ann_2"]),
        (["2020/03/01", "2020/04/02", "J.Smith"], None, ["2020/03/01", "2020/04/02", "J.Smith"]),
        (["Ann_a.txt", "Ann_a.pdf", "b.txt"], "Ann", ["Ann_a", "Ann_a#2", "Ann_b"]),
    ],
)
def test_names_say_which_text_is_meant(texts, ids, author, names):
    rows = [{"id": id_, "text": text, "author": author} for id_, text in zip(ids, texts["ann"], strict=True)]
    assert [sample.name for sample in explore_map(rows).samples] == names


def test_a_passage_does_not_take_another_texts_name(texts):
    rows = [{"id": "a", "text": texts["ann"][0]}, {"id": "a_1", "text": texts["bob"][0][:400]}]
    names = [sample.name for sample in explore_map(rows, passage_words=100).samples]
    assert (names[0], names[-1]) == ("a_1", "a_1#2")


def test_passages_word_lists_and_shuffled_authors(texts):
    assert len(explore_map(texts, passage_words=100).samples) > 18
    assert explore_map(texts, words=["you", "the", "absent", "however"]).features == ["you", "the", "however"]
    assert explore_map(dict(zip("xyz", zip(*texts.values(), strict=True), strict=True))).agreement() == (0, 9)


@pytest.mark.parametrize("view", NAMED_VIEWS)
def test_every_view_gives_a_map(texts, view):
    result = explore_map(texts, view=view, language="en")
    assert np.isfinite(result.distances).all() and all(result.features)
    assert result.agreement() == (9, 9) or NAMED_VIEWS[view].topical


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"view": "verbs"}, "one of words, characters"),
        ({"mfw": 0}, "mfw cannot be 0"),
        ({"sweep": (100, 200, 100)}, "3 to 100 steps"),
        ({"sweep": (1, 9, 0)}, "sweep cannot be 0"),
        ({"strength": 0.2}, "from 0.5 to 1"),
        ({"start_at": 5000}, "Fewer than two words"),
        ({"view": "characters", "words": ["the"]}, "single words only"),
    ],
)
def test_bad_options_say_what_to_give(texts, options, message):
    with pytest.raises(InputError, match=message):
        explore_map(texts, **options)


@pytest.mark.parametrize(("copies", "message"), [(2, "3 texts or more"), (3, "texts that differ"), (2001, "at most")])
def test_corpora_that_make_no_map(copies, message):
    with pytest.raises(InputError, match=message):
        explore_map(["the same words"] * copies, language="en")


def test_british_novels_stand_beside_their_authors_others(real_corpus):
    result = explore_map(real_corpus("british-fiction"))
    authors = [result.samples[leaf].author for leaf in result.dendrogram.order]
    assert sum(author in authors[:place][-1:] + authors[place + 1 :][:1] for place, author in enumerate(authors)) >= 22
    joined, could = result.agreement()
    assert joined >= 22 and could == 24
