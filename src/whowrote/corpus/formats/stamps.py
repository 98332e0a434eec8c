"""Parts a chat into entries. A stamp is known by its shape, which recurs, and not by its language."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_DIRECTION = "\u200e\u200f\u202a-\u202e\ufeff"
_TIME = r"(?<!\d)\d\d?(?:[:.h]| h )\d\d(?!\d)"
_HALF_DAY = r"\s?[ap]\.?\s?m\b\.?"
_DASH_FOLLOWS = r"(?-i:(?:(?:Uhr|(?![A-Z][a-z'’])[^\s:]{1,12})\s){0,2})[-–—]\s"
_BRACKETED = r"\[[^\[\]]{4,48}\]"
# In brackets; or a date and a time in figures, before a colon or the name itself; or a time and more, before a dash.
_STAMP = re.compile(
    rf"[\s{_DIRECTION}]*+(?:(?P<bracketed>{_BRACKETED}|\([^()]{{0,12}}\d:\d\d:\d\d[^()]{{0,7}}\))\s?"
    rf"|(?P<bare>\d[\d./-]{{4,9}}\d,?[\sT]{_TIME}(?::\d\d)?(?:{_HALF_DAY})?+(?::|(?!\s{_DASH_FOLLOWS})))\s"
    rf"|(?P<dashed>[^:]{{0,36}}?{_TIME}(?::\d\d)?[^:]{{0,16}}?\s[-–—])\s)",
    re.I,
)
# The name may come first, as in what is copied from Telegram. KakaoTalk has that too, or a comma behind the stamp.
_OTHER_ORDERS = [
    re.compile(rf"(?P<name>[^\[\]]{{1,100}}), (?=.*\d:\d\d)(?P<stamp>{_BRACKETED})(?P<text>):?$"),
    re.compile(rf"\[(?P<name>[^\[\]]{{1,100}})\] (?P<stamp>{_BRACKETED}) (?P<text>.*)"),
    re.compile(r"(?P<stamp>[^:]{8,36}\d:\d\d[^:,]{0,5},) (?P<name>[^:]{1,100}) : (?P<text>.*)"),
]
_MINUTES = re.compile(r"[:.h] ?\d\d")
_HAS_TIME = re.compile(_TIME)
_WORDS = re.compile(r"[^\d\s\[\]/,:،.–—-]+\.?(?:\s?[^\d\s\[\]/,:،.–—-]+\.?)*")
_MOST_LETTERS = 24
_LINES_ABOVE = 5


class Line(NamedTuple):
    shape: str
    """Empty for a line with no stamp."""
    rest: str
    whole: str


def stamped_lines(text: str) -> tuple[str, list[Line]]:
    """The shape of the chat's stamp, and its lines. No shape, if none that starts near the top recurs."""
    if not _MINUTES.search(text, 0, 1000):  # Most texts, at a glance.
        return "", []
    opening = [line for line in text[:1000].splitlines() if line.strip()][: _LINES_ABOVE + 1]
    shapes = [line.shape for line in map(stamped_line, opening) if line.shape]
    if not shapes:
        return "", []
    lines = [stamped_line(line) for line in text.splitlines()]
    counts = Counter(line.shape for line in lines)
    return next((shape for shape in shapes if counts[shape] > 1), ""), lines


def entries(lines: Sequence[Line], shapes: set[str]) -> list[list[Line]]:
    """Each line with a stamp of these shapes, with the lines that follow it. First come those above them all."""
    found: list[list[Line]] = [[]]
    for line in lines:
        if line.shape in shapes:
            found.append([])
        found[-1].append(line)
    return found


def stamped_line(line: str) -> Line:
    """
    >>> stamped_line("14 juin 2019, 9:10 PM - Ann: Hello").shape
    '9a9,9:9-'
    """
    line = line.rstrip()
    stamp, rest = _parted(line)
    if not _HAS_TIME.search(stamp) or sum(map(str.isalpha, stamp)) > _MOST_LETTERS:
        return Line("", line, line)
    stamp = f"[{stamp[1:-1]}]" if stamp.startswith("(") and stamp.endswith(")") else stamp
    shape = _WORDS.sub("a", re.sub(rf"(?i)[{_DIRECTION}]|(?<=\d){_HALF_DAY}", "", stamp))
    shape = re.sub(r"\s", "", re.sub(r"\d+", "9", shape))
    if shape.count("9") < 4 and not shape.startswith("["):  # A time of day alone opens a line of any timetable.
        return Line("", line, line)
    return Line(shape, rest, line)


def _parted(line: str) -> tuple[str, str]:
    """What may be a stamp, and the rest in its usual order: the name, a colon and the message."""
    if (match := _STAMP.match(line)) and _HAS_TIME.search(stamp := match[match.lastgroup or 0]):
        return stamp, line[match.end() :]
    for order in _OTHER_ORDERS:
        if match := order.match(line):
            return match["stamp"], f"{match['name']}: {match['text']}"
    return "", line
