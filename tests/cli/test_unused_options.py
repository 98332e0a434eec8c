import json
import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import whowrote
from whowrote.cli import app

DEMO = Path(whowrote.__file__).parent / "resources" / "demo"
TREE = "# language = en\n1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tbark\tbark\tVERB\t_\t_\t0\troot\t_\t_\n\n"
PLAY = '<TEI><text><body><div type="act"><p>Who is there?</p></div></body></text></TEI>'
CASE = "known letter.txt --method surface"
IDLE = {
    "grams tree.conllu --ancestors 3 --siblings 2 --leaves --label word --lowercase --top 5": "",
    "grams letter.txt --unit char --size 2 4 --lowercase": "",
    "grams letter.txt --unit char --ancestors 2 --shape inv --parser spacy": "ancestors parser shape",
    "grams tree.conllu --size 2 2 --lowercase": "lowercase size",
    "grams tree.conllu --sequence breadth --top 3": "top",
    "grams letter.txt --unit word --sequence breadth": "sequence",
    "grams tree.conllu --shape anc --ancestors 3 --siblings 2 --leaves": "leaves siblings",
    "grams tree.conllu --shape sib --ancestors 3 --siblings 2": "ancestors",
    "parse tree.conllu --parser stanza --unconverted": "parser unconverted",
    "read letter.txt --split-by act --encoding cp1251": "encoding split-by",
    "read letter.txt --encoding UTF8": "",
    "read old.txt --encoding cp1251": "",
    "read play.xml --split-by act": "",
    "attribute known play.xml --method surface --split-by act": "",
    "attribute case.whowrote old.txt --encoding cp1251 --language ru": "",
    "attribute case.whowrote letter.txt --encoding cp1251 --known-language en": "encoding known-language",
    "verify case.whowrote letter.txt --author Quill --language en --questioned-language en": "language",
    f"attribute {CASE} --split-by act": "split-by",
    f"attribute {CASE} --language de --known-language en --questioned-language en": "language",
    f"attribute {CASE} --language de --questioned-language en": "",
    "explore map known --strength 0.7 --sweep 10 50 10 --parser stanza": "parser strength sweep",
    "explore map known --strength 0.7 --kind consensus": "",
    "explore map known --strength 0.7 --tables tables": "",
    "pan -i pairs.jsonl -o answers --method surface --closed": "closed",
    "search known --grid grid.toml --method word-svm --set C=3 --split kfold:2": "method set",
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    root = tmp_path_factory.mktemp("unused")
    shutil.copytree(DEMO / "known", root / "known")
    letter = "“Yes,” she said. " + min((DEMO / "questioned").iterdir()).read_text("utf-8")
    (root / "letter.txt").write_text(letter, "utf-8")
    (root / "old.txt").write_text("Вчера мы долго гуляли по городу.", "cp1251")
    (root / "tree.conllu").write_text(TREE)
    (root / "play.xml").write_text(PLAY)
    (root / "pairs.jsonl").write_text(json.dumps({"id": "1", "pair": [letter[:400], letter[400:]]}))
    (root / "grid.toml").write_text('method = "char-svm"\nC = [1]')
    whowrote.train(root / "known", root / "case.whowrote", method="surface")
    return root


def named_in(log):
    return " ".join(sorted(re.findall(r"--([\w-]+) has no effect", log)))


@pytest.mark.parametrize("line", IDLE)
def test_an_idle_option_is_named_once_and_a_used_one_is_not(files, monkeypatch, caplog, line):
    monkeypatch.chdir(files)
    done = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    assert named_in(caplog.text) == IDLE[line]


def test_python_warns_once_a_call(files, caplog):
    whowrote.attribute(files / "known", files / "play.xml", method="surface", split_by="act")
    assert named_in(caplog.text) == ""
    whowrote.attribute(files / "known", files / "letter.txt", method="surface", split_by="act")
    assert named_in(caplog.text) == "split-by"


def test_a_language_holds_for_texts_that_were_read_before(files):
    assert list(whowrote.stats(whowrote.read_corpus(files / "known"), language="fr").languages) == ["fr"]


@pytest.mark.parametrize("line", ["read mixed", "attribute known mixed", "verify known mixed --author Quill"])
def test_a_skipped_entry_is_an_id_and_a_reason(files, monkeypatch, line):
    monkeypatch.chdir(files)
    shutil.copytree("known/Brandt", "mixed/Brandt", dirs_exist_ok=True)
    Path("mixed/Brandt/empty.txt").touch()
    method = [] if line.startswith("read") else ["--method", "surface"]
    done = CliRunner().invoke(app, [*line.split(), *method, "--format", "json"], catch_exceptions=False)
    assert [list(entry) for entry in json.loads(done.stdout)["skipped"]] == [["id", "reason"]]
