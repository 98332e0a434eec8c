"""Wording that two texts share shows copying, quoting or a common source. It counts for nobody, so it is set aside."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from whowrote.corpus import count_words
from whowrote.features.documents import Document
from whowrote.features.overlap import Stretch, Wording


class Origin(NamedTuple):
    work: str
    author: str | None
    """None for a reference text."""


class Remainder(NamedTuple):
    document: Document
    """What is left to judge."""
    shared: dict[Origin, int]
    """How many words were set aside, by the text that also has them."""

    @property
    def set_aside(self) -> int:
        return sum(self.shared.values())


@dataclass(frozen=True)
class Sources:
    """Texts whose wording counts for nobody in another."""

    wording: Wording
    names: Sequence[Origin]

    @classmethod
    def of_reference(cls, documents: Sequence[Document]) -> "Sources":
        names = [Origin(document.work or f"text {number}", None) for number, document in enumerate(documents, 1)]
        return cls(Wording(documents, np.zeros(len(documents), np.int64)), names)

    def remainder(self, document: Document, stretches: Sequence[Stretch]) -> Remainder:
        shared: Counter[Origin] = Counter()
        for start, end, source in stretches:
            shared[self.names[source]] += count_words(document.text[start:end].strip(), document.folded)
        return Remainder(document.without([stretch[:2] for stretch in stretches]), dict(shared))


def set_aside(documents: Sequence[Document], *sources: Sources) -> list[Remainder]:
    """Each document without what it shares with the sources. What it shares with the other documents stays."""
    left = [Remainder(document, {}) for document in documents]
    for source in sources:
        found = source.wording.found_in([document for document, _ in left])
        left = [
            Remainder(rest, shared | more)
            for (document, shared), stretches in zip(left, found, strict=True)
            for rest, more in [source.remainder(document, stretches) if stretches else (document, {})]
        ]
    return left
