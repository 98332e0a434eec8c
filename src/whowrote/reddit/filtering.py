"""Runs dumps through the rules into a store, on all cores or a cluster, taking up where a killed run stopped."""

import json
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from whowrote.errors import InputError
from whowrote.parallel import process_map
from whowrote.progress import log, stage, track
from whowrote.reddit.rules import Rules
from whowrote.reddit.steps import REPORT_SECONDS, ScanJob, piece_counts, scan_dump, sift_piece
from whowrote.reddit.store import Entry, Store, fingerprint
from whowrote.storage import input_path, write_text
from whowrote.storage.archives import read_archive

PIECE_BYTES = 8 << 20


@dataclass(frozen=True)
class Filtered:
    counts: Counter[str]
    """Lines of the finished dumps, under "kept" or the rule that dropped them."""
    faults: list[str]
    """What is wrong with each dump that could not be finished."""

    def check(self) -> None:
        if self.faults:
            raise InputError(
                f"{'; '.join(self.faults)}. Nothing was taken from what is named here. "
                "Get a whole copy and run the same command: finished dumps are not read again. "
                "To go without one, delete the folder of its name from the store's `dumps`."
            )


def filter_dumps(dumps: Sequence[Path], folder: Path, rules: Rules, piece_bytes: int = PIECE_BYTES) -> Filtered:
    """Add dumps to the store in `folder`. A damaged one is named in the result, and the others are finished."""
    paths = {fingerprint(dump): input_path(dump.absolute()) for dump in dumps}
    entries = Store.create(folder, rules).enter(list(paths))
    if finished := sum(entry.done.exists() for entry in entries):
        log.info(f"Already done: {finished:,} of {len(entries):,} dumps.")
    jobs = [ScanJob(dump, entry, rules, piece_bytes) for dump, entry in zip(paths.values(), entries, strict=True)]
    faults = _scan([job for job in jobs if not job.entry.scanned.exists()])
    scanned = [entry for entry in entries if entry.scanned.exists()]
    _sift([entry for entry in scanned if not entry.done.exists()], rules)
    counts: Counter[str] = Counter()
    for entry in scanned:
        entry.tidy()
        counts += (own := entry.counts())
        if own["malformed"] or own["oversized"]:
            log.info(f"{entry.name}: passed over {own['malformed']:,} malformed and {own['oversized']:,} long lines.")
    return Filtered(counts, faults)


def _scan(jobs: list[ScanJob]) -> list[str]:
    sizes = {job.entry: job.dump.stat().st_size for job in jobs}
    jobs = sorted(jobs, key=lambda job: -sizes[job.entry])  # The largest would otherwise be left to run alone.
    with _scan_progress(sizes):
        return sorted(filter(None, process_map(scan_dump, jobs)))


@contextmanager
def _scan_progress(sizes: dict[Entry, int]) -> Iterator[None]:
    """One dump can take many minutes, so progress comes from the positions that workers leave in the store."""
    stop = threading.Event()

    def follow() -> None:
        shown = dict.fromkeys(sizes, 0)
        while not stop.wait(REPORT_SECONDS):
            for entry in [entry for entry, size in sizes.items() if shown[entry] < size]:
                with suppress(OSError):
                    position = sizes[entry] if entry.scanned.exists() else int(entry.position.read_text("utf-8"))
                    advance(position - shown[entry])
                    shown[entry] = position

    with stage("Scanning dumps", sum(sizes.values())) as advance:
        (follower := threading.Thread(target=follow, daemon=True)).start()
        try:
            yield
        finally:
            stop.set()
            follower.join()


def _sift(entries: list[Entry], rules: Rules) -> None:
    headers = {entry: read_archive(entry.scanned)[0] for entry in entries}
    jobs = [
        (entry, number, rules)
        for entry, header in headers.items()
        for number in range(header["pieces"])
        if not entry.table(number).exists()
    ]
    sifted = track(process_map(sift_piece, jobs), "Applying the rules", len(jobs))
    for (entry, number, _), _ in zip(jobs, sifted, strict=True):
        entry.candidates(number).unlink(missing_ok=True)
    for entry, header in headers.items():
        counts = sum(
            (piece_counts(entry.table(number)) for number in range(header["pieces"])), Counter(header["counts"])
        )
        write_text(entry.done, json.dumps({"pieces": header["pieces"], "counts": counts}, indent=2, sort_keys=True))
