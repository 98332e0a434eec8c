import csv
import io
import json
import re
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.corpus import read_corpus
from whowrote.errors import InputError

DATA = Path(__file__).parents[1] / "data"
ROWS = [
    {"author": "Zoë", "year": 1999, "text": 'We said "yes"; nobody, ever, left.'},
    {"author": "Bob", "year": 2001, "text": "It rained.\nThen it stopped."},
]
EXPECTED = [(row["author"], {"year": str(row["year"])}, row["text"].replace("\n", " ")) for row in ROWS]
GRID = [list(ROWS[0]), *(list(row.values()) for row in ROWS)]


def delimited(grid, **options):
    buffer = io.StringIO()
    csv.writer(buffer, **options).writerows(grid)
    return buffer.getvalue()


def found(source):
    corpus = read_corpus(source)
    assert not corpus.skipped
    return [(text.author, text.metadata, text.text) for text in corpus.texts]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "grid",
    [
        GRID,
        [["Letters, 1999; a survey"], [], *GRID],
        [GRID[0], [], GRID[1], ["", "", ""], GRID[2], []],
        [[" Author", "YEAR", "TEXT "], *GRID[1:]],
        [*GRID[:2], GRID[0], GRID[2]],
        [["```"], *GRID, ["```"]],
    ],
    ids=["clean", "title", "empty rows", "capitals", "header again", "fence"],
)
def test_untidy_tables_give_the_clean_result(folder, grid, delimiter, encoding):
    assert found(folder({"t.csv": delimited(grid, delimiter=delimiter).encode(encoding)})) == EXPECTED


def test_json_parquet_and_spreadsheets(folder):
    from openpyxl import Workbook

    root = folder({"t.json": json.dumps(ROWS), "t.jsonl": "\n".join(map(json.dumps, ROWS))})
    pl.DataFrame(ROWS).write_parquet(root / "t.parquet")
    book = Workbook()
    for row in [["A title"], [], *GRID]:
        book.active.append(row)
    book.save(root / "t.xlsx")
    assert [found(path) for path in root.iterdir()] == [EXPECTED] * 4


@given(texts=st.lists(st.text('ab ,;|"\n\t', max_size=20), min_size=1, max_size=4), delimiter=st.sampled_from(",;\t"))
def test_any_quoted_text_comes_back(tmp_path_factory, texts, delimiter):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    texts = [f"x{text}" for text in texts]
    path.write_text(
        delimited([["author", "text"], *(["ann", text] for text in texts)], delimiter=delimiter), newline=""
    )
    try:
        assert [text for _, _, text in found(path)] == [" ".join(text.split()) for text in texts]
    except InputError as error:  # Each of a text's lines could be a row.
        assert "row of its own" in str(error) and any(re.search(r"\n.*\S.*\t.*\S", text) for text in texts)


def test_a_manifest_speaks_for_its_files(folder, make):
    root = folder({"list.csv": "file,author,genre\nt\\a.docx,ann,letter\n", "t/a.docx": make.docx(["One."])})
    assert found(root) == found(root / "list.csv") == [("ann", {"file": "t\\a.docx", "genre": "letter"}, "One.")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "author,text\nann,One, two\n", "more cells than the header"),
        ("t.csv", 'author,text\nann,"One\nbob,Two\n', "stray quotation mark"),
        ("t.csv", 'author,text\nann,"One\nbob,Two\nann,2"\n', "row of its own"),
        ("t.tsv", 'author\ttext\nann\t"One\nand the file is cut', "stray quotation mark"),
        ("t.csv", "author,text,Text\nann,One,Two\n", "two columns"),
        ("t.csv", "author,words\nann,One\n", 'no "text" or "file" column'),
        ("t.csv", "author,file\nann,gone.txt\n", "does not exist"),
        ("t.json", '[{"text": "One"},]', "not valid JSON"),
        ("t.conllu", "1\tOne\n", "line 1"),
        ("t.conllu", "1\tOne\t_\tX\t_\t_\t1\troot\t_\t_\n", "do not form a tree"),
    ],
)
def test_faults_are_named(folder, name, content, message):
    with pytest.raises(InputError, match=message):
        read_corpus(folder({name: content}))


