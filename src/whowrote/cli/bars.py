"""Progress on a terminal: a bar for each open stage, and a pulse between stages until results begin."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cached_property
from typing import TYPE_CHECKING, Any

from whowrote.progress import Advance, watched_by

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 1.0


@contextmanager
def progress_bars() -> Iterator[None]:
    bars = _Bars()
    timer = threading.Timer(QUIET_SECONDS, bars.pulse)
    timer.start()
    try:
        with watched_by(bars.stage), redirect_stdout(_Results(bars)):
            yield
    finally:
        timer.cancel()
        bars.close()


class _Bars:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stages = 0
        self._pulsing = self._ended = self._closed = False

    @cached_property
    def _progress(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

        columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
        progress = Progress(
            *columns, TimeRemainingColumn(), console=Console(stderr=True), transient=True, redirect_stdout=False
        )
        progress.add_task("Working", total=None)
        return progress

    @contextmanager
    def stage(self, description: str, total: float | None) -> Iterator[Advance]:
        with self._changing():
            task = self._progress.add_task("".join(filter(str.isprintable, description)), total=total)
            self._stages += 1
        try:
            yield lambda amount: self._progress.advance(task, amount)
        finally:
            with self._changing():
                self._progress.remove_task(task)
                self._stages -= 1

    def pulse(self) -> None:
        with self._changing():
            self._pulsing = not self._ended

    def end_pulse(self) -> None:
        if not self._ended:
            with self._changing():
                self._pulsing, self._ended = False, True

    def close(self) -> None:
        """An error can leave a stage open, and its bar would run over the message."""
        with self._changing():
            self._pulsing, self._ended, self._closed = False, True, True

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            shown = self._stages or self._pulsing
            yield
            if (self._stages or self._pulsing) and not self._closed:
                self._progress.update(self._progress.task_ids[0], visible=not self._stages)
                self._progress.start()
            elif shown:
                self._progress.stop()


class _Results:
    """Standard output, which takes the pulse off the screen before it writes there."""

    def __init__(self, bars: _Bars) -> None:
        self._bars, self._stream = bars, sys.stdout

    def write(self, text: str) -> int:
        self._bars.end_pulse()
        return self._stream.write(text)

    def writelines(self, pieces: Iterable[str]) -> None:
        for piece in pieces:
            self.write(piece)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
