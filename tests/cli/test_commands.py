import csv
import json
import shutil
import subprocess
import sys

import pytest

from whowrote import read_corpus


def test_the_json_contract_with_untidy_input(run, made_up, tmp_path):
    shutil.copytree(made_up / "questioned", tmp_path, dirs_exist_ok=True)
    (tmp_path / "ann.txt").rename(tmp_path / "ann.TXT")
    for name, content in {
        "empty.txt": b"",
        "photo.jpg": bytes(range(256)) * 9,
        ".DS_Store": b"\0",
        "Thumbs.db": b"\0",
    }.items():
        (tmp_path / name).write_bytes(content)
    done = run("attribute", made_up / "known", tmp_path, "--format", "json")
    result = json.loads(done.stdout)
    assert list(result) == ["method", "documents", "skipped"] and result["method"] == "fusion"
    assert " ".join(result["documents"][0]) == "id language words author outsider ranking notes set_aside"
    assert {d["id"]: d["author"] for d in result["documents"]} == {"ann.TXT": "ann", "bob.txt": "bob", "cyd.txt": "cyd"}
    assert [entry["id"] for entry in result["skipped"]] == ["empty.txt", "photo.jpg"]
    assert "3 authors (ann, bob, cyd), 18 texts" in done.stderr


def test_file_names_stay_text_in_csv_and_the_terminal(run, made_up, tmp_path):
    shutil.copy(made_up / "questioned/bob.txt", tmp_path / "=1+1\x1b[31m.txt")
    command = "attribute", made_up / "known", tmp_path, "--method", "surface"
    (row,) = csv.DictReader(run(*command, "--format", "csv").stdout.splitlines())
    assert row["id"].startswith("'=1+1") and row["author"] == "bob"
    assert "\x1b" not in run(*command).stdout


@pytest.mark.parametrize(
    ("known", "questioned", "options", "message"),
    [
        ("nowhere", "questioned", [], "does not exist"),
        ("known/ann", "questioned", [], "author"),
        ("known", "nothing", [], "No text"),
        ("known", "questioned", ["--method", "magic"], "fusion"),
        ("known", "questioned", ["--language", "Elvish"], "ISO 639"),
    ],
)
def test_bad_input_gets_one_message(run, made_up, known, questioned, options, message):
    (made_up / "nothing").mkdir(exist_ok=True)
    done = run("attribute", made_up / known, made_up / questioned, *options, status=2)
    assert message in done.stderr.splitlines()[-1] and not done.stdout


def test_no_cache_keeps_the_case_off_the_disk(run, made_up, private_cache, tmp_path):
    (tmp_path / "pipelines").symlink_to(private_cache / "pipelines")
    run("attribute", made_up / "known", made_up / "questioned", "--no-cache", WHOWROTE_CACHE=str(tmp_path))
    assert not list(tmp_path.glob("texts/*"))


def test_demo_says_that_its_texts_are_model_written(run):
    done = run("demo")
    assert "model-written" in done.stderr and " de " in done.stdout


def test_parse_writes_conllu_that_reads_back(run, made_up, tmp_path):
    run("parse", made_up / "known", "-o", tmp_path / "known.conllu")
    plain, parsed = read_corpus(made_up / "known").texts, read_corpus(tmp_path / "known.conllu").texts
    assert [(t.id, t.author, t.language, t.text) for t in parsed] == [
        (t.id, t.author, t.language, t.text) for t in plain
    ]
    answers = [
        run("attribute", known, made_up / "questioned", "--format", "json").stdout
        for known in (made_up / "known", tmp_path / "known.conllu")
    ]
    assert answers[0] == answers[1]


def test_grams_as_counts_and_sequences(run, tmp_path):
    (tmp_path / "a.txt").write_text("Dogs bark")
    command = "grams", tmp_path / "a.txt", "--language", "en"
    assert run(*command, "--unit", "word", "--size", 2, 2).stdout == "id,author,gram,count\na.txt,,Dogs bark,1\n"
    found = json.loads(
        run(*command, "--shape", "anc", "--label", "word", "--sequence", "depth", "--format", "json").stdout
    )
    assert sorted(gram.replace("*", "").strip("-") for gram in found["grams"]) in (
        ["Dogs", "Dogs-bark", "bark"],
        ["Dogs", "bark", "bark-Dogs"],
    )


@pytest.mark.parametrize(
    ("arguments", "heavy"),
    [
        (["--help"], {"numpy", "sklearn", "spacy", "polars", "numba", "matplotlib"}),
        (["demo", "--method", "surface"], {"sklearn", "spacy", "polars", "matplotlib"}),
    ],
)
def test_heavy_libraries_are_imported_only_when_needed(arguments, heavy):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "whowrote", *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0
    assert not heavy & {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