def test_lone_quotation_marks_do_not_swallow_rows(folder):
    with pytest.raises(InputError, match='quotation mark before "I will not go"'):
        read_corpus(DATA / "inputs" / "table-lone-quotes")
    unquoted = folder({"t.tsv": 'author\ttext\nann\t"Go"\nbob\tShe said "go"\n'})
    assert [text for _, _, text in found(unquoted)] == ['"Go"', 'She said "go"']


def test_a_table_saved_as_text(folder, kept):
    assert found(DATA / "inputs" / "table-as-txt") == [
        ("Ann", {}, "hello there my friend"),
        ("Bob", {}, "good day to you"),
    ]
    assert found(folder({"t.txt": delimited(GRID)})) == EXPECTED
    (first, _) = read_corpus(folder({"t.txt": delimited([["Our letters"], *GRID])})).texts
    assert [part.text for part in first.dropped] == ["Our letters"]
    assert kept("letter.txt", "Call, text, write\nor come.") == "Call, text, write or come."


@pytest.mark.parametrize("ending", ["xls", "ods"])
def test_spreadsheets_as_libreoffice_saves_them(ending):
    """Zoë's name is merged down two rows, which only Excel's formats show."""
    corpus = read_corpus(DATA / "libreoffice" / f"letters.{ending}")
    assert [(text.author, text.metadata["year"], text.text) for text in corpus.texts] == [
        ("Zoë", "1999", 'We said "yes"; nobody left.'),
        *[("Zoë", "2000", "It rained.")] * (ending == "xls"),
        ("Bob", "2001", "Then it stopped."),
    ]
    assert ["no author" in entry.reason for entry in corpus.skipped] == [True] * (ending == "ods")


def test_what_excel_does_to_texts(tmp_path, caplog):
    from openpyxl import Workbook

    book = Workbook()
    for row in ["author", "text"], ["ann", "One_x000D_\ntwo"], ["bob", "a" * 32_767]:
        book.active.append(row)
    book.copy_worksheet(book.active).sheet_state = "hidden"
    book.save(tmp_path / "t.xlsx")
    assert found(tmp_path / "t.xlsx")[0] == ("ann", {}, "One two")
    assert "cut 1 of its texts short" in caplog.text


def test_conllu_documents(folder):
    rows = [
        "1 Ve ir VERB _ _ 0 root _ _",
        "2-3 al _ _ _ _ _ _ _ _",
        "2 a a ADP _ _ 4 case _ _",
        "3 el el DET _ _ 4 det _ _",
        "4 mar mar NOUN _ _ 1 obl _ SpaceAfter=No",
        "5 . . PUNCT _ _ 1 punct _ _",
    ]
    sentence = "\r\n".join(rows).replace(" ", "\t")
    source = "".join(f"# newdoc id = {who}1\r\n# author = {who}\r\n{sentence}\r\n\r\n" for who in ("ann", "bob"))
    texts = read_corpus(folder({"t.conllu": source})).texts
    assert [(text.id, text.author, text.text) for text in texts] == [
        ("ann1", "ann", "Ve al mar."),
        ("bob1", "bob", "Ve al mar."),
    ]
    assert [token.head for token in texts[0].sentences[0]] == [0, 4, 4, 1, 1]


def test_real_conllu_gives_its_own_sentences(real_corpus):
    path = real_corpus("ud") / "es_pud-ud-test.conllu"
    written = [line[9:] for line in path.read_text("utf-8").splitlines() if line.startswith("# text = ")]
    text = " ".join(text.text for text in read_corpus(path, authored=False).texts)
    assert "".join(text.split()) == "".join("".join(written).split())
