"""Where things are kept on disk, and writes that leave a whole file or none."""

import json
import os
import secrets
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from whowrote.errors import InputError

Arrays = dict[str, NDArray[Any]]
RESOURCES = Path(__file__).parent / "resources"


def user_path(path: str | os.PathLike[str]) -> Path:
    """With `~` as the home folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on a name such as ~draft.txt.


def cache_folder(part: str) -> Path:
    """A folder of the cache that only its owner can read."""
    folder = user_path(os.environ.get("WHOWROTE_CACHE") or user_cache_path("whowrote")) / part
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the cache folder {folder}: {error.strerror}. Set WHOWROTE_CACHE to a folder you can write to."
        ) from error
    return folder


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """Yield a path to write to. It takes the place of `path` only if the block ends well."""
    path = user_path(path).absolute()
    draft = path.with_name(f".{secrets.token_hex(6)}.{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def write_text(path: str | Path, text: str) -> None:
    with atomic_path(path) as draft:
        draft.write_text(text, "utf-8", newline="")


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


def resource_path(folder: Path, name: str) -> Path:
    """A part of the user's resources, or the shipped one where they bring none."""
    return folder / name if (folder / name).exists() else RESOURCES / name
