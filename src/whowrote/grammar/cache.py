"""Results for users' texts, in one SQLite file that survives a kill and several runs at once.

Each entry is encrypted under its own text, so the file gives no wording to anyone who does not have it already.
"""

import json
import sqlite3
import time
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from whowrote.errors import InputError
from whowrote.progress import stage
from whowrote.storage import cache_folder
from whowrote.storage.sealing import Seal

KEPT_DAYS = 90
"""An entry that no run has used for longer is deleted."""
GUESSABLE_BYTES = 150
"""About 25 words. Less could be found by trying likely sentences as the key, so it is never an entry by itself."""
_BUNDLE_PIECES = 8
_DAY = 86_400
_JOURNALS = "searches"
_SCHEMA = """
PRAGMA auto_vacuum = FULL;
CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, used INTEGER, value BLOB);
CREATE INDEX IF NOT EXISTS by_use ON entries (used);
"""

Bundle = tuple[str, ...]
"""The pieces of text whose results are one entry, and that together are its key."""


def cache_path() -> Path:
    return cache_folder("texts") / "sealed.sqlite"


class TextCache:
    """Results by text. When it is not enabled it never touches the disk."""

    def __init__(self, enabled: bool = True) -> None:
        self.enabled = enabled

    def results(
        self,
        version: str,
        pieces: Iterable[str],
        compute: Callable[[list[str]], Iterable[Mapping[str, bytes]]],
        description: str,
    ) -> dict[str, bytes]:
        """Each piece's result. Those not yet kept come from `compute`, and are kept as fast as it yields them."""
        wanted = list(dict.fromkeys(pieces))
        seals = {bundle: Seal(json.dumps([version, *bundle])) for bundle in _bundles(wanted)} if self.enabled else {}
        found = _load(seals) if self.enabled and wanted else {}
        bundle_of = {piece: bundle for bundle in seals for piece in bundle}
        if missing := [piece for piece in wanted if piece not in found]:
            with stage(description, sum(map(len, missing))) as advance:
                for fresh in compute(missing):
                    found |= fresh
                    touched = {bundle_of[piece] for piece in fresh if piece in bundle_of}
                    if whole := [bundle for bundle in touched if all(piece in found for piece in bundle)]:
                        _store((seals[bundle], [found[piece] for piece in bundle]) for bundle in whole)
                    advance(sum(map(len, fresh)))
        return found


class Journal:
    """The finished parts of a long job, for it to resume from. Only the job's `fingerprint` finds and opens them."""

    def __init__(self, fingerprint: str) -> None:
        self._seal = Seal(fingerprint)
        self._path = cache_folder(_JOURNALS) / self._seal.name.hex()
        for other in self._path.parent.iterdir():
            with suppress(OSError):  # Another run may be deleting it.
                if other.stat().st_mtime < time.time() - KEPT_DAYS * _DAY:
                    other.unlink()

    def read(self) -> Iterator[Any]:
        for line in self._path.read_bytes().split() if self._path.exists() else ():
            with suppress(ValueError):  # A kill may have cut a line short.
                if part := self._seal.unlock(b64decode(line)):
                    yield json.loads(part)

    def add(self, part: Any) -> None:
        with self._path.open("ab") as file:
            file.write(b"\n" + b64encode(self._seal.lock(json.dumps(part).encode())))

    def delete(self) -> None:
        self._path.unlink(missing_ok=True)


def cache_size() -> tuple[int, int]:
    """How many entries there are, and the bytes that they take."""
    with _database() as database:
        entries = database.execute("SELECT count(*) FROM entries").fetchone()[0]
    return entries, cache_path().stat().st_size


def clear_cache() -> None:
    for path in (*cache_path().parent.iterdir(), *cache_folder(_JOURNALS).iterdir()):
        path.unlink(missing_ok=True)


def _bundles(pieces: Sequence[str]) -> list[Bundle]:
    """A long piece alone, and short ones with their neighbours. Too few short ones are in no bundle."""
    alone: list[Bundle] = []
    joined: list[Bundle] = []
    rest: Bundle = ()
    size = 0
    for piece in pieces:
        encoded = piece.encode(errors="surrogatepass")
        if len(encoded) >= GUESSABLE_BYTES:
            alone.append((piece,))
            continue
        rest, size = (*rest, piece), size + len(encoded)
        # A piece's own content says whether it ends a bundle, so that one more text changes only the bundles near it.
        if size >= GUESSABLE_BYTES and zlib.crc32(encoded) % _BUNDLE_PIECES == 0:
            joined.append(rest)
            rest, size = (), 0
    if size >= GUESSABLE_BYTES:
        joined.append(rest)
    elif joined:
        joined[-1] += rest
    return alone + joined


def _load(seals: Mapping[Bundle, Seal]) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    today, renewed = _today(), []
    with _database() as database:
        for bundle, seal in seals.items():
            row = database.execute("SELECT used, value FROM entries WHERE key = ?", (seal.name,)).fetchone()
            if row and (packed := seal.unlock(row[1])):
                sizes, _, results = packed.partition(b"\n")
                spans = pairwise(accumulate(json.loads(sizes), initial=0))
                found.update(zip(bundle, (results[start:end] for start, end in spans), strict=True))
                if row[0] != today:
                    renewed.append((today, seal.name))
        database.executemany("UPDATE entries SET used = ? WHERE key = ?", renewed)
    return found


def _store(entries: Iterable[tuple[Seal, list[bytes]]]) -> None:
    rows = (
        (seal.name, _today(), seal.lock(json.dumps([*map(len, results)]).encode() + b"\n" + b"".join(results)))
        for seal, results in entries
    )
    with _database() as database:
        database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)


def _today() -> int:
    return int(time.time() // _DAY)


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    """The open file, without the entries that have expired."""
    path = cache_path()
    try:
        for readable in path.parent.glob("cache.sqlite*"):  # Versions before 0.3 did not encrypt.
            readable.unlink(missing_ok=True)
        if not path.exists():  # Closing a handle of an open database would release other threads' locks.
            path.touch(mode=0o600)
        with closing(sqlite3.connect(path, timeout=120)) as database, database:
            if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'by_use'").fetchall():
                database.executescript(_SCHEMA)
            database.execute("DELETE FROM entries WHERE used < ?", (_today() - KEPT_DAYS,))
            database.commit()
            yield database
    except (sqlite3.Error, OSError) as error:
        raise InputError(
            f"The cache {path} cannot be used: {error}. Run `whowrote cache clear`, or pass --no-cache."
        ) from error
