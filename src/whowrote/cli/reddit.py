"""`reddit`: corpora from Pushshift's dumps."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from whowrote.cli import options as o
from whowrote.cli.terminal import printable
from whowrote.errors import require_extra

app = typer.Typer(help="Build corpora from Pushshift's Reddit dumps.", no_args_is_help=True)


def _require_libraries() -> None:
    for module in ("duckdb", "langdetect", "pyzstd"):
        require_extra(module, "reddit", "Building Reddit corpora")


@app.command("filter")
def filter_command(
    dumps: Annotated[list[Path], Argument(help="Comment dumps: .zst, .bz2, .xz, .gz or plain JSON Lines.")],
    store: Annotated[Path, Option("--output", "-o", help="The store: a new folder, or one to add to or resume.")],
    rules: Annotated[
        Literal["default", "thesis"], Option(help="thesis: exactly its sections 3.5 and 3.6, with the slow langdetect.")
    ] = "default",
    min_characters: Annotated[int, Option(help="Least length, once links and quotations are out.")] = 1000,
    min_words: Annotated[int, Option(help="Least words, without punctuation.")] = 50,
    min_distinct_words: Annotated[int, Option(help="Least different words, in lower case.")] = 20,
    min_language_probability: Annotated[float, Option(help="How sure the language must be, from 0 to 1.")] = 0.99,
    max_line_bytes: Annotated[int, Option(help="Longer lines are counted and passed over.")] = 1 << 20,
    bot: Annotated[list[str] | None, Option(help="Another account to drop. May be repeated.")] = None,
    scheduler: o.Scheduler = None,
) -> None:
    """Keep the long, clean comments of dumps in a store. Run it again to resume, or to add dumps."""
    _require_libraries()
    from whowrote.parallel import on_cluster
    from whowrote.reddit.filtering import filter_dumps
    from whowrote.reddit.rules import Rules
    from whowrote.reddit.selection import account_names
    from whowrote.reddit.summaries import dropped

    thresholds = (min_characters, min_words, min_distinct_words, min_language_probability, max_line_bytes)
    with on_cluster(scheduler):
        result = filter_dumps(dumps, store, Rules(rules, *thresholds, tuple(account_names(bot or []))))
    print(dropped(result.counts))
    result.check()


@app.command("compose")
def compose_command(
    context: typer.Context,
    store: Annotated[Path, Argument(help="What `reddit filter` made.")],
    corpus: Annotated[
        Path | None, Option("--output", "-o", help="The corpus's folder. Without it, only the summaries are shown.")
    ] = None,
    preset: Annotated[
        str | None, Option(help="R1-DE, R2-ES, R3-PT, R4-NL, R5-FR or R6-AR. Other options override it.")
    ] = None,
    target: Annotated[
        Literal["author", "subreddit"] | None, Option(help="What the classes are; author if unset.")
    ] = None,
    group: Annotated[
        Literal["language", "subreddit"] | None, Option(help="Each class needs --min-texts in every value of this.")
    ] = None,
    author: Annotated[list[str] | None, Option(help="Only these authors. Repeat it, or use commas.")] = None,
    language: Annotated[list[str] | None, Option(help="Only these languages.")] = None,
    subreddit: Annotated[list[str] | None, Option(help="Only these subreddits.")] = None,
    min_characters: Annotated[int | None, Option(help="Least length of a text; the store's if unset.")] = None,
    min_texts: Annotated[int | None, Option(help="Least texts a class, or a class and group; 10 if unset.")] = None,
    key_file: Annotated[Path | None, Option(help="The secret behind the pseudonyms; your own if unset.")] = None,
    real_names: Annotated[bool, Option("--real-names", help="Keep user names and Reddit's ids.")] = False,
    memory: Annotated[str, Option(help="Past this much, the query works on disk.")] = "2GB",
) -> None:
    """Choose a corpus from a store: cross-language, cross-topic or mixed."""
    _require_libraries()
    from whowrote.reddit.composing import compose
    from whowrote.reddit.pseudonyms import Pseudonyms
    from whowrote.reddit.selection import choose

    if real_names:
        o.warn_if_given(context, "with --real-names", "key_file")
    restrictions = {"authors": author, "languages": language, "subreddits": subreddit}
    selection = choose(
        preset, target=target, group=group, min_characters=min_characters, min_texts=min_texts, **restrictions
    )
    tables = compose(store, corpus, selection, None if real_names else Pseudonyms.from_file(key_file), memory)
    print(printable("\n\n".join(map(str, tables))))
