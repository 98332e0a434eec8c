"""`verify`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from whowrote.cli import options as o

app = typer.Typer()


@app.command()
def verify(
    known: Annotated[Path, Argument(help="One person's texts, or a saved model.", show_default=False)],
    questioned: o.Questioned,
    reference: Annotated[
        Path | None, Option(metavar="TEXTS", help="The cohort: other writers' texts of the questioned kind.")
    ] = None,
    author: Annotated[
        str | None, Option(metavar="NAME", help="The person, if KNOWN has several authors. The rest join the cohort.")
    ] = None,
    method: Annotated[str | None, Option(metavar="NAME", help="fusion (the default) or surface.")] = None,
    form: o.Format = "table",
    language: o.Language = None,
    known_language: o.KnownLanguage = None,
    questioned_language: o.QuestionedLanguage = None,
    encoding: o.Encoding = None,
    split_by: o.SplitBy = None,
    topic_free: o.TopicFree = False,
    keep_typography: o.KeepTypography = False,
    parser: o.Parser = None,
    no_cache: o.NoCache = False,
    resources: o.Resources = None,
) -> None:
    """Did this one person write each questioned text?"""
    from whowrote.api import verification

    result = verification.verify(
        known, questioned, reference=reference, author=author, language=language, known_language=known_language,
        questioned_language=questioned_language, encoding=encoding, split_by=split_by, method=method,
        topic_free=topic_free, parser=parser, cache=not no_cache, resources=resources, keep_typography=keep_typography,
    )  # fmt: skip
    o.show(result, form)
