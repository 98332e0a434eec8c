"""No command and no call writes over an input, and what they write beside the texts is not taken for one."""

import csv
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from typer.testing import CliRunner

import whowrote
from whowrote.cli import app
from whowrote.corpus.loading import survey_corpus
from whowrote.errors import InputError

SURFACE = "--method surface"


@pytest.fixture
def case(made_up, tmp_path, monkeypatch):
    """The working folder has known/, questioned/ with a web page, and the known texts again as tables."""
    shutil.copytree(made_up, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    letter = (tmp_path / "questioned" / "ann.txt").rename(tmp_path / "questioned" / "letter.html")
    letter.write_text(f"<!doctype html><p>{letter.read_text()}")
    (tmp_path / "questioned" / "scan.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(99))
    files = sorted((tmp_path / "known").rglob("*.txt"))
    for name in ("known.csv", "nodes.csv", "labels.csv", "settings.csv", "hidden.csv"):
        with (tmp_path / name).open("w", newline="") as table:
            csv.writer(table).writerows([["author", "text"], *([own.parent.name, own.read_text()] for own in files)])
    (tmp_path / "list.csv").write_text("author,file\n" + "".join(f"{own.parent.name},{own}\n" for own in files))
    (tmp_path / "picture.svg").hardlink_to(tmp_path / "hidden.csv")
    (tmp_path / "wordlist.txt").write_text("the\n# and\nit\nwas\n")
    (tmp_path / "grid.toml").write_text('method = "char-svm"\nC = [1, 10]\n')
    (tmp_path / "method.toml").write_text('method = "char-svm"\n')
    (tmp_path / "method.html").hardlink_to(tmp_path / "method.toml")
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "influence.csv").hardlink_to(tmp_path / "grid.toml")
    (tmp_path / "cases.zip").write_bytes(zipped(tmp_path / "known"))
    return tmp_path


def zipped(folder):
    with zipfile.ZipFile(path := folder.with_suffix(".tmp"), "w") as archive:
        for file in sorted(folder.rglob("*")):
            archive.write(file, file.relative_to(folder))
    content = path.read_bytes()
    path.unlink()
    return content


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def command(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False).stdout


@pytest.mark.parametrize(
    "line",
    [
        "explore map known.csv -o known.csv",
        "explore map known questioned -o new.svg -o questioned/scan.png",
        "explore map nodes.csv --tables .",
        "explore map known --words wordlist.txt --tables .",
        f"explore rolling known.csv questioned/bob.txt {SURFACE} -o ./known/../known.csv",
        "explore contrast known.csv --author ann -o known.csv",
        "grams known --unit char -o known/ann/0.txt",
        "grams list.csv --unit char -o known/bob/1.txt",
        "grams cases.zip --unit char -o cases.zip",
        "parse questioned/bob.txt -o questioned/bob.txt",
        f"attribute known questioned {SURFACE} --report questioned/letter.html",
        f"attribute known questioned/bob.txt {SURFACE} --reference questioned --report questioned/letter.html",
        "attribute known questioned --method method.toml --report method.html",
        f"evaluate labels.csv {SURFACE} -o .",
        "search settings.csv --grid grid.toml -o .",
        "search known --grid grid.toml -o out",
        f"classify hidden.csv --target author {SURFACE} --plot picture.svg",
        f"train known.csv {SURFACE} -o known.csv",
        "read known -o known",
    ],
)
def test_a_command_refuses_to_replace_an_input(case, line, monkeypatch):
    before = contents(case)
    if "--words" not in line:  # All others are refused before any text is counted or parsed.
        monkeypatch.setattr("whowrote.features.documents.Document.__init__", None)
    with pytest.raises(InputError, match=r"one of the inputs|is not a model|is not empty"):
        command(line)
    assert contents(case) == before


def test_the_refusal_is_one_line_with_status_2(case, run):
    done = run("explore", "map", "known.csv", "-o", "known.csv", status=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert "Cannot write known.csv: it is one of the inputs" in done.stderr


def test_results_refuse_however_long_ago_their_texts_were_read(case):
    known, questioned = whowrote.read_corpus("labels.csv"), whowrote.read_corpus("questioned", authored=False)
    before = contents(case)
    attributed = whowrote.attribute(known, questioned, method="surface")
    for write, path in [
        (attributed.report, "questioned/letter.html"),
        (whowrote.explore_map(known).save, "labels.csv"),
        (whowrote.evaluate(known, method="surface").save, "."),
    ]:
        with pytest.raises(InputError, match="one of the inputs"):
            write(path)
    assert contents(case) == before


def test_a_program_renews_its_own_report_model_and_results(case):
    for _ in range(2):
        whowrote.train("known", "known/case.whowrote", method="surface")
        whowrote.attribute("known/case.whowrote", "questioned").report("questioned/report.html")
    (case / "model.html").hardlink_to(case / "known" / "case.whowrote")
    with pytest.raises(InputError, match="one of the inputs"):
        whowrote.attribute("known/case.whowrote", "questioned").report("model.html")
    command(f"evaluate known {SURFACE} -o results")
    command("evaluate known --method char-svm --split results/splits.json -o results")
    assert "char-svm" in (case / "results" / "scores.csv").read_text()


def test_nothing_that_whowrote_writes_beside_the_texts_changes_what_is_read(case):
    before = survey_corpus("known")
    pictures = " ".join(f"-o known/ann/map.{ending}" for ending in ("svg", "png", "pdf", "html", "csv"))
    writers = [
        f"explore map known {pictures} --tables known/tables",
        f"explore rolling known questioned/bob.txt {SURFACE} -o known/windows.csv",
        "explore contrast known --author ann -o known/bob/markers.csv -o known/bob/markers.html",
        f"attribute known questioned {SURFACE} --report known/cyd/report.html",
        "grams known --unit char -o known/ann/grams.txt",
        "grams known --unit char --format json -o known/grams.jsonl",
        f"evaluate known {SURFACE} -o known/evaluated",
        "search known --grid method.toml -o known/one-setting",
        "search known --grid grid.toml -o known/searched",
        f"train known {SURFACE} -o known/model.whowrote",
    ]
    for line in (*writers, writers[0], writers[6]):
        command(line)
    printed = [f"attribute known questioned {SURFACE}", f"verify known/ann questioned {SURFACE}"]
    for number, line in enumerate([*printed, f"{printed[0]} --evidence"]):
        for form in ("csv", "json"):
            (case / "known" / "bob" / f"{number}.{form}").write_text(command(f"{line} --format {form}"), "utf-8")
    assert survey_corpus("known") == before
    (case / "all.zip").write_bytes(zipped(case / "known"))
    assert (survey_corpus("all.zip").texts, survey_corpus("all.zip").skipped) == (before.texts, ())


def test_pan_keeps_its_collection_and_does_not_read_its_own_answers(case):
    shutil.copytree("known", "pan/one")
    shutil.copytree("questioned", "pan/one/unknown")
    info = {"unknown-folder": "unknown", "candidate-authors": [{"author-name": name} for name in ("ann", "bob")]}
    (case / "pan/one/problem-info.json").write_text(json.dumps(info))
    (case / "pan/collection-info.json").write_text('[{"problem-name": "one", "language": "en"}]')
    answers = []
    for _ in range(2):
        command(f"pan -i pan -o pan/one/unknown {SURFACE}")
        answers.append((case / "pan/one/unknown/answers-one.json").read_text())
    assert answers[0] == answers[1]
    for name in ("pan/collection-info.json", "pan/one/ann/0.txt"):
        with pytest.raises(InputError, match="one of the inputs"):
            whowrote.pan18_search("pan", name)


def test_look_alikes_and_what_is_meant_to_be_read_stay_texts(case):
    command("read questioned -o kept")
    command("parse questioned/bob.txt -o kept/trees.conllu")
    (case / "kept" / "wordlist.txt").write_text("A list of words that somebody wrote.")
    (case / "kept" / "scores.csv").write_text("method,macro_f1,Text\nmine,1,A remark that somebody added.\n")
    (case / "kept" / "blog.html").write_text('<!doctype html><p>It has &lt;meta name="generator" content="whowrote">')
    assert len(survey_corpus("kept").texts) == len(list((case / "kept").iterdir())) == 7
    command("explore map known -o map.html")
    assert survey_corpus("map.html").texts


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="only Linux has /dev/full")  # noqa: PTH110
@pytest.mark.parametrize("line", ["--help", "cache info", "read known --format json"])
def test_a_full_disk_under_redirected_output_gives_a_message(case, line):
    arguments = [sys.executable, "-m", "whowrote", *line.split()]
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True)
        assert done.returncode == subprocess.run(arguments, stdout=full, stderr=full).returncode == 2
    assert done.stderr.splitlines()[-1].startswith("Error: Cannot write the output: No space left on device.")
    assert "Traceback" not in done.stderr
