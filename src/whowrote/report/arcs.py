"""Lays a sentence's tree out as arcs over its words."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from whowrote.features.wording import TAGS
from whowrote.report.tables import display_width
from whowrote.tasks.evidence import Tree

_WHOLE_WORDS, _CONTEXT_WORDS = 18, 3
_LETTER, _TAG_LETTER, _GAP, _STEP = 7.6, 5.2, 12, 17


class Word(NamedTuple):
    x: float
    form: str
    tag: str
    marked: bool


class Arc(NamedTuple):
    head: float
    dependent: float
    rise: int
    relation: str
    marked: bool


@dataclass(frozen=True)
class Drawing:
    width: float
    baseline: int
    words: list[Word]
    arcs: list[Arc]


def draw(tree: Tree) -> Drawing:
    """Of a long sentence, only the words around the gram."""
    size = len(tree.forms)
    near = {other for node in tree.gram for other in range(node - _CONTEXT_WORDS, node + _CONTEXT_WORDS + 1)}
    kept = [word for word in range(size) if size <= _WHOLE_WORDS or word in near]
    # None stands for words that are left out.
    slots = [word if word in kept else None for word in range(size) if word in kept or word - 1 in kept or not word]
    labels = [("…", "") if word is None else (tree.forms[word], _tag(tree.tags[word])) for word in slots]
    widths = [max(_LETTER * display_width(form), _TAG_LETTER * len(tag)) + _GAP for form, tag in labels]
    xs = [round(end - width / 2, 1) for end, width in zip(accumulate(widths), widths, strict=True)]
    x_of = dict(zip(slots, xs, strict=True))
    levels: dict[tuple[int, int], int] = {}
    arcs = []
    linked = [word for word in kept if tree.heads[word] != word and tree.heads[word] in x_of]
    for word in sorted(linked, key=lambda word: abs(tree.heads[word] - word)):
        head = tree.heads[word]
        left, right = sorted((word, head))
        level = 1 + max((lower for (start, end), lower in levels.items() if start < right and left < end), default=0)
        levels[left, right] = level
        marked = word in tree.gram and head in tree.gram
        arcs.append(
            Arc(x_of[head] + (4 if word > head else -4), x_of[word], level * _STEP, tree.relations[word], marked)
        )
    words = [Word(x, *label, word in tree.gram) for x, label, word in zip(xs, labels, slots, strict=True)]
    baseline = max(levels.values(), default=0) * _STEP + 12
    return Drawing(round(sum(widths)), baseline, words, sorted(arcs, key=lambda arc: arc.marked))


def _tag(upos: str) -> str:
    return "mark" if upos == "PUNCT" else TAGS.get(upos, upos)
