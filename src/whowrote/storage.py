"""Where things are kept on disk, and writes that leave a whole file or none."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from whowrote.errors import InputError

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


def resource_path(folder: Path, name: str) -> Path:
    """A part of the user's resources, or the shipped one where they bring none."""
    return folder / name if (folder / name).exists() else RESOURCES / name
