"""`verify`."""

from dataclasses import dataclass
from typing import Any

from whowrote.api.inputs import read_as, read_known
from whowrote.corpus import Source
from whowrote.models.settings import Settings
from whowrote.report.tables import as_csv, as_frame
from whowrote.report.verification import finding_rows, finding_table
from whowrote.tasks import verification


@dataclass(frozen=True)
class VerificationResult(verification.Verification):
    def __str__(self) -> str:
        return finding_table(self)

    def to_csv(self) -> str:
        return as_csv(finding_rows(self))

    def to_frame(self) -> Any:
        """A Polars data frame with a row for each questioned text."""
        return as_frame(finding_rows(self))


def verify(
    known: Source,
    questioned: Source,
    *,
    reference: Source | None = None,
    author: str | None = None,
    language: str | None = None,
    known_language: str | None = None,
    questioned_language: str | None = None,
    encoding: str | None = None,
    split_by: str | None = None,
    **settings: Any,
) -> VerificationResult:
    """Did one person write each questioned text? `known` may be a saved model, and `settings` are those of `Settings`.

    All known texts are taken to be that person's, unless `author` picks one of their authors.
    """
    chosen = Settings(**settings)
    theirs = questioned_language or language
    result = verification.verify(
        read_known(known, author is not None, known_language or language, encoding, split_by),
        read_as("Questioned", questioned, False, theirs, encoding, split_by),
        None if reference is None else read_as("Reference", reference, False, theirs, encoding, split_by),
        chosen,
        author,
    )
    return VerificationResult(**vars(result))
