import json

import numpy as np
import pytest

from whowrote import classify
from whowrote.api.evaluation import benchmark
from whowrote.corpus import read_corpus
from whowrote.corpus.passages import by_author
from whowrote.errors import InputError
from whowrote.evaluation.datasets import PROFILING

FILLER = "the a people say that it is all over news today and we should know more about this now"


def tweets(seed, count=60):
    """The three forms of the thesis's conspiracy tasks: one stance, a set of theories, and a stance on each."""
    rng, rows = np.random.default_rng(seed), []
    for number in range(count):
        stance = ["promotes", "discusses", "none"][number % 3]
        theories = [name for name in ("chips", "towers") if stance != "none" and rng.random() < 0.6]
        words = [
            *rng.choice(FILLER.split(), 10),
            {"promotes": "truth", "discusses": "rumour", "none": "weather"}[stance],
        ]
        rows.append(
            {"id": f"t{number}", "text": " ".join([*words, *theories * 2]), "stance": stance, "language": "en"}
            | {"theories": "; ".join(theories)}
            | {name: stance if name in theories else "none" for name in ("chips", "towers")}
        )
    return rows


@pytest.mark.parametrize(
    "options",
    [{}, {"classifier": "naive-bayes"}, {"classifier": "extra-trees", "trees": 20}],
    ids=["svm", "bayes", "trees"],
)
def test_one_label_and_its_strongest_features(options):
    result = classify(tweets(0), tweets(1), target="stance", method="word-svm", parameters=options)
    assert [row["stance"] for row in result.documents] == [row["stance"] for row in tweets(1)]
    first = {feature.label: feature.feature for feature in reversed(result.features["stance"])}
    assert first == {"promotes": "“truth”", "discusses": "“rumour”", "none": "“weather”"}


def test_the_fused_model_names_its_features_too():
    result = classify(tweets(0, 120), tweets(1), target="stance", method="surface")
    assert any("rumour" in own.feature for own in result.features["stance"] if own.label == "discusses")
    assert not any("rumour" in own.feature for own in result.features["stance"] if own.label == "promotes")


def test_several_labels_in_a_cell_from_the_command_line(write_rows, tmp_path, run):
    tables = write_rows(tweets(0), "old.csv"), write_rows(tweets(1), "new.csv")
    options = "--target", "Theories", "--multi-label", "--method", "word-svm", "--plot", tmp_path / "features.svg"
    result = json.loads(run("classify", *tables, *options, "--format", "json").stdout)
    assert [row["theories"] for row in result["documents"]] == [row["theories"] for row in tweets(1)]
    assert {row["target"]: row["mcc"] for row in result["scores"]} == dict.fromkeys(
        ["theories=chips", "theories=towers", "(mean)"], 1
    )
    assert "“towers”" in (tmp_path / "features.svg").read_text()


def test_a_stance_on_each_theory_by_cross_validation():
    result = classify(tweets(0, 150), target=["chips", "towers"], method="word-svm", split="kfold:3")
    assert [row["target"] for row in result.scores] == ["chips", "towers", "(mean)"]
    assert all(row["mcc"] > 0.8 for row in result.scores)


def test_an_author_on_both_sides_is_answered_and_not_scored():
    old = [row | {"author": "ann"} for row in tweets(0)]
    new = [
        row | ({"author": "ann", "stance": "wrong"} if n < 5 else {"author": "bob"}) for n, row in enumerate(tweets(1))
    ]
    result = classify(old, new, target="stance", method="word-svm")
    assert len(result.documents) == 60 and result.scores[0]["accuracy"] == 1 and "5 texts" in result.notes[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "age"}, "The texts have: chips"),
        ({"target": "language"}, "one value"),
        ({"target": "stance", "by_author": True}, "has no author"),
        ({"target": "stance", "split": "kfold"}, "Drop either"),
    ],
)
def test_bad_input_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        classify(tweets(0), tweets(1), method="word-svm", **options)


@pytest.fixture
def profiling(tmp_path):
    for part, language in ("train", "en"), ("test", "en"), ("train", "es"), ("train", "it"):
        folder = tmp_path / "pan15-profiling" / part / language
        folder.mkdir(parents=True)
        truth = []
        for number in range(12):
            name, gender = f"{part}-{language}-{number}", "FM"[number % 2]
            age = "XX-XX" if language == "it" else ["18-24", "25-34"][number // 6]
            lines = "".join(f"<document><![CDATA[{gender * 4} & {age} {name} {n}\t]]></document>" for n in range(3))
            (folder / f"{name}.xml").write_text(f'<?xml version="1.0"?><author lang="{language}">{lines}</author>')
            truth.append(f"{name}:::{gender}:::{age}:::0.1\n")
        (folder / "truth.txt").write_text("".join(truth))
    return tmp_path


def test_the_profiling_set_ups_keep_authors_apart(profiling):
    for dataset in PROFILING:
        for experiment in dataset.load(profiling / dataset.folder, 0):
            assert "XX-XX" not in experiment.labels
            for split in experiment.splits:
                train, test = ([experiment.texts[row] for row in rows] for rows in (split.train, split.test))
                assert not {text.author for text in train} & {text.author for text in test}
                shared = {text.language for text in train} & {text.language for text in test}
                assert bool(shared) != ("cross" in dataset.name)
    result = benchmark(
        profiling, "profiling", method="char-svm", only=["gender-single-by-author", "age-cross-by-tweet"]
    )
    assert [(row["splits"], row["accuracy"]) for row in result.by_dataset()] == [(1 + 5 + 5, 1), (2, 1)]


def test_the_real_profiling_corpus_is_read(real_corpus):
    authors = by_author(read_corpus(real_corpus("pan15-profiling") / "train").texts)
    assert len(authors) == 152 + 100 + 38 + 34
    assert sum(text.metadata["gender"] == "F" for text in authors) == len(authors) / 2
    assert {text.language for text in authors if "age" in text.metadata} == {"en", "es"}


@pytest.mark.parametrize("multi_label", [False, True])
def test_a_column_may_have_an_equals_sign_in_its_name(multi_label):
    words = {"m": "the dog and the bone", "f": "a cat or a fish"}
    rows = [{"text": f"{text} {number}", "sex (1=male)": sex} for sex, text in words.items() for number in range(4)]
    result = classify(
        rows, list(words.values()), target="sex (1=male)", multi_label=multi_label, method="word-svm", language="en"
    )
    assert [row["sex (1=male)"] for row in result.documents] == ["m", "f"]
