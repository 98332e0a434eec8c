"""Shows what was kept of a corpus, and what was left out: as a table, as JSON, or as plain files."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from whowrote.corpus.authors import doubtful_guesses
from whowrote.corpus.texts import Corpus, Dropped, Text, abridged, plural, tally, words_by_reason
from whowrote.errors import InputError
from whowrote.report.tables import as_text, shown
from whowrote.storage import write_text

_SHOWN_CHARACTERS = 40
_LISTED_TEXTS = 50
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^[.~]+|[. ]+$')


def as_json(corpus: Corpus, dropped_words: bool = False) -> str:
    texts = [
        {
            "id": text.id,
            "author": text.author,
            "author_source": text.author_source if text.author else None,
            "language": text.language,
            "words": text.words,
            "metadata": dict(text.metadata),
            "text": text.text,
            "dropped": _dropped_entries(text.dropped, dropped_words),
        }
        for text in corpus.texts
    ]
    skipped = [entry.to_dict() for entry in corpus.skipped]
    for entry, fields in zip(corpus.skipped, skipped, strict=True):
        if dropped_words and entry.id in corpus.emptied:
            fields["dropped"] = _dropped_entries(corpus.emptied[entry.id], True)
    return json.dumps({"texts": texts, "skipped": skipped}, ensure_ascii=False, indent=1)


def as_table(corpus: Corpus, dropped_words: bool = False) -> str:
    """Each text's start and end, where a header or a signature that stayed would show. Then what was left out."""
    rows = [
        {"id": t.id, "author": _author(t), "language": t.language, "words": t.words, "text": _ends(t.text)}
        for t in corpus.texts
    ]
    lines = [*map(str, corpus.skipped)]
    dropped = {text.id: text.dropped for text in corpus.texts if text.dropped}
    for id_, parts in (dropped | dict(corpus.emptied) if dropped_words else dropped).items():
        lines.append(f"Left out of {id_}: {tally(parts)}.")
        lines += (f"  [{part.reason}] {part.text}" for part in parts if dropped_words)
    if (dropped or corpus.emptied) and not dropped_words:
        lines.append("--dropped shows the words that were left out.")
    elif dropped_words and not (dropped or corpus.emptied):
        lines.append("No words were left out.")
    return "\n".join([as_text(rows), *map(shown, lines)])


def reading_limits(corpora: Mapping[str, Corpus]) -> list[str]:
    """For a report: which authors are guesses, and what was left out of the texts of each role."""
    limits = []
    for role, corpus in corpora.items():
        if guessed := sorted(
            {text.author for text in corpus.texts if text.author and text.author_source == "file name"}
        ):
            limits.append(f"The authors of {role.lower()} texts ({abridged(guessed)}) were guessed from file names.")
        limits += doubtful_guesses(corpus.texts)
        cut = [text for text in corpus.texts if text.dropped]
        limits += (
            f"Left out of the {role.lower()} text {text.id}: {tally(text.dropped)}." for text in cut[:_LISTED_TEXTS]
        )
        if rest := cut[_LISTED_TEXTS:]:
            words = tally(part for text in rest for part in text.dropped)
            limits.append(
                f"Left out of {plural(len(rest), f'more {role.lower()} text')}: {words}. `whowrote read` lists each."
            )
    return limits


def write_texts(corpus: Corpus, folder: Path) -> None:
    """One UTF-8 file a text, in a subfolder for each author, so that the folder is a corpus again."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is not empty. Give a new folder, so that nothing is overwritten.")
    for text in corpus.texts:
        home = folder / _file_name(text.author) if text.author else folder
        stem = _file_name(text.id.removeprefix(f"{text.author}/").removesuffix(".txt"))
        path, copies = home / f"{stem}.txt", 1
        while path.exists():
            copies += 1
            path = home / f"{stem} ({copies}).txt"
        write_text(path, text.text + "\n")


def _author(text: Text) -> str:
    return f"{text.author} (guess)" if text.author and text.author_source == "file name" else text.author or "-"


def _dropped_entries(dropped: Sequence[Dropped], with_text: bool) -> list[dict[str, object]]:
    """One entry for each reason or, with its text, for each stretch."""
    if with_text:
        return [{"reason": part.reason, "words": part.words, "text": part.text} for part in dropped]
    return [{"reason": reason, "words": words} for reason, words in words_by_reason(dropped).items()]


def _ends(text: str) -> str:
    kept = _SHOWN_CHARACTERS
    return text if len(text) <= 2 * kept + 5 else f"{text[:kept]} ... {text[-kept:]}"


def _file_name(name: str) -> str:
    return _UNSAFE.sub("-", name.encode()[-180:].decode(errors="ignore")) or "text"
