"""How time and memory grow with the known texts, against scikit-learn on the same split.

    python benchmarks/scale.py TABLE [--sizes 5000 50000] [--candidates N]

TABLE is IMDb62's file of reviews. With --candidates, each reviewer's texts are dealt to several made-up candidates.
"""

import argparse
import json
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import WHOWROTE, print_table, timed


def rows(table: Path, sizes: list[int], candidates: int | None) -> Iterator[list[str]]:
    reviews = [line.split("\t") for line in table.read_text("utf-8").rstrip("\n").split("\n")]
    random.Random(0).shuffle(reviews)
    aliases = -(-(candidates or 1) // len({review[1] for review in reviews}))
    for size in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            known, questioned, truth = Path(scratch, "known"), Path(scratch, "questioned"), {}
            for number, (name, author, *_, text) in enumerate(reviews[: size + size // 5]):
                folder = known / f"{author}-{number % aliases}" if number < size else questioned
                folder.mkdir(parents=True, exist_ok=True)
                (folder / f"{name}.txt").write_text(text, "utf-8")
                truth[f"{name}.txt"] = author
            commands = {
                "whowrote `surface`": [
                    *WHOWROTE,
                    "attribute",
                    known,
                    questioned,
                    "--method",
                    "surface",
                    "--format",
                    "json",
                ],
                "scikit-learn, character 3-gram SVM": [
                    sys.executable,
                    Path(__file__).with_name("peers.py"),
                    "scikit-learn",
                    known,
                    questioned,
                ],
            }
            for name, command in list(commands.items())[: 1 if candidates else 2]:
                run = timed(command)
                answers = json.loads(run.output)["documents"]
                right = sum(a["ranking"][0]["author"].partition("-")[0] == truth[a["id"]] for a in answers) / len(
                    answers
                )
                yield [name, f"{size:,}", f"{run.seconds:.1f}", f"{run.megabytes:,.0f}", f"{right:.3f}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[5000, 50_000])
    parser.add_argument("--candidates", type=int)
    options = parser.parse_args()
    header = ["command", "known texts", "seconds", "peak MB", "accuracy"]
    print_table(header, rows(options.table, options.sizes, options.candidates))
