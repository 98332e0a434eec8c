"""The figures by which the thesis compares data sets (its Table 6.1), and what kind of corpus it is by language."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean, pstdev
from typing import Any

import numpy as np

from whowrote.arrays import Row, Strings
from whowrote.corpus.language_codes import UNKNOWN_LANGUAGE
from whowrote.corpus.texts import Text, abridged
from whowrote.errors import InputError
from whowrote.progress import track

_STOP = re.compile(r"[.!?…؟।]+[\"'”’»)]* (?=[\"'“‘«„(¿¡—–_ -]*(\w))|[。！？]+[」』”]?(?=.)")
_ABBREVIATION = re.compile(r"\b(?:[A-HJ-Z]|Mr|Mrs|Ms|Dr|St|Prof|Sr|Sra|Mme|Mlle|Hr)$")


def sentence_starts(text: str) -> Iterator[int]:
    """Found by punctuation, with no parser: a stop that follows no title or initial, before no small letter.

    >>> list(sentence_starts("Mr. Li left at 5 p.m. today. Why? No one knows."))
    [0, 29, 34]
    """
    yield 0
    for stop in _STOP.finditer(text):
        abbreviated = stop[0] == ". " and _ABBREVIATION.search(text, max(stop.start() - 4, 0), stop.start())
        if not (abbreviated or (stop[1] or "").islower()):
            yield stop.end()


def sentence_pieces(text: str, sentences: int) -> list[str]:
    """Pieces of so many sentences. The last has the rest."""
    edges = [*list(sentence_starts(text))[::sentences], len(text)]
    return [text[start:end].rstrip() for start, end in pairwise(edges)]


def describe(texts: Sequence[Text]) -> dict[str, Any]:
    """Lengths are in words. An author's imbalance is the deviation of their texts' lengths."""
    by_author: dict[str, list[int]] = defaultdict(list)
    for text in texts:
        if text.author is not None:
            by_author[text.author].append(text.words)
    measures: dict[str, Sequence[float]] = {
        "text_words": [text.words for text in texts],
        "sentence_words": [text.words / _sentences(text) for text in track(texts, "Counting sentences")],
        "texts_per_author": [len(sizes) for sizes in by_author.values()],
        "imbalance": [pstdev(sizes) for sizes in by_author.values()],
    }
    row: dict[str, Any] = {"authors": len(by_author), "texts": len(texts)}
    for name, values in measures.items():
        row |= {name: fmean(values) if values else None, f"{name}_sd": pstdev(values) if values else None}
    return row


def language_kind(texts: Sequence[Text]) -> str:
    """As the thesis's section 3.1 has it. Texts in no identified language do not count."""
    told = [text for text in texts if text.language != UNKNOWN_LANGUAGE]
    if len({text.language for text in told}) <= 1:
        return "mono-language"
    pairs = {(text.author, text.language) for text in told if text.author is not None}
    by_author = Counter(author for author, _ in pairs)
    if len(by_author) < 2 or min(by_author.values()) < 2:
        return "mixed-language"
    everyone_in_each = set(Counter(language for _, language in pairs).values()) == {len(by_author)}
    return "strictly cross-language" if everyone_in_each else "cross-language"


def _sentences(text: Text) -> int:
    return len(text.sentences) if text.sentences else sum(1 for _ in sentence_starts(text.text))


def column(texts: Sequence[Text], name: str, required: bool = True) -> Strings:
    """Each text's value, or an empty string."""
    name = name.strip().casefold()
    built_in = name in ("author", "language", "work")
    values = np.array([(getattr(text, name) if built_in else text.metadata.get(name)) or "" for text in texts], np.str_)
    if required and not (values != "").any():
        names = sorted({"language", *(key for text in texts for key in text.metadata)})
        raise InputError(f'No text has a value for "{name}". The texts have: {abridged(names, 20)}.')
    return values


def describe_parts(texts: Sequence[Text], by: str | None) -> list[Row]:
    """A row for all texts, and one for each value of the column `by`."""
    parts: dict[str, list[Text]] = defaultdict(list)
    for text, value in zip(texts, column(texts, by).tolist() if by else (), strict=False):
        parts[value or "(none)"].append(text)
    return [{"part": name} | describe(part) for name, part in [("(all)", texts), *sorted(parts.items())]]
