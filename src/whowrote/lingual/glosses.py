"""Word-for-word glosses into English, from shipped tables."""

import csv
import gzip
from functools import cache
from pathlib import Path

from whowrote.storage import RESOURCES

GLOSSES = RESOURCES / "glosses"
AUXILIARIES = frozenset({"be", "have", "can", "must"})


@cache
def glosses(language: str) -> dict[str, str]:
    """An English lemma for each frequent lower-case word. Empty for a language with no table."""
    return _table(GLOSSES / f"{language}.tsv.gz")


@cache
def concepts() -> dict[str, str]:
    """For each English lemma, the commonest of those close to it in meaning."""
    return _table(GLOSSES / "concepts.tsv.gz")


@cache
def german_nouns() -> frozenset[str]:
    """Frequent common nouns, in lower case. German capitalises them, as it does names."""
    return frozenset(_table(GLOSSES / "de-nouns.tsv.gz"))


@cache
def function_words(language: str, *, verbs: bool) -> dict[str, str]:
    """Glosses of the auxiliary verbs' lemmas, or of the other function words.

    These come from a model-labelled table, since an encoder cannot tell German "die" or "war" from the English words.
    """
    with (RESOURCES / "function_words.tsv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if (row["gloss"] in AUXILIARIES) == verbs]
    return {word: row["gloss"] for row in reversed(rows) for word in row.get(language, "").split()}


def _table(path: Path) -> dict[str, str]:
    cells = gzip.decompress(path.read_bytes()).decode().split() if path.exists() else []
    return dict(zip(cells[::2], cells[1::2], strict=True))
