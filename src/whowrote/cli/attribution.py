"""`attribute`, `demo`, `train` and `pan`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from whowrote.cli import options as o

app = typer.Typer()
Evidence = Annotated[bool, Option("--evidence", help="Also print the features for and against each first candidate.")]


@app.command()
def demo(
    form: o.Format = "table", report: o.Report = None, evidence: Evidence = False, method: o.Method = None
) -> None:
    """Run `attribute` on a small bundled example."""
    from whowrote.progress import log

    folder = Path(__file__).parents[1] / "resources" / "demo"
    log.info("These texts are model-written, and their authors are invented. They show the tool, not its accuracy.")
    log.info("They were written as Ashcombe, an outsider who is as formal as Ashcombe, Brandt, and Quill in German.")
    log.info(f"whowrote attribute {folder / 'known'} {folder / 'questioned'}")
    attribute(folder / "known", folder / "questioned", form=form, report=report, evidence=evidence, method=method)


@app.command()
def attribute(
    known: o.Known,
    questioned: o.Questioned,
    reference: Annotated[
        Path | None, Option(metavar="TEXTS", help="Other writers' texts in the questioned language.")
    ] = None,
    closed: Annotated[bool, Option("--closed", help="You know that the author is one of the candidates.")] = False,
    method: o.Method = None,
    assignments: o.Parameters = None,
    form: o.Format = "table",
    report: o.Report = None,
    evidence: Evidence = False,
    language: o.Language = None,
    known_language: o.KnownLanguage = None,
    questioned_language: o.QuestionedLanguage = None,
    encoding: o.Encoding = None,
    split_by: o.SplitBy = None,
    topic_free: o.TopicFree = False,
    keep_typography: o.KeepTypography = False,
    translate: o.Translate = False,
    translation_model: o.TranslationModel = None,
    parser: o.Parser = None,
    no_cache: o.NoCache = False,
    resources: o.Resources = None,
) -> None:
    """Who wrote each questioned text?"""
    import whowrote

    result = whowrote.attribute(
        known, questioned, reference=reference, closed=closed, language=language, known_language=known_language,
        questioned_language=questioned_language, encoding=encoding, split_by=split_by, method=method,
        parameters=o.parameters(assignments), topic_free=topic_free, translate=translate,
        translation_model=translation_model, parser=parser, cache=not no_cache, resources=resources,
        keep_typography=keep_typography,
    )  # fmt: skip
    o.show(result.with_evidence() if evidence else result, form)
    if report:
        result.report(report)


@app.command()
def train(
    known: o.Texts,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE.whowrote", help="Where to save the model.")],
    method: o.Method = None,
    language: o.Language = None,
    encoding: o.Encoding = None,
    split_by: o.SplitBy = None,
    topic_free: o.TopicFree = False,
    keep_typography: o.KeepTypography = False,
    translate: o.Translate = False,
    translation_model: o.TranslationModel = None,
    parser: o.Parser = None,
    no_cache: o.NoCache = False,
    resources: o.Resources = None,
) -> None:
    """Save a model that stands for the known texts."""
    import whowrote

    path = whowrote.train(
        known, output, language=language, encoding=encoding, split_by=split_by, method=method, topic_free=topic_free,
        translate=translate, translation_model=translation_model, parser=parser, cache=not no_cache,
        keep_typography=keep_typography, resources=resources,
    )  # fmt: skip
    print(path)


@app.command()
def pan(
    collection: Annotated[Path, Option("--input", "-i", help="A PAN collection's folder, or its pairs.jsonl.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder for the answer files.")],
    closed: Annotated[bool, Option("--closed", help="Every text is by a candidate, as in PAN 2018.")] = False,
    method: o.Method = None,
    assignments: o.Parameters = None,
    keep_typography: o.KeepTypography = False,
    no_cache: o.NoCache = False,
    resources: o.Resources = None,
) -> None:
    """Read a PAN collection and write its answer files."""
    from whowrote.evaluation.pan import answer_collection
    from whowrote.models.settings import Settings

    settings = Settings(
        method, o.parameters(assignments), cache=not no_cache, resources=resources, keep_typography=keep_typography
    )
    for path in answer_collection(collection, output, settings, closed):
        print(path)
