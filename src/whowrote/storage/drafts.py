"""Unfinished files and scratch folders. What a killed run leaves of them, the next run removes.

A draft's maker holds the lock of a file beside it, and the system frees that lock however the maker ends. A note in the
cache says where the draft is, so that a run which writes elsewhere finds it too.
"""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from whowrote.errors import InputError
from whowrote.storage.places import cache_folder, cache_root

PREFIX = ".whowrote-draft-"
_NOTES = "drafts"


@contextmanager
def draft_path(folder: Path, ending: str = "") -> Iterator[Path]:
    """A free name in `folder`. Whatever bears it when the block ends is deleted."""
    folder = folder.absolute()
    _sweep_once(folder)
    name = PREFIX + secrets.token_hex(8)
    try:
        with _lock(folder, name):
            with suppress(OSError, InputError):  # A cache that cannot be written is no reason to withhold a result.
                (cache_folder(_NOTES) / name).write_bytes(os.fsencode(folder))
            try:
                yield folder / f"{name}-new{ending}"
            finally:
                _delete(folder / f"{name}-new{ending}")
    finally:
        _forget(folder, name)


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A folder that only its owner can read, in `parent` or among the system's temporary files."""
    with draft_path(parent or Path(tempfile.gettempdir())) as folder:
        folder.mkdir(mode=0o700)
        yield folder


def remove_abandoned() -> None:
    """Delete the drafts of runs that have ended, wherever the cache's notes say that they are."""
    with suppress(OSError):
        for note in (cache_root() / _NOTES).glob(f"{PREFIX}*"):
            with suppress(OSError):
                _remove_if_abandoned(Path(os.fsdecode(note.read_bytes())), note.name)


@cache
def _sweep_once(folder: Path) -> None:
    remove_abandoned()
    for lock in folder.glob(f"{PREFIX}*.lock"):  # Its note may be in another cache.
        with suppress(OSError):
            _remove_if_abandoned(folder, lock.stem)


def _remove_if_abandoned(folder: Path, name: str) -> None:
    """Raises TimeoutError, which is an OSError, while the draft's maker lives."""
    if (folder / f"{name}.lock").exists():
        with _lock(folder, name).acquire(timeout=0):
            for draft in folder.glob(f"{name}-new*"):
                _delete(draft)
    _forget(folder, name)


def _lock(folder: Path, name: str) -> Any:
    from filelock import FileLock

    return FileLock(folder / f"{name}.lock")


def _delete(draft: Path) -> None:
    if draft.is_dir():
        shutil.rmtree(draft, ignore_errors=True)
    else:
        draft.unlink(missing_ok=True)


def _forget(folder: Path, name: str) -> None:
    for path in (folder / f"{name}.lock", cache_root() / _NOTES / name):
        with suppress(OSError):
            path.unlink()
