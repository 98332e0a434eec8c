import json
import re
import statistics
from collections import Counter

import polars as pl
import pytest

from whowrote.corpus import read_corpus
from whowrote.errors import InputError
from whowrote.reddit import composing
from whowrote.reddit.composing import RECORD, compose
from whowrote.reddit.filtering import filter_dumps
from whowrote.reddit.pseudonyms import Pseudonyms
from whowrote.reddit.rules import Rules
from whowrote.reddit.selection import PRESETS, Selection, choose

NAMES = Pseudonyms(b"a key only for these tests")
WRITTEN = [  # author, language, subreddit, length, texts
    ("Ann", "en", "chat", 3000, 22),
    ("Ann", "de", "Berlin", 3200, 20),
    ("Ann", "de", "Berlin", 1500, 3),
    ("bob", "en", "chat", 3500, 10),
    ("bob", "en", "Berlin", 4000, 10),
    ("bob", "de", "Berlin", 3000, 24),
    ("cat", "en", "chat", 3000, 20),
    ("cat", "de", "Berlin", 3000, 19),
    ("cat", "de", "Berlin", 2999, 1),
    ("dan", "en", "news", 1000, 30),
    ("dan", "ar", "news", 1000, 10),
]


@pytest.fixture(scope="module")
def store_of(as_lines, tmp_path_factory):
    def make(comments):
        folder = tmp_path_factory.mktemp("made") / "it's [odd]=1*"
        folder.mkdir()
        (folder / "dump").write_bytes(as_lines(comments))
        filter_dumps([folder / "dump"], folder / "store", Rules(), 1 << 30).check()
        return folder / "store"

    return make


@pytest.fixture(scope="module")
def store(store_of, comment):
    return store_of(
        comment(author, language, length, subreddit=subreddit)
        for author, language, subreddit, length, texts in WRITTEN
        for _ in range(texts)
    )


def table(corpus):
    return pl.concat(pl.read_parquet(path, glob=False) for path in sorted(corpus.glob("*.parquet")))


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        (choose("R1"), {"Ann en": 22, "Ann de": 20, "bob en": 20, "bob de": 24}),
        (choose("r1-de", min_texts=21), None),
        (
            choose("R1", min_characters=2999, authors=["u/CAT,ann"]),
            {"Ann en": 22, "Ann de": 20, "cat en": 20, "cat de": 20},
        ),
        (choose("R6"), {"dan en": 30, "dan ar": 10}),
        *((choose(name), None) for name in ("R2", "R3", "R4", "R5")),
        (Selection(group="language"), None),
        (Selection(min_texts=45), {"Ann en": 22, "Ann de": 23}),
        (Selection(languages=("German",), min_texts=21), {"Ann de": 23, "bob de": 24}),
        (Selection(group="subreddit", languages=("en",), subreddits=("/r/berlin", "chat")), {"bob en": 20}),
        (Selection("subreddit", min_characters=3500), {"bob en": 20}),
        (
            Selection("subreddit", "language", languages=("en,de",)),
            {"Ann de": 23, "bob de": 24, "cat de": 20, "bob en": 10},
        ),
    ],
)
def test_presets_and_groupings(selection, expected, store, tmp_path):
    corpus = tmp_path / "corpus"
    if expected is None:
        with pytest.raises(InputError, match="No author has"):
            compose(store, corpus, selection, None)
        assert not list(tmp_path.iterdir())
        return
    compose(store, corpus, selection, None)
    read = read_corpus(corpus)
    assert Counter(f"{text.author} {text.language}" for text in read.texts) == expected
    assert not read.skipped


def test_the_presets_are_those_of_table_3_8():
    found = [(own.languages, own.group, own.min_characters, own.min_texts) for own in PRESETS.values()]
    assert found[:5] == [(("en", code), "language", 3000, 20) for code in ("de", "es", "pt", "nl", "fr")]


def test_summaries(store):
    size, languages, subreddits, classes, corpus = compose(store, None, choose("R1"), None)
    assert size.rows == [("comments", 169, 169), ("authors", 4, 4), ("subreddits", 3, 3)]
    assert [row[:2] for row in languages.rows] == [("English", 92), ("German", 67), ("Arabic", 10)]
    assert subreddits.rows[0] == ("English", "chat", 52, pytest.approx(100 * 52 / 92))
    assert classes.columns[1:] == ["1,000", "2,000", "3,000", "4,000", "6,000"]
    assert classes.rows[:3] == [(10, 3, 3, 3, 0, 0), (20, 3, 3, 2, 0, 0), (30, 0, 0, 0, 0, 0)]
    ann, bob = [3000] * 22 + [3200] * 20, [3500] * 10 + [4000] * 10 + [3000] * 24
    imbalance = statistics.mean(map(statistics.pstdev, (ann, bob)))
    assert corpus.rows[0][1:] == pytest.approx([2, 86, 43, 42, 1, imbalance, statistics.mean(ann + bob)], abs=0.01)
    assert [row[:5] for row in corpus.rows[1:]] == [["de", 2, 44, 22, 20], ["en", 2, 42, 21, 20]]


