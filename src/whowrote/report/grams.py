"""Texts' grams, counted or in order, as CSV or JSON Lines."""

import json
from collections.abc import Iterable, Iterator

from whowrote.corpus import Text
from whowrote.report.tables import csv_lines


def gram_lines(found: Iterable[tuple[Text, list[str] | dict[str, int]]], form: str) -> Iterator[str]:
    for number, (text, grams) in enumerate(found):
        if form == "json":
            yield json.dumps({"id": text.id, "author": text.author, "grams": grams}, ensure_ascii=False) + "\n"
            continue
        if not number:
            yield f"id,author,gram,{'count' if isinstance(grams, dict) else 'position'}\n"
        pairs = grams.items() if isinstance(grams, dict) else ((gram, place) for place, gram in enumerate(grams, 1))
        yield csv_lines((text.id, text.author, *pair) for pair in pairs)
