"""Files of NumPy arrays under a JSON header."""

import hashlib
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whowrote.storage import atomic_path

Arrays = dict[str, NDArray[Any]]


def write_archive(
    path: str | Path,
    header: Mapping[str, Any],
    arrays: Mapping[str, NDArray[Any]],
    compression: int = zipfile.ZIP_STORED,
) -> None:
    """Write a zip of `header.json` and one `.npy` an array. Equal input gives equal bytes."""
    with atomic_path(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr(zipfile.ZipInfo("header.json"), json.dumps(header, ensure_ascii=False), compression)
        for name, array in arrays.items():
            entry = zipfile.ZipInfo(f"{name}.npy")
            entry.compress_type = compression
            with archive.open(entry, "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def read_archive(path: str | Path) -> tuple[dict[str, Any], Mapping[str, NDArray[Any]]]:
    """Open what `write_archive` wrote. Each array is read when asked for, and no code in the file can run."""
    archive: Any = np.lib.npyio.NpzFile(path, allow_pickle=False)  # type: ignore[arg-type]
    return json.loads(archive["header.json"]), archive


def checksum(value: Any) -> str:
    """Of anything that JSON can hold. It notices changes, and is too short to withstand forgery."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]
