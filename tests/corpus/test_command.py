import json

import pytest
import typer
from typer.testing import CliRunner

from whowrote.cli.extraction import read
from whowrote.corpus import read_corpus
from whowrote.errors import InputError


def call(*arguments):
    app = typer.Typer()
    app.command()(read)
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False).stdout


def test_texts_with_and_without_an_author(folder):
    root = folder({"Ann_One.md": "*One* two", "letter.txt": "Да, нет".encode("cp1251"), "empty.txt": ""})
    options = ["--encoding", "cp1251", "--language", "ru"]
    shown = json.loads(call(root, "--format", "json", *options))
    assert [[text[key] for key in ("id", "author", "language", "words", "text")] for text in shown["texts"]] == [
        ["Ann_One.md", "Ann", "ru", 2, "One two"],
        ["letter.txt", None, "ru", 2, "Да, нет"],
    ]
    assert shown["skipped"] == [{"id": "empty.txt", "reason": "has no text"}]
    assert call(root, *options).splitlines()[2].split() == ["letter.txt", "-", "ru", "2", "Да,", "нет"]


def test_written_texts_stay_in_their_folder_and_overwrite_nothing(folder, tmp_path):
    root = folder({"a.csv": "id,author,text\n../../x,../ann,One\na/b,bob,Two\na:b,bob,Three\n"})
    call(root, "-o", tmp_path / "out")
    assert sorted(text.text for text in read_corpus(tmp_path / "out").texts) == ["One", "Three", "Two"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corpus", "out"]
    with pytest.raises(InputError, match="not empty"):
        call(root, "-o", root)


def test_what_was_left_out(folder):
    root = folder({"Ann_1.txt": "> Will you\nYes.\n\n> When?", "Ann_2.txt": "> All quoted"})
    table = call(root)
    assert "Ann (guess)" in table
    assert "Left out of Ann_1.txt: 3 words, quoted." in table
    assert "Will you" not in table
    assert all(f"[quoted] {words}\n" in call(root, "--dropped") for words in ("Will you", "When?", "All quoted"))
    (text,) = json.loads(call(root, "--format", "json"))["texts"]
    assert (text["author_source"], text["dropped"]) == ("file name", [{"reason": "quoted", "words": 3}])
    shown = json.loads(call(root, "--format", "json", "--dropped"))
    assert [part["text"] for entry in shown["texts"] + shown["skipped"] for part in entry["dropped"]] == [
        "Will you",
        "When?",
        "All quoted",
    ]
