"""The result of `verify`."""

from dataclasses import asdict, dataclass

from whowrote.arrays import Row
from whowrote.report.result import Result
from whowrote.report.tables import as_text, footnotes
from whowrote.tasks.verification import Finding, Verification

LEGEND = (
    "The ratio says how many times likelier the likeness is if the known writer wrote the text than if another did. "
    "It is not the probability of either."
)


@dataclass(frozen=True)
class VerificationResult(Verification, Result):
    def __str__(self) -> str:
        rows = [
            {"text": finding.id, "language": finding.language, "words": finding.words}
            | {"likelihood ratio": shown_ratio(finding), "evidence": finding.wording or "cannot tell"}
            for finding in self.documents
        ]
        notes = footnotes(((finding.id, finding.notes) for finding in self.documents), self.skipped)
        return f"{as_text(rows)}\n\n{LEGEND}{notes}"

    def rows(self) -> list[Row]:
        return [asdict(finding) | {"notes": " ".join(finding.notes)} for finding in self.documents]


def shown_ratio(finding: Finding) -> str:
    """Two figures, and a fraction below 1."""
    if (ratio := finding.likelihood_ratio) is None:
        return "none"
    size = float(f"{max(ratio, 1 / ratio):.2g}")
    return f"{'1/' * (ratio < 1 < size)}{size:,g}{' (limit)' * finding.bounded}"
