"""The folder that `filter` fills and `compose` reads.

Every file appears whole or not at all, under a name and with contents that only the dump and the rules decide.
So any step may be killed, repeated or run twice at once.
"""

import hashlib
import json
import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from whowrote.errors import InputError
from whowrote.reddit.rules import Rules
from whowrote.storage import write_text

FORMAT = 1
"""Raise this whenever the same rules would give another store."""
_FINGERPRINT_BYTES = 1 << 20


@dataclass(frozen=True)
class Entry:
    """One dump's folder, named for the file and a fingerprint of it."""

    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name.rpartition("-")[0]

    @property
    def scanned(self) -> Path:
        """Written when the whole dump has been read: the scan's counts, and its sketches of names."""
        return self.folder / "scanned.npz"

    @property
    def done(self) -> Path:
        """Written last: how many lines each rule dropped."""
        return self.folder / "done.json"

    @property
    def work(self) -> Path:
        return self.folder / "work"

    @property
    def position(self) -> Path:
        return self.work / "position"

    def candidates(self, number: int) -> Path:
        return self.work / f"{number:06}.zst"

    def table(self, number: int) -> Path:
        return self.folder / f"{number:06}.parquet"

    def counts(self) -> Counter[str]:
        return Counter(_read_json(self.done)["counts"])

    def tables(self) -> list[Path]:
        return [self.table(number) for number in range(_read_json(self.done)["pieces"])]

    def tidy(self) -> None:
        """Remove what is only needed under way, and the drafts that a killed run left."""
        shutil.rmtree(self.work, ignore_errors=True)
        for draft in self.folder.glob(".*"):
            draft.unlink(missing_ok=True)


@dataclass(frozen=True)
class Store:
    folder: Path

    @classmethod
    def create(cls, folder: Path, rules: Rules) -> "Store":
        """A new store, or the one that the same rules began."""
        store = cls(folder.absolute())
        wanted = json.loads(json.dumps({"format": FORMAT, **asdict(rules)}))
        if not store._rules_file.exists():
            if folder.is_file() or any(folder.glob("[!.]*")):
                raise InputError(f"{folder} holds something else. Give a new or empty folder for the store.")
            write_text(store._rules_file, json.dumps(wanted, indent=2))
        found = store.rules()
        if changed := [f"{key} {found.get(key)}" for key in wanted if found.get(key) != wanted[key]]:
            raise InputError(
                f"{folder} was made with other rules ({', '.join(changed)}). Use the same ones, or a new folder."
            )
        return store

    @classmethod
    def finished(cls, folder: Path) -> "Store":
        """A store in which every dump is done, so that a corpus never silently lacks some."""
        store = cls(folder.absolute())
        if not store._rules_file.is_file() or not store.entries():
            raise InputError(f"{folder} is not a store. Make one with: whowrote reddit filter DUMPS... -o STORE")
        if unfinished := [entry for entry in store.entries() if not entry.done.exists()]:
            raise InputError(
                f"{folder} has not finished with {', '.join(entry.name for entry in unfinished)}. Run `reddit filter` "
                f"on a whole copy of each, or go without by deleting its folder, such as {unfinished[0].folder}."
            )
        return store

    @property
    def _rules_file(self) -> Path:
        return self.folder / "rules.json"

    def rules(self) -> dict[str, Any]:
        return _read_json(self._rules_file)

    def entries(self) -> list[Entry]:
        return [Entry(folder) for folder in sorted(self.folder.glob("dumps/[!.]*")) if folder.is_dir()]

    def enter(self, fingerprints: Sequence[str]) -> list[Entry]:
        """Make each dump's folder. It supersedes unfinished work on another copy of the same name."""
        entries = [Entry(self.folder / "dumps" / fingerprint) for fingerprint in fingerprints]
        names = {entry.name for entry in entries}
        try:
            for entry in entries:
                entry.folder.mkdir(parents=True, exist_ok=True)
            for old in self.entries():
                if old.name in names and old not in entries and not old.done.exists():
                    shutil.rmtree(old.folder)
        except OSError as error:
            raise InputError(f"Cannot write in {self.folder}: {error.strerror}. Choose another place.") from error
        return entries


def fingerprint(dump: Path) -> str:
    """The dump's name and a hash of its size and both its ends: the same wherever the file is moved."""
    if not dump.is_file():
        raise InputError(f"{dump} is not a file. Name the dumps themselves, such as folder/RC_*.zst.")
    try:
        with dump.open("rb") as file:
            size, head = dump.stat().st_size, file.read(_FINGERPRINT_BYTES)
            file.seek(max(size - _FINGERPRINT_BYTES, 0))
            digest = hashlib.sha256(b"%d %b%b" % (size, head, file.read()))
    except OSError as error:
        raise InputError(f"Cannot read {dump}: {error.strerror}. Check its permissions.") from error
    return f"{dump.name.lstrip('.').encode(errors='replace').decode()}-{digest.hexdigest()[:12]}"


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_text("utf-8")))
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"Cannot read {path} ({error}). Filter the dumps again, into a new folder.") from error
