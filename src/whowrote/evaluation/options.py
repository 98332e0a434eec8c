"""The options of `evaluate`, `search`, `classify` and `benchmark`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whowrote.tasks.options import Options, option


@dataclass(frozen=True)
class LabelOptions(Options):
    by_author: bool = option(False, "Join each author's texts into one.")
    seed: int = option(0, "The same seed gives the same run.", "N")


@dataclass(frozen=True)
class SplitOptions(LabelOptions):
    test: Any = option(None, "Train on the whole corpus, and test on these texts.", "TEXTS", typed=Path)
    target: str = option("author", "The label to predict.", "COLUMN")
    max_texts: int | None = option(None, "Train on at most so many texts of each author or label.", "N")
    passage_words: int | None = option(None, "Cut long texts into passages of about so many words.", "N")
    shuffle_labels: bool = option(False, "A control: with random labels, expect chance.")
