import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.base import clone, is_classifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from whowrote.errors import InputError
from whowrote.features import DTGrams, NGrams
from whowrote.features.documents import Document
from whowrote.models.methods import find_method
from whowrote.models.parameters import PARAMETERS
from whowrote.models.ranker import class_probabilities
from whowrote.models.table import METHODS, Ability, methods_with

KNOWN = [
    *(f"Well; so it goes, and indeed it went to the {place}; alas, so it goes." for place in ("sea", "hill", "town")),
    *(f"omg!! wow wow wow wow such a {thing}!! omg omg wow such wow" for thing in ("dog", "cat", "cake")),
] * 2
AUTHORS = (["ann"] * 3 + ["bob"] * 3) * 2
DOCUMENTS = [Document(text, "en") for text in KNOWN]
QUESTIONED = [
    "Well; so it goes, and indeed it went to the moor; alas, so it goes.",
    "omg!! wow wow wow wow such a hen!! omg omg wow such wow",
]
OWN = """
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

pipeline = make_pipeline(TfidfVectorizer(), MultinomialNB())
bare = MultinomialNB()
number = 3

def factory():
    return pipeline

def broken():
    return 1 / 0

class Shouts:
    def fit(self, texts, labels):
        self.loud = {"!!" in text: label for text, label in zip(texts, labels)}

    def predict(self, texts):
        return [self.loud["!!" in text] for text in texts]
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.py").write_text(OWN)
    return tmp_path / "own.py"


def answers(method, parameters=None):
    estimator = find_method(method, parameters or {}).build().fit(DOCUMENTS, AUTHORS)
    probabilities = class_probabilities(estimator, [Document(text, "en") for text in QUESTIONED])
    assert estimator.classes_[probabilities.argmax(axis=1)].tolist() == list(estimator.predict(QUESTIONED))
    return list(estimator.predict(QUESTIONED))


@pytest.mark.parametrize("name", METHODS)
def test_every_method_is_a_classifier_that_takes_its_own_defaults(name):
    given = {key: value for key, value in METHODS[name].defaults.items() if PARAMETERS[key].needs is None}
    estimator = pickle.loads(pickle.dumps(find_method(name, given).build))()
    assert is_classifier(clone(estimator))


@pytest.mark.parametrize(
    "name",
    [
        n
        for n in METHODS
        if not (find_method(n, {}).parses or n in methods_with(Ability.VIEWS) or "model" in METHODS[n].defaults)
    ],
)
def test_methods_without_a_parser_tell_two_writers_apart(name):
    if "doc2vec" in name:
        pytest.importorskip("gensim")
    assert answers(name, {"epochs": 200} if "doc2vec" in name else {}) == ["ann", "bob"]


@pytest.mark.parametrize("classifier", ["svm", "xgboost", "extra-trees", "naive-bayes"])
@pytest.mark.parametrize("name", ["word-svm", "life"])
def test_any_classifier_goes_with_any_features(name, classifier):
    if classifier == "xgboost":
        pytest.importorskip("xgboost")
    assert find_method(name, {"classifier": classifier}).build().fit(KNOWN, AUTHORS).score(KNOWN, AUTHORS) == 1


def test_parameters_reach_their_parts():
    given = {"ngram_range": [1, 4], "features__max_features": 7, "C": 10, "tfidf__norm": "l1", "lowercase": False}
    pipeline = find_method("char-svm", given).build()
    features = pipeline["features"]
    assert (features.ngram_range, features.max_features, features.lowercase) == ((1, 4), 7, False)
    assert (pipeline["classifier"].C, pipeline["tfidf"].norm) == (10, "l1")


@pytest.mark.parametrize(
    ("name", "parameters", "parses", "translates"),
    [
        ("char-svm", {"translate": True}, False, True),
        ("char-svm", {"unit": "dtgram", "shape": "anc"}, True, False),
        ("char-svm", {"vote": True}, True, False),
        ("dtgram-svm", {"unit": "word"}, False, False),
        ("translated-dtgram-svm", {}, True, True),
        ("fusion", {}, True, False),
        ("surface", {}, False, False),
    ],
)
def test_needs_follow_the_parameters(name, parameters, parses, translates):
    method = find_method(name, parameters)
    assert (method.parses, method.translates) == (parses, translates)


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("svm", {}, "no method"),
        ("fusion", {"C": 1}, "takes none"),
        ("char-svm", {"mfw": 1}, 'no parameter "mfw"'),
        ("char-svm", {"C": float("nan")}, "above 0"),
        ("char-svm", {"C": True}, "above 0"),
        ("char-svm", {"ngram_range": [3, 1]}, "least and the greatest"),
        ("char-svm", {"lowercase": "yes"}, "true or false"),
        ("char-svm", {"shape": "pq"}, "only where unit is dtgram"),
        ("char-svm", {"classifier__depth": 1}, "no parameter"),
        ("char-svm", {"tfidf__norm": "l7"}, "'norm' parameter"),
        ("dtgram-svm", {"shape": ["pq"]}, "one of anc"),
        ("pan18", {"sizes": []}, "or a list"),
    ],
)
def test_bad_parameters_are_refused_before_any_work(name, parameters, message):
    with pytest.raises(InputError, match=message):
        find_method(name, parameters)


@pytest.mark.parametrize("name", ["pipeline", "factory", "Shouts"])
def test_a_users_estimator_gets_strings(own, name):
    assert answers(f"{own}:{name}") == ["ann", "bob"]


def test_an_object_may_mix_our_features_with_others_and_is_left_as_it_was():
    mixed = make_pipeline(make_union(TfidfVectorizer(), NGrams()), LinearSVC(C=0.01))
    assert answers(mixed, {"featureunion__tfidfvectorizer__ngram_range": [1, 2]}) == ["ann", "bob"]
    assert mixed[0].transformer_list[0][1].ngram_range == (1, 1)
    assert not find_method(mixed, {}).parses
    assert find_method(mixed, {"featureunion__ngrams__unit": "upos"}).parses
    assert find_method(make_pipeline(DTGrams(), LinearSVC()), {}).parses
    fitted = pickle.loads(pickle.dumps(find_method(mixed, {}).build().fit(KNOWN, AUTHORS)))
    assert fitted.predict(QUESTIONED).tolist() == ["ann", "bob"]


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent", "defines no"), ("number", "not a classifier"), ("broken", "ZeroDivision"), ("bare", "vectoriser")],
)
def test_faults_in_a_users_file_are_named(own, name, message):
    with pytest.raises(InputError, match=message):
        answers(f"{own}:{name}")


def test_a_toml_file_sets_a_method_up_and_names_files_beside_it(own):
    path = own.with_name("mine.toml")
    path.write_text('method = "word-svm"\nclassifier = "own.py:bare"\n[parameters]\nmin_df = 2\nmax_features = 5\n')
    method = find_method(str(path), {"max_features": 9})
    features, _, classifier = method.build()
    assert (method.name, features.min_df, features.max_features) == ("mine.toml", 2, 9)
    assert type(classifier).__name__ == "MultinomialNB"


@pytest.mark.parametrize(
    ("content", "message"),
    [("C = 1", "must say"), ("method =", "Cannot read"), ('method = "bad.toml"', "must say"), ('method = "x"', "bad")],
)
def test_faults_in_a_toml_file_are_named(tmp_path, content, message):
    (tmp_path / "bad.toml").write_text(content)
    with pytest.raises(InputError, match=message):
        find_method(tmp_path / "bad.toml", {})


def test_looking_a_method_up_imports_nothing_heavy():
    code = (
        "import sys; from whowrote.models.methods import find_method; find_method('bert', {'epochs': 1});"
        "assert not {'numpy', 'sklearn', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_command_lists_methods_and_parameters(run):
    assert [row["method"] for row in json.loads(run("methods", "--format", "json").stdout)["methods"]] == list(METHODS)
    assert "culling" in run("methods", "eder-delta").stdout
    assert "no method" in run("methods", "nothing", status=2).stderr


def test_attribute_takes_a_users_file(own, run):
    for place, (text, author) in enumerate(zip(KNOWN[:6], AUTHORS, strict=False)):
        (own.parent / "known" / author).mkdir(parents=True, exist_ok=True)
        (own.parent / "known" / author / f"{place}.txt").write_text(text)
    own.with_name("note.txt").write_text(QUESTIONED[1])
    options = "--method", f"{own}:pipeline", "--set", "multinomialnb__alpha=0.1", "--format", "json"
    done = run("attribute", own.with_name("known"), own.with_name("note.txt"), *options)
    assert json.loads(done.stdout)["documents"][0]["ranking"][0]["author"] == "bob"


def test_the_manual_names_every_method_and_parameter():
    manual = (Path(__file__).parents[2] / "docs" / "methods.md").read_text("utf-8")
    assert [name for name in (*METHODS, *PARAMETERS) if f"`{name}`" not in manual] == []
