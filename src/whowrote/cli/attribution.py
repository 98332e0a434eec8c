"""`attribute`, `demo`, `train`, `pan` and `verify`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import whowrote
from whowrote.cli import options as o
from whowrote.tasks.options import OPTIONS, Options, Stage

app = typer.Typer()
Evidence = Annotated[bool, Option("--evidence", help="Also print the features for and against each first candidate.")]


@app.command()
def demo(
    form: o.Format = "table",
    report: o.Report = None,
    evidence: Evidence = False,
    method: Annotated[str | None, Option(metavar="NAME", help=OPTIONS["method"].help)] = None,
) -> None:
    """Run `attribute` on a small bundled example."""
    from whowrote.progress import log

    folder = Path(__file__).parents[1] / "resources" / "demo"
    log.info("These texts are model-written, and their authors are invented. They show the tool, not its accuracy.")
    log.info("They were written as Ashcombe, an outsider who is as formal as Ashcombe, Brandt, and Quill in German.")
    log.info(f"whowrote attribute {folder / 'known'} {folder / 'questioned'}")
    attribute(folder / "known", folder / "questioned", form=form, report=report, evidence=evidence, method=method)


@app.command()
@o.taking(Stage.ATTRIBUTING)
def attribute(
    known: o.Known,
    questioned: o.Questioned,
    reference: Annotated[
        Path | None, Option(metavar="TEXTS", help="Other writers' texts in the questioned language.")
    ] = None,
    form: o.Format = "table",
    report: o.Report = None,
    evidence: Evidence = False,
    **options: Any,
) -> None:
    """Who wrote each questioned text?"""
    result = whowrote.attribute(known, questioned, reference=reference, **options)
    o.show(result.with_evidence() if evidence else result, form)
    if report:
        result.report(report)


@app.command()
@o.taking(Stage.TRAINING)
def train(
    known: o.Texts,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE.whowrote", help="Where to save the model.")],
    **options: Any,
) -> None:
    """Save a model that stands for the known texts."""
    print(whowrote.train(known, output, **options))


@app.command()
@o.taking(Stage.ATTRIBUTING & ~(Stage.READING | Stage.SIDES))
def pan(
    collection: Annotated[Path, Option("--input", "-i", help="A PAN collection's folder, or its pairs.jsonl.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder for the answer files.")],
    risk: Annotated[float | None, Option(metavar="SHARE", help="As in `attribute`; else 0.2, which suits F1.")] = None,
    **options: Any,
) -> None:
    """Read a PAN collection and write its answer files."""
    from whowrote.tasks.pan import answer_collection

    for path in answer_collection(collection, output, Options(**options), risk):
        print(path)


@app.command()
@o.taking(Stage.VERIFYING)
def verify(
    known: Annotated[Path, Argument(help="One person's texts, or a saved model.", show_default=False)],
    questioned: o.Questioned,
    reference: Annotated[
        Path | None, Option(metavar="TEXTS", help="The cohort: other writers' texts of the questioned kind.")
    ] = None,
    author: Annotated[
        str | None, Option(metavar="NAME", help="The person, if KNOWN has several authors. The rest join the cohort.")
    ] = None,
    form: o.Format = "table",
    **options: Any,
) -> None:
    """Did this one person write each questioned text?"""
    o.show(whowrote.verify(known, questioned, reference=reference, author=author, **options), form)
