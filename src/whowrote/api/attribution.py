"""`attribute` and `train`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whowrote.api.inputs import read_as, read_known
from whowrote.corpus import Source
from whowrote.errors import InputError
from whowrote.models.saved import is_saved_model
from whowrote.models.settings import Settings
from whowrote.progress import log
from whowrote.report.answers import answer_rows, answer_table
from whowrote.report.tables import as_csv, as_frame
from whowrote.tasks import attribution
from whowrote.tasks.answers import Attribution


@dataclass(frozen=True)
class AttributionResult(Attribution):
    def __str__(self) -> str:
        return answer_table(self)

    def to_csv(self) -> str:
        return as_csv(answer_rows(self))

    def to_frame(self) -> Any:
        """A Polars data frame with a row for each questioned text."""
        return as_frame(answer_rows(self))

    def report(self, path: str | Path) -> None:
        """Write the verdicts and their evidence as one HTML file."""
        from whowrote.report.case import write_report

        write_report(self, path)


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
    **settings: Any,
) -> AttributionResult:
    """Who wrote each questioned text? `known` may be a saved model, and `settings` are those of `Settings`."""
    chosen = Settings(**settings)
    theirs = questioned_language or language
    result = attribution.attribute(
        read_known(known, True, known_language or language, encoding),
        read_as("Questioned", questioned, False, theirs, encoding),
        None if reference is None else read_as("Reference", reference, False, theirs, encoding),
        chosen,
        closed,
    )
    return AttributionResult(**vars(result))


def train(
    known: Source, output: str | Path, *, language: str | None = None, encoding: str | None = None, **settings: Any
) -> Path:
    """Save a model that stands for the known texts."""
    chosen, path = Settings(**settings), Path(output).expanduser()
    if path.exists() and not is_saved_model(path):
        raise InputError(f"{path} exists and is not a model. Choose another name, such as case.whowrote.")
    corpus = read_as("Known", known, True, language, encoding)
    for entry in corpus.skipped:
        log.warning(f"Skipped {entry.id}: it {entry.reason}.")
    attribution.train(corpus, path, chosen)
    return path
