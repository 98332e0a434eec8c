"""What the methods are, and the wide search of `pan18`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whowrote.models.classic.parameters import PARAMETERS
from whowrote.models.classic.table import METHODS
from whowrote.models.methods import find_method, recipe_of
from whowrote.report.tables import Row, as_csv, as_frame, as_text
from whowrote.storage import planned_outputs, release_input, user_path, write_text


@dataclass(frozen=True)
class Listing:
    kind: str
    rows: Sequence[Row]
    remark: str

    def __str__(self) -> str:
        return f"{as_text(self.rows)}\n\n{self.remark}".lstrip()

    def to_dict(self) -> dict[str, Any]:
        return {self.kind: list(self.rows)}

    def to_csv(self) -> str:
        return as_csv(self.rows)

    def to_frame(self) -> Any:
        return as_frame(self.rows)


def methods(name: str | None = None) -> Listing:
    """The named methods, or the parameters of one."""
    if name is None:
        listed = [
            {"method": own, "parser": "yes" if find_method(own, {}).parses else "no", "what": recipe.summary}
            for own, recipe in METHODS.items()
        ]
        return Listing("methods", listed, "`whowrote methods NAME` shows a method's parameters.")
    recipe = recipe_of(name)
    rows = [
        {
            "parameter": own,
            "default": _written(default),
            "meaning": f"{PARAMETERS[own].meaning} {PARAMETERS[own].condition}".rstrip(),
            "takes": PARAMETERS[own].kind.wording,
        }
        for own, default in recipe.defaults.items()
    ]
    advice = "Change a parameter with --set NAME=VALUE, or in a TOML file." if rows else "It has no parameters."
    return Listing("parameters", rows, f"{recipe.summary}. {advice}")


def pan18_search(collection: str | Path, output: str | Path | None = None) -> Listing:
    """Search 2,160 settings on each problem, and fix parameters by majority. `output` is a TOML file for `--method`."""
    from whowrote.evaluation.pan import read_problems
    from whowrote.evaluation.wide_search import wide_search

    outputs = [] if output is None else [user_path(output)]
    for path in outputs:
        if path.suffix == ".toml":  # An earlier call may have used the method that this one renews.
            release_input(path)
    with planned_outputs(outputs):
        search = wide_search(read_problems(user_path(collection)))
    for path in outputs:
        write_text(path, search.to_toml())
    fixed = search.fixed()
    rows: list[Row] = [
        {"problem": own.problem, "macro_f1": own.macro_f1, "ties": len(own.best)}
        | {name: _written(value) for name, value in own.best[0].items()}
        for own in search.outcomes
    ]
    rows.append(
        {"problem": "majority", "macro_f1": None, "ties": None}
        | {name: _written(fixed.get(name, "searched")) for name in search.grid}
    )
    votes = [
        f"{name}: " + ", ".join(f"{_written(value)} {share:.1f}" for value, share in search.votes(name).items())
        for name in search.grid
    ]
    return Listing("problems", rows, "\n".join(["Votes, each problem's shared among its best settings:", *votes]))


def _written(value: Any) -> str:
    """As `--set` reads it."""
    return "none" if value is None else value if isinstance(value, str) else json.dumps(value)
