"""`parse`, `grams` and `read`: what whowrote makes of texts."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Option

from whowrote.cli import options as o
from whowrote.cli.terminal import write_out
from whowrote.tasks.options import Options, Stage

app = typer.Typer()
Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", callback=o.planned(), help="Write here, not to standard output."),
]
Label = Literal["upos", "relation", "both", "xpos", "lemma", "word"]


@app.command()
@o.taking(Stage.READING | Stage.PARSING)
def parse(
    corpus: o.Texts,
    output: Output = None,
    unconverted: Annotated[bool, Option("--unconverted", help="Keep the parser's own scheme of trees.")] = False,
    scheduler: o.Scheduler = None,
    **options: Any,
) -> None:
    """Parse texts into Universal Dependencies, as CoNLL-U."""
    from whowrote.parallel import on_cluster
    from whowrote.report.extraction import conllu_document
    from whowrote.tasks.extraction import trees
    from whowrote.tasks.inputs import parse_options, read_texts

    chosen = Options(**options)
    with on_cluster(scheduler):
        parsed = trees(read_texts("Corpus", corpus, chosen), replace(parse_options(chosen), convert=not unconverted))
    write_out((conllu_document(text, parse) for text, parse in parsed), output)


@app.command()
@o.taking(Stage.READING | Stage.PARSING)
def grams(
    context: typer.Context,
    corpus: o.Texts,
    output: Output = None,
    shape: Annotated[Literal["anc", "sib", "pq", "inv"], Option(help="The DT-grams' shape.")] = "pq",
    ancestors: Annotated[int, Option(help="The length of the chain.")] = 2,
    siblings: Annotated[int, Option(help="The width of the window.")] = 3,
    label: Annotated[Label, Option(help="What stands for a node.")] = "upos",
    leaves: Annotated[bool, Option("--leaves", help="Give each leaf a pq gram of its own.")] = False,
    unit: Annotated[Literal["char", Label] | None, Option(help="Count plain n-grams of these, not DT-grams.")] = None,
    size: Annotated[tuple[int, int], Option(metavar="LEAST GREATEST", help="The plain n-grams' sizes.")] = (3, 3),
    lowercase: Annotated[bool, Option("--lowercase", help="Ignore letter case.")] = False,
    sequence: Annotated[
        Literal["depth", "breadth"] | None, Option(help="List the grams in this order, uncounted.")
    ] = None,
    top: Annotated[int | None, Option(min=1, help="Count only so many of the commonest grams.")] = None,
    form: Annotated[Literal["csv", "json"], Option("--format", help="A row a gram, or a JSON line a text.")] = "csv",
    **options: Any,
) -> None:
    """Write each text's DT-grams or n-grams."""
    from whowrote.features.grams import dtgram_view, ngram_view
    from whowrote.features.trees import Shape
    from whowrote.report.extraction import gram_lines
    from whowrote.tasks.extraction import gram_counts, gram_sequences, idle_gram_options
    from whowrote.tasks.inputs import parse_options, read_texts

    chosen, tree = Options(**options), Shape(shape, ancestors, siblings, leaves, sequence or "depth")
    view = ngram_view(unit, size, lowercase) if unit else dtgram_view(tree, label, lowercase)
    for why, names in idle_gram_options(unit, shape, label, sequence).items():
        o.warn_if_given(context, why, *names)
    texts, parsing = read_texts("Corpus", corpus, chosen), parse_options(chosen)
    found = gram_sequences(texts, view, parsing) if sequence else gram_counts(texts, view, parsing, top)
    write_out(gram_lines(found, form), output)


@app.command()
@o.taking(Stage.READING)
def read(
    corpus: Annotated[Path, typer.Argument(help="A folder, a zip, a table or one file.")],
    format: Annotated[Literal["table", "json"], typer.Option(help="The table shows how each text starts.")] = "table",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also write each kept text into this new folder.")
    ] = None,
    dropped: Annotated[bool, typer.Option("--dropped", help="Also show the words that were left out.")] = False,
    **options: Any,
) -> None:
    """Show what is kept of your files: each text's author, language, length and words, and what was left out."""
    from whowrote.report import listing
    from whowrote.tasks.inputs import read_texts

    found = read_texts("Read", corpus, Options(**options), warn=False)
    if output:
        listing.write_texts(found, output)
    print((listing.as_json if format == "json" else listing.as_table)(found, dropped))
