"""`methods` and `pan18_search`."""

from pathlib import Path

from whowrote.report.methods import Listing, method_listing, search_listing
from whowrote.storage import planned_outputs, release_input, user_path, write_text


def methods(name: str | None = None) -> Listing:
    """The named methods, or the parameters of the one called `name`.

    >>> methods("cosine-delta").rows()[1]["parameter"]
    'mfw'
    """
    return method_listing(name)


def pan18_search(collection: str | Path, output: str | Path | None = None) -> Listing:
    """Search 2,160 settings on each problem, and fix parameters by majority. `output` is a TOML file for `--method`."""
    from whowrote.corpus.pan.attribution import read_problems
    from whowrote.evaluation.wide_search import wide_search

    outputs = [] if output is None else [user_path(output)]
    for path in outputs:
        if path.suffix == ".toml":  # An earlier call may have used the method that this one renews.
            release_input(path)
    with planned_outputs(outputs):
        search = wide_search(read_problems(user_path(collection)))
    for path in outputs:
        write_text(path, search.to_toml())
    return search_listing(search)
