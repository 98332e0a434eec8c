"""The methods, their parameters, and the outcome of a wide search, as tables."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from whowrote.arrays import Row
from whowrote.models.methods import find_method, recipe_of
from whowrote.models.parameters import PARAMETERS
from whowrote.models.table import METHODS
from whowrote.report.result import Result
from whowrote.report.tables import as_text

if TYPE_CHECKING:
    from whowrote.evaluation.wide_search import WideSearch


@dataclass(frozen=True)
class Listing(Result):
    kind: str
    entries: list[Row]
    remark: str

    def __str__(self) -> str:
        return f"{as_text(self.entries)}\n\n{self.remark}".lstrip()

    def rows(self) -> list[Row]:
        return self.entries

    def to_dict(self) -> dict[str, Any]:
        return {self.kind: self.entries}


def method_listing(name: str | None) -> Listing:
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


def search_listing(search: "WideSearch") -> Listing:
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
