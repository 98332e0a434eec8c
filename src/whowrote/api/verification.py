"""`verify`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from whowrote.api.inputs import announced, read_as, read_known, saved_model, side_languages
from whowrote.corpus import Corpus, Source
from whowrote.corpus.loading import survey_corpus
from whowrote.models.settings import Settings
from whowrote.report.tables import as_csv, as_frame
from whowrote.report.verification import finding_rows, finding_table
from whowrote.tasks import verification
from whowrote.unused import one_run


@dataclass(frozen=True)
class VerificationResult(verification.Verification):
    def __str__(self) -> str:
        return finding_table(self)

    def to_csv(self) -> str:
        return as_csv(finding_rows(self))

    def to_frame(self) -> Any:
        """A Polars data frame with a row for each questioned text."""
        return as_frame(finding_rows(self))


@one_run()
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

    All texts in a folder are taken to be that person's, unless `author` picks one of their authors. Where a table,
    senders or a saved model name several, `author` is needed.
    """
    chosen = Settings(**settings)
    ours, theirs = side_languages(known, language, known_language, questioned_language)
    by_id = isinstance(known, Mapping) and all(isinstance(text, str | os.PathLike) for text in known.values())
    if author is not None or by_id or isinstance(known, Corpus) or saved_model(known):
        own = read_known(known, author is not None, ours, encoding, split_by)
    else:  # No text needs a name, but the names that there are must be seen.
        own = announced("Known", survey_corpus(known, language=ours, encoding=encoding, split_by=split_by))
    result = verification.verify(
        own,
        read_as("Questioned", questioned, False, theirs, encoding, split_by),
        None if reference is None else read_as("Reference", reference, False, theirs, encoding, split_by),
        chosen,
        author,
    )
    return VerificationResult(**vars(result))
