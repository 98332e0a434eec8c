"""Shows what was kept of a corpus: as a table, as JSON, or as plain files."""

import json
import re
from pathlib import Path

from whowrote.corpus.texts import Corpus
from whowrote.errors import InputError
from whowrote.report.tables import as_text, shown
from whowrote.storage import write_text

_SHOWN_CHARACTERS = 40
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^[.~]+|[. ]+$')


def as_json(corpus: Corpus) -> str:
    texts = [
        {
            "id": text.id,
            "author": text.author,
            "language": text.language,
            "words": text.words,
            "metadata": dict(text.metadata),
            "text": text.text,
        }
        for text in corpus.texts
    ]
    skipped = [{"id": entry.id, "reason": entry.reason} for entry in corpus.skipped]
    return json.dumps({"texts": texts, "skipped": skipped}, ensure_ascii=False, indent=1)


def as_table(corpus: Corpus) -> str:
    """Each text's start and end, where a header or a signature that stayed would show."""
    rows = [
        {"id": t.id, "author": t.author or "-", "language": t.language, "words": t.words, "text": _ends(t.text)}
        for t in corpus.texts
    ]
    return "\n".join([as_text(rows), *map(shown, corpus.skipped)])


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


def _ends(text: str) -> str:
    kept = _SHOWN_CHARACTERS
    return text if len(text) <= 2 * kept + 5 else f"{text[:kept]} ... {text[-kept:]}"


def _file_name(name: str) -> str:
    return _UNSAFE.sub("-", name.encode()[-180:].decode(errors="ignore")) or "text"
