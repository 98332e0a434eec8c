"""Maps over all cores, or over the workers of a Dask cluster."""

import os
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from typing import Any, TypeVar

from whowrote.errors import InputError, require_extra
from whowrote.progress import log

Item = TypeVar("Item")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
_client: ContextVar[Any] = ContextVar("client", default=None)


def cores() -> int:
    """How many cores to use: WHOWROTE_JOBS, or all that this process may run on."""
    if (jobs := os.environ.get("WHOWROTE_JOBS", "")).isdigit() and int(jobs):
        return int(jobs)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def on_cluster(address: str | None) -> Iterator[None]:
    """Inside the block, `process_map` runs on the Dask scheduler at `address`. None changes nothing."""
    if address is None:
        yield
        return
    require_extra("distributed", "cluster", "Running on a cluster")
    client = _connect(address)
    token = _client.set(client)
    try:
        workers = len(client.nthreads())
        log.info(f"Workers at {address}: {workers}." + ("" if workers else " Waiting for one to join."))
        yield
    finally:
        _client.reset(token)
        client.close()


def process_map(function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Results in order, from worker processes; a single item is not worth starting any.

    A cluster runs an item again when its worker dies, so `function` must be safe to repeat.
    """
    if (client := _client.get()) is not None:
        return _cluster_map(client, function, items)
    if min(cores(), len(items)) <= 1:
        return map(function, items)
    from joblib import Parallel, delayed

    # A worker that has grown, by loading a parser say, is replaced between jobs. That is no fault to report.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
    start = {"initializer": _start_worker, "initargs": (_lifeline()[0],)}
    pool = Parallel(n_jobs=cores(), return_as="generator", batch_size=1, max_nbytes=None, **start)
    with _interrupts_held():
        results: Iterator[Result] = pool(delayed(function)(item) for item in items)
    return results


def thread_map(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Results in order, for work that releases the interpreter's lock."""
    with ThreadPoolExecutor(cores()) as pool:
        yield from pool.map(function, items)


@cache
def _lifeline() -> tuple[Any, Any]:
    """A pipe whose writing end only this process holds. The system closes it however the process ends."""
    from multiprocessing import Pipe

    return Pipe(duplex=False)


def _start_worker(lifeline: Any) -> None:
    def end_with_the_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    # Ctrl-C is for the parent to handle: it stops the workers, which would otherwise each print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_parent, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers that start inside the block inherit the mask, so Ctrl-C cannot hit them before their initializer runs."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it would lift the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _connect(address: str) -> Any:
    from distributed import Client

    remedy = "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
    if not address.strip():
        raise InputError(f"The scheduler's address is empty. {remedy}")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, TypeError, ValueError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}. {remedy}") from error


def _cluster_map(client: Any, function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    from distributed import KilledWorker

    # Dask looks inside plain arguments for tasks and keys, but hands on a partial untouched.
    pending = deque(
        client.submit(partial(function, item), pure=False, priority=-place) for place, item in enumerate(items)
    )
    try:
        while pending:
            yield pending.popleft().result()  # Letting go of a future frees its result on the worker.
    except KilledWorker as error:
        raise InputError("Workers keep dying on one job. See their logs, and give each more memory.") from error
    except CancelledError as error:
        raise InputError("The Dask scheduler went away. Start it, and run the same command again.") from error
    finally:
        pending.clear()
