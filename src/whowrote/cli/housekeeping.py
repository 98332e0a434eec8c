"""`models`, `cache` and `serve`: what whowrote keeps and runs on this machine."""

from pathlib import Path
from typing import Annotated

import typer

from whowrote.tasks.options import OPTIONS

models = typer.Typer(help="The parsers on this machine.", no_args_is_help=True)
cache = typer.Typer(help="What is kept of your texts on disk.", no_args_is_help=True)


@models.command("list")
def list_models() -> None:
    """Show which languages have a parser, and which of those are installed."""
    from whowrote.corpus.language_codes import language_name
    from whowrote.grammar import pipelines

    installed = pipelines.installed()
    for code in sorted({*pipelines.LANGUAGES, *installed}):
        found = installed.get(code)
        state = f"{found.name} {found.version}" if found else "fetched on first use"
        terms = pipelines.terms(found.licence if found else pipelines.LICENCES[code])
        extra = ' (needs the "cjk" extra)' if pipelines.lacks_tokeniser(code) else ""
        print(f"{code}  {language_name(code):<16} {state}{extra}, {terms}")


@models.command()
def get(
    wanted: Annotated[list[str], typer.Argument(help="Language codes, or pipelines as folders or package files.")],
) -> None:
    """Fetch parsers now, or install them from files on a machine with no network."""
    from whowrote.corpus.language_codes import language_code
    from whowrote.grammar import pipelines

    for name in wanted:
        if name.isalpha() and not Path(name, "config.cfg").exists():
            code = language_code(name)
            pipeline = pipelines.installed().get(code) or pipelines.fetch(code)
        else:
            pipeline = pipelines.install(Path(name))
        print(f"{pipeline.name} {pipeline.version} ({pipelines.terms(pipeline.licence)}) is in {pipeline.path}")


@models.command()
def remove(languages: Annotated[list[str], typer.Argument(help="Language codes.")]) -> None:
    """Delete parsers."""
    from whowrote.corpus.language_codes import language_code
    from whowrote.grammar import pipelines

    for language in languages:
        print(f"Removed {pipelines.remove(language_code(language)).name}")


@cache.command()
def info() -> None:
    """Show where the cache is and how much it holds."""
    from whowrote.grammar.cache import KEPT_DAYS, cache_path, cache_size

    entries, size = cache_size()
    print(f"{cache_path()}: {entries:,} entries, {size / 1e6:,.1f} MB.")
    print(f"Each is encrypted, opens only with its own text, and is deleted once unused for {KEPT_DAYS} days.")


@cache.command()
def clear() -> None:
    """Delete all that is kept of your texts. Parsers stay."""
    from whowrote.grammar.cache import cache_path, clear_cache

    clear_cache()
    print(f"Cleared {cache_path().parent}")


def serve(
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 takes any free one.")] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
    no_cache: Annotated[bool, typer.Option("--no-cache", help=OPTIONS["cache"].help)] = False,
) -> None:
    """Attribute, verify and explore in your browser, on this machine only."""
    from whowrote.web.server import serve

    serve(port, browse=not no_browser, cache=not no_cache)
