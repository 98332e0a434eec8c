"""Rules that rewrite a text, and can say afterwards where each character came from."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Protocol

Change = tuple[int, int, str]
"""A span of a text, and what takes its place."""


class Rule(Protocol):
    def apply(self, text: str) -> str: ...

    def changes(self, text: str) -> Iterator[Change]:
        """What `apply` does, from left to right."""


@dataclass(frozen=True)
class Substitution:
    pattern: str
    replacement: str | Callable[[str], str]
    """Plain text, or a function of the matched text."""
    sign: str = ""
    """A text without this cannot match. Looking for it is many times quicker than the pattern."""

    def apply(self, text: str) -> str:
        if self.sign not in text:
            return text
        return re.sub(self.pattern, self.replacement if isinstance(self.replacement, str) else self._instead, text)

    def changes(self, text: str) -> Iterator[Change]:
        return ((*match.span(), self._instead(match)) for match in re.finditer(self.pattern, text))

    def _instead(self, match: re.Match[str]) -> str:
        return self.replacement if isinstance(self.replacement, str) else self.replacement(match[0])


@dataclass(frozen=True)
class EachCharacter:
    function: Callable[[str], str]
    spares_ascii: bool = False

    def apply(self, text: str) -> str:
        return text if self.spares_ascii and text.isascii() else text.translate(_table(self.function))

    def changes(self, text: str) -> Iterator[Change]:
        table = _table(self.function)
        return ((place, place + 1, table[ord(old)]) for place, old in enumerate(text) if table[ord(old)] != old)


class Trimming:
    def apply(self, text: str) -> str:
        return text.strip(" ")

    def changes(self, text: str) -> Iterator[Change]:
        start = len(text) - len(text.lstrip(" "))
        yield from ((0, start, ""), (start + len(self.apply(text)), len(text), ""))


def rewrite(text: str, rules: Iterable[Rule]) -> str:
    for rule in rules:
        text = rule.apply(text)
    return text


def trace(text: str, rules: Iterable[Rule]) -> list[int]:
    """For each character of the rewritten text, and for its end, the place in `text` that it came from.

    >>> trace("a&amp;b", [Substitution("&amp;", "&")])
    [0, 1, 6, 7]
    """
    places = list(range(len(text) + 1))
    for rule in rules:
        if (rewritten := rule.apply(text)) == text:
            continue
        moved: list[int] = []
        done = 0
        for start, end, new in rule.changes(text):
            moved += places[done:start]
            moved += _sources(places[start : end + 1], new)
            done = end
        text, places = rewritten, moved + places[done:]
    return places


def _sources(edges: list[int], new: str) -> list[int]:
    """Added spaces have no width in the old text, so that a mark between them stands for all that it replaced."""
    if len(new) == len(edges) - 1:
        return edges[:-1]
    filled = len(new.rstrip(" ")) or len(new)
    return [edges[0]] * filled + [edges[-1]] * (len(new) - filled)


class _Table(dict[int, str]):
    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self._function(chr(code)))


_table = cache(_Table)
