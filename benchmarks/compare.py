"""Time whowrote and its peers side by side on one case, as whole commands.

    python benchmarks/compare.py CASE [--peers PYTHON]

CASE has `known`, `questioned` and `truth.json`. PYTHON is an interpreter that has faststylometry and bitig.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from timing import WHOWROTE, print_table, timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("case", type=Path)
    parser.add_argument("--peers", default=sys.executable)
    parser.add_argument("--repeats", type=int, default=2)
    options = parser.parse_args()
    known, questioned = options.case / "known", options.case / "questioned"
    truth = json.loads((options.case / "truth.json").read_bytes())
    peers = Path(__file__).with_name("peers.py")
    ours = [*WHOWROTE, "attribute", known, questioned, "--format", "json", "--method"]
    commands = {
        "scikit-learn, character 3-gram SVM": [sys.executable, peers, "scikit-learn", known, questioned],
        "whowrote `char-svm`": [*ours, "char-svm"],
        "whowrote `surface`": [*ours, "surface"],
        "whowrote `fusion`, parses cached": [*ours, "fusion"],
        "faststylometry, Burrows's Delta": [options.peers, peers, "faststylometry", known, questioned],
        "bitig, Cosine Delta": [options.peers, peers, "bitig", known, questioned],
        "whowrote `cosine-delta`": [*ours, "cosine-delta", "--set", "mfw=1000", "--set", "compare=authors"],
    }

    def row(name: str) -> list[str]:
        run = timed(commands[name], options.repeats)
        right = [
            answer["ranking"][0]["author"] == truth[answer["id"]] for answer in json.loads(run.output)["documents"]
        ]
        return [name, f"{run.seconds:.1f}", f"{run.megabytes:,.0f}", f"{sum(right) / len(right):.3f}"]

    print_table(["command", "seconds", "peak MB", "accuracy"], map(row, commands))
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch, "case.whowrote")
        timed([*WHOWROTE, "train", known, "-o", model, "--method", "surface"])
        starts = {
            "`python -c pass`": [sys.executable, "-c", "pass"],
            "`whowrote --help`": [*WHOWROTE, "--help"],
            "importing scikit-learn and spaCy": [sys.executable, "-c", "import sklearn.svm, spacy"],
            "one text from a saved `surface` model": [*WHOWROTE, "attribute", model, min(questioned.iterdir())],
        }
        print_table(["command", "seconds"], ([name, f"{timed(own, 3).seconds:.2f}"] for name, own in starts.items()))


if __name__ == "__main__":
    main()
