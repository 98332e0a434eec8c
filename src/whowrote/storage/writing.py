"""Writes that leave a whole file or none, and never take the place of an input."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from whowrote.errors import InputError
from whowrote.storage.drafts import draft_path
from whowrote.storage.inputs import check_output, is_input
from whowrote.storage.places import user_path


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """Yield a path to write to. It takes the place of `path`, and its permissions, only if the block ends well."""
    path = user_path(path).absolute()
    try:
        if path.is_char_device() or path.is_fifo():  # /dev/null or a pipe is written to, not replaced.
            yield path
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        check_output(path)
        target = Path(os.path.realpath(path))  # A link stays, and what it points to is rewritten.
        with draft_path(target.parent, path.suffix[:20]) as draft:
            if target.is_file():
                draft.touch(mode=0o600)
            yield draft
            check_output(path)  # The block may have read more.
            if target.is_file():
                _copy_permissions(target, draft)
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}. Choose another place.") from error


def write_text(path: str | Path, text: str) -> None:
    with atomic_path(path) as draft:
        draft.write_text(text, "utf-8", newline="")


def write_files(folder: str | Path, texts: Mapping[str, str]) -> Path:
    """Each text under its name, or none if one would replace an input. An input that would not change is left as it is,
    such as the word list or the splits that an earlier run put here."""
    folder = user_path(folder)
    wanted = {folder / name: text for name, text in texts.items()}
    changed = [path for path, text in wanted.items() if not (is_input(path) and path.read_bytes() == text.encode())]
    for path in changed:
        check_output(path)
    for path in changed:
        write_text(path, wanted[path])
    return folder


def _copy_permissions(old: Path, new: Path) -> None:
    """With the group, since the same mode under another group would let other people in."""
    was = old.stat()
    if new.stat().st_gid != was.st_gid:
        with suppress(PermissionError):
            shutil.chown(new, group=was.st_gid)
    with suppress(PermissionError):  # Some memory sticks and network drives have no modes.
        shutil.copymode(old, new)
