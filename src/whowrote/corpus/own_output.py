"""Tells whowrote's own reports, pictures, tables and models from texts, so that they may lie in a corpus's folder.

Each is known by its content, so it may be renamed, copied or zipped. What `parse` and `read -o` write is meant to be
read, and is not among them.
"""

import os
import posixpath
import re
from pathlib import Path

from whowrote.corpus.files import DiskFile, File, MemoryFile
from whowrote.corpus.texts import UnreadableError, abridged
from whowrote.progress import log

_OPENING_BYTES = 2_048
_CLOSING_BYTES = 1 << 16
"""A PDF names its maker after its pages, and before the index of its parts."""
_PDF_MARK = b"/Creator (whowrote)"
_NO_TEXTS = rb'(?!(?i:(?:[^\n]*,)?"?(?:text|file|body)"?[,\r\n]))'
"""A table to which someone has added texts is a corpus."""
_OPENINGS = re.compile(
    b"|".join(
        [
            rb'(?s:\s*<!doctype html>.*?<meta name="generator" content="whowrote">)',
            rb"(?s:\s*<!doctype html>.*?default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\s*"
            rb'<link rel="icon" href="data:,">)',  # Pages of versions before 0.3.
            rb"(?s:<\?xml .*?<svg .*?<dc:title>whowrote</dc:title>)",
            rb"(?s:\x89PNG.*?tEXtSoftware\0whowrote)",
            rb"(?s:PK\x03\x04.{26}header\.json)",  # A saved model.
            # Tables that call their first column "text", or have one called "File".
            rb"text,author,words,nearest,distance[,\r\n]",
            rb"Id,Label,Author,Words,File\r?\n",
            _NO_TEXTS + rb"(?:Source,Target,Weight,Type\r?\n|id,author,gram,(?:count|position)\r?\n)",
            _NO_TEXTS + rb"(?:start,end,candidate,verdict,|favours,feature,|id,first,second,view,feature,)",
            _NO_TEXTS + rb"id,language,words,[^\n]*(?:verdict|likelihood_ratio),",
            _NO_TEXTS + rb"(?:method,split,id,truth,predicted|method,label,[\w,]*precision,|[\w,]+,macro_f1[,\r\n])",
            rb'\{"id": "[^\n]*?", "author": [^\n]*?, "grams": [\[{]',
            rb'\{"method": "[^\n]*, "documents": \[',
            rb'\[\{"name": "[^\n]*?", "train": \["',
            rb'\[\s*\{\s*"unknown-text": "[^\n]*",\s*"predicted-author": ',
            rb'method = "pan18"\n',
            rb"(?:\S+ [01]\.\d{5}\n)+[^\n]*\Z",  # PAN 2014's answers.
        ]
    )
)
_COMPANIONS = {
    "nodes.csv": re.compile(
        r"(frequencies|distances|edges)\.csv|(dendrogram|consensus)\.nwk"
        r"|(wordlist|table_with_frequencies|distance_table_\d+mfw_[\d.]+c)\.txt"
    ),
    "scores.csv": re.compile(r"(influence|aggregates)\.csv"),
}
"""Files in other programs' layouts, and tables that may be empty, have no room for a mark. They are known by their
names, beside the table that is written with them."""


def without_own_output(root: Path | MemoryFile, files: list[tuple[str, File]]) -> list[tuple[str, File]]:
    """The other files found at `root`. A file that was named alone is meant to be read, whatever it is."""
    if len(files) == 1 and not (isinstance(root, Path) and root.is_dir()):
        return files
    own = {place for place, file in files if _is_marked(file)}
    for place, _ in files if own else ():
        folder, name = posixpath.split(place)
        if any(names.fullmatch(name) and posixpath.join(folder, table) in own for table, names in _COMPANIONS.items()):
            own.add(place)
    if own:
        log.info(f"Passed over what whowrote wrote itself: {abridged(sorted(own), 3)}")
    return [(place, file) for place, file in files if place not in own]


def _is_marked(file: File) -> bool:
    try:
        if not isinstance(file, DiskFile):
            content = file.read()
            opening, closing = content[:_OPENING_BYTES], content[-_CLOSING_BYTES:]
        elif not os.path.isfile(file.name):  # noqa: PTH113 - Opening a link to a pipe would wait for ever.
            return False
        else:  # Not by `read`, which would make an input of it.
            with Path(file.name).open("rb") as stream:
                opening, closing = stream.read(_OPENING_BYTES), b""
                if opening.startswith(b"%PDF"):
                    stream.seek(max(stream.seek(0, os.SEEK_END) - _CLOSING_BYTES, 0))
                    closing = stream.read()
    except (OSError, UnreadableError):  # Its reader will say why.
        return False
    return _PDF_MARK in closing if opening.startswith(b"%PDF") else bool(_OPENINGS.match(opening))
