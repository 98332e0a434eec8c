import os
import signal
import socket
import subprocess
import sys
import time

import pytest

from whowrote import parallel
from whowrote.errors import InputError
from whowrote.parallel import on_cluster, process_map, thread_map


@pytest.fixture(scope="module")
def address():
    distributed = pytest.importorskip("distributed")
    scheduler = {"allowed_failures": 1, "dashboard": False}
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": scheduler}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster.scheduler_address


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("mapper", [process_map, thread_map])
def test_results_come_in_order(mapper, jobs, monkeypatch):
    monkeypatch.setenv("WHOWROTE_JOBS", jobs)
    assert list(mapper(lambda n: time.sleep(0.02 * (n % 2 == 0)) or n * n, range(7))) == [0, 1, 4, 9, 16, 25, 36]


def test_no_address_stays_here():
    with on_cluster(None):
        assert list(process_map(lambda _: os.getpid(), [0])) == [os.getpid()]


def test_a_cluster_gets_items_untouched_and_only_inside_the_block(address):
    items = [(len, "looks like a task"), {"a": [1, (2,)]}, "twice", "twice", None, *range(20)]
    with on_cluster(address):
        results = list(process_map(lambda item: (item, os.getpid()), items))
        assert list(process_map(str, [])) == []
    assert [item for item, _ in results] == items
    assert os.getpid() not in {pid for _, pid in results}
    assert list(process_map(lambda _: os.getpid(), [0])) == [os.getpid()]


def test_a_workers_error_reaches_the_caller(address):
    def refuse(item):
        raise InputError(f"mend {item}")

    with on_cluster(address), pytest.raises(InputError, match="mend this"):
        list(process_map(refuse, ["this"]))


def test_a_job_that_kills_every_worker_is_reported(address):
    with on_cluster(address), pytest.raises(InputError, match="keep dying"):
        list(process_map(lambda _: os.kill(os.getpid(), signal.SIGKILL), [0]))


def test_an_address_with_no_scheduler_is_refused(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held, but not listening.
        for wrong in (f"tcp://127.0.0.1:{ours.getsockname()[1]}", ""):
            with pytest.raises(InputError, match="dask scheduler"), on_cluster(wrong):
                pass


@pytest.mark.skipif(not hasattr(signal, "pthread_sigmask"), reason="Windows has no signal masks")
def test_workers_are_deaf_to_ctrl_c_from_their_start():
    program = """
from signal import SIG_BLOCK, SIGINT, pthread_sigmask
from whowrote.parallel import process_map
deaf = lambda _: SIGINT in pthread_sigmask(SIG_BLOCK, [])
assert all(list(process_map(deaf, [0, 1]))) and not deaf(0)
"""
    subprocess.run([sys.executable, "-c", program], check=True, env=os.environ | {"WHOWROTE_JOBS": "2"})


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_no_worker_outlives_a_killed_run(ending):
    program = """
import time
from whowrote.parallel import process_map
list(process_map(lambda _: print("busy", flush=True) or time.sleep(40), [0, 1]))
"""
    environment = os.environ | {"WHOWROTE_JOBS": "2"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", program], env=environment, **pipes) as run:
        assert b"busy" in run.stdout.readline()
        getattr(run, ending)()
        run.communicate(timeout=20)  # The pipe closes only when every process that inherited it has ended.
