"""Whose a text is, where no table says: its folder's, its sender's, or a guess from its file's name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from whowrote.corpus.records import Record
from whowrote.corpus.texts import AuthorSource, Text, abridged
from whowrote.progress import log


def with_named_author(record: Record, place: str, nested: bool) -> Record:
    """The top folder's name or, where there are no folders, what precedes the first underscore."""
    in_folders = nested or "/" in place
    author, separator, _ = place.partition("/" if in_folders else "_")
    # ELTeC's ENG18400_Trollope.xml and Perseus's aesch.ag_gk.xml start with a shelf mark, and name their author inside.
    if not (separator and author) or (record.byline and not in_folders and re.search(r"\d|\w\w\.\w", author)):
        return record
    origin: AuthorSource = "folder" if in_folders else "file name"
    return replace(record, fields={"author": author, **record.fields}, author_source=origin)


def credit_senders(found: list[tuple[str, Record]], authored: bool) -> Iterator[tuple[str, Record]]:
    """A folder or a row names the author of messages only if they all have one sender."""
    senders: dict[str, set[str]] = defaultdict(set)
    for _, record in found:
        if record.sender:
            senders[record.fields.get("author", "")].add(record.sender)
    for author, names in senders.items():
        if authored and author and len(names) > 1:
            log.info(f"The messages filed under {author} have {len(names)} senders. Each counts as an author.")
    for place, record in found:
        author = record.fields.get("author", "")
        shared = not author or len(senders.get(author, ())) > 1
        if record.sender:
            record = replace(record, fields={**record.fields, "sender": record.sender})
        if shared and (record.sender or record.fault):  # An attachment beside them is nobody's text.
            record = replace(record, fields={**record.fields, "author": record.sender}, author_source="stated")
        yield place, record


def doubtful_guesses(texts: Iterable[Text]) -> list[str]:
    """A note on each guessed author who may be several people, as Mary_Shelley_1 and Mary_Braddon_1 give one Mary."""
    fuller: dict[str, dict[str, str]] = defaultdict(dict)
    for text in texts:
        if text.author and text.author_source == "file name":
            parts = PurePosixPath(text.id.partition("#")[0]).stem.split("_")
            if len(parts) > 2 and parts[1][:1].isalpha():
                fuller[text.author].setdefault(parts[1].casefold(), f"{parts[0]}_{parts[1]}")
    return [
        f"Files that start with {abridged(list(names.values()), 3)} all count for one author, {author}: that is a "
        f"guess from the name up to the first _. If they are by several people, give each a folder, or write "
        f"{next(iter(names.values())).replace('_', '-')}_Title."
        for author, names in fuller.items()
        if len(names) > 1
    ]
