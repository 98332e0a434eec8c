import numpy as np
import pytest
from scipy.optimize import nnls
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge

from whowrote._linalg.descent import solve_iteratively
from whowrote._linalg.products import times, transposed_times
from whowrote._linalg.ridge import solve_directly
from whowrote.features.kernel import Counts
from whowrote.scoring.adaptation import LanguageShift
from whowrote.scoring.ridge import FeatureSpace
from whowrote.scoring.validation import SAMPLED_ROWS, _best_shares, direct_rows

PENALTY = 0.05


def counts(rng, rows, width=400):
    dense = rng.poisson(20 / np.arange(1, width + 1), (rows, width)) + np.eye(rows, width, dtype=int)[:, ::-1]
    dense[rng.integers(rows, size=width), np.arange(width)] += 1
    return Counts(
        csr_array(dense.astype(np.int32)), np.arange(width, dtype=np.uint64) << np.uint64(24), dense.sum(axis=1)
    )


def roots(own):
    return np.sqrt(own.matrix.toarray() / own.totals[:, None])


def dense(design):
    return design.sparse.toarray() + design.shares @ design.directions


def problem(seed, shifted, rows=60, authors=4):
    rng = np.random.default_rng(seed)
    known = counts(rng, rows)
    centres, nuisances = (rng.random((n, 400), np.float32) / 30 for n in (3, 5))
    shift = LanguageShift(centres, rng.integers(2, size=rows), nuisances) if shifted else None
    space = FeatureSpace.of(known.root_frequencies(), 0.5, shift)
    targets = np.eye(authors)[rng.integers(authors, size=len(space.known))]
    return known, shift, space, targets - targets.mean(axis=0), counts(rng, 7)


@pytest.mark.parametrize("shifted", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_scores_and_held_out_scores_equal_scikit_learns_on_dense_rows(seed, shifted):
    known, shift, space, targets, new = problem(seed, shifted)
    scale = roots(known).std(axis=0) ** -0.5
    rows = (roots(known) - (shift.centres[shift.centre_of] if shifted else 0)) * scale
    asked = (roots(new) - (shift.centres[-1] if shifted else 0)) * scale
    rows, asked = (own / np.linalg.norm(own, axis=1, keepdims=True) for own in (rows, asked))
    np.testing.assert_allclose(dense(space.known)[:60], rows, atol=1e-5)

    everything, groups = dense(space.known), np.arange(len(targets)) // 3 * (np.arange(len(targets)) < 30)
    groups[30:] = np.arange(30, len(targets))
    duals, held_out = solve_directly(space.known, targets, PENALTY, groups)
    plain = Ridge(PENALTY, fit_intercept=False)
    np.testing.assert_allclose(
        space.known.predictor(duals)(space.place(new.root_frequencies())),
        plain.fit(everything, targets).predict(asked),
        atol=1e-4,
    )
    for group in 0, 4, 41:
        out = groups == group
        np.testing.assert_allclose(
            held_out[out], plain.fit(everything[~out], targets[~out]).predict(everything[out]), atol=1e-3
        )


@pytest.mark.parametrize(("shifted", "authors"), [(False, 2), (False, 12), (True, 5), (False, 140)])
def test_both_solvers_agree(shifted, authors):
    _, _, space, targets, new = problem(0, shifted, 300, authors)
    direct, _ = solve_directly(space.known, targets, PENALTY, np.arange(len(targets)))
    iterative = solve_iteratively(space.known, targets, PENALTY)
    placed = space.place(new.root_frequencies())
    np.testing.assert_allclose(
        space.known.predictor(iterative)(placed), space.known.predictor(direct)(placed), atol=1e-4
    )


def test_view_weights_are_scipys_non_negative_least_squares():
    rng = np.random.default_rng(0)
    own = np.eye(4, dtype=bool)[rng.integers(4, size=200)]
    scores = (own[..., None] * [1, 0.5, -0.3] + rng.normal(0, 0.5, (200, 4, 3))).astype(np.float32)
    expected = nnls(scores.reshape(-1, 3), (own - own.mean(axis=0)).ravel())[0]
    np.testing.assert_allclose(_best_shares(scores, own, np.ones(3)), expected / expected.sum(), atol=1e-6)


def test_the_validation_sample_is_even_over_authors_and_works():
    authors = np.repeat([0, 1, 2], [20_000, 5_000, 50])
    works = np.arange(len(authors)) // 25
    sample = direct_rows(authors, works)
    assert len(sample) == SAMPLED_ROWS
    assert np.bincount(authors[sample]).tolist() == [975, 975, 50]
    assert len(set(works[sample])) == len(set(works))


@pytest.mark.parametrize("targets", [1, 15, 16, 17, 48])
def test_products_equal_scipys_at_any_width(targets):
    rng = np.random.default_rng(targets)
    matrix = counts(rng, 30).root_frequencies()
    right, left = (rng.normal(size=(rows, targets)).astype(np.float32) for rows in (400, 30))
    np.testing.assert_allclose(times(matrix, right), matrix @ right, atol=1e-5)
    np.testing.assert_allclose(transposed_times(matrix, left), matrix.T @ left, atol=1e-5)


def test_the_solvers_agree_where_rows_outnumber_features_and_some_are_empty():
    _, _, space, targets, new = problem(1, False, 800, 5)
    matrix = space.known.sparse
    matrix.data[: matrix.indptr[10]] = 0
    exact = Ridge(PENALTY, fit_intercept=False).fit(matrix.toarray().astype(np.float64), targets)
    placed = space.place(new.root_frequencies())
    iterative = solve_iteratively(space.known, targets, PENALTY)
    np.testing.assert_allclose(
        space.known.predictor(iterative)(placed), exact.predict(placed.sparse.toarray()), atol=1e-4
    )


def test_the_sweeps_converge_where_centring_cancels_most_of_each_row():
    rng = np.random.default_rng(0)
    known = counts(rng, 2000)
    centres = np.tile(roots(known).mean(axis=0).astype(np.float32), (2, 1))
    space = FeatureSpace.of(known.root_frequencies(), 0.5, LanguageShift(centres, np.zeros(2000, int), centres))
    targets = np.eye(3)[rng.integers(3, size=len(space.known))]
    rows = dense(space.known).astype(np.float64)
    exact = Ridge(PENALTY, fit_intercept=False).fit(rows, targets).predict(rows)
    np.testing.assert_allclose(rows @ (rows.T @ solve_iteratively(space.known, targets, PENALTY)), exact, atol=5e-4)


def test_scores_keep_their_digits_where_centring_cancels():
    rng = np.random.default_rng(1)
    known = counts(rng, 1000)
    centres = np.tile(roots(known).mean(axis=0).astype(np.float32), (2, 1))
    design = FeatureSpace.of(known.root_frequencies(), 0.5, LanguageShift(centres, np.zeros(1000, int), centres)).known
    rows = design.sparse.toarray() + design.shares.astype(np.float64) @ design.directions
    targets = np.eye(20)[rng.integers(20, size=len(rows))]
    duals = np.linalg.solve(rows @ rows.T + PENALTY * np.eye(len(rows)), targets)
    np.testing.assert_allclose(design.predictor(duals)(design), rows @ (rows.T @ duals), atol=3e-5)
    np.testing.assert_allclose(design.residuals(targets, duals, PENALTY), 0, atol=1e-8)
