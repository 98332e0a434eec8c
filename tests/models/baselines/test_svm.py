import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from whowrote.errors import InputError
from whowrote.models.baselines import svm
from whowrote.models.methods import find_method


def problem(seed, classes):
    draw = np.random.default_rng(seed)
    rows = draw.random((40, 25)) * (draw.random((40, 25)) < 0.3)
    rows[0] = 0
    return csr_array(normalize(rows)), np.arange(40) % classes


@pytest.mark.parametrize("gram_texts", [0, 8000], ids=["sparse", "gram"])
@given(seed=st.integers(0, 10**6), classes=st.integers(2, 6), cost=st.sampled_from([0.1, 1, 10]))
def test_weights_are_those_of_liblinear(gram_texts, seed, classes, cost):
    rows, labels = problem(seed, classes)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(svm, "GRAM_TEXTS", gram_texts)
        ours = svm.LinearSVM(cost).fit(rows, labels)
    theirs = LinearSVC(C=cost, dual=True, tol=1e-8, max_iter=10**5).fit(rows, labels)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=3e-3)
    np.testing.assert_allclose(ours.decision_function(rows), theirs.decision_function(rows), atol=3e-3)


def test_cores_change_nothing(monkeypatch):
    rows, labels = problem(0, 13)
    fits = []
    for jobs in "1", "3":
        monkeypatch.setenv("WHOWROTE_JOBS", jobs)
        fits.append(svm.LinearSVM().fit(rows, labels).coef_)
    np.testing.assert_array_equal(*fits)


def test_char_svm_is_the_usual_pipeline(writings):
    (known, authors), (questioned, _) = writings(10, habit=0.1), writings(10, seed=1, habit=0.1)
    usual = make_pipeline(TfidfVectorizer(analyzer="char", ngram_range=(3, 3)), LinearSVC(random_state=0))
    expected = usual.fit([d.text for d in known], authors).decision_function([d.text for d in questioned])
    ours = find_method("char-svm", {}).build().fit(known, authors)
    np.testing.assert_allclose(ours.decision_function(questioned), expected, atol=1e-3)


def test_misuse_is_named():
    rows, labels = problem(0, 2)
    with pytest.raises(NotFittedError):
        svm.LinearSVM().predict(rows)
    with pytest.raises(InputError, match="one label only"):
        svm.LinearSVM().fit(rows, labels * 0)
    with pytest.raises(InputError, match="one label a text"):
        svm.LinearSVM().fit(rows, labels[1:])
    with pytest.raises(InputError, match="above 0"):
        svm.LinearSVM(0).fit(rows, labels)
