"""Brings the passages of a comparison to one length.

Two long texts always look more alike than a long and a short one. So the questioned passages must be as long as the
cohort's, whose place they take in the comparison. Whichever are longer are cut: joining short texts by several writers
would make blander passages than any one writer's. The known texts need no cutting, since they are the same in both.
"""

from collections.abc import Sequence
from math import ceil, log

import numpy as np

from whowrote.arrays import Integers, Mask
from whowrote.corpus import PASSAGE_WORDS, join_short
from whowrote.features import Document

LEAST_WORDS = 50
"""Of the writer, and of a passage in the cohort."""
LEAST_COHORT = 10
"""With fewer passages by other writers in a language, the profiles must stand in for them."""
STEPS = (60, 90, 125, 180, 250, 350, PASSAGE_WORDS)
"""The cohort is cut to one of these lengths, so that questioned texts of like length share the work."""
CUT_ABOVE, USABLE_UNCUT = 2, 3
"""How many times the step a cohort's passage may be before it is cut and, where it cannot be, before it is unfit."""
MOST_PIECES = 4
"""Of one passage. More pieces by the same writer add little."""
_KNOWN_WORDS = 300
_SHORTEST_PEER = 2 / 3
_LONGEST_QUESTIONED = 1.25


def step_for(words: int) -> int:
    """
    >>> step_for(50), step_for(140), step_for(9000)
    (60, 125, 500)
    """
    return min(STEPS, key=lambda step: abs(log(step / max(words, 1))))


def pieces(passage: Document, step: int) -> list[Document]:
    parts = passage.passages(step)
    kept = min(len(parts), MOST_PIECES)
    return [parts[number * len(parts) // kept] for number in range(kept)]


def peers(words: Integers) -> Mask:
    """Which of a cohort's passages can stand for the questioned ones: all but those much shorter than most of its text.

    >>> peers(np.array([400] * 10 + [300, 60, 60])).sum().item(), peers(np.array([400] * 5 + [60] * 9)).sum().item()
    (11, 14)
    """
    longest_first = np.sort(words)[::-1]
    middle = longest_first[np.searchsorted(np.cumsum(longest_first), words.sum() / 2)]
    chosen: Mask = words >= min(_SHORTEST_PEER * middle, longest_first[:LEAST_COHORT][-1])
    return chosen


def questioned_length(words: int, peer_words: Integers) -> int:
    """The length to cut a questioned text to, so that its passages are hardly longer than the cohort's."""
    typical = float(np.exp(np.log(peer_words).mean()))
    return min(ceil(words / ceil(words / (_LONGEST_QUESTIONED * typical))), PASSAGE_WORDS) if words else PASSAGE_WORDS


def known_groups(words: Integers, languages: Sequence[str]) -> list[list[int]]:
    """The writer's short passages are joined. They are one person's, so nothing gets blander."""
    return join_short(words.tolist(), languages, _KNOWN_WORDS)
