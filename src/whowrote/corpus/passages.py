"""Where to cut long texts and which short ones to join, so that models see passages of like size."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise

from whowrote.corpus.texts import Text
from whowrote.errors import InputError

PASSAGE_WORDS = 500
LEAST_WORDS = 100
"""Texts shorter than this are joined until they reach it."""
SENTENCE_END = re.compile(r"[.!?…؟।][\"'”’»)]* |[。！？][」』”]?")


def cut(text: str, parts: int) -> list[tuple[int, int]]:
    """Spans of about equal length that cover the text, each ending with a sentence if one ends near.

    >>> cut("One two. Three four five. Six seven eight.", 2)
    [(0, 26), (26, 42)]
    """
    size = len(text) / max(parts, 1)
    edges = [0]
    for part in range(1, parts):
        start = int(part * size)
        stop = start + int(size / 3)
        end = SENTENCE_END.search(text, start, stop)
        edges.append(end.end() if end else text.find(" ", start, stop) + 1 or start)
    return list(pairwise([*dict.fromkeys(edges), len(text)]))


def join_short(sizes: Sequence[int], kinds: Sequence[Hashable], least: int = LEAST_WORDS) -> list[list[int]]:
    """Group the indices of texts: a long one alone, short ones with others of their kind.

    >>> join_short([60, 500, 60, 10], "aaaa")
    [[0, 2, 3], [1]]
    """
    groups: list[list[int]] = []
    joined: dict[Hashable, list[list[int]]] = defaultdict(list)
    missing: dict[Hashable, int] = defaultdict(int)
    for index, (size, kind) in enumerate(zip(sizes, kinds, strict=True)):
        if size >= least:
            groups.append([index])
            continue
        if missing[kind] <= 0:
            joined[kind].append([])
            missing[kind] = least
        joined[kind][-1].append(index)
        missing[kind] -= size
    for kind, own in joined.items():
        if missing[kind] > 0 and len(own) > 1:
            rest = own.pop()
            own[-1] += rest
        groups += own
    return sorted(groups)


def by_author(texts: Sequence[Text]) -> list[Text]:
    """One text for each author and language, with the columns in which all its parts agree."""
    groups: dict[tuple[str, str], list[Text]] = defaultdict(list)
    for text in texts:
        if text.author is None:
            raise InputError(f'{text.id} has no author, so texts cannot be joined by author. Fill in "author".')
        groups[text.author, text.language].append(text)
    several = len(groups) > len({author for author, _ in groups})
    return [
        Text(
            f"{author}/{language}" if several else author,
            " ".join(text.text for text in own),
            author,
            language,
            {name: value for name, value in own[0].metadata.items() if all(t.metadata.get(name) == value for t in own)},
        )
        for (author, language), own in groups.items()
    ]
