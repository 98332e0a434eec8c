"""The options of the ways to explore."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from whowrote.errors import InputError
from whowrote.models.parameters import between, one_of, require, whole
from whowrote.tasks.options import Options, option

Picture = Literal["dendrogram", "consensus", "pca", "mds"]
Linkage = Literal["ward", "average", "complete", "single"]
MOST_FEATURES, MOST_STEPS = 20_000, 100


@dataclass(frozen=True)
class CountingOptions(Options):
    view: Any = option("words", "What to count: words, characters, function-words, dt-grams, ...", "NAME", typed=str)
    size: int | None = option(None, "Count n-grams of this size, not the view's own.", "N")


@dataclass(frozen=True)
class ContrastOptions(CountingOptions):
    author: str | None = option(None, "Within one corpus, the author to set apart.", "NAME")
    against: str | None = option(None, "The other author; else all the rest.", "NAME")
    segment: int | None = option(None, "Words in a segment; else 100 to 2,000.", "N")
    top: int = option(100, "How many markers each side gets.", "N")


@dataclass(frozen=True)
class MapOptions(CountingOptions):
    kind: Picture = option("dendrogram", "The picture.")
    distance: Literal["cosine", "burrows", "eder"] = option("cosine", "The kind of Delta.")
    mfw: int = option(500, "How many of the most frequent features to use.", "N")
    start_at: int = option(1, "The rank of the first feature used.", "N")
    culling: float = option(0, "Keep features that so many of the texts have.", "PERCENT")
    words: str | Path | Sequence[str] | None = option(None, "Use these, not the most frequent.", "FILE", typed=Path)
    linkage: Linkage = option("ward", "How groups join.")
    sweep: tuple[int, int, int] = option(
        (100, 1000, 100), "The numbers of features for the consensus and the network.", "LEAST GREATEST STEP"
    )
    strength: float = option(0.5, "How many trees must agree, from 0.5 to 1.", "SHARE")
    passage_words: int | None = option(None, "Cut texts into passages of about N words.", "N")

    def __post_init__(self) -> None:
        require("kind", self.kind, one_of(*get_args(Picture)))
        require("linkage", self.linkage, one_of(*get_args(Linkage)))
        require("strength", self.strength, between(0.5, 1))
        for name, value in ("mfw", self.mfw), *(("A number of the sweep", number) for number in self.sweep):
            require(name, value, whole(1, MOST_FEATURES))
        if len(self.sweep) != 3 or not 3 <= len(self.steps) <= MOST_STEPS:
            raise InputError(f"The sweep needs 3 to {MOST_STEPS} steps. Give least, greatest and step: 100 1000 100.")
        if self.passage_words is not None:
            require("passage_words", self.passage_words, whole(50))

    @property
    def steps(self) -> range:
        return range(self.sweep[0], self.sweep[1] + 1, self.sweep[2])


@dataclass(frozen=True)
class RollingOptions(Options):
    window: int | None = option(None, "Words in a window; else a tenth of the text, 250 to 2,000.", "N")
    step: int | None = option(None, "Words between windows; else a quarter of one.", "N")
