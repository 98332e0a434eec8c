"""The two jobs that workers run: scan a dump into pieces of candidates, and sift one piece into a table.

A compressed dump can only be read from its start, by one worker. Its pieces can go to all of them.
"""

import json
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pyzstd

from whowrote.errors import InputError
from whowrote.reddit.archives import DamagedDumpError, line_blocks
from whowrote.reddit.distinct import Distinct
from whowrote.reddit.rules import Comment, Rules, judge
from whowrote.reddit.store import Entry
from whowrote.storage import atomic_path, write_text
from whowrote.storage.archives import write_archive

REPORT_SECONDS = 0.5
_TYPES = {"created": pl.Int64, "characters": pl.Int32, "digest": pl.Binary}
_SCHEMA = {name: _TYPES.get(name, pl.String) for name in Comment._fields}


@dataclass(frozen=True)
class ScanJob:
    dump: Path
    entry: Entry
    rules: Rules
    piece_bytes: int


def scan_dump(job: ScanJob) -> str | None:
    """Returns what is wrong with the dump, if anything, so that one bad file does not stop the others."""
    if not (job.dump.exists() and job.entry.folder.exists()):
        raise InputError(
            f"A worker cannot see {job.dump} or {job.entry.folder}. Give all workers both, under the same paths."
        )
    try:
        if not job.entry.scanned.exists():
            _scan(job)
    except DamagedDumpError as error:
        job.entry.tidy()
        return f"{job.dump} {error}"
    return None


def _scan(job: ScanJob) -> None:
    from whowrote.reddit.scan import scan

    authors, subreddits = Distinct(), Distinct()
    piece = bytearray()
    short = oversized = pieces = 0
    due = time.monotonic() + REPORT_SECONDS

    def write_piece() -> None:
        nonlocal pieces
        with atomic_path(job.entry.candidates(pieces)) as draft:
            draft.write_bytes(pyzstd.compress(piece, -1))
        piece.clear()
        pieces += 1

    for block, position in line_blocks(job.dump, job.rules.max_line_bytes):
        found = scan(block, job.rules.min_characters, job.rules.max_line_bytes)
        short, oversized = short + found.short, oversized + found.oversized
        authors.add(found.authors)
        subreddits.add(found.subreddits)
        piece += b"".join(found.candidates)
        if len(piece) >= job.piece_bytes:
            if not authors.count():  # Spare the disk a copy of a large file of the wrong kind.
                break
            write_piece()
        if time.monotonic() >= due:
            write_text(job.entry.position, str(position))
            due = time.monotonic() + REPORT_SECONDS
    if not authors.count():
        raise DamagedDumpError('holds no comments: lines of JSON with "body", "author" and "subreddit"')
    write_piece()
    header = {"pieces": pieces, "counts": {"short": short, "oversized": oversized}}
    write_archive(job.entry.scanned, header, {"authors": authors.smallest(), "subreddits": subreddits.smallest()})


def sift_piece(job: tuple[Entry, int, Rules]) -> None:
    entry, number, rules = job
    try:
        lines = pyzstd.decompress(entry.candidates(number).read_bytes()).split(b"\n")[:-1]
    except (OSError, pyzstd.ZstdError) as error:
        if entry.table(number).exists():
            return
        raise InputError(f"The store is damaged ({error}). Delete {entry.folder} and run this again.") from error
    verdicts = [judge(line, rules) for line in lines]
    kept = [verdict for verdict in verdicts if isinstance(verdict, Comment)]
    counts = Counter(verdict if isinstance(verdict, str) else "kept" for verdict in verdicts)
    columns = dict(zip(_SCHEMA, zip(*kept, strict=True), strict=True)) if kept else None
    with atomic_path(entry.table(number)) as draft:
        # The counts travel inside the table, so that one rename commits both.
        pl.DataFrame(columns, _SCHEMA).write_parquet(
            draft, compression_level=1, statistics=False, metadata={"counts": json.dumps(counts)}
        )


def piece_counts(table: Path) -> Counter[str]:
    with table.open("rb") as file:
        return Counter(json.loads(pl.read_parquet_metadata(file)["counts"]))
