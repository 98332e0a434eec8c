"""`attribute` and `train`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from whowrote.api.inputs import read_as, read_known, side_languages
from whowrote.corpus import Source
from whowrote.corpus.texts import abridged
from whowrote.errors import InputError
from whowrote.models.methods import FUSED
from whowrote.models.saved import is_saved_model
from whowrote.models.settings import Settings
from whowrote.progress import log
from whowrote.report.answers import answer_rows, answer_table
from whowrote.report.evidence import evidence_rows, evidence_table
from whowrote.report.tables import as_csv, as_frame
from whowrote.storage import release_input, user_path
from whowrote.tasks import attribution
from whowrote.tasks.answers import Attribution
from whowrote.tasks.evidence import Evidence, explain
from whowrote.unused import one_run


@dataclass(frozen=True)
class EvidenceResult(Evidence):
    def __str__(self) -> str:
        return evidence_table(self)

    def to_csv(self) -> str:
        return as_csv(evidence_rows(self))

    def to_frame(self) -> Any:
        """A Polars data frame with a row for each listed feature."""
        return as_frame(evidence_rows(self))


@dataclass(frozen=True)
class AttributionResult(Attribution):
    def __str__(self) -> str:
        return answer_table(self)

    def to_csv(self) -> str:
        return as_csv(self._rows())

    def to_frame(self) -> Any:
        """A Polars data frame with a row for each questioned text."""
        return as_frame(self._rows())

    def _rows(self) -> list[dict[str, Any]]:
        return answer_rows(self)

    def evidence(self, id: str) -> EvidenceResult:
        """Why the questioned text with this id has its first candidate before its second."""
        ids = [answer.id for answer in self.documents]
        if id not in ids:
            raise InputError(f'No questioned text has the id "{id}". Choose from: {abridged(ids)}.')
        return EvidenceResult(**vars(explain(self, [ids.index(id)])[0]))

    def with_evidence(self) -> "AttributionResult":
        """This result with every text's evidence in its table, JSON and rows, if its method gives any."""
        if self.case.model is None:
            log.warning(f"The method {self.method} gives no evidence. For that, use {' or '.join(FUSED)}.")
            return self
        found = explain(self, range(len(self.documents)))
        return ExplainedResult(self.method, self.documents, self.skipped, self.case, found)

    def report(self, path: str | Path) -> None:
        """Write the verdicts and their evidence as one HTML file."""
        from whowrote.report.case import write_report

        write_report(self, path)


@dataclass(frozen=True)
class ExplainedResult(AttributionResult):
    """Its rows are the listed features of all texts."""

    explained: list[Evidence] = field(repr=False)

    def __str__(self) -> str:
        return "\n\n".join([answer_table(self), *map(evidence_table, self.explained)])

    def to_dict(self) -> dict[str, Any]:
        plain = super().to_dict()
        for document, evidence in zip(plain["documents"], self.explained, strict=True):
            document["evidence"] = evidence.to_dict()
        return plain

    def _rows(self) -> list[dict[str, Any]]:
        return [row for evidence in self.explained for row in evidence_rows(evidence)]


@one_run()
def attribute(
    known: Source,
    questioned: Source,
    *,
    reference: Source | None = None,
    closed: bool = False,
    language: str | None = None,
    known_language: str | None = None,
    questioned_language: str | None = None,
    encoding: str | None = None,
    split_by: str | None = None,
    **settings: Any,
) -> AttributionResult:
    """Who wrote each questioned text? `known` may be a saved model, and `settings` are those of `Settings`."""
    chosen = Settings(**settings)
    ours, theirs = side_languages(known, language, known_language, questioned_language)
    result = attribution.attribute(
        read_known(known, True, ours, encoding, split_by),
        read_as("Questioned", questioned, False, theirs, encoding, split_by),
        None if reference is None else read_as("Reference", reference, False, theirs, encoding, split_by),
        chosen,
        closed,
    )
    return AttributionResult(**vars(result))


def train(
    known: Source,
    output: str | Path,
    *,
    language: str | None = None,
    encoding: str | None = None,
    split_by: str | None = None,
    **settings: Any,
) -> Path:
    """Save a model that stands for the known texts."""
    chosen, path = Settings(**settings), user_path(output)
    if path.exists() and not is_saved_model(path):
        raise InputError(f"{path} exists and is not a model. Choose another name, such as case.whowrote.")
    release_input(path)  # An earlier call may have used the model that this one renews.
    corpus = read_as("Known", known, True, language, encoding, split_by)
    for entry in corpus.skipped:
        log.warning(str(entry))
    attribution.train(corpus, path, chosen)
    return path
