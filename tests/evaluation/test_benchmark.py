import json

import numpy as np
import pytest

from whowrote.api.evaluation import Aggregate, benchmark
from whowrote.errors import InputError
from whowrote.evaluation.benchmark import Benchmark
from whowrote.evaluation.suites import SUITES
from whowrote.tasks.options import Options


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))


@pytest.fixture
def data(writers, write_rows, tmp_path):
    """Small made-up data sets, each laid out as the real one is."""
    rows = writers(signal=0.05)
    for row in rows:
        write(tmp_path / "c50" / f"C50{row['split']}" / row["author"] / f"{row['id']}.txt", row["text"])
        write(tmp_path / "cmcc" / f"{row['id']}.txt", row["text"])
        folder = row["author"] if row["split"] == "train" else "unknown"
        write(tmp_path / "pan18-dev" / "p1" / folder / f"{row['id']}.txt", row["text"])
    write(
        tmp_path / "imdb62" / "imdb62.txt",
        "".join(f"{r['id']}\t{r['author']}\t1\t9\tGood\t{r['text']}\n" for r in rows),
    )
    write(tmp_path / "pan18-dev" / "collection-info.json", [{"problem-name": "p1", "language": "en"}])
    candidates = [{"author-name": f"writer{n}"} for n in range(4)]
    write(tmp_path / "pan18-dev/p1/problem-info.json", {"unknown-folder": "unknown", "candidate-authors": candidates})
    truth = [{"unknown-text": f"{row['id']}.txt", "true-author": row["author"]} for row in rows]
    write(tmp_path / "pan18-dev/p1/ground-truth.json", {"ground_truth": truth})
    listed = [{"file": f"{r['id']}.txt"} | {name: r[name] for name in ("author", "topic", "genre")} for r in rows]
    write_rows(listed, "cmcc/manifest.csv")
    reviews = {"genre": "book review", "topic": "books"}
    write_rows([row | (reviews if row["genre"] == "g0" else {}) for row in rows], "guardian/manifest.csv")
    books = [row | {"text": "Aa bb. " * 550 + row["text"]} for row in rows if row["split"] == "train"]
    write_rows([book | {"title": "one"} if book["topic"] == "t0" else book for book in books], "novels/manifest.csv")
    write_rows(
        [row | {"author": row["author"] + str(int(row["id"][1:]) // 2 % 3)} for row in writers(works=60)], "R1-DE/a.csv"
    )
    return tmp_path


def test_every_loader_and_the_six_scores(data, tmp_path):
    result = benchmark(data, method="word-svm")
    found = {row["dataset"]: row for row in result.by_dataset()}
    assert {name: row["splits"] for name, row in found.items()} == {
        "CCAT50": 2, "CCAT50-sm": 8, "novels": 5, "CMCC-topic": 3, "CMCC-genre": 2, "Guardian-topic": 3,
        "Guardian-genre": 2, "IMDb62": 5, "IMDb62-sm": 20, "PAN18": 1, "R1-DE": 2, "R1-DE-sm": 10,
    }  # fmt: skip
    assert sum(row["test"] for row in result.splits if row["dataset"] == "novels") == 4 * 3 * 2
    scores = {row["score"]: row for row in result.aggregates()}
    mono = [[row["macro_f1"] for row in result.splits if row["dataset"] == name] for name in ("CCAT50", "IMDb62")]
    evenly = mono[0] * 5 + mono[1] * 2
    assert (scores["mono"]["macro_f1"], scores["mono"]["sd"]) == pytest.approx((np.mean(evenly), np.std(evenly)))
    assert [name for name, row in scores.items() if row["lacks"]] == ["small", "cross-language"]
    assert scores["cross-language"]["weights"] == pytest.approx({"novels": 5 / 6, "R1-DE": 1 / 6})
    assert "CL-Novels" in scores["cross-language"]["lacks"] and len(scores) == 6
    assert "cross-language*" in str(result) and "reddit compose STORE --preset R2-ES" in str(result)
    sizes = {(row["dataset"], row["cap"]): row["macro_f1"] for row in result.by_size()}
    assert list(sizes) == [(name, cap) for name in ("CCAT50-sm", "IMDb62-sm") for cap in (5, 10, 25, 50)]
    capped = [row["macro_f1"] for row in result.splits if (row["dataset"], row["cap"]) == ("IMDb62-sm", 5)]
    assert sizes["IMDb62-sm", 5] == pytest.approx(np.mean(capped))
    assert [row["direction"] for row in result.by_direction() if row["dataset"] == "novels"] == ["en>es"]
    result.save(tmp_path / "out")
    pictures = {path.stem for path in (tmp_path / "out").glob("*.svg")}
    assert pictures == {"scores", "by-size", "by-language", "sensitivity"}


def test_a_data_set_a_score_and_a_method_plug_in_from_outside(data, run):
    write(
        data / "mine.py",
        """
from sklearn.dummy import DummyClassifier
from whowrote.api.evaluation import Aggregate, Dataset, corpus_loader

def read(folder):
    return [{"author": a, "text": f"{a} note {n}", "year": n} for a in ("ann", "bob") for n in range(3)]

notes = Dataset("notes", ".", corpus_loader("leave:year", read=read))
worst = Aggregate("worst", {"notes": 1, "PAN18": 3}, lambda f1: min(f1.values()))
constant = DummyClassifier()
""",
    )
    options = "--add", data / "mine.py", "--only", "notes", "--only", "pan18", "--method", f"{data}/mine.py:constant"
    result = json.loads(run("benchmark", data, *options, "--format", "json").stdout)
    assert [row["macro_f1"] for row in result["datasets"]] == pytest.approx([1 / 3, 0.1])
    assert result["aggregates"][-1]["macro_f1"] == pytest.approx(0.1)
    assert result["aggregates"][0]["macro_f1"] is None


def test_a_translation_model_reaches_only_the_strategies_that_translate(monkeypatch):
    ran = {}
    monkeypatch.setattr(Options, "classifier", lambda *_, **__: None)
    monkeypatch.setattr(
        "whowrote.api.evaluation.run_benchmark",
        lambda folder, suite, methods, *_: ran.update(methods) or Benchmark(suite, []),
    )
    benchmark("data", "strategies", translation_model="mine")
    assert {label[0] for label, own in ran.items() if own.translate or own.translation_model} == {"3", "4"}
    assert ran["4: upos-svm"].translation_model == "mine"


def test_the_presets_name_methods_that_exist():
    for suite in SUITES.values():
        assert all(Options(**arguments).chosen.name for arguments in suite.methods.values())
    assert {label[0] for label in SUITES["strategies"].methods} == set("1234")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "c50: Reuter_50_50"),
        ({"only": ["C51"]}, "no data set"),
        ({"preset": "chapter9"}, "no preset"),
        ({"add": ["absent.py"]}, "There is no file absent.py"),
        ({"add": [Aggregate("mine", {"nowhere": 1})]}, "Give weights above 0"),
    ],
)
def test_bad_input_is_refused(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        benchmark(tmp_path, **options)
