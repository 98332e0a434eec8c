"""`parse` and `grams`."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from whowrote.cli import options as o
from whowrote.cli.terminal import write_out

app = typer.Typer()
Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", callback=o.planned(), help="Write here, not to standard output."),
]
Label = Literal["upos", "relation", "both", "xpos", "lemma", "word"]
_IDLE_BY_SHAPE = {"anc": ["siblings", "leaves"], "sib": ["ancestors", "leaves"], "inv": ["leaves"], "pq": []}


@app.command()
def parse(
    corpus: o.Texts,
    output: Output = None,
    language: o.Language = None,
    encoding: o.Encoding = None,
    split_by: o.SplitBy = None,
    parser: o.Parser = None,
    unconverted: Annotated[bool, Option("--unconverted", help="Keep the parser's own scheme of trees.")] = False,
    no_cache: o.NoCache = False,
    scheduler: o.Scheduler = None,
) -> None:
    """Parse texts into Universal Dependencies, as CoNLL-U."""
    from whowrote.api.extraction import conllu, read_any
    from whowrote.grammar import ParseOptions
    from whowrote.parallel import on_cluster

    options = ParseOptions(not no_cache, not unconverted, parser or "spacy")
    with on_cluster(scheduler):
        write_out(conllu(read_any(corpus, language, encoding, split_by), options), output)


@app.command()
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
    language: o.Language = None,
    encoding: o.Encoding = None,
    split_by: o.SplitBy = None,
    parser: o.Parser = None,
    no_cache: o.NoCache = False,
) -> None:
    """Write each text's DT-grams or n-grams."""
    from whowrote.api.extraction import gram_counts, gram_sequences, read_any
    from whowrote.features.grams import dtgram_view, ngram_view
    from whowrote.features.trees import Shape
    from whowrote.grammar import ParseOptions
    from whowrote.report.grams import gram_lines

    tree = Shape(shape, ancestors, siblings, leaves, sequence or "depth")
    view = ngram_view(unit, size, lowercase) if unit else dtgram_view(tree, label, lowercase)
    if unit:
        o.warn_if_given(context, "with --unit", "shape", "ancestors", "siblings", "label", "leaves")
    else:
        o.warn_if_given(context, "without --unit", "size")
        o.warn_if_given(context, f"with --shape {shape}", *_IDLE_BY_SHAPE[shape])
    if (unit or label) not in ("char", "word", "lemma"):
        o.warn_if_given(context, "on tags and relations", "lowercase")
    if not view.needs_trees:
        o.warn_if_given(context, f"with --unit {unit}, which needs no parser", "parser")
    if sequence:
        o.warn_if_given(context, "with --sequence", "top")
    if unit and sequence == "breadth":
        o.warn_if_given(context, "on the order of plain n-grams, which follow the text", "sequence")
    texts, options = (
        read_any(corpus, language, encoding, split_by),
        ParseOptions(not no_cache, parser=parser or "spacy"),
    )
    found = gram_sequences(texts, view, options) if sequence else gram_counts(texts, view, options, top)
    write_out(gram_lines(found, form), output)
