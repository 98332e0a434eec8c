"""`serve`."""

from typing import Annotated

import typer
from typer import Option

from whowrote.cli import options as o

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="The port; 0 takes any free one.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the page's address.")] = False,
    no_cache: o.NoCache = False,
) -> None:
    """Attribute, verify and explore in your browser, on this machine only."""
    from whowrote.web.server import serve

    serve(port, browse=not no_browser, cache=not no_cache)
