"""Times `whowrote reddit filter` beside a plain loop and bare `zstd -d`, each on one core.

    python benchmarks/reddit.py SAMPLES WORK [--gigabytes 2.2] [--loop-share 0.05]

SAMPLES is a folder of real dumps. The large dump is made from them once, in WORK.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

import langdetect
import pyzstd

from whowrote.reddit.archives import line_blocks
from whowrote.reddit.filtering import PIECE_BYTES
from whowrote.reddit.markup import own_text
from whowrote.reddit.rules import Rules
from whowrote.reddit.scan import scan
from whowrote.reddit.steps import ScanJob, scan_dump
from whowrote.reddit.store import Store

WINDOW = 1 << 31
RULES = Rules()


def templates(samples):
    """Each real line with gaps for new values, its body's opening and length, and its dump's pairs of words."""
    found = []
    for path in sorted(samples.iterdir()):
        pairs = []
        for line in b"".join(block for block, _ in line_blocks(path, 1 << 20)).splitlines():
            row = json.loads(line)
            words = [json.dumps(word)[1:-1] for word in row["body"].split(" ")]
            own = [" ".join(words[at : at + 2]) for at in range(0, len(words), 2)]
            pairs += own[1:]
            gaps = {key: f"@{key}@" for key in ("body", "id", "parent_id", "link_id", "created_utc")}
            gaps |= {"author": "@author@"} if row["author"].startswith("user") else {}
            form = json.dumps(row | gaps, separators=(",", ":")).replace("%", "%%")
            found.append((re.sub(f"@({'|'.join(gaps)})@", r"%(\1)s", form) + "\n", own[0], len(own) - 1, pairs))
    return found


def make_dump(samples, path, size):
    """Real fields and real lengths, but no body twice: a 2 GiB window would make repeats free to decode."""
    forms, rng, written, number = templates(samples), random.Random(0), 0, 0
    options = {pyzstd.CParameter.windowLog: 31, pyzstd.CParameter.enableLongDistanceMatching: 1}
    with pyzstd.open(draft := path.with_suffix(".draft"), "wb", level_or_option=options) as dump:
        while written < size:
            lines = []
            for form, opening, length, pairs in rng.choices(forms, k=10_000):
                number += 1
                values = {
                    "body": " ".join([opening, *rng.choices(pairs, k=length)]),
                    "id": f"{number:07x}",
                    "parent_id": f"t1_{number - rng.getrandbits(14):07x}",
                    "link_id": f"t3_{number // 20 + rng.getrandbits(10):06x}",
                    "created_utc": 1_500_000_000 + number // 30,
                    "author": f"user{int(1e6 * rng.random() ** 4)}",
                }
                lines.append(form % values)
            written += dump.write("".join(lines).encode())
    draft.rename(path)


def plain_loop(lines):
    """What a researcher would write. It too runs cheap tests first, and langdetect only on what passes them."""
    kept = 0
    for line in lines:
        row = json.loads(line)
        if len(row["body"]) < 1000 or row["author"] in ("[deleted]", "AutoModerator") or row["author"][-3:] == "bot":
            continue
        text = own_text(row["body"])
        words = re.sub(r"[^\w\s]|_", "", text).lower().split()
        if len(text) >= 1000 and len(words) >= 50 and len(set(words)) >= 20:
            kept += langdetect.detect_langs(text)[0].prob >= 0.99
    return kept


def cpu_seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def command(*arguments):
    """CPU seconds and peak memory in bytes, start-up included."""
    alone = os.environ | {"WHOWROTE_JOBS": "1", "POLARS_MAX_THREADS": "1"}
    child = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=alone)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(map(str, arguments))}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def run_filter(dump, store):
    shutil.rmtree(store, ignore_errors=True)
    return command(sys.executable, "-m", "whowrote", "reddit", "filter", dump, "-o", store)


def scan_step(dump, store):
    """All of the first step, with its counts of names and its writing of candidates."""
    shutil.rmtree(store, ignore_errors=True)
    (entry,) = Store.create(store, RULES).enter(["dump-0"])
    return cpu_seconds(scan_dump, ScanJob(dump, entry, RULES, PIECE_BYTES))


def folder_bytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--gigabytes", type=float, default=2.2)
    parser.add_argument("--loop-share", type=float, default=0.05, help="time the loop on this share, and scale up")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    dump, store = options.work / f"{options.gigabytes}GB.zst", options.work / "store"
    if not dump.exists():
        with ProcessPoolExecutor(1) as apart:
            apart.submit(make_dump, options.samples, dump, options.gigabytes * 1e9).result()
    scan(b"\n", 1, 1)  # Compiles it, once for all later runs.

    # A child inherits this process's peak memory, so these come first, and the dump is made apart.
    (twice := options.work / "twice.zst").write_bytes(dump.read_bytes() * 2)
    _, memory_twice = run_filter(twice, store)
    ours, memory = run_filter(dump, store)
    lines, stored = Store.finished(store).entries()[0].counts().total(), folder_bytes(store)
    pairs = [(command("zstd", "-dc", "--long=31", dump)[0], scan_step(dump, store)) for _ in range(3)]
    zstd, scanning = map(min, zip(*pairs, strict=True))
    langdetect.detect("This loads its profiles before the clock starts.")
    sampled = round(lines * options.loop_share)
    with pyzstd.open(dump, level_or_option={pyzstd.DParameter.windowLogMax: 31}) as stream:
        loop = cpu_seconds(plain_loop, islice(stream, sampled)) * lines / sampled

    print(f"{options.gigabytes} GB, {lines:,} comments, {dump.stat().st_size / 1e6:.0f} MB as .zst. CPU seconds:")
    print(f"plain loop   {loop:7.1f}  (scaled up from {sampled:,} comments)")
    print(f"filter       {ours:7.1f}  {loop / ours:.1f} times faster")
    print(f"zstd -d      {zstd:7.1f}  (best of 3)")
    print(f"decode, scan {scanning:7.1f}  {scanning / zstd:.2f} times zstd (best of 3)")
    window = min(WINDOW, options.gigabytes * 1e9)
    beyond = [round((peak - window) / 1e6) for peak in (memory, memory_twice)]
    print(f"Memory beyond the window: {beyond[0]} MB; on twice the input {beyond[1]} MB")
    print(f"Disk: {stored / 1e6:.0f} MB of store, {folder_bytes(store) / 1e6:.0f} MB of candidates under way")
    print(f"2 TB would take {ours * 2000 / options.gigabytes / 3600:.1f} core-hours")


if __name__ == "__main__":
    main()
