import os
import subprocess
import sys

import pytest

from whowrote.errors import InputError
from whowrote.grammar.cache import TextCache, cache_path, cache_size

WRITER = """
import sys
from whowrote.grammar.cache import TextCache
for batch in range(int(sys.argv[2])):
    TextCache().put({f"{sys.argv[1]} {batch} {n}".encode(): bytes([n]) * 5000 for n in range(20)})
"""
STOPS_IN_A_WRITE = """
import time
from whowrote.grammar.cache import TextCache
class Endless(dict):
    def items(self):
        yield from ((b"%d" % n, bytes(100_000)) for n in range(100))  # More than SQLite holds back in memory.
        print("writing", flush=True)
        time.sleep(60)
TextCache().put(Endless(a=1))
"""


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WHOWROTE_CACHE", str(tmp_path))


def reverse(pieces):
    return ({piece: piece[::-1].encode()} for piece in pieces)


def test_a_kill_in_mid_write_loses_only_that_write():
    TextCache().put({b"kept": b"whole"})
    with subprocess.Popen([sys.executable, "-c", STOPS_IN_A_WRITE], stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline().strip() == b"writing"
        writer.kill()
    assert cache_path().stat().st_size > 1_000_000
    TextCache().put({b"later": b"too"})
    assert TextCache().get([b"kept", b"0", b"later"]) == {b"kept": b"whole", b"later": b"too"}


def test_runs_at_once_keep_all_that_they_write():
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name, "30"]) for name in "aab"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert cache_size()[0] == 2 * 30 * 20
    assert TextCache().get([b"b 29 7"]) == {b"b 29 7": b"\7" * 5000}


def test_interrupted_work_resumes_and_versions_stay_apart():
    def interrupted(pieces):
        yield {pieces[0]: b"first"}
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        TextCache().results("1", ["ab", "cd"], interrupted, "")
    assert TextCache().results("1", ["ab", "cd"], reverse, "") == {"ab": b"first", "cd": b"dc"}
    assert TextCache().results("2", ["ab"], reverse, "") == {"ab": b"ba"}


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX's")
def test_only_the_owner_can_read_it():
    TextCache().put({b"a": b"b"})
    assert [path.stat().st_mode & 0o077 for path in (cache_path(), cache_path().parent)] == [0, 0]


def test_a_disabled_cache_touches_nothing(tmp_path):
    assert TextCache(enabled=False).results("1", ["ab"], reverse, "") == {"ab": b"ba"}
    assert not list(tmp_path.iterdir())


def test_a_damaged_cache_says_how_to_mend_it_and_clearing_leaves_nothing(run):
    cache_path().write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="whowrote cache clear"):
        TextCache().get([b"a"])
    run("cache", "clear")
    assert not list(cache_path().parent.iterdir())
    assert "0 pieces" in run("cache", "info").stdout
