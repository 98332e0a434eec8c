"""Evidence as rows, and as a table for the terminal."""

from dataclasses import dataclass

from whowrote.arrays import Row
from whowrote.report.result import Result
from whowrote.report.tables import as_text, shown
from whowrote.tasks.evidence import Evidence, Feature, Quote

_CONTEXT = 24


@dataclass(frozen=True)
class EvidenceResult(Evidence, Result):
    def __str__(self) -> str:
        first, second = self.first, self.second
        rows = [
            {
                "favours": first if feature.contribution > 0 else second,
                "by": 100 * abs(feature.contribution),
                "feature": feature.wording,
                "used": amount(feature),
                "view": feature.view,
                "rate": round(feature.rate),
                f"rate: {first}": round(feature.rates[first]),
                f"rate: {second}": round(feature.rates[second]),
                "example": _example(feature),
            }
            for feature in self.favouring + self.against
        ]
        opening = (
            f"{self.id}: {first} leads {second} by {100 * self.lead:.1f} points, of which "
            f"{100 * self.unlisted:.1f} are not listed: {self.features:,} features contribute. "
            "Rates are per 1,000 words."
        )
        return "\n".join([shown(opening), as_text(rows), *self.notes])

    def rows(self) -> list[Row]:
        return [
            {
                "id": self.id,
                "first": self.first,
                "second": self.second,
                "view": feature.view,
                "feature": feature.wording,
                "contribution": feature.contribution,
                "count": feature.count,
                "rate": feature.rate,
                "first_rate": feature.rates[self.first],
                "second_rate": feature.rates[self.second],
                "sentence": feature.quotes[0].text if feature.quotes else "",
            }
            for feature in self.favouring + self.against
        ]


def amount(feature: Feature) -> str:
    """How often the text uses a feature, beside a text halfway between the two candidates."""
    if feature.count < 2:
        return "once" if feature.count else "never"
    return "often" if feature.frequent else "seldom"


def runs(quote: Quote) -> list[tuple[str, bool]]:
    """The pieces of a quotation, and whether each is marked."""
    edges = [0, *(edge for mark in quote.marks for edge in mark), len(quote.text)]
    return [(quote.text[edges[place] : edges[place + 1]], place % 2 == 1) for place in range(len(edges) - 1)]


def _example(feature: Feature) -> str:
    if not feature.quotes:
        return ""
    (before, _), *middle, (after, _) = runs(feature.quotes[0])
    inner = "".join(f"«{text}»" if marked else text if len(text) < _CONTEXT else " … " for text, marked in middle)
    return (before[-_CONTEXT:] + inner + after[:_CONTEXT])[: 3 * _CONTEXT]
