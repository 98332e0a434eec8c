"""Maps over all cores."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    """How many cores to use: WHOWROTE_JOBS, or all that this process may run on."""
    if (jobs := os.environ.get("WHOWROTE_JOBS", "")).isdigit() and int(jobs):
        return int(jobs)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def process_map(function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Results in order, from worker processes; a single item is not worth starting any."""
    if min(cores(), len(items)) <= 1:
        return map(function, items)
    from joblib import Parallel, delayed

    pool = Parallel(n_jobs=cores(), return_as="generator", batch_size=1, max_nbytes=None)
    return iter(pool(delayed(function)(item) for item in items))


def thread_map(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Results in order, for work that releases the interpreter's lock."""
    with ThreadPoolExecutor(cores()) as pool:
        yield from pool.map(function, items)
