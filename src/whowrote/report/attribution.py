"""The results of `attribute` and `verify`."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from whowrote.arrays import Row
from whowrote.calibration.verdicts import Answer
from whowrote.corpus import abridged
from whowrote.errors import InputError
from whowrote.models.table import Ability, methods_with
from whowrote.progress import log
from whowrote.report.evidence import EvidenceResult
from whowrote.report.result import Result
from whowrote.report.tables import as_text, footnotes, percent
from whowrote.tasks.attribution import Attribution
from whowrote.tasks.evidence import explain
from whowrote.tasks.verification import Finding, Verification


@dataclass(frozen=True)
class AttributionResult(Attribution, Result):
    def __str__(self) -> str:
        rows = [
            {"text": answer.id, "language": answer.language, "words": answer.words, "verdict": answer.verdict}
            | {"likeliest": _likeliest(answer)}
            | ({} if answer.outsider is None or self.case.closed else {"none of these": _outsider(answer)})
            for answer in self.documents
        ]
        return as_text(rows) + footnotes(((answer.id, answer.notes) for answer in self.documents), self.skipped)

    def rows(self) -> list[Row]:
        return [
            {
                "id": answer.id,
                "language": answer.language,
                "words": answer.words,
                "author": answer.author,
                "verdict": answer.verdict,
                "outsider": answer.outsider,
                "first": answer.ranking[0].author,
                "first_probability": answer.ranking[0].probability,
                "second": answer.ranking[1].author,
                "second_probability": answer.ranking[1].probability,
                "notes": " ".join(answer.notes),
                "probability": answer.chances[0].probability,
            }
            for answer in self.documents
        ]

    def evidence(self, id: str) -> EvidenceResult:
        """Why the questioned text with this id has its first candidate before its second."""
        ids = [answer.id for answer in self.documents]
        if id not in ids:
            raise InputError(f'No questioned text has the id "{id}". Choose from: {abridged(ids)}.')
        return EvidenceResult(**vars(explain(self, [ids.index(id)])[0]))

    def with_evidence(self) -> "AttributionResult":
        """This result with every text's evidence in its table, JSON and rows, if its method gives any."""
        if not self.case.options.chosen.can(Ability.EXPLAINS):
            others = " or ".join(methods_with(Ability.EXPLAINS))
            log.warning(f"The method {self.method} gives no evidence. For that, use {others}.")
            return self
        found = [EvidenceResult(**vars(evidence)) for evidence in explain(self, range(len(self.documents)))]
        return ExplainedResult(self.method, self.documents, self.skipped, self.case, found)

    def report(self, path: str | Path) -> None:
        """Write the verdicts and their evidence as one HTML file."""
        from whowrote.report.case import write_report

        write_report(self, path)


@dataclass(frozen=True)
class ExplainedResult(AttributionResult):
    """Its rows are the listed features of all texts."""

    explained: list[EvidenceResult] = field(repr=False)

    def __str__(self) -> str:
        return "\n\n".join([super().__str__(), *map(str, self.explained)])

    def to_dict(self) -> dict[str, Any]:
        plain = super().to_dict()
        for document, evidence in zip(plain["documents"], self.explained, strict=True):
            document["evidence"] = evidence.to_dict()
        return plain

    def rows(self) -> list[Row]:
        return [row for evidence in self.explained for row in evidence.rows()]


def _likeliest(answer: Answer) -> str:
    """Where a verdict is withheld, the figures cannot be trusted, so only the order is shown."""
    return ", ".join(name if answer.withheld else f"{name} {percent(share)}" for name, share in answer.chances[:3])


def _outsider(answer: Answer) -> str:
    return "" if answer.withheld else percent(answer.outsider or 0)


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
