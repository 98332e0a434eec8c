"""What attribution across languages costs beyond parsing: python benchmarks/across.py CASE

CASE has `known`, `questioned` and `reference`.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from timing import WHOWROTE, print_table, timed

from whowrote.storage import cache_folder

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        case, cache = Path(scratch, "case"), Path(scratch, "cache")
        for part in "known", "questioned", "reference":
            shutil.copytree(Path(sys.argv[1], part), case / part)
        cache.mkdir()
        (cache / "pipelines").symlink_to(cache_folder("pipelines"))
        attribute = [*WHOWROTE, "attribute", case / "known", case / "questioned", "--reference", case / "reference"]
        commands = {
            "`parse`, empty cache": [*WHOWROTE, "parse", case, "--no-cache"],
            "`attribute`, empty cache": attribute,
            "`attribute`, full cache": attribute,
        }
        seconds = [timed(command, WHOWROTE_CACHE=str(cache)).seconds for command in commands.values()]
        rows = ([name, f"{own:.1f}", f"{own / seconds[0]:.2f}"] for name, own in zip(commands, seconds, strict=True))
        print_table(["command", "seconds", "share of `parse`"], rows)
