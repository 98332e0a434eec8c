"""Finds the lines that a writer quotes with ">", as in mail, forums and Markdown."""

import re
from collections.abc import Sequence

# Not the start of a quotation: >:( >_< >.< >< >= and a number, as in ">50% of them".
_MARK = re.compile(r">[> \t]*+(?![:;=][-'^o]?\S(?!\w)|[._^~/ωwo-]*+<(?![\w/])|_+>|[.]>|=|(?<=>)[.,$€£]?\d)")
_NUMBER = re.compile(r">\s*[.,$€£]?\d")
_CLOSED = re.compile(r"""(?:[.!?…:。！？：؟।]["'”’»)\]*_]*|[:;]-?[()DP])$""")
_USUAL_WRAP = range(56, 133)
"""The widths at which programs wrap lines."""


def quoted_lines(lines: Sequence[str], is_reply: bool = False) -> list[bool]:
    """Whether each line is quoted. Lines come without white space at their ends. A reply is expected to quote.

    >>> quoted_lines(["> Will you come?", "Yes, if the share is", "> 5 per cent", ">_<"])
    [True, False, False, False]
    """
    padded = ["", *lines, "", ""]
    quoted = [False]
    for before, line, after, third in zip(padded, lines, padded[2:], padded[3:], strict=False):
        if not line.startswith(">"):
            quoted.append(quoted[-1] and _continues_quotation(before, line, after))
        elif quoted[-1]:
            quoted.append(True)
        else:
            expected = (is_reply and not _NUMBER.match(line)) or all(map(_MARK.match, (after, third)))
            quoted.append(bool(_MARK.match(line)) and (expected or not _continues_prose(before, line, after)))
    return quoted[1:]


def unmarked(line: str) -> str:
    return line.lstrip("> \t")


def _continues_prose(before: str, line: str, after: str) -> bool:
    """A sentence that holds ">" may be wrapped just before it."""
    if not before or _CLOSED.search(before[-8:]) or len(before) > _USUAL_WRAP.stop:
        return False
    did_not_fit = len(before) + len(line.split()[0]) >= max(len(line), len(after))
    if _MARK.match(after) and not unmarked(line)[:1].islower():  # Prose only if both lines are full.
        return did_not_fit and len(before) <= len(line) + len(after.split()[0])
    return did_not_fit or bool(_NUMBER.match(line)) or (unmarked(line)[:1].islower() and len(before) in _USUAL_WRAP)


def _continues_quotation(before: str, line: str, after: str) -> bool:
    """Some programs wrap a long quoted line and leave its end unmarked."""
    if not line or len(before) not in _USUAL_WRAP or _CLOSED.search(before[-8:]):
        return False
    if after.startswith(">"):  # The quoted sentence goes on below.
        return line[0].islower() or unmarked(after)[:1].islower()
    return line[0].islower() and len(line) <= len(before) + len(line.split()[0])
