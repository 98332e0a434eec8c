"""Time every job as a command, as a Python call and on the page, on a small input and on large ones.

    python benchmarks/interfaces.py CORPORA [--inputs small long many] [--jobs NAME ...]

CORPORA holds the research corpora. Parses come from the cache, which is filled first.
"""

import argparse
import csv
import io
import os
import pty
import random
import re
import select
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from timing import WHOWROTE, print_table

import whowrote
from whowrote.features.documents import as_documents
from whowrote.web.app import create_app
from whowrote.web.workspace import Workspace

MANY = 10_000


class Job(NamedTuple):
    command: list[object]
    call: Callable[[], object] | None = None
    page: dict[str, str] | None = None


def lay_out(name: str, corpora: Path, folder: Path) -> None:
    """The Federalist papers, whole novels, or many reviews, as `known` and `questioned`."""
    if name == "small":
        shutil.copytree(corpora / "federalist" / "known", folder / "known")
        shutil.copytree(corpora / "federalist" / "disputed", folder / "questioned")
        return
    if name == "long":
        books = sorted((corpora / "british-fiction").glob("*_*.txt"))
        texts = [(book.name.partition("_")[0], book.name, book.read_text("utf-8")) for book in books]
        asked = range(2, len(texts), 9)
    else:
        rows = [line.split("\t") for line in (corpora / "imdb62" / "imdb62.txt").read_text("utf-8").split("\n") if line]
        texts = [(row[1], f"{row[0]}.txt", row[5]) for row in random.Random(0).sample(rows, MANY + MANY // 10)]
        asked = range(MANY, len(texts))
    for number, (author, file, text) in enumerate(texts):
        home = folder / "questioned" if number in asked else folder / "known" / author
        home.mkdir(parents=True, exist_ok=True)
        (home / file).write_text(text, "utf-8")


def jobs(folder: Path) -> dict[str, Job]:
    known, questioned, out = folder / "known", folder / "questioned", folder / "out"
    model, page, table = folder / "case.whowrote", folder / "out.html", folder / "labelled.csv"
    person, text = min(known.iterdir()).name, max(questioned.iterdir(), key=lambda file: file.stat().st_size)
    corpus = whowrote.read_corpus(known)
    as_documents([*corpus.texts, *whowrote.read_corpus(questioned, authored=False).texts], parse=True)
    with table.open("w", encoding="utf-8", newline="") as file:
        rows = [(own.text, corpus.authors.index(own.author) % 2) for own in corpus.texts]
        csv.writer(file).writerows([("text", "side"), *rows])
    (grid := folder / "grid.toml").write_text("ancestors = [1, 2]\nsiblings = [2, 3]\n")
    folds = "kfold:2"
    return {
        "read": Job(["read", known], lambda: whowrote.read_corpus(known), {}),
        "stats": Job(["stats", known], lambda: whowrote.stats(known)),
        "attribute": Job(["attribute", known, questioned], lambda: whowrote.attribute(known, questioned)),
        "attribute --method surface": Job(
            ["attribute", known, questioned, "--method", "surface"],
            lambda: whowrote.attribute(known, questioned, method="surface"),
        ),
        "attribute --report": Job(
            ["attribute", known, questioned, "--report", page],
            lambda: whowrote.attribute(known, questioned).report(page),
            {"question": "attribute"},
        ),
        "train": Job(["train", known, "-o", model], lambda: whowrote.train(known, model)),
        "attribute MODEL": Job(["attribute", model, text], lambda: whowrote.attribute(model, text)),
        "verify": Job(
            ["verify", known, questioned, "--author", person],
            lambda: whowrote.verify(known, questioned, author=person),
            {"question": "verify", "person": person},
        ),
        "classify": Job(
            ["classify", table, questioned, "--target", "side"],
            lambda: whowrote.classify(table, questioned, target="side", explain=False),
        ),
        "evaluate": Job(["evaluate", known, "--split", folds], lambda: whowrote.evaluate(known, folds)),
        "search": Job(
            ["search", known, "--grid", grid, "--split", folds, "--seed", random.randrange(10**9)],
            lambda: whowrote.search(known, grid, folds, seed=random.randrange(10**9)),  # A known seed would resume.
        ),
        "explore map": Job(
            ["explore", "map", known, questioned, "-o", page],
            lambda: whowrote.explore_map(known, questioned).save(page),
            {"question": "map"},
        ),
        "explore rolling": Job(
            ["explore", "rolling", known, text, "-o", page],
            lambda: whowrote.explore_rolling(known, text).save(page),
            {"question": "rolling", "text": text.name},
        ),
        "explore contrast": Job(
            ["explore", "contrast", known, "--author", person, "-o", page],
            lambda: whowrote.explore_contrast(known, author=person).save(page),
            {"question": "contrast", "author": person},
        ),
        "parse": Job(["parse", known, "-o", out]),
        "grams": Job(["grams", known, "-o", out]),
    }


def other_jobs(corpora: Path, folder: Path) -> dict[str, Job]:
    """Those that take no corpus, or one of a fixed form."""
    dumps, store = sorted((corpora / "reddit-dump").iterdir()), folder / "store"
    return {
        **{name: Job(name.split()) for name in ("--help", "methods", "models list", "cache info", "demo")},
        "pan": Job(["pan", "-i", corpora / "pan18-dev", "-o", folder / "answers"]),
        "benchmark --only PAN18": Job(
            ["benchmark", corpora, "--only", "PAN18"], lambda: whowrote.benchmark(corpora, only=["PAN18"])
        ),
        "reddit filter": Job(["reddit", "filter", *dumps, "-o", store]),
        "reddit compose": Job(["reddit", "compose", store, "-o", folder / "composed"]),
    }


def in_terminal(arguments: list[object]) -> str:
    """Seconds, peak megabytes, and the longest time for which nothing moved on the screen."""
    screen, terminal = pty.openpty()
    moments, shown, peak = [time.perf_counter()], b"", 0
    command = [*WHOWROTE, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    with suppress(OSError):  # Linux ends a terminal's output with an error.
        while True:
            # What `wait4` reports would start from the size of this process.
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = int(found[1]) if found else peak
            if select.select([screen], [], [], 0.05)[0]:
                shown = (shown + os.read(screen, 65536))[-400:]
                moments.append(time.perf_counter())
    status = process.wait()
    moments.append(time.perf_counter())
    os.close(screen)
    if status:
        return f"refused: {shown.decode(errors='replace').rpartition('Error: ')[2].strip()} | | "
    still = max(later - earlier for earlier, later in pairwise(moments))
    return f"{moments[-1] - moments[0]:.1f} | {peak / 1024:,.0f} | {still:.1f}"


def seconds(work: Callable[[], object]) -> str:
    start = time.perf_counter()
    try:
        work()
    except whowrote.InputError:
        return "refused"
    return f"{time.perf_counter() - start:.1f}"


class Page:
    """The page's requests, without a browser."""

    def __init__(self, folder: Path) -> None:
        self.client = create_app(Workspace(cache=True), "page").test_client()
        self.folder = folder

    def drop_files(self) -> None:
        for role in "known", "questioned":
            home = self.folder / role
            files = [(io.BytesIO(file.read_bytes()), str(file.relative_to(home))) for file in home.rglob("*.txt")]
            self._until_done(f"texts/{role}", {"files": files})
        self.client.get("/page/texts")

    def ask(self, choices: dict[str, str]) -> None:
        self.client.get(f"/page/answer/{self._until_done('job', choices)['outcome']['id']}/report.html")

    def _until_done(self, path: str, form: dict) -> dict:
        self.client.post(f"/page/{path}", data=form)
        while (state := self.client.get("/page/state").json)["job"]["status"] == "running":
            time.sleep(0.05)
        if state["job"]["status"] != "done":
            raise whowrote.InputError(state["job"]["error"])
        return state


def rows(corpora: Path, name: str, wanted: list[str] | None) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, page = Path(scratch), Page(Path(scratch))
        if name == "other":
            found, dropping = other_jobs(corpora, folder), ""
        else:
            lay_out(name, corpora, folder)
            found, dropping = jobs(folder), seconds(page.drop_files)
        for title, job in found.items():
            if wanted is None or title in wanted:
                on_page = "" if job.page is None else seconds(lambda: page.ask(job.page)) if job.page else dropping  # noqa: B023
                yield [f"`{title}`", in_terminal(job.command), seconds(job.call) if job.call else "", on_page]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--inputs", nargs="+", default=["other", "small", "long", "many"])
    parser.add_argument("--jobs", nargs="+")
    options = parser.parse_args()
    for name in options.inputs:
        print(f"{name}:\n")
        header = ["job", "command, s", "peak MB", "longest still, s", "Python, s", "page, s"]
        print_table(header, rows(options.corpora, name, options.jobs))
