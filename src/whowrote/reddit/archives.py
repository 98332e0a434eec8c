"""Streams a dump, compressed or not, as blocks of whole lines."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO

import pyzstd

BLOCK_BYTES = 1 << 19
"""Small enough to be still in the processor's cache when it is scanned."""
_WINDOW: dict[int, int] = {pyzstd.DParameter.windowLogMax: 31}
_DECODERS: dict[str, Callable[[BinaryIO], Any]] = {
    ".zst": lambda raw: pyzstd.ZstdFile(raw, level_or_option=_WINDOW),
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".gz": gzip.open,
}


class DamagedDumpError(Exception):
    """Its message completes a sentence that starts with the file's name."""


def line_blocks(path: Path, max_line_bytes: int) -> Iterator[tuple[bytes, int]]:
    """Blocks that end in a line break, each with how far into the file it lies.

    A line over the limit may be cut, but stays over the limit, so that it is counted and never held whole.
    """
    decoder = _DECODERS.get(path.suffix.lower(), nullcontext)
    try:
        with path.open("rb") as raw, decoder(raw) as stream:
            while block := stream.read(BLOCK_BYTES):
                if not block.endswith(b"\n"):
                    block += stream.readline(max_line_bytes + 1)
                if not block.endswith(b"\n"):
                    while (rest := stream.readline(BLOCK_BYTES)) and not rest.endswith(b"\n"):
                        pass
                    block += b"\n"
                yield block, raw.tell()
            if raw.read(1):  # The bz2 and xz decoders stop in silence at a later stream that they cannot read.
                raise DamagedDumpError("is damaged: it goes on after its last readable part")
    except EOFError as error:
        raise DamagedDumpError("is truncated") from error
    except (OSError, pyzstd.ZstdError, lzma.LZMAError, zlib.error) as error:
        raise DamagedDumpError(f"cannot be read ({error})") from error
