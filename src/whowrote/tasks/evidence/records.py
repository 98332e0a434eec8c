"""What evidence consists of. Every contribution is part of the first candidate's lead in score over the second."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

Span = tuple[int, int]


@dataclass(frozen=True)
class Tree:
    """A sentence's words. `heads` and `gram` index them, and a root is its own head."""

    forms: list[str]
    tags: list[str]
    relations: list[str]
    heads: list[int]
    gram: list[int]


@dataclass(frozen=True)
class Quote:
    """A sentence in which a feature occurs."""

    source: str
    """The id of the text."""
    text: str
    marks: list[Span]
    """Where the feature stands in `text`."""
    sentence: int | None = None
    """Its place in `Evidence.sentences`. None in a known text."""
    tree: Tree | None = None


@dataclass(frozen=True)
class Feature:
    view: str
    gram: str
    """As the view spells it."""
    wording: str
    """For a reader."""
    contribution: float
    count: int
    frequent: bool
    """Whether the text has more of it than a text halfway between the two candidates would have."""
    rate: float
    """Per thousand words of the questioned text."""
    rates: dict[str, float]
    """Per thousand words of each candidate's known texts, in the order of the ranking."""
    quotes: list[Quote]
    known_quotes: dict[str, Quote]
    """One for each of the two candidates who has the feature. A saved model has none."""


@dataclass(frozen=True)
class Vote:
    """What one view says."""

    view: str
    topical: bool
    weight: float
    choice: str
    contribution: float


class Sentence(NamedTuple):
    text: str
    contribution: float
    lean: float
    """Its contribution per character, where 1 and -1 are as strong as the text's strongest tenth."""


@dataclass(frozen=True)
class Evidence:
    """The lead is the sum of `votes`, of `sentences`, and of `favouring`, `against`, `others` and `baseline`."""

    id: str
    first: str
    second: str
    lead: float
    favouring: list[Feature]
    against: list[Feature]
    others: float
    """The sum over all features that are not listed."""
    features: int
    """How many features contribute."""
    baseline: float
    """The lead of a text halfway between the two candidates."""
    grammar: list[Feature]
    """The text's most telling DT-grams, whether listed or not."""
    votes: list[Vote]
    topic_free: list[str]
    """The candidates as the topic-free views alone rank them."""
    sentences: list[Sentence]
    across: bool
    """Whether the text was compared across languages."""
    notes: list[str]

    @property
    def unlisted(self) -> float:
        """The part of the lead that the listed features do not account for."""
        return self.others + self.baseline

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"sentences": [sentence._asdict() for sentence in self.sentences]}
