"""Craig's Zeta: the features that one group of texts uses steadily and another avoids."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np

from whowrote.arrays import Doubles, Integers
from whowrote.corpus import Corpus, Source, Text, abridged, plural
from whowrote.errors import InputError
from whowrote.features.documents import Document, join
from whowrote.models.parameters import require, whole
from whowrote.storage import user_path
from whowrote.tasks.explore.counting import Counting, language_notes
from whowrote.tasks.explore.options import ContrastOptions

_USUAL_SEGMENT = (100, 2_000)
_STEADY_SEGMENTS = 10


class Group(NamedTuple):
    name: str
    texts: Sequence[Text]

    @property
    def words(self) -> int:
        return sum(text.words for text in self.texts)


class Marker(NamedTuple):
    feature: str
    zeta: float
    """The share of primary segments with it, plus the share of secondary ones without: 2 to 0, and 1 for no matter."""
    primary: float
    secondary: float


class Cloud(NamedTuple):
    """For each segment, the shares of its distinct features that are preferred and that are avoided markers."""

    name: str
    points: Doubles

    @property
    def centre(self) -> list[float]:
        centre: list[float] = self.points.mean(axis=0).tolist()
        return centre


@dataclass(frozen=True, eq=False)
class Contrast:
    unit: str
    segment: int
    preferred: list[Marker]
    avoided: list[Marker]
    notes: list[str]
    primary: Cloud = field(repr=False)
    secondary: Cloud = field(repr=False)
    questioned: list[Cloud] = field(repr=False)


def group_names(*sources: Source) -> list[str]:
    """Those of the two files or folders, if they differ."""
    paths = [user_path(source) for source in sources if isinstance(source, str | os.PathLike)]
    names = [path.name if path.is_dir() else path.stem for path in paths]
    return names if len(set(filter(None, names))) == 2 else ["primary", "secondary"]


def split_by_author(corpus: Corpus, author: str | None, against: str | None) -> tuple[Group, Group]:
    """One author, and another or all the rest. Of two authors, neither needs to be named."""
    authors = {name.casefold(): name for name in corpus.authors}
    if len(authors) < 2:
        raise InputError(f"{corpus.name} has fewer than two authors. Give a second group of texts to contrast it with.")
    if author is None and len(authors) == 2:
        author = next(name for key, name in authors.items() if key != (against or "").casefold())
    for name in [author] if against is None else [author, against]:
        if name is None or name.casefold() not in authors:
            fault = "several authors. Choose for --author" if name is None else f'no author "{name}". Choose'
            raise InputError(f"{corpus.name} has {fault} from: {abridged(corpus.authors, 30)}.")
    chosen = authors.pop(str(author).casefold())
    others = [name for key, name in authors.items() if against is None or key == against.casefold()]
    if not others:
        raise InputError(f"{chosen} stands on both sides. Give --against another author.")
    return (
        Group(chosen, [text for text in corpus.texts if text.author == chosen]),
        Group(others[0] if len(others) == 1 else "the others", [t for t in corpus.texts if t.author in others]),
    )


def contrast(primary: Group, secondary: Group, questioned: Sequence[Text], options: ContrastOptions) -> Contrast:
    counting, segment, top = Counting.of(options), options.segment, options.top
    require("top", top, whole(1, 100_000))
    smaller = min(primary, secondary, key=lambda group: group.words)
    if segment is None:
        segment = int(np.clip(smaller.words // _STEADY_SEGMENTS // 10 * 10, *_USUAL_SEGMENT))
    require("segment", segment, whole(20))
    if smaller.words < 2 * segment:
        raise InputError(
            f"{smaller.name} has {plural(smaller.words, 'word')}, less than two segments of {segment:,}. "
            "Give more text, or a smaller --segment."
        )
    texts = [*primary.texts, *secondary.texts, *questioned]
    documents = iter(counting.documents(texts))
    sizes = [len(primary.texts), len(secondary.texts), *[1] * len(questioned)]
    groups = [_segments(list(islice(documents, size)), segment) for size in sizes]
    segments = [piece for group in groups for piece in group]
    ends = np.cumsum([len(group) for group in groups])
    counts = counting.count(segments)
    ours, theirs = (
        counts.rows(slice(start, end)).document_frequencies() / (end - start)
        for start, end in ((0, ends[0]), (ends[0], ends[1]))
    )
    chosen = [_leading(lead, top) for lead in (ours - theirs, theirs - ours)]
    names = iter(counting.wordings(segments, counts.keys[np.concatenate(chosen)]))
    preferred, avoided = (
        [Marker(next(names), a + 1 - b, a, b) for a, b in zip(ours[side].tolist(), theirs[side].tolist(), strict=True)]
        for side in chosen
    )
    held = np.column_stack([np.diff(counts.matrix[:, side].indptr) for side in chosen])
    points = np.split(held / np.maximum(np.diff(counts.matrix.indptr), 1)[:, None], ends[:-1])
    clouds = list(map(Cloud, [primary.name, secondary.name, *(text.id for text in questioned)], points))
    notes = language_notes(texts) + [
        f"{cloud.name} makes only {plural(len(cloud.points), 'segment')}, so many markers may be chance."
        for cloud in clouds[:2]
        if len(cloud.points) < _STEADY_SEGMENTS
    ]
    if not preferred and not avoided:
        notes.append(f"The two groups do not differ in their {counting.name}.")
    return Contrast(counting.name, segment, preferred, avoided, notes, clouds[0], clouds[1], clouds[2:])


def _segments(documents: list[Document], words: int) -> list[Document]:
    """Texts are joined first: a shorter segment would lack features only by being short."""
    languages = dict.fromkeys(document.language for document in documents)
    joined = (join([document for document in documents if document.language == code]) for code in languages)
    return [piece for document in joined for piece in document.passages(words)]


def _leading(leads: Doubles, top: int) -> Integers:
    order = np.argsort(-leads, kind="stable")[:top]
    return order[leads[order] > 0]
