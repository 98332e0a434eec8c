import base64
import os
import random
import re
import sqlite3
import subprocess
import sys
import time
import zlib
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from whowrote.errors import InputError
from whowrote.grammar.cache import KEPT_DAYS, Journal, TextCache, cache_path, cache_size

WRITER = """
import sys
from whowrote.grammar.cache import TextCache
for batch in range(30):
    pieces = [f"{sys.argv[1]} {batch} {n} " * 50 for n in range(20)]
    TextCache().results("1", pieces, lambda missing: [{piece: piece[::-1].encode() for piece in missing}], "")
"""
STOPS_IN_A_WRITE = """
import time
from whowrote.grammar.cache import _store
from whowrote.storage.sealing import Seal
def entries():
    yield from ((Seal(str(n)), [bytes(100_000)]) for n in range(100))  # More than SQLite holds back in memory.
    print("writing", flush=True)
    time.sleep(60)
_store(entries())
"""
FIRST, SECOND = "The first letter came on a Monday. " * 6, "Nobody had signed the second one. " * 6


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WHOWROTE_CACHE", str(tmp_path))


def computed(*pieces, version="1", enabled=True):
    """Which pieces the cache did not have. What it gives for each is checked on the way."""
    asked = []

    def reverse(missing):
        asked.extend(missing)
        return ({piece: piece[::-1].encode()} for piece in missing)

    assert TextCache(enabled).results(version, pieces, reverse, "") == {own: own[::-1].encode() for own in pieces}
    return asked


def query(sql):
    with closing(sqlite3.connect(cache_path())) as database, database:
        return database.execute(sql).fetchall()


def test_a_kill_in_mid_write_loses_only_that_write():
    computed(FIRST)
    with subprocess.Popen([sys.executable, "-c", STOPS_IN_A_WRITE], stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline().strip() == b"writing"
        writer.kill()
    assert cache_path().stat().st_size > 1_000_000
    assert computed(FIRST, SECOND) == [SECOND]
    assert cache_size()[0] == 2


def test_runs_at_once_keep_all_that_they_write():
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name]) for name in "aab"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert cache_size()[0] == 2 * 30 * 20
    assert not computed("b 29 7 " * 50)


def test_interrupted_work_resumes_and_versions_stay_apart():
    def interrupted(pieces):
        yield {pieces[0]: pieces[0][::-1].encode()}
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        TextCache().results("1", [FIRST, SECOND], interrupted, "")
    assert computed(FIRST, SECOND) == [SECOND]
    assert computed(FIRST, version="2") == [FIRST]


@given(st.lists(st.text(max_size=200), max_size=30))
def test_any_pieces_get_their_own_results_and_only_guessable_ones_are_computed_twice(pieces):
    computed(*pieces)
    assert len("".join(computed(*pieces)).encode()) < 150


def test_a_message_short_enough_to_guess_is_never_kept_by_itself():
    computed("Meet me at the bridge tonight.", FIRST)
    assert cache_size()[0] == 1
    words = random.Random(0)
    chat = [" ".join(words.choices(FIRST.split(), k=8)) + f" {n}" for n in range(300)]
    computed(*chat)
    assert not computed(*chat)
    assert all(computed(message) for message in chat[:40])
    assert len(computed(*chat[:100], "One more message.", *chat[100:])) < 40


def test_the_stored_name_is_not_the_key():
    computed(FIRST)
    [(name, locked)] = query("SELECT key, value FROM entries")
    for key in (name.ljust(32, b"\0"), name.rjust(32, b"\0"), (name * 2)[:32]):
        with pytest.raises(CryptoError):
            SecretBox(key).decrypt(locked)


def test_a_damaged_entry_is_computed_again():
    computed(FIRST, SECOND)
    query("UPDATE entries SET value = zeroblob(iif(rowid = 1, 3, 300))")
    assert computed(FIRST, SECOND) == [FIRST, SECOND]
    assert not computed(FIRST, SECOND)


def test_entries_go_when_they_are_unused_for_long(monkeypatch):
    computed(FIRST, SECOND * 2000)
    start = time.time()
    for days, entries in ((KEPT_DAYS - 1, 2), (KEPT_DAYS + 2, 1)):
        monkeypatch.setattr(time, "time", lambda days=days: start + days * 86_400)
        assert not computed(FIRST)
        assert cache_size()[0] == entries
    assert cache_size()[1] < 50_000


def test_a_journal_opens_only_for_its_job_and_survives_a_cut_line(tmp_path, monkeypatch):
    for part in (["first part", 0.5], ["second part", 0.25]):
        Journal("one job").add(part)
    [path] = (tmp_path / "searches").iterdir()
    assert not any(b"part" in base64.b64decode(line) for line in path.read_bytes().split())
    path.write_bytes(path.read_bytes()[:-7])
    Journal("one job").add(["third part", 1])
    assert list(Journal("one job").read()) == [["first part", 0.5], ["third part", 1]]
    assert not list(Journal("another job").read())
    later = time.time() + (KEPT_DAYS + 1) * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    Journal("another job")
    assert not path.exists()


def test_no_five_words_of_a_default_run_can_be_recovered(run, made_up, private_cache, tmp_path):
    (tmp_path / "pipelines").symlink_to(private_cache / "pipelines")
    run("attribute", made_up / "known", made_up / "questioned")
    assert cache_size()[0] == len(list(made_up.rglob("*.txt")))
    kept = [path.read_bytes() for path in tmp_path.glob("*/*") if path.parent.name != "pipelines"]
    kept += [value for (value,) in query("SELECT value FROM entries")]
    # A parse lists each word once, so look for single words: without them there is no stretch of five.
    words = {word for path in made_up.rglob("*.txt") for word in re.findall(rb"[a-z]{6,}", path.read_bytes())}
    assert words & legible(b"header" + zlib.compress(b" ".join(words))) == words
    assert not words & set().union(*map(legible, kept))


def legible(data):
    """The words in it, in UTF-8 or UTF-16, or in a compressed stream that starts at any byte."""
    found = [data, data.replace(b"\0", b"")]
    for start in range(len(data)):
        with suppress(zlib.error):
            found.append(zlib.decompressobj(-15).decompress(data[start : start + 4000]))
    return set(re.findall(rb"[a-z]{6,}", b" ".join(found)))


def test_the_readable_cache_of_earlier_versions_is_deleted_with_its_journal():
    for name in ("cache.sqlite", "cache.sqlite-journal"):
        cache_path().with_name(name).write_text(FIRST)
    computed(SECOND)
    assert list(cache_path().parent.iterdir()) == [cache_path()]


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX's")
def test_only_the_owner_can_read_it():
    computed(FIRST)
    assert [path.stat().st_mode & 0o077 for path in (cache_path(), cache_path().parent)] == [0, 0]


def test_a_disabled_cache_touches_nothing(tmp_path):
    assert computed(FIRST, enabled=False) == [FIRST]
    assert not list(tmp_path.iterdir())


def test_a_damaged_cache_says_how_to_mend_it_and_clearing_leaves_nothing(run):
    cache_path().write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="whowrote cache clear"):
        computed(FIRST)
    run("cache", "clear")
    assert not list(cache_path().parent.iterdir())
    assert "0 entries" in run("cache", "info").stdout
