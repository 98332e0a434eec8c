"""The verification collections of PAN 2020 to 2023: pairs of texts, in `pairs.jsonl`."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from whowrote.corpus import Text, read_corpus
from whowrote.corpus.pan.verification import Collection
from whowrote.errors import InputError
from whowrote.progress import log, track
from whowrote.storage import input_path

PAIRS = "pairs.jsonl"
BATCH_PAIRS = 300
"""A collection has tens of thousands of pairs, and each is measured against all the others of its batch."""
_MOST_LINE_BYTES = 100_000_000
# In 2022 and 2023 tags stand for a line's end, the next message, a sound, and a name that was taken out.
_BREAK = re.compile(r"<(?:nl|new)>")
_TAG = re.compile(r"<[A-Za-z][\w-]*(?: [\w-]+){0,2}>")


def read_pairs(path: Path) -> tuple[list[str], Iterator[Collection]]:
    """All ids in the file's order, as JSON, and the pairs in batches."""
    try:
        with input_path(path).open("rb") as file:
            starts = _line_starts(file, path)
    except OSError as error:
        raise InputError(f"{path} cannot be used: {error.strerror}.") from error
    count, ids = math.ceil(len(starts) / BATCH_PAIRS), list(starts)

    def batches() -> Iterator[Collection]:
        """Neighbours in the file may share an author, so a batch takes its pairs from all over it."""
        with input_path(path).open("rb") as file:
            for first in track(range(count), "Verifying pairs"):
                yield _collection({id_: _pair_at(file, starts[id_]) for id_ in ids[first::count]})

    return ids, batches()


def _line_starts(file: BinaryIO, path: Path) -> dict[str, int]:
    """By each pair's id, as JSON. The whole file is checked before the long work, and never held in memory."""
    starts: dict[str, int] = {}
    position = 0
    for number, line in enumerate(iter(lambda: file.readline(_MOST_LINE_BYTES), b""), 1):
        if len(line) == _MOST_LINE_BYTES:
            raise InputError(f"{path}, line {number}, is over {_MOST_LINE_BYTES // 10**6} MB. Give one pair a line.")
        if line.strip():
            try:
                entry = json.loads(line)
                id_, pair = json.dumps(entry["id"]), entry["pair"]
                if not isinstance(pair, list) or list(map(type, pair)) != [str, str]:
                    raise ValueError("its pair is not two texts")
                if starts.setdefault(id_, position) != position:
                    raise ValueError(f"an earlier line has the id {id_}")
            except (ValueError, LookupError, TypeError, RecursionError) as error:
                raise InputError(
                    f"{path}, line {number}, is not as in a PAN collection ({error}). "
                    'Write each line as {"id": "1", "pair": ["One text", "Another"]}, in UTF-8.'
                ) from error
        position += len(line)
    if not starts:
        raise InputError(f"{path} holds no pair. Unpack the collection again.")
    return starts


def _pair_at(file: BinaryIO, start: int) -> list[str]:
    file.seek(start)
    return [_TAG.sub("", _BREAK.sub("\n", text)) for text in json.loads(file.readline())["pair"]]


def _collection(pairs: dict[str, list[str]]) -> Collection:
    """The longer text of a pair is taken as known, so that its order changes nothing."""
    read = _read({text for pair in pairs.values() for text in pair})
    known: dict[str, tuple[int, Text]] = {}
    questioned: list[Text] = []
    problems: dict[str, tuple[list[int], int] | None] = dict.fromkeys(pairs)
    for id_, pair in pairs.items():
        if all(text in read for text in pair):
            shorter, longer = sorted((read[text] for text in pair), key=lambda text: (text.words, text.text))
            problems[id_] = [known.setdefault(longer.text, (len(known), longer))[0]], len(questioned)
            questioned.append(replace(shorter, id=id_))
        else:
            log.warning(f"{id_} gets no answer: one of its texts is empty.")
    return Collection([text for _, text in known.values()], questioned, problems)


def _read(texts: set[str]) -> dict[str, Text]:
    """Those that have words."""
    ordered = sorted(texts)
    try:
        return {ordered[int(text.id) - 1]: text for text in read_corpus(ordered, authored=False).texts}
    except InputError:
        return {}
