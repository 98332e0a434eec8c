"""How long work tells whoever is watching, a terminal or a page, how far it has come."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Advance = Callable[[float], None]
Watcher = Callable[[str, float | None], AbstractContextManager[Advance]]

log = logging.getLogger("whowrote")
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Send the progress of all work inside the block to `watcher`, which may raise to cancel it."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def stage(description: str, total: float | None = None) -> AbstractContextManager[Advance]:
    """A step of the work. Call what it yields with each amount done."""
    watcher = _watcher.get()
    return watcher(description, total) if watcher else nullcontext(lambda amount: None)


def track(items: Iterable[Item], description: str, total: float | None = None) -> Iterator[Item]:
    """Iterate as a stage that advances by one an item."""
    with stage(description, len(items) if isinstance(items, Sized) else total) as advance:
        for item in items:
            yield item
            advance(1)
