"""Says so when an option that was given has no effect."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from whowrote.progress import log

_awaited: ContextVar[dict[str, str] | None] = ContextVar("awaited", default=None)
"""For each option, why it has had no effect so far. That is empty once it has had one."""


def warn_unused(why: str, *options: str) -> None:
    """`why` completes "--top has no effect ...". Options go by their names in Python."""
    for option in options:
        log.warning(f"--{option.replace('_', '-')} has no effect {why}.")


@contextmanager
def one_run() -> Iterator[None]:
    """For options whose effect depends on the files: one use anywhere in the outermost block is enough."""
    if _awaited.get() is not None:
        yield
        return
    awaited: dict[str, str] = {}
    token = _awaited.set(awaited)
    try:
        yield
    finally:
        _awaited.reset(token)
    for option, why in awaited.items():
        if why:
            warn_unused(why, option)


def await_use(option: str, why: str) -> None:
    """Warn at the end of `one_run`, unless the option is marked as used."""
    if (awaited := _awaited.get()) is not None:
        awaited.setdefault(option, why)


def mark_used(option: str) -> None:
    if (awaited := _awaited.get()) is not None:
        awaited[option] = ""
