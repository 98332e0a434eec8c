"""The table of methods. Every command that takes `--method` looks it up here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from whowrote.errors import InputError

FUSED = ("fusion", "surface")
"""The methods that are calibrated, explain themselves and can be saved."""


@dataclass(frozen=True)
class Method:
    name: str
    build: Callable[[], Any]
    """Makes an unfitted scikit-learn classifier of `Document`s."""
    parses: bool = False
    translates: bool = False


def find_method(method: Any, parameters: Mapping[str, Any]) -> Method:
    if method not in FUSED:
        raise InputError(f'There is no method "{method}". Choose from: {", ".join(FUSED)}.')

    def build() -> Any:
        from whowrote.models.estimator import Fusion

        return Fusion(parse=method == "fusion").set_params(**parameters)

    return Method(method, build, parses=method == "fusion")
