"""Notes and progress on standard error."""

import io
import logging
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from whowrote.cli.bars import QUIET_SECONDS, progress_bars
from whowrote.progress import Advance, log, watched_by

LOG_SECONDS = 15.0
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Text from users' files cannot move the cursor or recolour the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def write_out(pieces: Iterable[str], path: Path | None) -> None:
    """To a file, whole or not at all, or else to standard output."""
    if path is None:
        sys.stdout.writelines(map(printable, pieces) if sys.stdout.isatty() else pieces)
        return
    from whowrote.storage import atomic_path

    with atomic_path(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(printable(record.getMessage()), file=sys.stderr)


@contextmanager
def reporting() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    handler = _Notes()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with progress_bars() if sys.stderr.isatty() else watched_by(_lines):
            yield
    finally:
        log.removeHandler(handler)


@contextmanager
def _lines(description: str, total: float | None) -> Iterator[Advance]:
    """For a log file: a line now and then, and none for quick work."""
    done, due = 0.0, time.monotonic() + QUIET_SECONDS

    def advance(amount: float) -> None:
        nonlocal done, due
        done += amount
        if time.monotonic() >= due and done != total:
            log.info(f"{description}: {done / total:.0%}" if total else f"{description}: {done:,.0f}")
            due = time.monotonic() + LOG_SECONDS

    yield advance
