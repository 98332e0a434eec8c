"""Times whole commands, and prints Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

WHOWROTE = [sys.executable, "-m", "whowrote"]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the main process, without any parsing workers."""
    output: bytes


def timed(command: Sequence[object], repeats: int = 1, **environment: str) -> Run:
    """The quickest of some runs."""
    runs = []
    for _ in range(repeats):
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)), stdout=output, stderr=errors, env=os.environ | environment
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            output.seek(0), errors.seek(0)
            if status:
                sys.exit(f"{command} failed:\n{errors.read().decode()}")
            runs.append(Run(seconds, usage.ru_maxrss / 1024, output.read()))
    return min(runs)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
