import numpy as np
import pytest

from whowrote.corpus import read_corpus
from whowrote.features import VIEWS, as_documents, count_views
from whowrote.features.population import ANY_LANGUAGE, POPULATION, STYLE_VIEWS, load_population
from whowrote.features.view import DenseView
from whowrote.storage import RESOURCES
from whowrote.storage.archives import read_archive

KNOWN = as_documents(read_corpus(RESOURCES / "demo" / "known").texts, parse=False, fold=True)
HEADER = read_archive(RESOURCES / POPULATION)[0]


def style_vectors(documents):
    return DenseView.as_array(count_views(documents, [VIEWS["style"]], parsed=False)["style"])


def test_the_population_was_counted_with_todays_views():
    """If this fails, run scripts/build_population.py, and fit the calibration again."""
    assert HEADER["views"] == {name: VIEWS[name].signature() for name in STYLE_VIEWS}


def test_a_vector_does_not_depend_on_the_other_texts():
    np.testing.assert_allclose(style_vectors(KNOWN[3:4])[0], style_vectors(KNOWN)[3], atol=1e-3)


def test_each_texts_nearest_is_by_the_same_writer():
    vectors = style_vectors(KNOWN)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    nearest = (vectors @ vectors.T - 2 * np.eye(len(vectors))).argmax(axis=1)
    assert (nearest // 5 == np.arange(15) // 5).all()


def test_a_language_with_no_writers_gets_the_shared_model():
    assert load_population("la").writers == 0
    assert (load_population("la").projection == load_population(ANY_LANGUAGE).projection).all()


@pytest.mark.parametrize("language", HEADER["writers"])
def test_no_background_row_can_be_one_writers(language):
    assert 5 * len(load_population(language).background) <= HEADER["writers"][language]


def test_names_play_no_part():
    story = "{0} came home late. Then Mr. {1} asked {0}, who was tired, about the road."
    texts = [story.format("Margaret", "Wilkinson"), story.format("Jo", "Zhang")]
    np.testing.assert_allclose(*style_vectors(as_documents(texts, parse=False, language="en")), atol=1e-4)
