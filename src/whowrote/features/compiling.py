"""Numba compiles each kernel at its first use and keeps it on disk. This says why that one run is slow."""

from functools import cache
from typing import Any

from numba.core import event

from whowrote.progress import log


@cache
def _announce() -> None:
    log.info("Compiling for this machine. That can take half a minute, and is not repeated.")


class _Announcer(event.Listener):
    def on_start(self, event: Any) -> None:
        _announce()

    def on_end(self, event: Any) -> None:
        """Nothing is left to say."""


def announce_compiling() -> None:
    event.register("numba:compile", _Announcer())
