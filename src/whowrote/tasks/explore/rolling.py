"""Who wrote which stretch of one long text: attribution of overlapping windows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from whowrote.arrays import Doubles, Integers
from whowrote.calibration.checks import LEAST_WORDS
from whowrote.calibration.verdicts import Answer
from whowrote.corpus import Corpus, Text, abridged, clean, plural
from whowrote.errors import InputError
from whowrote.models.parameters import require, whole
from whowrote.tasks.attribution import attribute
from whowrote.tasks.case import Case

MOST_WINDOWS = 5_000
MOST_MARKS = 200
_USUAL_WINDOW = (250, 2_000)
_OPENING_WORDS = 10


class Window(NamedTuple):
    """`start` and `end` count words from 1, and both belong to it."""

    start: int
    end: int
    answer: Answer

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


class Stretch(NamedTuple):
    start: int
    end: int
    candidate: str
    """The one who comes first in it, by and large."""
    verdict: str
    """What most of its windows were given."""
    probability: float
    outsider: float | None
    opening: str


@dataclass(frozen=True, eq=False)
class Rolling:
    id: str
    method: str
    window: int
    step: int
    authors: list[str]
    stretches: list[Stretch]
    marks: list[tuple[str, int]]
    notes: list[str]
    windows: list[Window] = field(repr=False)
    probabilities: Doubles = field(repr=False)
    """A row a window and a column an author."""


def roll(case: Case, window: int | None, step: int | None, marks: Sequence[str]) -> Rolling:
    text = _only_text(case.questioned)
    window, step, firsts = _plan(text, window, step)
    edges = _word_edges(text)
    spans = list(zip(edges[firsts].tolist(), edges[firsts + window].tolist(), strict=True))
    pieces = tuple(Text(text.id, text.text[a:b].rstrip(), None, text.language) for a, b in spans)
    prepared = None
    if not case.options.translates:  # The long text is parsed once, though each word stands in several windows.
        [long] = case.documents.questioned
        cuts = [long.between(*s) for s in np.searchsorted(long.typed.places, spans)]
        prepared = case.documents._replace(questioned=cuts)
    found = attribute(replace(case, questioned=replace(case.questioned, texts=pieces), prepared=prepared))
    windows = [Window(a + 1, a + window, answer) for a, answer in zip(firsts.tolist(), found.documents, strict=True)]
    authors = sorted(author for author, _ in found.documents[0].ranking)
    probabilities = np.array([[share for _, share in sorted(answer.chances)] for answer in found.documents])
    # Two changes cost a little less than one window's length of votes, so shorter flickers are passed over.
    labels = steady(_votes(windows, probabilities), 0.49 * window / step)
    stretches = list(_stretches(text, edges, windows, labels, authors, probabilities))
    places = _places(text, edges, marks)
    notes = _notes(windows) + [str(entry) for entry in found.skipped]
    notes += [f'The text does not have the mark "{mark}".' for mark in marks if mark not in dict(places)]
    return Rolling(text.id, found.method, window, step, authors, stretches, places, notes, windows, probabilities)


def steady(votes: Doubles, cost: float) -> list[int]:
    """A column for each row, with the most votes in all, where each change of column costs so many (Viterbi's path).

    >>> steady(np.eye(2)[[0, 0, 0, 1, 0, 0, 1, 1, 1]], 1.5)
    [0, 0, 0, 0, 0, 0, 1, 1, 1]
    """
    labels = np.arange(votes.shape[1])
    totals, origins = np.zeros(len(labels)), []
    for vote in votes:
        changed = totals.max() - cost
        origins.append(np.where(totals >= changed, labels, totals.argmax()))
        totals = np.maximum(totals, changed) + vote
    path = [int(totals.argmax())]
    for origin in reversed(origins[1:]):
        path.append(int(origin[path[-1]]))
    return path[::-1]


def _votes(windows: list[Window], probabilities: Doubles) -> Doubles:
    """The last column is an outsider's. A window across a joint is like nobody, so its candidate keeps half a vote."""
    nobody = np.array([window.answer.clears_all for window in windows])
    firsts = probabilities.argmax(axis=1)[:, None] == np.arange(probabilities.shape[1])
    return np.column_stack([firsts / (1 + nobody[:, None]), nobody])


def _stretches(
    text: Text, edges: Integers, windows: list[Window], labels: list[int], authors: list[str], shares: Doubles
) -> Iterator[Stretch]:
    start = 1
    for label, group in groupby(range(len(windows)), labels.__getitem__):
        rows = list(group)
        joint = [window.middle for window in windows[rows[-1] : rows[-1] + 2]]
        end = int(sum(joint) / 2) if len(joint) == 2 else text.words
        means, answers = shares[rows].mean(axis=0), [windows[row].answer for row in rows]
        leader = label if label < len(authors) else int(means.argmax())
        outsiders = [answer.outsider for answer in answers if answer.outsider is not None]
        outsider = float(np.mean(outsiders)) if outsiders else None
        verdict = Counter(answer.verdict for answer in answers).most_common(1)[0][0]
        opening = text.text[edges[start - 1] : edges[min(start - 1 + _OPENING_WORDS, end)]].strip()
        yield Stretch(start, end, authors[leader], verdict, float(means[leader]), outsider, opening)
        start = end + 1


def _only_text(corpus: Corpus) -> Text:
    if len(corpus.texts) > 1:
        raise InputError(
            f"{corpus.name} holds {len(corpus.texts):,} texts ({abridged([text.id for text in corpus.texts], 3)}), "
            "and rolling reads one. Give one file, or use `whowrote attribute`."
        )
    return corpus.texts[0]


def _plan(text: Text, window: int | None, step: int | None) -> tuple[int, int, Integers]:
    """The window, the step, and each window's first word. The last window ends with the text."""
    window = int(np.clip(round(text.words // 10, -1), *_USUAL_WINDOW)) if window is None else window
    require("window", window, whole(LEAST_WORDS))
    if text.words <= window:
        raise InputError(
            f"{text.id} has {plural(text.words, 'word')}, no more than one window of {window:,}. "
            "Give a smaller --window, or use `whowrote attribute`."
        )
    step = window // 4 if step is None else step
    require("step", step, whole(1, window))
    firsts = np.append(np.arange(0, text.words - window, step), text.words - window)
    if len(firsts) > MOST_WINDOWS:
        raise InputError(f"That makes {len(firsts):,} windows, and {MOST_WINDOWS:,} is the limit. Raise --step.")
    return window, step, firsts


def _word_edges(text: Text) -> Integers:
    """Where each word starts, and the last ends. In scripts without spaces, words are taken to be of one length."""
    starts = [0, *(space.end() for space in re.finditer(" ", text.text))]
    if len(starts) == text.words:
        return np.array([*starts, len(text.text)])
    return np.linspace(0, len(text.text), text.words + 1).astype(np.intp)


def _places(text: Text, edges: Integers, marks: Sequence[str]) -> list[tuple[str, int]]:
    found = (
        (mark, int(np.searchsorted(edges, match.start(), "right")))
        for mark in marks
        if (phrase := clean(mark))
        for match in islice(re.finditer(re.escape(phrase), text.text), MOST_MARKS)
    )
    return sorted(found, key=lambda place: place[1])


def _notes(windows: list[Window]) -> list[str]:
    notes = Counter(note for window in windows for note in window.answer.notes).most_common()
    return [
        note if count == len(windows) else f"In {count:,} of {len(windows):,} windows: {note}"
        for note, count in notes[:8]
    ]
