"""Counts views of any number of documents, a batch at a time on all cores."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from whowrote.features.batch import Batch
from whowrote.features.documents import Document
from whowrote.features.kernel import Counts, Keys, Vocabulary, count, locate, stack
from whowrote.features.streams import Stream
from whowrote.parallel import thread_map
from whowrote.progress import stage

BATCH_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class View:
    """One kind of symbol sequence whose n-grams are counted."""

    name: str
    stream: Callable[[Batch], Stream]
    sizes: tuple[int, int] = (1, 1)
    needs_trees: bool = False
    needs_punctuation: bool = False
    reads_tags: bool = True
    """Whether its symbols differ with and without a parser."""
    topical: bool = False
    """Whether subject matter can show in it."""


def batches(documents: Sequence[Document], parsed: bool, characters: int = BATCH_CHARACTERS) -> Iterator[Batch]:
    start = size = 0
    for end, document in enumerate(documents, 1):
        size += len(document.text)
        if size >= characters or end == len(documents):
            yield Batch(documents[start:end], parsed)
            start, size = end, 0


def count_views(
    documents: Sequence[Document],
    views: Sequence[View],
    *,
    parsed: bool,
    vocabularies: Mapping[str, Vocabulary] | None = None,
    least_documents: int = 1,
) -> dict[str, Counts]:
    """Count the n-grams of the vocabularies, or else those that at least `least_documents` have, in order of key."""

    def count_batch(shared: Sequence[Document]) -> list[Counts]:
        batch = Batch(shared, parsed)  # Made here, so that its arrays go as soon as it is counted.
        return [
            count(view.stream(batch).symbols, view.sizes, (vocabularies and vocabularies[view.name]) or None)
            for view in views
        ]

    parts: list[list[Counts]] = [[] for _ in views]
    groups = [batch.documents for batch in batches(documents, parsed)] or [documents]
    with stage("Counting", len(groups)) as advance:
        for counted in thread_map(count_batch, groups):
            for own, counts in zip(parts, counted, strict=True):
                own.append(counts)
            advance(1)
    stacked = thread_map(lambda own: stack(own, None if vocabularies else least_documents), parts)
    return {view.name: counts for view, counts in zip(views, stacked, strict=True)}


def feature_names(documents: Sequence[Document], view: View, keys: Keys, *, parsed: bool) -> list[str]:
    """The wording of each key's n-gram, read from where it first occurs. Empty for one that does not."""
    names = [""] * len(keys)
    missing = np.arange(len(keys))
    for batch in batches(documents, parsed):
        stream = view.stream(batch)
        columns, starts, ends = locate(stream.symbols, view.sizes, Vocabulary(keys[missing]))
        found, firsts = np.unique(columns, return_index=True)
        for column, start, end in zip(
            missing[found].tolist(), starts[firsts].tolist(), ends[firsts].tolist(), strict=True
        ):
            names[column] = stream.wording(start, end)
        if not len(missing := np.delete(missing, found)):
            break
    return names
