"""The filter beside a plain line-by-line statement of its rules, on real dumps."""

import bz2
import json
import re
from collections import Counter
from functools import cache

import langdetect
import pycld2
import pytest
import pyzstd

from whowrote.corpus import read_corpus
from whowrote.corpus.language_codes import language_code
from whowrote.reddit.filtering import filter_dumps
from whowrote.reddit.rules import Rules


@cache
def rows_of(path):
    data = path.read_bytes()
    if path.suffix == ".zst":
        data = pyzstd.decompress(data, option={pyzstd.DParameter.windowLogMax: 31})
    return [json.loads(line) for line in (bz2.decompress(data) if path.suffix == ".bz2" else data).splitlines()]


def plain_text(body, thesis):
    body = re.sub(r"\[((?:[^][]|\[[^][]*\])*)\]\((?:[^()\n]|\([^()\n]*\))*\)", r"\1", body)
    body = re.sub(r"((?i:https?)://|ftp://|\bwww\.)\S*[\w/]", "<URL>", body)
    lines, quoting = [], False
    for line in body.split("\n"):
        if thesis:
            quoting = line.startswith((">", "&gt;"))
        elif re.match(" {0,3}(>|&gt;)(?!!)", line):
            quoting = True
        elif not line.strip():
            quoting = False
        if not quoting:
            lines.append(line)
    text = "\n".join(lines)
    if not thesis:
        text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
        text = text.replace("&#x200B;", "").replace("&nbsp;", " ")
    return text.strip()


def plain_language(text, thesis):
    if thesis:
        langdetect.DetectorFactory.seed = 0
        best = langdetect.detect_langs(text)[0]
        return best.lang, best.prob
    try:
        reliable, _, guesses = pycld2.detect(text, isPlainText=True)
    except pycld2.error:
        return plain_language("".join(c for c in " ".join(text.split()) if c.isprintable()), thesis)
    return guesses[0][1], reliable and guesses[0][2] / sum(guess[2] for guess in guesses)


def plain_rules(row, least, thesis):
    author, text = row["author"].lower(), plain_text(row["body"], thesis)
    words = "".join(c for c in text if c.isalnum() or c.isspace()).lower().split()
    bot = author == "automoderator" or author.rstrip("0123456789_-").endswith("bot") or author[:4] in ("bot_", "bot-")
    for reason, fails in [
        ("short", len(row["body"]) < least),
        ("deleted", author == "[deleted]"),
        ("bot", not thesis and (bot or re.search(r"\bI( am|'m|’m) a bot\b", row["body"]))),
        ("short_when_cleaned", len(text) < least),
        ("few_words", len(words) < 50),
        ("repetitive", len(set(words)) < 20),
    ]:
        if fails:
            return reason, None
    language, probability = plain_language(text, thesis)
    if probability < 0.99:
        return "unsure_language", None
    return "kept", (row["id"], row["author"], row["subreddit"], language_code(language), text)


@pytest.mark.parametrize(
    ("name", "least", "files"), [("default", 1000, "*"), ("default", 200, "*.zst"), ("thesis", 1000, "*.zst")]
)
def test_the_kept_comments_equal_the_plain_rules(name, least, files, real_corpus, stored, tmp_path):
    dumps = sorted(real_corpus("reddit-dump").glob(files))
    expected = [plain_rules(row, least, name == "thesis") for dump in dumps for row in rows_of(dump)]
    result = filter_dumps(dumps, tmp_path, Rules(name, least))
    assert len(dumps) == (8 if files == "*" else 5)
    assert result.counts == Counter(reason for reason, _ in expected)
    kept = stored(tmp_path).select("id", "author", "subreddit", "language", "text").rows()
    assert kept == [row for _, row in expected if row]


def test_from_dumps_to_a_corpus(real_corpus, run, tmp_path):
    dumps = sorted(real_corpus("reddit-dump").iterdir())
    assert "29,732" in run("reddit", "filter", *dumps, "-o", tmp_path / "store").stdout
    summary = run("reddit", "compose", tmp_path / "store", "-o", tmp_path / "corpus").stdout
    rows = [row for dump in dumps for row in rows_of(dump)]
    for field in ("author", "subreddit"):
        assert re.search(rf"\n{field}s +{len({row[field].lower() for row in rows}):,} ", summary)
    corpus = read_corpus(tmp_path / "corpus")
    sizes = Counter(text.author for text in corpus.texts)
    assert (len(sizes) >= 10, min(sizes.values()) >= 10, corpus.skipped) == (True, True, ())
