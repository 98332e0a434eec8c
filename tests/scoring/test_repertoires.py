import random

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from whowrote.features import Document, count_views
from whowrote.scoring.repertoires import RARE_WORDS, Repertoires

GRAMS = CountVectorizer(ngram_range=(1, 2)).build_analyzer()


def traced(known, authors, questioned):
    repertoires = Repertoires.of([Document(text, "en") for text in known], np.array(authors))
    documents, vocabularies = [Document(text, "en") for text in questioned], {RARE_WORDS.name: repertoires.vocabulary}
    counts = count_views(documents, [RARE_WORDS], parsed=False, vocabularies=vocabularies)[RARE_WORDS.name]
    return repertoires, repertoires.hits(counts)


@pytest.mark.parametrize("seed", range(5))
def test_hits_are_the_distinct_grams_that_one_candidate_alone_has(seed):
    rng, words = random.Random(seed), [first + second for first in "bdfgklm" for second in "aeiou"]
    *known, questioned = (" ".join(rng.choices(words, k=40)) for _ in range(7))
    sets = [{*GRAMS(known[author]), *GRAMS(known[author + 3])} for author in range(3)]
    expected = [len(set(GRAMS(questioned)) & sets[a] - sets[a - 1] - sets[a - 2]) for a in range(3)]
    assert traced(known, [0, 1, 2] * 2, [questioned])[1].counts[0].tolist() == expected


def test_a_larger_repertoire_gains_nothing_by_its_size():
    rng, words = (
        random.Random(0),
        ["".join(letters) for letters in np.random.default_rng(0).choice([*"abcdefgh"], (9000, 6))],
    )
    repertoires, hits = traced(
        [" ".join(words[:8000]), " ".join(words[8000:])], [0, 1], [" ".join(rng.sample(words, 900))]
    )
    assert hits.counts[0, 0] > 5 * hits.counts[0, 1]
    assert repertoires.statistics(hits, np.array([0]))["traced"] == pytest.approx(0, abs=0.05)


def test_candidates_with_nothing_of_their_own_give_finite_statistics():
    repertoires, hits = traced(["so it is"] * 2, [0, 1], ["so it is", ""])
    assert np.isfinite(list(repertoires.statistics(hits, np.array([0, 1])).values())).all()
