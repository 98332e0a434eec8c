"""From dropped files to texts. They are read as one zip, so a table among them can name no file outside it."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import replace

from whowrote.corpus import Corpus, Text, read_corpus
from whowrote.corpus.archives import member_name
from whowrote.corpus.files import MemoryFile
from whowrote.corpus.loading import survey_corpus
from whowrote.errors import InputError

MOST_BYTES = 500_000_000
MOST_FILES = 20_000
MOST_REQUEST_BYTES = MOST_BYTES + 1_000 * MOST_FILES
"""Each file comes with its name and some headers."""
TOO_MUCH = f"That is over {MOST_BYTES // 10**6} MB or {MOST_FILES:,} files. Add fewer at a time."

Upload = Sequence[tuple[str, bytes]]
"""Each file's path, as far as the browser tells it, and its content."""


def read_upload(upload: Upload, authored: bool, encoding: str | None) -> Corpus:
    """The files are read in memory, and never saved."""
    names = [member_name(name) for name, _ in upload]
    if len(set(names)) < len(names):
        raise InputError("Two of these files have the same name. Add them one after the other, or add their folders.")
    lone_zip = len(names) == 1 and "/" not in names[0] and names[0].lower().endswith(".zip")
    folder = names[0][:-4] if lone_zip else _common_folder(names)
    held = MemoryFile("upload.zip", upload[0][1] if lone_zip else zipped(upload))
    try:
        if authored:
            corpus = survey_corpus(held, encoding=encoding)
        else:
            corpus = read_corpus(held, authored=False, encoding=encoding)
    except InputError as error:
        message = str(error).replace(f"{held.name}/", "").replace(f" in {held.name}", " in what you added")
        raise InputError(message.replace(held.name, names[0] if lone_zip else "It")) from error
    if not (authored and folder) or len(corpus.authors) > 1:
        return corpus
    return replace(corpus, texts=tuple(_filed_under(folder, text) for text in corpus.texts))


def _filed_under(folder: str, text: Text) -> Text:
    """A folder that does not hold several authors is named for its one, unless a table or a message says who."""
    stated = text.author is not None and text.author_source != "file name"
    return text if stated else replace(text, id=f"{folder}/{text.id}", author=folder, author_source="folder")


def _common_folder(names: list[str]) -> str:
    """The folder that holds all, unless it has subfolders, which then name the authors."""
    folders = {name.rpartition("/")[0] for name in names}
    return folder if len(folders) == 1 and "/" not in (folder := folders.pop()) else ""


def zipped(upload: Upload) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in upload:
            archive.writestr(zipfile.ZipInfo(member_name(name) or "text"), content)
    return out.getvalue()
