import numpy as np
import pytest

from whowrote.errors import InputError
from whowrote.features import NGrams
from whowrote.models.baselines.embeddings import Doc2VecEmbedding

pytest.importorskip("gensim")


def embedding(**options):
    return Doc2VecEmbedding(NGrams("word", (1, 1)), dimensions=10, **options)


@pytest.mark.parametrize("algorithm", ["dm", "dbow"])
def test_a_vector_is_repeatable_and_depends_on_no_other_text(writings, algorithm):
    documents, _ = writings(4)
    one, other = (embedding(algorithm=algorithm).fit(documents) for _ in range(2))
    np.testing.assert_array_equal(one.transform(documents)[5:], other.transform(documents[5:]))


def test_inference_agrees_with_gensim(writings):
    documents, _ = writings(10, words=300)
    fitted = embedding().fit(documents)
    ours, theirs = fitted.transform(documents[:1])[0], fitted.model_.infer_vector(documents[0].text.split(), epochs=20)
    assert ours @ theirs / np.linalg.norm(ours) / np.linalg.norm(theirs) > 0.95


def test_the_end_of_a_long_text_counts(writings):
    fitted = embedding(epochs=2).fit(writings(4)[0])
    for word in fitted.model_.wv.index_to_key:
        fitted.model_.wv.set_vecattr(word, "sample_int", np.uint32(2**32 - 1))  # Down-sampling would shorten it.
    one, other = fitted.transform(["it " * 10_000 + "however " * 50, "it " * 10_000 + "gonna " * 50])
    assert not np.allclose(one, other)


def test_too_little_text_is_named():
    with pytest.raises(InputError, match="No gram occurs twice"):
        embedding().fit(["one", "two"])
