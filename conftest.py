"""What the examples in docstrings may use. All tests keep their texts out of the user's cache."""

import os
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from whowrote.storage import RESOURCES

# Looking for examples imports a module, which fails for one that needs an extra.
collect_ignore = [str(path) for path in Path(__file__).parent.glob("src/**/*.py") if b">>>" not in path.read_bytes()]


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests share the user's parsers, to fetch each once, but keep their texts out of the user's cache."""
    pipelines = Path(os.environ.get("WHOWROTE_CACHE") or user_cache_path("whowrote")) / "pipelines"
    pipelines.mkdir(parents=True, exist_ok=True)
    folder = tmp_path_factory.mktemp("cache")
    (folder / "pipelines").symlink_to(pipelines, target_is_directory=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WHOWROTE_CACHE", str(folder))
        yield folder


@pytest.fixture(autouse=True)
def example_folder(request, doctest_namespace):
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace["demo"] = RESOURCES / "demo"
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
