"""Word-for-word glosses into English, from shipped tables or those in a user's folder of resources."""

import csv
import gzip
import zlib
from functools import cache
from pathlib import Path

from whowrote.errors import InputError, brief_cause
from whowrote.storage import RESOURCES, resource_path
from whowrote.storage.archives import checksum

GLOSSES = RESOURCES / "glosses"
FUNCTION_WORDS = "function_words.tsv"
AUXILIARIES = frozenset({"be", "have", "can", "must"})


def glosses(language: str, resources: Path = RESOURCES) -> dict[str, str]:
    """An English lemma for each frequent lower-case word. Empty for a language with no table."""
    return _table(resources, language)


def concepts(resources: Path = RESOURCES) -> dict[str, str]:
    """For each English lemma, the commonest of those close to it in meaning."""
    return _table(resources, "concepts")


@cache
def german_nouns(resources: Path = RESOURCES) -> frozenset[str]:
    """Frequent common nouns, in lower case. German capitalises them, as it does names."""
    return frozenset(_table(resources, "de-nouns"))


@cache
def function_words(language: str, resources: Path = RESOURCES, *, verbs: bool) -> dict[str, str]:
    """Glosses of the auxiliary verbs' lemmas, or of the other function words.

    These come from a model-labelled table, since an encoder cannot tell German "die" or "war" from the English words.
    """
    path = resource_path(resources, FUNCTION_WORDS)
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            table = csv.DictReader(file, delimiter="\t", restval="")
            rows = [row for row in table if (row["gloss"] in AUXILIARIES) == verbs]
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"{path} is not a table of function words. Lay it out as the shipped one.") from error
    return {word: row["gloss"] for row in reversed(rows) for word in row.get(language, "").split()}


@cache
def glosses_checksum(language: str, resources: Path) -> str:
    """Of all the tables that glossing a language reads."""
    names = language, f"{language}-nouns", "concepts"
    tables = [path for name in names if (path := resource_path(resources, f"{GLOSSES.name}/{name}.tsv.gz")).exists()]
    small_words = [sorted(function_words(language, resources, verbs=verbs).items()) for verbs in (True, False)]
    return checksum([*small_words, *(zlib.crc32(path.read_bytes()) for path in tables)])


@cache
def _table(resources: Path, name: str) -> dict[str, str]:
    path = resource_path(resources, f"{GLOSSES.name}/{name}.tsv.gz")
    try:
        cells = gzip.decompress(path.read_bytes()).decode().split() if path.exists() else []
        return dict(zip(cells[::2], cells[1::2], strict=True))
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise InputError(
            f"{path} is not a table of glosses ({brief_cause(error)}). "
            "Give a word and its gloss on each line, in UTF-8, compressed with gzip."
        ) from error
