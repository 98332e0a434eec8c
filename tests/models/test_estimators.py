import pickle

import numpy as np
import pytest
from sklearn import config_context
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.utils import estimator_checks

from whowrote import Fusion, read_corpus
from whowrote.features import DTGrams, NGrams
from whowrote.models.estimators import Delta

ON_NO_DATA = """check_estimator_cloneable check_estimator_tags_renamed check_valid_tag_types check_estimator_repr
    check_no_attributes_set_in_init check_parameters_default_constructible check_get_params_invariance check_set_params
    check_do_not_raise_errors_in_init_or_set_params check_mixin_order"""
"""scikit-learn's other checks feed tables of numbers. The tests below do the same with texts."""


@pytest.mark.parametrize("check", ON_NO_DATA.split())
@pytest.mark.parametrize("estimator", [Fusion(), Delta(), NGrams(), DTGrams()], ids=repr)
def test_scikit_learns_checks(estimator, check):
    getattr(estimator_checks, check)(type(estimator).__name__, estimator)


@pytest.fixture(scope="module")
def labelled(made_up):
    texts = read_corpus(made_up / "known").texts
    return [text.text for text in texts], [text.author for text in texts]


@pytest.mark.parametrize("estimator", [Fusion(parse=False), Delta()], ids=repr)
def test_what_those_checks_ask_of_a_fit(estimator, labelled):
    texts, authors = labelled
    with pytest.raises(NotFittedError):
        estimator.predict(texts)
    fitted = clone(estimator)
    assert is_classifier(fitted)
    assert fitted.fit(texts, authors) is fitted
    assert fitted.get_params() == estimator.get_params()
    assert all(name.endswith("_") for name in vars(fitted).keys() - vars(estimator).keys())
    asked = [text[::-1][:2000][::-1].swapcase() for text in texts[::3]]
    scores = fitted.decision_function(asked)
    for same in pickle.loads(pickle.dumps(fitted)), clone(fitted).fit(np.array(texts, object), np.array(authors)):
        np.testing.assert_allclose(same.decision_function(asked[::-1])[::-1], scores, atol=1e-5)
    assert (fitted.classes_[scores.argmax(axis=1)] == fitted.predict(asked)).all()
    with pytest.raises(ValueError, match="one label a text"):
        fitted.fit(texts, authors[1:])


def test_fit_solves_and_leaves_groups_out_whole(labelled):
    texts, authors = labelled
    [apart] = Fusion(parse=False).fit(texts, authors).comparisons_.values()
    [as_one_work_each] = Fusion(parse=False).fit(texts, authors, groups=authors).comparisons_.values()
    assert apart.validation.passages > 0 == as_one_work_each.validation.passages


def test_a_search_passes_groups_on(labelled):
    with config_context(enable_metadata_routing=True):
        search = GridSearchCV(
            Fusion(parse=False).set_fit_request(groups=True), {"topic_free": [True]}, cv=GroupKFold(2)
        )
        search.fit(*labelled, groups=np.arange(len(labelled[0])) % 4)
    assert len(search.best_estimator_.known_.works) == 4
