"""Chooses comments from a store with DuckDB, which spills to disk whatever does not fit in memory."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import duckdb

from whowrote.errors import InputError
from whowrote.parallel import cores
from whowrote.reddit.selection import Selection
from whowrote.reddit.store import Store
from whowrote.storage import scratch_folder

MAX_THREADS = 4
"""Each thread needs its own share of the memory limit before it can spill."""


@dataclass(frozen=True)
class Database:
    """`comments` is the whole store, and `candidates` what is left by the restrictions, without repeats or texts."""

    connection: duckdb.DuckDBPyConnection
    selection: Selection

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        return self.connection.execute(query).fetchall()

    def groups(self) -> int:
        """In how many groups a class must have texts: all that are named, or else all that occur."""
        named = self.selection.restrictions.get(self.selection.group or "", [])
        return len(named) or int(self.rows("SELECT count(DISTINCT part) FROM candidates")[0][0])

    def classes(self, min_characters: int) -> str:
        """A query for each class that has texts of this length in every group, and how many in its smallest."""
        return f"""
            SELECT label, min(texts) AS texts FROM (
                SELECT label, count(*) AS texts FROM candidates WHERE characters >= {min_characters:d}
                GROUP BY label, part
            ) GROUP BY label HAVING count(*) = {self.groups():d}"""

    def choose(self) -> None:
        """Make the table `chosen`."""
        length = self.selection.min_characters
        self.rows(f"""
            CREATE TABLE chosen AS SELECT * FROM candidates WHERE characters >= {length:d} AND label IN (
                SELECT label FROM ({self.classes(length)}) WHERE texts >= {self.selection.min_texts:d})""")

    def chosen_comments(self, batch: int) -> Iterator[list[tuple[Any, ...]]]:
        """By group and then by time: an order that no worker decides, and that gives away no name."""
        result = self.connection.execute("""
            SELECT part, id, author, language, subreddit, thread, make_timestamp(created * 1000000)::DATE, text
            FROM comments JOIN (SELECT part, file, line FROM chosen) USING (file, line)
            ORDER BY part, created NULLS LAST, id""")
        while rows := result.fetchmany(batch):
            yield rows


@contextmanager
def open_database(store: Store, selection: Selection, memory: str) -> Iterator[Database]:
    settings: dict[str, Any] = {"threads": min(cores(), MAX_THREADS), "memory_limit": memory}
    settings |= {"preserve_insertion_order": False}
    settings |= {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    try:
        with (
            scratch_folder() as spill,
            duckdb.connect(config=settings | {"temp_directory": str(spill)}) as connection,
        ):
            connection.execute("SET enable_progress_bar = false")
            _load(connection, store, selection)
            yield Database(connection, selection)
    except duckdb.OutOfMemoryException as error:
        raise InputError(f"{memory} of memory is too little. Raise --memory, or lower WHOWROTE_JOBS.") from error
    except duckdb.Error as error:
        raise InputError(
            f"Cannot query {store.folder}: {str(error).splitlines()[0]}. Check that the store is whole, "
            "that --memory is a size such as 4GB, and that TMPDIR has room."
        ) from error


def _load(connection: duckdb.DuckDBPyConnection, store: Store, selection: Selection) -> None:
    tables = [glob.escape(str(table)) for entry in store.entries() for table in entry.tables()]
    connection.execute("SET VARIABLE tables = ?", [tables])
    connection.execute("""
        CREATE VIEW comments AS SELECT *, file_index AS file, file_row_number AS line
        FROM read_parquet(getvariable('tables'), hive_partitioning = false)""")
    allowed = [f"lower({field}) IN (SELECT unnest(${field}::VARCHAR[]))" for field in selection.restrictions]
    # Of one comment's versions the longest stays, and of one text's copies the earliest.
    connection.execute(
        f"""
        CREATE TABLE candidates AS
        WITH versions AS (
            SELECT file, line, id, digest, created, characters,
                lower({selection.target}) AS label, lower({selection.group or "''"}) AS part
            FROM comments WHERE {" AND ".join(allowed) or "true"}
            QUALIFY row_number() OVER (PARTITION BY id ORDER BY characters DESC, digest, file, line) = 1)
        SELECT file, line, characters, label, part FROM versions
        QUALIFY row_number() OVER (PARTITION BY digest ORDER BY created NULLS LAST, id) = 1""",
        selection.restrictions,
    )
