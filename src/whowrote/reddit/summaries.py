"""Tables about a store and a corpus, like the thesis's Tables 3.2 and 3.5 to 3.8."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from whowrote.corpus import language_name
from whowrote.reddit.distinct import Distinct
from whowrote.reddit.queries import Database
from whowrote.reddit.rules import REASONS
from whowrote.reddit.store import Store
from whowrote.storage.archives import read_archive

LENGTHS = (1000, 2000, 4000, 6000)
TEXT_COUNTS = (10, 30, 50, 70)
TOP_LANGUAGES = 5
TOP_SUBREDDITS = 3
Cell = str | int | float


@dataclass(frozen=True)
class Summary:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def __str__(self) -> str:
        cells = [list(self.columns), *([_shown(cell) for cell in row] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        aligns = ["<" if isinstance(cell, str) else ">" for cell in (self.rows or cells)[0]]
        lines = ("  ".join(map("{:{}{}}".format, row, aligns, widths)).rstrip() for row in cells)
        return "\n".join([self.title, *lines])


def dropped(counts: Counter[str]) -> Summary:
    total = counts.total()
    rows = [
        ("read", total),
        *((f"dropped: {why}", counts[key]) for key, why in REASONS.items()),
        ("kept", counts["kept"]),
    ]
    return Summary("What the rules did", ["", "lines", "%"], [(*row, 100 * row[1] / (total or 1)) for row in rows])


def store_size(store: Store, database: Database) -> Summary:
    """Table 3.2."""
    authors, subreddits, comments = Distinct(), Distinct(), 0
    for entry in store.entries():
        counts, (_, sketches) = entry.counts(), read_archive(entry.scanned)
        comments += counts.total() - counts["malformed"] - counts["oversized"]
        authors.add(sketches["authors"])
        subreddits.add(sketches["subreddits"])
    (after,) = database.rows(
        "SELECT count(*), count(DISTINCT lower(author)), count(DISTINCT lower(subreddit)) FROM comments"
    )
    rows = zip(
        ("comments", "authors", "subreddits"), (comments, authors.count(), subreddits.count()), after, strict=True
    )
    return Summary("The store", ["", "before filtering", "after"], list(rows))


def languages(database: Database, shown_as: Callable[[str], str]) -> list[Summary]:
    """Tables 3.6 and 3.7."""
    found = database.rows(f"""
        SELECT language, sum(count(*)) OVER (PARTITION BY language) AS total, 100 * total / sum(count(*)) OVER (),
            min(subreddit), count(*) AS own
        FROM comments GROUP BY language, lower(subreddit)
        QUALIFY row_number() OVER (PARTITION BY language ORDER BY own DESC, lower(subreddit)) <= {TOP_SUBREDDITS}
        ORDER BY total DESC, language, own DESC, lower(subreddit)""")
    top = list(dict.fromkeys(row[:3] for row in found))[:TOP_LANGUAGES]
    places = [
        (language_name(code), shown_as(subreddit), count, 100 * count / total)
        for code, total, share, subreddit, count in found
        if (code, total, share) in top
    ]
    return [
        Summary(
            "Commonest languages", ["language", "comments", "%"], [(language_name(code), *rest) for code, *rest in top]
        ),
        Summary("Their commonest subreddits", ["language", "subreddit", "comments", "% of language"], places),
    ]


def class_counts(database: Database) -> Summary:
    """Table 3.5, with the selection's own limits among the others."""
    selection = database.selection
    lengths = sorted({*LENGTHS, selection.min_characters})
    text_counts = sorted({*TEXT_COUNTS, selection.min_texts})
    cells = ", ".join(f"count(*) FILTER (texts >= {least:d})" for least in text_counts)
    columns = [database.rows(f"SELECT {cells} FROM ({database.classes(length)})")[0] for length in lengths]
    return Summary(
        f"{selection.target.title()}s that qualify, by least texts (down) and least characters (across)",
        ["", *map(_shown, lengths)],
        list(zip(text_counts, *columns, strict=True)),
    )


def corpus_size(database: Database, shown_as: Callable[[str], str]) -> Summary:
    """Table 3.8, for the whole corpus and for each group. Deviations are of the population."""
    rows = database.rows("""
        SELECT part, count(*), sum(texts), avg(texts), min(texts), stddev_pop(texts), avg(spread),
            sum(size) / sum(texts)
        FROM (
            SELECT label, part, count(*) AS texts, stddev_pop(characters) AS spread, sum(characters) AS size
            FROM chosen GROUP BY GROUPING SETS ((label), (label, part))
        ) WHERE part IS DISTINCT FROM '' GROUP BY part ORDER BY part NULLS FIRST""")
    columns = [
        "group",
        f"{database.selection.target}s",
        "texts",
        "mean each",
        "least",
        "sd",
        "imbalance",
        "mean length",
    ]
    # Rounding hides the order in which threads added the numbers up.
    rounded = [[shown_as(part or "(all)"), *(round(figure, 2) for figure in figures)] for part, *figures in rows]
    return Summary("The corpus", columns, rounded)


def _shown(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:,}" if isinstance(cell, int) else f"{cell:,.2f}"
