"""Work in the background, with its progress, its notes and a way to cancel it."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any, Literal

from whowrote.errors import InputError
from whowrote.progress import Advance, log, watched_by


class Cancelled(BaseException):
    """Like Ctrl-C, it is not caught by code that handles errors."""


@dataclass
class Stage:
    description: str
    total: float | None
    done: float = 0.0


class Job(logging.Handler):
    """Only one may run at a time, since it takes all of the logger's notes for its own."""

    def __init__(self, place: str, work: Callable[[], None]) -> None:
        super().__init__()
        self.place = place
        """The part of the page that shows it."""
        self.status: Literal["running", "done", "failed", "cancelled"] = "running"
        self._error = ""
        self._notes: list[str] = []
        self._stages: list[Stage] = []
        self._cancelling = False
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    def cancel(self, wait_seconds: float) -> None:
        """The work ends when it next reports progress."""
        self._cancelling = True
        self._thread.join(wait_seconds)

    def to_dict(self) -> dict[str, Any]:
        return {
            "place": self.place,
            "status": self.status,
            "cancelling": self._cancelling,
            "error": self._error,
            "notes": list(self._notes),
            "stage": next(map(asdict, self._stages[-1:]), None),
        }

    def emit(self, record: logging.LogRecord) -> None:
        self._notes.append(record.getMessage())

    def _run(self, work: Callable[[], None]) -> None:
        log.setLevel(logging.INFO)
        log.addHandler(self)
        try:
            try:
                with watched_by(self._watch):
                    work()
            finally:
                log.removeHandler(self)
            self.status = "done"
        except (Cancelled, KeyboardInterrupt):  # Ctrl-C also reaches the worker processes, which hand it on.
            self.status = "cancelled"
        except InputError as error:
            self._error, self.status = str(error), "failed"
        except Exception as error:
            if self._cancelling:  # Or they die of it.
                self.status = "cancelled"
                return
            self._error = f"whowrote met a fault of its own ({error!r}). The details are in its terminal window."
            self.status = "failed"
            raise

    @contextmanager
    def _watch(self, description: str, total: float | None) -> Iterator[Advance]:
        stage = Stage(description, None if total is None else float(total))

        def advance(amount: float) -> None:
            if self._cancelling:
                raise Cancelled
            stage.done += float(amount)

        advance(0)
        self._stages.append(stage)
        try:
            yield advance
        finally:
            self._stages.remove(stage)
