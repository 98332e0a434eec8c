"""The files that this process has read from its user, which nothing may be written over.

Files are compared as the file system sees them, so a link or another spelling of a name makes no difference.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from whowrote.errors import InputError
from whowrote.storage.places import user_path

_inputs: set[str] = set()
_planned: ContextVar[tuple[Path, ...]] = ContextVar("planned", default=())


def input_path(path: str | os.PathLike[str]) -> Path:
    """The path of a file that is about to be read. From now on it cannot be an output."""
    file = user_path(path)
    _inputs.add(str(file.absolute()))
    for output in _planned.get():
        if _same_file(file, output):
            raise _refusal(output, file)
    return file


def release_input(path: Path) -> None:
    """For a file of whowrote's own that was an earlier call's input, and that this call is asked to make anew."""
    _inputs.difference_update(_inputs_at(path))


@contextmanager
def planned_outputs(paths: Iterable[Path]) -> Iterator[None]:
    """Inside the block, a clash with one of these is refused as soon as the input is met, before the long work."""
    token = _planned.set((*_planned.get(), *filter(os.path.isfile, map(user_path, paths))))
    try:
        yield
    finally:
        _planned.reset(token)


def is_input(path: Path) -> bool:
    return bool(_inputs_at(path))


def check_output(path: Path) -> None:
    if clashing := _inputs_at(path):
        raise _refusal(path, Path(min(clashing)))
    _inputs.discard(str(path.absolute()))  # An input of this name has since been deleted.


def _inputs_at(path: Path) -> list[str]:
    return [name for name in list(_inputs) if _same_file(name, path)] if os.path.isfile(path) else []  # noqa: PTH113


def _same_file(one: str | Path, other: Path) -> bool:
    try:
        return os.path.samefile(one, other)  # noqa: PTH121 - Making a Path of each input would take longer than this.
    except (OSError, ValueError):
        return False


def _refusal(output: Path, source: Path) -> InputError:
    which = "it is" if output.absolute() == source.absolute() else f"it is the same file as {source},"
    return InputError(
        f"Cannot write {output}: {which} one of the inputs, and would be lost. Choose another name or folder."
    )
