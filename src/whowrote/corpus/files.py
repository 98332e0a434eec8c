"""Finds the files of a corpus, on disk and inside zip archives."""

import os
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from whowrote.corpus.archives import MOST_BYTES, Archive, member_name
from whowrote.corpus.limits import too_large
from whowrote.corpus.texts import UnreadableError
from whowrote.errors import InputError
from whowrote.storage import input_path

MOST_NESTED_ARCHIVES = 3
_CLUTTER = {"thumbs.db", "desktop.ini", "ehthumbs.db", "__macosx", "icon\r"}


@dataclass(frozen=True)
class DiskFile:
    name: str

    @property
    def identity(self) -> str:
        return os.path.realpath(self.name)

    @property
    def size(self) -> int:
        try:
            return os.stat(self.name).st_size  # noqa: PTH116 - Making a Path would take longer than this.
        except OSError:  # Reading it will say why.
            return 0

    def read(self, most: int | None = None) -> bytes:
        try:
            with input_path(Path(self.name).absolute()).open("rb") as file:
                return file.read(most)
        except OSError as error:
            raise UnreadableError(f"cannot be read: {error.strerror}") from error

    def beside(self, target: str) -> "DiskFile":
        """The file that a table in this one's place names."""
        path = Path(self.name).parent / target
        if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises when a cell holds a whole text.
            raise _missing(target, str(path))
        return DiskFile(str(path))


@dataclass(frozen=True)
class ZippedFile:
    archive: Archive
    archive_name: str
    member: str

    @property
    def name(self) -> str:
        return f"{self.archive_name}/{self.member}"

    @property
    def identity(self) -> str:
        return self.name

    @property
    def size(self) -> int:
        return self.archive.members[self.member].file_size

    def read(self, most: int | None = None) -> bytes:
        return self.archive.read(self.member, most)

    def beside(self, target: str) -> "ZippedFile":
        """A table in an archive can name only files in that archive."""
        file = ZippedFile(self.archive, self.archive_name, member_name(f"{posixpath.dirname(self.member)}/{target}"))
        if file.member not in self.archive.members:
            raise _missing(target, file.name)
        return file


@dataclass(frozen=True)
class MemoryFile:
    """An upload, which is read without being saved."""

    name: str
    content: bytes = field(repr=False)

    @property
    def identity(self) -> str:
        return self.name

    @property
    def size(self) -> int:
        return len(self.content)

    def read(self, most: int | None = None) -> bytes:
        return self.content[:most]

    def beside(self, target: str) -> "MemoryFile":
        raise _missing(target, target)


File: TypeAlias = DiskFile | ZippedFile | MemoryFile


def find_files(root: Path | MemoryFile) -> list[tuple[str, File]]:
    """Each file with its place in the corpus. An archive counts as the folder that it would unpack to."""
    if isinstance(root, Path) and root.is_dir():
        return [found for place, file in _walk(root) for found in unpack(place, file)]
    folder, lone = Path(root.name).stem + "/", DiskFile(str(root)) if isinstance(root, Path) else root
    return [(place.removeprefix(folder), file) for place, file in unpack(root.name, lone)]


def empty_folders(root: Path | MemoryFile, found: list[tuple[str, File]]) -> list[str]:
    """The top folders of a corpus in which no file was found."""
    place, first = found[0]
    if isinstance(root, Path) and root.is_dir():
        names = {_entry_name(entry) for entry in os.scandir(root) if entry.is_dir()}
    elif isinstance(first, ZippedFile) and first.member.endswith(place):
        wrapper = first.member.removesuffix(place)
        inside = (name.removeprefix(wrapper) for name in first.archive.folders if name.startswith(wrapper))
        names = {name.partition("/")[0] for name in inside}
    else:
        return []
    return sorted(
        name for name in names - {place.partition("/")[0] for place, _ in found} if name and not _is_clutter(name)
    )


def open_archive(file: File) -> Archive:
    if file.size > MOST_BYTES:
        raise UnreadableError(too_large(MOST_BYTES))
    outer = file.archive if isinstance(file, ZippedFile) else None
    return Archive(file.read(), outer)


def open_zip(file: File) -> Archive:
    if isinstance(file, ZippedFile) and file.archive.depth >= MOST_NESTED_ARCHIVES:
        raise UnreadableError(f"lies inside {MOST_NESTED_ARCHIVES} other archives; unpack them and give the folder")
    return open_archive(file)


def unpack(place: str, file: File) -> Iterator[tuple[str, File]]:
    """The files in a zip. Any other file, and a zip that cannot be opened, is given back for its reader."""
    try:
        archive = open_zip(file) if place.lower().endswith(".zip") else None
    except UnreadableError:
        archive = None
    names = sorted(name for name in archive.members if not any(map(_is_clutter, name.split("/")))) if archive else []
    if not (archive and names):
        yield place, file
        return
    wrapper = names[0].partition("/")[0] + "/"  # Zipping a folder puts everything inside one of that name.
    wrapper = wrapper if all(name.startswith(wrapper) for name in names) else ""
    for name in names:
        # Austen_Emma.zip, with one file in it, is a work and not an author's folder.
        joint = "#" if len(names) == 1 and "_" in posixpath.basename(place) else "/"
        inner = name.removeprefix(wrapper)
        yield from unpack(place[:-4] + joint + inner, ZippedFile(archive, file.name, name))


def _walk(folder: Path, prefix: str = "", above: frozenset[Path] = frozenset()) -> Iterator[tuple[str, File]]:
    if (real := folder.resolve()) in above:  # A link back to a folder above.
        return
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise InputError(f"Cannot open {folder}: {error.strerror}. Check its permissions.") from error
    for entry in entries:
        if _is_clutter(entry.name):
            continue
        name = prefix + _entry_name(entry)
        if entry.is_dir():
            yield from _walk(folder / entry.name, name + "/", above | {real})
        elif entry.is_file() or entry.is_symlink():
            yield name, DiskFile(entry.path)


def _entry_name(entry: os.DirEntry[str]) -> str:
    return os.fsencode(entry.name).decode(errors="replace")


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _CLUTTER


def _missing(target: str, name: str) -> InputError:
    return InputError(f'A table names "{target[:200]}", but {name[:300]} does not exist. Paths start at the table.')
