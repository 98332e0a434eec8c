"""`serve`."""

from typing import Annotated

import typer
from typer import Option

from whowrote.tasks.options import OPTIONS

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="The port; 0 takes any free one.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the page's address.")] = False,
    no_cache: Annotated[bool, Option("--no-cache", help=OPTIONS["cache"].help)] = False,
) -> None:
    """Attribute, verify and explore in your browser, on this machine only."""
    from whowrote.web.server import serve

    serve(port, browse=not no_browser, cache=not no_cache)
