"""Makes a corpus from a store: a folder of Parquet tables, one a group, and a record of how they were made."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from importlib.metadata import version
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import polars as pl

from whowrote.errors import InputError
from whowrote.progress import log, stage
from whowrote.reddit import summaries
from whowrote.reddit.pseudonyms import Pseudonyms
from whowrote.reddit.queries import Database, open_database
from whowrote.reddit.selection import Selection
from whowrote.reddit.store import Store
from whowrote.reddit.summaries import Summary
from whowrote.storage import scratch_folder

RECORD = ".record.json"
"""The leading dot keeps it from being read as a text."""
BATCH_ROWS = 10_000
_SCHEMA = {
    **dict.fromkeys(["id", "author", "language", "subreddit", "thread"], pl.String),
    "date": pl.Date,
    "text": pl.String,
}


def compose(
    store_folder: Path, corpus: Path | None, selection: Selection, pseudonyms: Pseudonyms | None, memory: str = "2GB"
) -> list[Summary]:
    """Write the corpus, or with None only describe it. Without `pseudonyms`, real names are kept."""
    store = Store.finished(store_folder)
    if corpus:
        _check_replaceable(corpus)
    if 0 < selection.min_characters < (floor := store.rules()["min_characters"]):
        log.info(f"The store holds no comment under {floor:,} characters. Filter again to get shorter ones.")
    shown_as = pseudonyms.subreddit if pseudonyms else str
    with open_database(store, selection, memory) as database:
        with stage("Choosing comments", 3) as advance:
            database.choose()
            advance(1)
            tables = [summaries.store_size(store, database), *summaries.languages(database, shown_as)]
            advance(1)
            tables += [summaries.class_counts(database), size := summaries.corpus_size(database, shown_as)]
        if corpus and not size.rows:
            raise InputError(_why_empty(database))
        if corpus:
            with _replacing(corpus) as draft:
                files = _write_tables(database, draft, pseudonyms, shown_as)
                record = _record(store, selection, pseudonyms) | {"tables": files, "size": asdict(size)}
                (draft / RECORD).write_text(json.dumps(record, indent=2) + "\n", "utf-8")
            log.info(f"Wrote {size.rows[0][2]:,} texts to {corpus}. How they were chosen is in {corpus / RECORD}.")
    return tables


def _why_empty(database: Database) -> str:
    selection = database.selection
    where = f" in each of {database.groups():,} {selection.group}s" if selection.group else ""
    return (
        f"No {selection.target} has {selection.min_texts:,} texts of {selection.min_characters:,} characters or more"
        f"{where}. Lower --min-texts or --min-characters, or change the restrictions. "
        "Without -o, the command shows what the store holds."
    )


def _write_tables(
    database: Database, folder: Path, pseudonyms: Pseudonyms | None, shown_as: Callable[[str], str]
) -> list[str]:
    """Batches go to disk as they come, and Polars then streams each group's into one table."""
    batches: dict[str, list[Path]] = defaultdict(list)
    group = database.selection.group
    with TemporaryDirectory(dir=folder) as scratch:
        with stage("Writing the corpus", database.rows("SELECT count(*) FROM chosen")[0][0]) as advance:
            for rows in database.chosen_comments(BATCH_ROWS):
                for part, members in groupby(rows, itemgetter(0)):
                    name = f"{group}-{quote(shown_as(part), safe='')}.parquet" if group else "comments.parquet"
                    batches[name].append(path := Path(scratch, f"{len(batches[name])}-{name}"))
                    comments = [_disguised(pseudonyms, *row[1:]) if pseudonyms else row[1:] for row in members]
                    pl.DataFrame(comments, _SCHEMA, orient="row").write_parquet(path, compression="lz4")
                advance(len(rows))
        for name, paths in batches.items():
            batch_scan = pl.scan_parquet(paths, glob=False, hive_partitioning=False)
            batch_scan.sink_parquet(folder / name, row_group_size=BATCH_ROWS)
    return sorted(batches)


def _disguised(
    names: Pseudonyms, id_: str, author: str, language: str, subreddit: str, thread: str, date: object, text: str
) -> tuple[object, ...]:
    """Reddit's own ids go too, as either leads straight to the author's page."""
    id_, thread = names.code("comment", id_), thread and names.code("thread", thread)
    return id_, names.user(author), language, names.subreddit(subreddit), thread, date, names.text(text)


def _record(store: Store, selection: Selection, pseudonyms: Pseudonyms | None) -> dict[str, Any]:
    """It holds no path, time or key, nor a user's name unless the corpus does."""
    restrictions, rules = selection.restrictions, store.rules()
    if pseudonyms:
        disguises: dict[str, Callable[[str], str]] = {"author": pseudonyms.user, "subreddit": pseudonyms.subreddit}
        restrictions = {field: sorted(map(disguises.get(field, str), names)) for field, names in restrictions.items()}
        rules["bots"] = sorted(map(pseudonyms.user, rules["bots"]))
    limits = {name: getattr(selection, name) for name in ("target", "group", "min_characters", "min_texts")}
    return {
        "whowrote": version("whowrote"),
        "dumps": {entry.folder.name: entry.counts() for entry in store.entries()},
        "rules": rules,
        "selection": limits | {"restrictions": restrictions},
        "key_fingerprint": pseudonyms and pseudonyms.code("key", ""),
    }


def _check_replaceable(corpus: Path) -> None:
    try:
        present = {path.name for path in corpus.iterdir()} if corpus.exists() else set()
        ours = {RECORD, *json.loads((corpus / RECORD).read_text("utf-8"))["tables"]} if present else set()
    except (OSError, ValueError, KeyError, TypeError):
        present, ours = {corpus.name}, set()
    if present - ours:
        raise InputError(f"{corpus} holds something other than a composed corpus. Give a new or empty folder.")


@contextmanager
def _replacing(corpus: Path) -> Iterator[Path]:
    """Yield a folder that takes the corpus's place once it is whole."""
    corpus = corpus.resolve()
    try:
        corpus.parent.mkdir(parents=True, exist_ok=True)
        with scratch_folder(corpus.parent) as scratch:
            (draft := Path(scratch, "new")).mkdir()
            yield draft
            _check_replaceable(corpus)
            if corpus.exists():
                corpus.rename(Path(scratch, "old"))
            draft.rename(corpus)
    except OSError as error:
        raise InputError(f"Cannot write {corpus}: {error.strerror or error}. Choose another place.") from error
