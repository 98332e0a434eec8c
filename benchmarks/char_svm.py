"""Time `attribute --method char-svm` against a plain scikit-learn script, as whole commands, and compare answers.

    python benchmarks/char_svm.py CASE SCRIPT [--cleaned]

CASE has the folders `known` and `questioned`. SCRIPT takes `attribute KNOWN QUESTIONED` and prints our JSON.
whowrote reads a line's end as a space; with --cleaned, both sides get copies of the texts cleaned like that.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from whowrote.corpus.cleaning import clean
from whowrote.storage import write_text


def timed(*arguments: str | Path) -> tuple[float, float, dict[str, str]]:
    start = os.times()
    printed = subprocess.run([sys.executable, *arguments], stdout=subprocess.PIPE, check=True).stdout
    end = os.times()
    cpu = end.children_user + end.children_system - start.children_user - start.children_system
    return end.elapsed - start.elapsed, cpu, {own["id"]: own["author"] for own in json.loads(printed)["documents"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", type=Path)
    parser.add_argument("script", type=Path)
    parser.add_argument("--cleaned", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as copy:
        case = Path(copy) if options.cleaned else options.case
        for path in options.case.rglob("*.txt") if options.cleaned else ():
            write_text(case / path.relative_to(options.case), clean(path.read_text("utf-8")))
        command = "attribute", case / "known", case / "questioned"
        *ours, answers = timed("-m", "whowrote", *command, "--method", "char-svm", "--format", "json")
        *theirs, expected = timed(options.script, *command)
    print("| seconds | whowrote | script | ratio |\n|---|---|---|---|")
    for name, own, other in zip(("wall", "CPU"), ours, theirs, strict=True):
        print(f"| {name} | {own:.1f} | {other:.1f} | {other / own:.1f} |")
    print(f"\nThe same author for {len(answers.items() & expected.items()):,} of {len(expected):,} texts.")


if __name__ == "__main__":
    main()
