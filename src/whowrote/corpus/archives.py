"""Zip archives, which DOCX, ODT, EPUB and xlsx files also are. They are read in memory and never unpacked to disk."""

import io
import posixpath
import unicodedata
import zipfile
import zlib
from collections import Counter

from whowrote.corpus.decoding import zip_name_encoding
from whowrote.corpus.texts import UnreadableError

MOST_BYTES = 2_000_000_000
MOST_MEMBER_BYTES = 500_000_000
MOST_MEMBERS = 200_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_ENCRYPTED_FLAG, _UTF8_FLAG = 1, 0x800


class Archive:
    """An archive inside another shares the outermost one's limits."""

    def __init__(self, data: bytes, outer: "Archive | None" = None) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise UnreadableError(
                "is damaged, locked with a password, or not what its ending says; open it and save it again"
            ) from error
        entries = _by_name(self._zip.infolist())
        self.members = {name: entry for name, entry in entries if not entry.is_dir()}
        self.folders = [name for name, entry in entries if entry.is_dir()]
        self.depth: int = outer.depth + 1 if outer else 1
        self._total: Counter[str] = outer._total if outer else Counter()
        self._total.update(members=len(self.members), bytes=sum(entry.file_size for entry in self.members.values()))
        if self._total["members"] > MOST_MEMBERS or self._total["bytes"] > MOST_BYTES:
            raise UnreadableError(
                f"unpacks to over {MOST_BYTES // 10**9} GB or {MOST_MEMBERS:,} files; unpack it and give the folder"
            )

    def read(self, name: str, most: int | None = None) -> bytes:
        entry = self.members.get(member_name(name))
        if entry is None:
            raise UnreadableError(f"lacks its part {name}; open it and save it again")
        if entry.file_size > MOST_MEMBER_BYTES:
            raise UnreadableError(f"unpacks to over {MOST_MEMBER_BYTES // 10**6} MB in one piece; split it")
        # Other kinds of compression cannot be stopped at the size that they declare.
        if entry.flag_bits & _ENCRYPTED_FLAG or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError("has a password or an unusual compression; unpack it and give the folder")
        try:
            with self._zip.open(entry) as member:
                return member.read(most or entry.file_size + 1)
        except _DAMAGE as error:
            raise UnreadableError(f"is damaged ({error}); get a new copy") from error


def _by_name(entries: list[zipfile.ZipInfo]) -> list[tuple[str, zipfile.ZipInfo]]:
    """Python reads a name that is not flagged as UTF-8 in code page 437, which few programs mean."""
    unflagged = {
        entry: entry.orig_filename.encode("cp437")
        for entry in entries
        if not (entry.flag_bits & _UTF8_FLAG or entry.orig_filename.isascii())
    }
    encoding = zip_name_encoding(b"\n".join(unflagged.values()))
    return [
        (member_name(unflagged[entry].decode(encoding, "replace") if entry in unflagged else entry.filename), entry)
        for entry in entries
    ]


def member_name(name: str) -> str:
    """A name that cannot lead out of its archive.

    >>> member_name("../../ann/./letter.txt")
    'ann/letter.txt'
    """
    return posixpath.normpath("/" + unicodedata.normalize("NFC", name).replace("\\", "/")).lstrip("/")
