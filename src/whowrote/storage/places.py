"""Users' paths, the cache's folders and the shipped resources."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from whowrote.errors import InputError

RESOURCES = Path(__file__).parents[1] / "resources"


def user_path(path: str | os.PathLike[str]) -> Path:
    """With `~` as the home folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on a name such as ~draft.txt.


def cache_root() -> Path:
    return user_path(os.environ.get("WHOWROTE_CACHE") or user_cache_path("whowrote"))


def cache_folder(part: str) -> Path:
    """A folder of the cache that only its owner can read."""
    folder = cache_root() / part
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the cache folder {folder}: {error.strerror}. Set WHOWROTE_CACHE to a folder you can write to."
        ) from error
    return folder


def resource_path(folder: Path, name: str) -> Path:
    """A part of the user's resources, or the shipped one where they bring none."""
    return folder / name if (folder / name).exists() else RESOURCES / name
