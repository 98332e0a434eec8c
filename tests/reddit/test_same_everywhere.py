"""However the work is shared out or cut short, the corpus is the same, byte for byte."""

import gzip
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from whowrote.parallel import on_cluster
from whowrote.reddit.composing import compose
from whowrote.reddit.filtering import filter_dumps
from whowrote.reddit.pseudonyms import Pseudonyms
from whowrote.reddit.rules import Rules
from whowrote.reddit.selection import choose

PIECE_BYTES = 1


@pytest.fixture(scope="module")
def dumps(comment, as_lines, tmp_path_factory):
    paths = [tmp_path_factory.mktemp("dumps") / f"RC_{month}.gz" for month in range(3)]
    for path in paths:
        comments = (comment(f"user{n % 7}", ("en", "de")[n % 2], (90, 3000, 3100)[n % 3]) for n in range(1500))
        path.write_bytes(gzip.compress(as_lines(comments), 1))
    return paths


def corpus_of(store):
    compose(store, corpus := store.with_name("corpus"), choose("R1"), Pseudonyms(b"one key for all"))
    return {path.name: path.read_bytes() for path in corpus.iterdir()}


@pytest.fixture(scope="module")
def alone(dumps, tmp_path_factory):
    store = tmp_path_factory.mktemp("alone") / "store"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WHOWROTE_JOBS", "1")
        assert filter_dumps(dumps, store, Rules()).counts == {"kept": 3000, "short": 1500}
        return corpus_of(store)


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as own:
        yield own


def wait_for_tables(store, wanted):
    deadline = time.monotonic() + 120
    while len(list(store.glob("dumps/*/0*.parquet"))) < wanted:
        assert time.monotonic() < deadline
        time.sleep(0.002)


def test_two_workers(dumps, alone, tmp_path, monkeypatch):
    monkeypatch.setenv("WHOWROTE_JOBS", "2")
    filter_dumps(dumps[::-1], tmp_path / "store", Rules(), PIECE_BYTES)
    assert corpus_of(tmp_path / "store") == alone


def test_a_killed_run(dumps, alone, tmp_path):
    store = tmp_path / "store"
    command = [sys.executable, "-m", "whowrote", "reddit", "filter", *dumps, "-o", store]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        wait_for_tables(store, 1)
        child.kill()
    assert not list(store.glob("dumps/*/done.json"))
    filter_dumps(dumps, store, Rules())
    assert corpus_of(store) == alone


def test_dask(dumps, alone, cluster, run, tmp_path):
    done = run("reddit", "filter", *dumps, "-o", tmp_path / "store", "--scheduler", cluster.scheduler_address)
    assert f"Workers at {cluster.scheduler_address}: 2" in done.stderr
    assert corpus_of(tmp_path / "store") == alone


def test_dask_with_a_worker_killed_halfway(dumps, alone, cluster, tmp_path):
    store = tmp_path / "store"

    def kill_one():
        wait_for_tables(store, 10)
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        return len(list(store.glob("dumps/*/0*.parquet")))

    with ThreadPoolExecutor(1) as aside, on_cluster(cluster.scheduler_address):
        tables_at_death = aside.submit(kill_one)
        filter_dumps(dumps, store, Rules(), PIECE_BYTES)
    assert tables_at_death.result() < len(list(store.glob("dumps/*/0*.parquet")))
    assert corpus_of(store) == alone
