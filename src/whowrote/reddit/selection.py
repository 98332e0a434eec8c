"""What a corpus is to hold: the parameters of the thesis's section 3.7, and its own choices of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from whowrote.corpus import language_code
from whowrote.errors import InputError


@dataclass(frozen=True)
class Selection:
    target: Literal["author", "subreddit"] = "author"
    group: Literal["language", "subreddit"] | None = None
    """Each class needs `min_texts` for every value of this field."""
    authors: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    subreddits: tuple[str, ...] = ()
    min_characters: int = 0
    min_texts: int = 10

    def __post_init__(self) -> None:
        groups = {None, "language", "subreddit"} - {self.target}
        if self.target not in ("author", "subreddit") or self.group not in groups:
            raise InputError(
                "The target is author or subreddit; the group is language or subreddit, and not the target."
            )
        if self.min_characters < 0 or self.min_texts < 1:
            raise InputError("The least length must be 0 or more, and the least number of texts 1 or more.")

    @property
    def restrictions(self) -> dict[str, list[str]]:
        """The values allowed in each restricted field, in lower case and without `u/` or `r/`."""
        allowed = {
            "author": set(account_names(self.authors)),
            "language": {language_code(name) for name in _listed(self.languages)},
            "subreddit": {re.sub("^/?r/", "", name) for name in _listed(self.subreddits)},
        }
        return {field: sorted(values) for field, values in allowed.items() if values}


def _with_english(language: str, min_characters: int = 3000, min_texts: int = 20) -> Selection:
    return Selection(group="language", languages=("en", language), min_characters=min_characters, min_texts=min_texts)


PRESETS = {
    "R1-DE": _with_english("de"),
    "R2-ES": _with_english("es"),
    "R3-PT": _with_english("pt"),
    "R4-NL": _with_english("nl"),
    "R5-FR": _with_english("fr"),
    # The thesis says that it lowered both limits for Arabic, but not how far. These two are ours.
    "R6-AR": _with_english("ar", min_characters=1000, min_texts=10),
}


def choose(preset: str | None, **options: Any) -> Selection:
    """A preset (`R1` or `R1-DE`) or the defaults, changed by the options that are not None."""
    named = [found for name, found in PRESETS.items() if preset and preset.upper() in (name, name[:2])]
    if preset is not None and not named:
        raise InputError(f'There is no preset "{preset}". Choose from {", ".join(PRESETS)}.')
    given: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in options.items()
    }
    return replace(named[0] if named else Selection(), **{n: value for n, value in given.items() if value is not None})


def account_names(given: Iterable[str]) -> list[str]:
    """Names as a user types them, in the form in which they are compared.

    >>> account_names(["/u/Bob,ann", "bob"])
    ['ann', 'bob']
    """
    return sorted({re.sub("^/?u/", "", name) for name in _listed(given)})


def _listed(given: Iterable[str]) -> list[str]:
    return [name for names in given for name in names.lower().replace(",", " ").split()]
