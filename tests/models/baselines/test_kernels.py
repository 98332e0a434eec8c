from collections import Counter
from math import sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

from whowrote.errors import InputError
from whowrote.features import NGrams
from whowrote.features.kernel import code_points, count
from whowrote.models.baselines import kernels

DEFINITIONS = {"spectrum": lambda a, b: a * b, "presence": lambda a, b: a > 0 and b > 0, "intersection": min}
TEXTS = st.lists(st.text("abcé ", max_size=30), min_size=1, max_size=5)


def by_definition(name, left, right, size):
    def kernel(*pair):
        one, other = (Counter(text[i : i + size] for i in range(len(text) - size + 1)) for text in pair)
        return sum(DEFINITIONS[name](one[gram], other[gram]) for gram in one | other)

    return [[kernel(x, y) / (sqrt(kernel(x, x) * kernel(y, y)) or 1) for y in right] for x in left]


@pytest.mark.parametrize("name", DEFINITIONS)
@given(left=TEXTS, right=TEXTS, size=st.integers(1, 3))
def test_kernels_equal_their_definitions(name, left, right, size):
    counts = [count(code_points(texts), (size, size)) for texts in (left, right)]
    np.testing.assert_allclose(kernels.normalised_kernel(*counts, name), by_definition(name, left, right, size))


@pytest.mark.parametrize("name", DEFINITIONS)
def test_the_svm_sees_those_kernels_with_unknown_grams_counted(name, writings, monkeypatch):
    monkeypatch.setattr(kernels, "_BLOCK", 4)
    documents, authors = writings(3, words=20)
    known, questioned = [d.text for d in documents], ["the of which xyzzy quux", "zzz just like gonna"]
    theirs = SVC(C=10, kernel="precomputed").fit(by_definition(name, known, known, 3), authors)
    ours = kernels.KernelSVM(NGrams("char"), name).fit(known, authors)
    expected = theirs.decision_function(by_definition(name, questioned, known, 3))
    np.testing.assert_allclose(ours.decision_function(questioned), expected, atol=1e-3)


def test_too_many_texts_are_refused_at_once():
    with pytest.raises(InputError, match="at most 20,000"):
        kernels.KernelSVM(NGrams()).fit(["a", "b"] * 10_001, ["a", "b"] * 10_001)
