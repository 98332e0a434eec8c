"""The JSON files that say what a collection holds."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from whowrote.errors import InputError
from whowrote.storage import input_path


@contextmanager
def described_in(path: Path) -> Iterator[Path]:
    path = input_path(path)  # Outside the block, which would take a refusal for damage.
    try:
        yield path
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path} is missing or is not as PAN writes it ({error}). "
            "Give the folder of a PAN collection of 2014, or of 2018 to 2023."
        ) from error


def plain_name(name: str) -> str:
    if Path(name).name != name or name in ("", "..") or not name.isprintable():
        raise ValueError(f'"{name}" is not the name of a folder')
    return name
