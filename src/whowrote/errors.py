"""The one error that users are meant to see."""

from importlib.util import find_spec


class InputError(ValueError):
    """Something the user must mend. The message says what happened and what to do next."""


def require_extra(module: str, extra: str, purpose: str) -> None:
    """Name the extra to install when an optional library is missing."""
    if find_spec(module) is None:
        raise InputError(f'{purpose} needs the "{extra}" extra. In your whowrote folder, run: pip install ".[{extra}]"')


def brief_cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
