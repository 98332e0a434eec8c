"""Fetching is tested against a server on loopback, with conda-forge's index stood in for."""

import hashlib
import json
import os
import shutil
import signal
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
import rattler

from whowrote.corpus.texts import Text
from whowrote.errors import InputError
from whowrote.grammar import parse_texts, pipelines

FINNISH = Text("a", "Hyvää päivää.", language="fi")


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("WHOWROTE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "pipelines"


@pytest.fixture
def package(tmp_path):
    """The layout of a pipeline's package, with no weights."""
    folder = tmp_path / "package" / "fi_core_news_md" / "fi_core_news_md-3.8.0"
    (folder / "parser").mkdir(parents=True)
    (folder / "parser" / "model").touch()
    (folder / "config.cfg").touch()
    meta = {"lang": "fi", "name": "core_news_md", "version": "3.8.0", "license": "CC BY-NC 4.0"}
    (folder / "meta.json").write_text(json.dumps(meta))
    return tmp_path / "package"


@pytest.fixture
def channel(package, tmp_path, monkeypatch):
    body = Path(shutil.make_archive(tmp_path / "served", "gztar", package)).read_bytes()
    record = SimpleNamespace(size=len(body), license="MIT", file_name="fi.tar.gz", sha256=hashlib.sha256(body).digest())
    state = SimpleNamespace(record=record, halfway=lambda: None, finished=False)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:50])
            state.halfway()
            state.finished = True
            with suppress(ConnectionError):
                self.wfile.write(body[50:])

    class Gateway:
        def __init__(self, **_):
            pass

        async def query(self, *_, **__):
            if isinstance(state.record, Exception):
                raise state.record
            return [[state.record]]

    monkeypatch.setattr(rattler, "Gateway", Gateway)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        record.url = f"http://127.0.0.1:{server.server_port}/fi.tar.gz"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield state
        server.shutdown()


def test_first_use_fetches_and_shows_the_licence(channel, store, caplog):
    caplog.set_level("INFO", "whowrote")
    assert pipelines.pipeline_for("fi").name == "fi_core_news_md"
    before, after = caplog.messages
    assert before.startswith("Fetching") and before.endswith("licence: CC BY-SA 4.0)")  # Not the index's MIT.
    assert "other terms (licence: CC BY-NC 4.0, which forbids commercial use)" in after
    assert [path.name for path in store.iterdir()] == ["fi"]


def test_the_listed_licences_are_the_pipelines_own(run, private_cache, monkeypatch):
    listed = run("models", "list").stdout.splitlines()
    assert [line[:2] for line in listed if "forbids commercial use" in line] == ["el", "it"]
    monkeypatch.setenv("WHOWROTE_CACHE", str(private_cache))
    pipelines.pipeline_for("es")
    for language, pipeline in pipelines.installed().items():
        if pipeline.name == pipelines.pipeline_name(language) and language in pipelines.LANGUAGES:
            assert pipelines.LICENCES[language] == pipeline.licence


def test_a_pipeline_that_cannot_be_fetched_gives_the_remedies(channel, store):
    channel.record = OSError("no route\nand a long trace")
    with pytest.raises(InputError, match=r"Finnish.*\(no route\).*models get FILE.*--method surface"):
        parse_texts([FINNISH])
    assert not list(store.iterdir())


def test_a_wrong_checksum_installs_nothing(channel, store):
    channel.record.sha256 = bytes(32)
    with pytest.raises(InputError, match="checksum"):
        pipelines.fetch("fi")
    assert not list(store.iterdir())


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_stalled_download_and_leaves_nothing(channel, store):
    released = threading.Event()

    def interrupt_and_stall():
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        released.wait(20)

    channel.halfway = interrupt_and_stall
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
    try:
        with pytest.raises(KeyboardInterrupt):
            pipelines.fetch("fi")
        assert not channel.finished
    finally:
        signal.signal(signal.SIGINT, previous)
        released.set()
    assert not list(store.iterdir())


@pytest.mark.parametrize(("kind", "name"), [("zip", "fi.whl"), ("gztar", "fi.tar.gz"), (None, "package")])
def test_install_from_a_file_or_folder_and_remove(kind, name, package, tmp_path, store):
    if kind:
        Path(shutil.make_archive(tmp_path / "packed", kind, package)).rename(tmp_path / name)
    for _ in range(2):
        assert pipelines.install(tmp_path / name) == pipelines.pipeline_for("fi")
    pipelines.remove("fi")
    assert not list(store.iterdir())


@pytest.mark.parametrize("name", ["junk.whl", "junk.conda", "junk.tar.gz", "junk.txt"])
def test_a_file_that_is_no_pipeline(name, tmp_path, store):
    (tmp_path / name).write_text("junk")
    with pytest.raises(InputError, match="not a spaCy pipeline"):
        pipelines.install(tmp_path / name)
    assert not list(store.iterdir())


def test_a_damaged_pipeline_says_how_to_replace_it(package):
    pipelines.install(package)
    with pytest.raises(InputError, match="whowrote models remove fi"):
        parse_texts([FINNISH])


def test_chinese_and_japanese_have_no_parser_without_their_tokenisers(monkeypatch):
    monkeypatch.setattr(pipelines, "find_spec", lambda module: None)
    assert parse_texts([Text(code, "東京", language=code) for code in ("zh", "ja")]) == [None, None]