def test_repeats_count_once(store_of, comment, tmp_path):
    first, second = comment(), comment()
    edited = second | {"body": second["body"] + " Edit: a typo."}
    pasted = [comment(author, body=first["body"].replace(" ", "  ", 1)) for author in ("ann", "bob")]
    store = store_of([*pasted, first, first, second, edited])
    compose(store, tmp_path / "corpus", Selection(min_texts=1), None)
    assert table(tmp_path / "corpus")["text"].to_list() == [first["body"], edited["body"]]
    with pytest.raises(InputError, match="No author"):
        compose(store, tmp_path / "corpus", Selection(min_texts=3), None)


def test_no_name_is_left_in_the_corpus_its_record_or_its_summaries(store_of, comment, tmp_path):
    ending = r" Ask /u/Zed_9, u/zed\_9 or /user/QUINN on r/u_quinn, about the menu/list."
    comments = [comment(name, subreddit="u_Quinn", body=comment()["body"] + ending) for name in ("Quinn", "Zed_9")]
    selection = Selection(group="subreddit", authors=("quinn", "zed_9"), subreddits=("u_quinn",), min_texts=1)
    summaries = compose(store_of(comments), corpus := tmp_path / "corpus", selection, NAMES)
    found = table(corpus)
    everything = (
        f"{found.rows()} {(corpus / RECORD).read_text()} {summaries} {[path.name for path in corpus.iterdir()]}"
    )
    assert not re.search(f"quinn|zed|'{comments[0]['id']}'|t3_x|{NAMES.key.decode()}", everything, re.IGNORECASE)
    quinn, zed = found["author"]
    assert found["text"][0].endswith(f"Ask /u/{zed}, u/{zed} or /user/{quinn} on r/u_{quinn}, about the menu/list.")
    assert Pseudonyms(b"another key").user("Quinn") != quinn


def test_keys(tmp_path, private_cache):
    assert Pseudonyms.from_file() == Pseudonyms.from_file()
    assert (private_cache / "keys" / "reddit.key").stat().st_mode & 0o077 == 0
    (tmp_path / "short").write_text("secret")
    for name, message in [("short", "too short"), ("missing", "Cannot read")]:
        with pytest.raises(InputError, match=message):
            Pseudonyms.from_file(tmp_path / name)


def test_a_corpus_is_replaced_whole_and_other_files_never(store, tmp_path, monkeypatch):
    corpus = tmp_path / "corpus"
    compose(store, corpus, Selection(), NAMES)
    whole = table(corpus)
    monkeypatch.setattr(composing, "BATCH_ROWS", 7)
    compose(store, corpus, Selection(), NAMES)
    assert table(corpus).equals(whole)
    compose(store, corpus, choose("R1"), NAMES)
    assert sorted(path.name for path in corpus.iterdir()) == [RECORD, "language-de.parquet", "language-en.parquet"]
    record = json.loads((corpus / RECORD).read_text())
    assert (record["selection"]["min_texts"], record["rules"]["min_words"]) == (20, 50)
    (corpus / "notes.txt").write_text("mine")
    for taken in (corpus, corpus / "notes.txt", store):
        with pytest.raises(InputError, match="holds something other"):
            compose(store, taken, Selection(), NAMES)
    assert (corpus / "notes.txt").read_text() == "mine"


def test_odd_subreddit_names_stay_text(store_of, comment, tmp_path):
    name = "../x');--"
    selection = Selection(group="subreddit", subreddits=(name,), min_texts=1)
    compose(store_of([comment(subreddit=name)]), tmp_path / "corpus", selection, NAMES)
    assert table(tmp_path / "corpus")["subreddit"].to_list() == [name]


def test_a_store_that_kept_nothing_is_described(store_of, comment):
    assert "before filtering" in str(compose(store_of([comment(length=9)]), None, choose("R1"), NAMES)[0])


def test_the_command_line(store, run, tmp_path):
    done = run("reddit", "compose", store, "-o", tmp_path / "corpus", "--preset", "R1", "--author", "bob")
    assert "Wrote 44 texts" in done.stderr
    assert table(tmp_path / "corpus")["author"].str.starts_with("user-").all()
    assert "not a store" in run("reddit", "compose", tmp_path, status=2).stderr


def test_wrong_choices_are_refused(store):
    for options in [{"preset": "R9"}, {"target": "subreddit", "group": "subreddit"}, {"min_texts": 0}]:
        with pytest.raises(InputError):
            choose(**{"preset": None} | options)
    for selection, memory in [(Selection(languages=("elvish",)), "1GB"), (Selection(), "lots"), (Selection(), "1KB")]:
        with pytest.raises(InputError):
            compose(store, None, selection, None, memory)
