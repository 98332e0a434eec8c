import polars as pl
import pytest

from whowrote.corpus import Text, read_corpus
from whowrote.errors import InputError


def authors(corpus):
    return {text.id: text.author for text in corpus.texts}


def test_author_folders_with_clutter(folder):
    clutter = [".DS_Store", "ann/Thumbs.db", "ann/~$one.docx", "__MACOSX/ann/._one.txt", "bob/desktop.ini", "bob/a~"]
    files = {"ann/one.TXT": "One.", "ann/old/x_y.txt": "Two.", "bob/three": "Three."}
    corpus = read_corpus(folder(files | dict.fromkeys(clutter, "Clutter")))
    assert authors(corpus) == {"ann/old/x_y.txt": "ann", "ann/one.TXT": "ann", "bob/three": "bob"}
    assert not corpus.skipped


def test_names_give_authors_only_to_known_texts(folder):
    root = folder({"Austen_Emma_1.txt": "One.", "austen_Pride.txt": "Two.", "notes.txt": "Three."})
    known = read_corpus(root)
    assert authors(known) == {"Austen_Emma_1.txt": "Austen", "austen_Pride.txt": "Austen"}
    assert "has no author" in known.skipped[0].reason
    assert [text.author for text in read_corpus(root, authored=False).texts] == [None] * 3
    assert authors(read_corpus(root / "notes.txt", authored=False)) == {"notes.txt": None}


def test_empty_binary_and_unreadable_files_are_skipped(folder):
    root = folder({"a/ok.txt": "Fine.", "a/empty.txt": "", "a/blank.txt": " \r\n", "a/x.png": bytes(range(256)) * 9})
    (root / "a" / "gone.txt").symlink_to(root / "nowhere")
    (root / "a" / "loop").symlink_to(root)
    corpus = read_corpus(root)
    assert list(authors(corpus)) == ["a/ok.txt"]
    assert [skipped.reason[:9] for skipped in corpus.skipped] == ["has no te", "has no te", "cannot be", "is binary"]


def test_a_wrong_path_and_no_text_are_errors(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_corpus(tmp_path / "wrong")
    with pytest.raises(InputError, match="No text was found"):
        read_corpus(tmp_path)


@pytest.mark.parametrize(
    "source",
    [
        {"ann": "One.", "bob": ["Two."]},
        [{"author": "ann", "text": "One."}, {"author": "bob", "text": "Two."}],
        pl.DataFrame({"Author": ["ann", "bob"], "Text": ["One.", "Two."]}),
    ],
)
def test_python_data(source):
    assert [(text.author, text.text) for text in read_corpus(source).texts] == [("ann", "One."), ("bob", "Two.")]


def test_a_zip_reads_as_its_folder(folder, make):
    files = {"ann/one.txt": "One.", "bob/two.docx": make.docx(["Two."]), "bob/empty.txt": ""}
    root = folder({f"known/{name}": content for name, content in files.items()})
    wrapped = {f"my texts/{name}": content for name, content in files.items()} | {"__MACOSX/._x": "x"}
    folder({"bare.zip": make.zip(files), "wrapped.ZIP": make.zip(wrapped)})
    expected = read_corpus(root / "known")
    for name in ("bare.zip", "wrapped.ZIP"):
        corpus = read_corpus(root / name)
        assert (corpus.texts, corpus.skipped) == (expected.texts, expected.skipped)


def test_a_zip_for_each_author_or_work(folder, make):
    two = make.zip({"1.txt": "One.", "2.txt": "Two."})
    root = folder({"a/ann.zip": two, "b/Austen_Emma.zip": make.zip({"158.txt": "Emma."}), "b/Eliot_Mill.txt": "Mill."})
    assert authors(read_corpus(root / "a")) == {"ann/1.txt": "ann", "ann/2.txt": "ann"}
    assert read_corpus(root / "b").authors == ["Austen", "Eliot"]


def test_a_zip_reaches_nothing_outside(folder, make):
    root = folder({"secret.txt": "Secret.", "in/a.zip": make.zip({"../../ann/x.txt": "One.", "/bob/y.txt": "Two."})})
    before = sorted(root.parent.rglob("*"))
    assert read_corpus(root / "in/a.zip").authors == ["ann", "bob"]
    assert sorted(root.parent.rglob("*")) == before
    for target in ("../secret.txt", root / "secret.txt"):
        folder({"in/b.zip": make.zip({"list.csv": f"author,file\nann,{target}"})})
        with pytest.raises(InputError, match="does not exist"):
            read_corpus(root / "in/b.zip")


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_MEMBER_BYTES", "MOST_MEMBERS"])
def test_limits_of_size(reason, make, monkeypatch, limit):
    monkeypatch.setattr(f"whowrote.corpus.archives.{limit}", 0)
    assert "unpacks to over" in reason("big.zip", make.zip({"a.txt": "word " * 100}))


def test_limit_of_nesting(kept, reason, make):
    nested = make.zip({"a.zip": make.zip({"b.zip": make.zip({"c.docx": make.docx(["Deep."])})})})
    assert kept("three.zip", nested) == "Deep."
    assert "inside 3 other archives" in reason("four.zip", make.zip({"three.zip": nested}))


def test_paths_and_texts_in_python_data_are_read_and_not_printed(tmp_path):
    file = tmp_path / "letter.txt"
    file.write_text("What the file holds.")
    given = Text("one", "What the object holds.", "bob", "en", {"topic": "cats"})
    found = read_corpus({"ann": [file], "cy": file, "dee": given}).texts
    assert [(text.author, text.text) for text in found] == [
        ("ann", "What the file holds."),
        ("cy", "What the file holds."),
        ("dee", given.text),
    ]
    assert read_corpus([given]).texts == (given,)
    assert read_corpus(read_corpus([given]), language="German").texts[0].language == "de"


@pytest.mark.parametrize("source", [[b"bytes"], {"ann": [["nested"]]}, [("ann", "a pair")], 7])
def test_other_objects_are_refused_as_texts(source):
    with pytest.raises(InputError, match="Give strings, paths"):
        read_corpus(source, authored=False)


def test_a_name_that_starts_with_a_tilde_is_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~draft.txt").write_text("A first try.")
    assert read_corpus("~draft.txt", authored=False).texts[0].text == "A first try."
