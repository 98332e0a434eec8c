"""What is kept of users' texts on disk, in one SQLite file that survives a kill and several runs at once."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from whowrote.errors import InputError
from whowrote.progress import stage
from whowrote.storage import cache_folder


def cache_key(version: str, text: str) -> bytes:
    return hashlib.blake2b(f"{version}\n{text}".encode(), digest_size=20).digest()


def cache_path() -> Path:
    return cache_folder("texts") / "cache.sqlite"


class TextCache:
    """Results by key. When it is not enabled it never touches the disk."""

    def __init__(self, enabled: bool = True) -> None:
        self.enabled = enabled

    def get(self, keys: list[bytes]) -> dict[bytes, bytes]:
        if not (self.enabled and keys):
            return {}
        with _database() as database:
            rows = (database.execute("SELECT key, value FROM entries WHERE key = ?", (key,)).fetchone() for key in keys)
            return dict(filter(None, rows))

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        if self.enabled and entries:
            with _database() as database:
                database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", entries.items())

    def results(
        self,
        version: str,
        pieces: Iterable[str],
        compute: Callable[[list[str]], Iterable[Mapping[str, bytes]]],
        description: str,
    ) -> dict[str, bytes]:
        """Each piece's result. Those not yet kept come from `compute`, and are kept as fast as it yields them."""
        keys = {piece: cache_key(version, piece) for piece in pieces}
        stored = self.get(list(keys.values()))
        found = {piece: stored[key] for piece, key in keys.items() if key in stored}
        if missing := [piece for piece in keys if piece not in found]:
            with stage(description, sum(map(len, missing))) as advance:
                for fresh in compute(missing):
                    self.put({keys[piece]: result for piece, result in fresh.items()})
                    found |= fresh
                    advance(sum(map(len, fresh)))
        return found


def cache_size() -> tuple[int, int]:
    """How many entries there are, and the bytes that they take."""
    if not cache_path().exists():
        return 0, 0
    with _database() as database:
        return database.execute("SELECT count(*) FROM entries").fetchone()[0], cache_path().stat().st_size


def clear_cache() -> None:
    for path in cache_path().parent.iterdir():
        path.unlink(missing_ok=True)


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    path = cache_path()
    try:
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path, timeout=120)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB)")
            yield database
    except (sqlite3.Error, OSError) as error:
        raise InputError(
            f"The cache {path} cannot be used: {error}. Run `whowrote cache clear`, or pass --no-cache."
        ) from error
