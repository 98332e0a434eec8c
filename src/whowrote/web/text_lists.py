"""The texts of one role, as the user adds, mends and removes them."""

import unicodedata
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from whowrote.corpus import Corpus, Text, language_code, language_name, plural, tally
from whowrote.errors import InputError
from whowrote.progress import log

MOST_CHARACTERS = 500_000_000
PREVIEW_CHARACTERS = 20_000
PREVIEW_STRETCHES, STRETCH_CHARACTERS = 100, 1_000


def added(corpus: Corpus, new: Corpus) -> Corpus:
    """A text that is there already is passed over. Another under the same name gets a number."""
    texts = {text.id: text for text in corpus.texts}
    spellings = _spellings(corpus)
    for text in new.texts:
        id_, copies = text.id, 1
        while id_ in texts and texts[id_].text != text.text:
            copies += 1
            id_ = f"{text.id} ({copies})"
        author = text.author and spellings.get(text.author.casefold(), text.author)
        texts.setdefault(id_, replace(text, id=id_, author=author))
    if sum(len(text.text) for text in texts.values()) > MOST_CHARACTERS:
        raise InputError(f"A list holds at most {MOST_CHARACTERS:,} characters. For more, use the command line.")
    if repeats := len(corpus.texts) + len(new.texts) - len(texts):
        log.info(f"Not added again: {plural(repeats, 'text')} already in the list.")
    skipped = dict.fromkeys(entry for entry in corpus.skipped + new.skipped if entry.id not in texts)
    return replace(corpus, texts=tuple(texts.values()), skipped=tuple(skipped))


def mended(corpus: Corpus, ids: Collection[str], author: str | None, language: str | None) -> Corpus:
    """None leaves a field as it is. "ann" is taken for the "Ann" of other texts."""
    changes: dict[str, Any] = {}
    if author is not None:
        author = " ".join(unicodedata.normalize("NFC", author).split())
        changes["author"] = _spellings(without(corpus, ids)).get(author.casefold(), author) or None
        changes["author_source"] = "stated"
    if language is not None:
        changes["language"] = language_code(language)
    return replace(corpus, texts=tuple(replace(text, **changes) if text.id in ids else text for text in corpus.texts))


def without(corpus: Corpus, ids: Collection[str]) -> Corpus:
    texts = tuple(text for text in corpus.texts if text.id not in ids)
    return replace(corpus, texts=texts, skipped=corpus.skipped if texts else ())


def listed(corpus: Corpus) -> dict[str, Any]:
    """What the page's table shows."""
    return {
        "texts": [
            {
                "id": t.id,
                "author": t.author,
                "language": t.language,
                "words": t.words,
                "guessed": t.author_source == "file name",
            }
            for t in corpus.texts
        ],
        "authors": corpus.authors,
        "languages": {text.language: language_name(text.language) for text in corpus.texts},
        "skipped": [f"{entry.id} {entry.reason}." for entry in corpus.skipped],
    }


def previewed(text: Text) -> dict[str, Any]:
    """What was kept of a text, or its two ends, and what was left out."""
    half, stretches = PREVIEW_CHARACTERS // 2, text.dropped[:PREVIEW_STRETCHES]
    kept = {"parts": [text.text] if len(text.text) <= PREVIEW_CHARACTERS else [text.text[:half], text.text[-half:]]}
    if not stretches:
        return kept
    return kept | {
        "left_out": tally(text.dropped),
        "dropped": [{"reason": part.reason, "text": _opening(part.text)} for part in stretches],
        "more": len(text.dropped) - len(stretches),
    }


def _opening(text: str) -> str:
    return text if len(text) <= STRETCH_CHARACTERS else text[:STRETCH_CHARACTERS] + " ..."


def _spellings(corpus: Corpus) -> dict[str, str]:
    return {author.casefold(): author for author in corpus.authors}
