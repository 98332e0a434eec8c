"""`attribute`, `train` and `verify`."""

from pathlib import Path
from typing import Any

from whowrote.api.keywords import taking
from whowrote.corpus import Source
from whowrote.report.attribution import AttributionResult, VerificationResult
from whowrote.storage import user_path
from whowrote.tasks import attribution, verification
from whowrote.tasks.case import Case
from whowrote.tasks.options import Options, Stage


@taking(Stage.ATTRIBUTING)
def attribute(
    known: Source, questioned: Source, *, reference: Source | None = None, **options: Any
) -> AttributionResult:
    """Who wrote each questioned text?

    Parameters:
        known: Texts by two or more candidates, as `read_corpus` takes them, or the path of a saved model.
        questioned: The texts in question. Each is judged by itself.
        reference: Other writers' texts in the questioned language, for a comparison across languages.

    >>> answer = attribute(demo / "known", demo / "questioned", method="surface").documents[0]
    >>> answer.verdict, len(answer.ranking)
    ('Ashcombe', 3)
    """
    case = Case.read(known, questioned, reference, Options(**options))
    return AttributionResult(**vars(attribution.attribute(case)))


@taking(Stage.TRAINING)
def train(known: Source, output: str | Path, **options: Any) -> Path:
    """Save a model that stands for the known texts, and give its path.

    Parameters:
        known: Texts with their authors, as `read_corpus` takes them.
        output: Where to save the model.

    >>> attribute(train(demo / "known", "case.whowrote", method="surface"), demo / "questioned").method
    'surface'
    """
    attribution.train(known, path := user_path(output), Options(**options))
    return path


@taking(Stage.VERIFYING)
def verify(
    known: Source, questioned: Source, *, reference: Source | None = None, author: str | None = None, **options: Any
) -> VerificationResult:
    """Did one person write each questioned text?

    Parameters:
        known: That person's texts, or the path of a saved model. All texts in a folder are taken to be theirs.
        questioned: The texts in question. Each gets a likelihood ratio.
        reference: The cohort: other writers' texts of the questioned kind.
        author: The person, where the known texts have several authors. The others join the cohort.

    >>> verify(demo / "known" / "Ashcombe", demo / "questioned", method="surface").documents[0].condition
    'profiles'
    """
    case = verification.read_case(known, questioned, reference, Options(**options), author)
    return VerificationResult(**vars(verification.verify(case, author)))
