"""Counts views of any number of documents, a batch at a time on all cores."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from whowrote.arrays import Keys
from whowrote.features.batch import Batch
from whowrote.features.documents import Document
from whowrote.features.kernel import Counts, Vocabulary, locate, stack
from whowrote.features.view import SparseView, View
from whowrote.parallel import thread_map
from whowrote.progress import stage

BATCH_CHARACTERS = 1_000_000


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
        return [view.vectors(batch, vocabularies.get(view.name) if vocabularies else None) for view in views]

    parts: list[list[Counts]] = [[] for _ in views]
    groups = [batch.documents for batch in batches(documents, parsed)] or [documents]
    with stage("Counting", len(groups)) as advance:
        for counted in thread_map(count_batch, groups):
            for view_parts, counts in zip(parts, counted, strict=True):
                view_parts.append(counts)
            advance(1)
    stacked = thread_map(lambda part: stack(part, None if vocabularies else least_documents), parts)
    return {view.name: counts for view, counts in zip(views, stacked, strict=True)}


def count_view(
    documents: Sequence[Document], view: View, vocabulary: Vocabulary | None = None, least_documents: int = 1
) -> Counts:
    """The same for one view, on trees only if it needs them."""
    vocabularies = {view.name: vocabulary} if vocabulary else None
    return count_views(
        documents, [view], parsed=view.needs_trees, vocabularies=vocabularies, least_documents=least_documents
    )[view.name]


def feature_names(documents: Sequence[Document], view: SparseView, keys: Keys, *, parsed: bool) -> list[str]:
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
