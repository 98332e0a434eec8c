"""A verification as rows, and as a table for the terminal."""

from dataclasses import asdict
from typing import Any

from whowrote.report.answers import footnotes
from whowrote.report.tables import as_text
from whowrote.tasks.verification import Finding, Verification

LEGEND = (
    "The ratio says how many times likelier the likeness is if the known writer wrote the text than if another did. "
    "It is not the probability of either."
)


def finding_rows(result: Verification) -> list[dict[str, Any]]:
    return [asdict(finding) | {"notes": " ".join(finding.notes)} for finding in result.documents]


def finding_table(result: Verification) -> str:
    rows = [
        {"text": finding.id, "language": finding.language, "words": finding.words}
        | {"likelihood ratio": shown_ratio(finding), "evidence": finding.wording or "cannot tell"}
        for finding in result.documents
    ]
    notes = footnotes(((finding.id, finding.notes) for finding in result.documents), result.skipped)
    return f"{as_text(rows)}\n\n{LEGEND}{notes}"


def shown_ratio(finding: Finding) -> str:
    """Two figures, and a fraction below 1."""
    if (ratio := finding.likelihood_ratio) is None:
        return "none"
    size = float(f"{max(ratio, 1 / ratio):.2g}")
    return f"{'1/' * (ratio < 1 < size)}{size:,g}{' (limit)' * finding.bounded}"
