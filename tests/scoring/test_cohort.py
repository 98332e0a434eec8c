import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, chi2_contingency
from sklearn.linear_model import Ridge

from whowrote.features.kernel import Vocabulary, code_points, count
from whowrote.scoring.cohort.layout import Sides
from whowrote.scoring.cohort.plans import Condition
from whowrote.scoring.cohort.pool import thinned
from whowrote.scoring.cohort.scorer import PASSAGE_PENALTY, CohortScorer, Table, shortened_roots

LETTERS = "abcdefghijklmnopqrstuvwxyz"


def random_texts(rng, number, letters=LETTERS, size=60):
    return ["".join(rng.choice(list(letters), size, p=rng.dirichlet(np.ones(len(letters))))) for _ in range(number)]


def scorer(table, known, shares=(1,), cohort=(), sources=()):
    peers = np.ones(len(cohort), bool)
    sides = Sides(
        np.array(known),
        np.array(shares),
        np.array(cohort),
        peers,
        np.array(sources),
        np.nonzero(np.equal.outer(sources, sources)),
        peers,
        False,
    )
    return CohortScorer(table, sides, Condition.COHORT)


def placed_in(table, texts):
    return table.place(count(code_points(texts), (1, 1), Vocabulary(table.counts.keys)))


@given(st.integers(0, 10_000), st.integers(1, 4), st.integers(2, 12))
def test_correlation_is_the_cosine_in_the_metric_that_ridge_regression_leaves(seed, known, others):
    rng = np.random.default_rng(seed)
    texts = random_texts(rng, known + others + 3, LETTERS[:20]) + random_texts(rng, 2)  # With letters unseen before.
    rows = np.sqrt([[text.count(letter) / len(text) for letter in LETTERS] for text in texts])
    shares, cohort = rng.dirichlet(np.ones(known)), np.arange(known, known + others)
    writer = shares @ rows[:known]

    def cosine(one, other, given):
        def residual(vector):
            ridge = Ridge(PASSAGE_PENALTY, fit_intercept=False).fit(rows[given].T, vector)
            return vector - ridge.predict(rows[given].T)

        return one @ residual(other) / np.sqrt(one @ residual(one) * (other @ residual(other)))

    table = Table.of(count(code_points(texts[:-2]), (1, 1)), np.arange(len(texts) - 2))  # Other rows must not matter.
    pair, impostors = scorer(table, range(known), shares, cohort).correlations(placed_in(table, texts[-2:]))
    assert pair == pytest.approx([cosine(writer, row, cohort) for row in rows[-2:]], abs=1e-4)
    assert impostors[0, 0] == pytest.approx(cosine(writer, rows[known], cohort[1:]), abs=1e-4)
    assert impostors[2, -1] == pytest.approx(cosine(rows[-1], rows[cohort[-1]], cohort[:-1]), abs=1e-4)


def test_homogeneity_comes_from_pearsons_statistic():
    texts = ["a" * 30 + "b" * 12 + "c" * 9, "a" * 5 + "b" * 14 + "c" * 4, "a" * 20 + "b" * 8 + "c" * 6]
    table = Table.of(count(code_points(texts[:1]), (1, 1)), np.arange(0))
    statistic = chi2_contingency([[30, 12, 9], [5, 14, 4]]).statistic
    found = scorer(table, [0]).homogeneities(placed_in(table, texts[1:]))
    assert found == pytest.approx(-np.log([statistic / 3 + 0.1, 0.1]))


@given(st.integers(0, 10_000), st.integers(20, 900), st.integers(10, 1000))
def test_shortened_roots_are_the_expectation_under_binomial_sampling(seed, size, total):
    counts = count(code_points(random_texts(np.random.default_rng(seed), 1, size=size)), (1, 1))
    chance, kept = min(total / size, 1), np.arange(size + 1)
    expected = binom.pmf(kept, counts.matrix.toarray().T, chance) @ np.sqrt(kept / (chance * size))
    assert shortened_roots(counts, total).toarray()[0] == pytest.approx(expected, rel=0.02)


def test_remoteness_compares_mean_cosines_and_leaves_out_pairs_from_one_source():
    texts = random_texts(np.random.default_rng(0), 6)
    rows = np.sqrt([[text.count(letter) / len(text) for letter in LETTERS] for text in texts])
    mutual, table = (rows[1:3] @ rows[3:5].T).mean(), Table.of(count(code_points(texts[:5]), (1, 1)), np.arange(5))
    sources = np.array([7, 7, 8, 8])
    writer, (text,) = scorer(table, [0], [1], range(1, 5), sources).remoteness(placed_in(table, texts[5:]))
    assert [writer, text] == pytest.approx(1 - (rows[[0, 5]] @ rows[1:5].T).mean(axis=1) / mutual, abs=1e-4)


@given(st.lists(st.sampled_from("abc"), max_size=60), st.integers(1, 9))
def test_thinning_keeps_as_many_of_each_kind_as_allowed(kinds, most):
    kept = thinned(kinds, most).tolist()
    assert kept == sorted(set(kept))
    assert all([kinds[index] for index in kept].count(kind) == min(kinds.count(kind), most) for kind in "abc")
