"""PAN 2015's author profiling collection."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from whowrote.corpus.cleaning import clean
from whowrote.corpus.records import Record
from whowrote.errors import InputError
from whowrote.storage import input_path

NO_LABEL = "XX-XX"


def is_profiling(folder: Path) -> bool:
    """Whether the folder's XML files each hold one author's documents, as PAN writes them."""
    first = next((path for path in folder.rglob("*.xml") if path.is_file()), None) if folder.is_dir() else None
    if first is None:
        return False
    with first.open("rb") as file:
        opening = file.read(500)
    return opening.rpartition(b"?>")[2].lstrip().startswith(b"<author") and b"<document" in opening


def profiling_records(folder: Path) -> Iterator[tuple[str, Record]]:
    """A record a tweet, with `gender` and `age` from the truth.txt beside it, and `split` from its folders' names."""
    truth = {path.parent: dict(_truth(path)) for path in folder.rglob("truth.txt")}
    for path in sorted(folder.rglob("*.xml")):
        try:
            root = ElementTree.parse(input_path(path)).getroot()
        except (OSError, ElementTree.ParseError) as error:
            raise InputError(f"{path} is not readable XML ({error}). Mend it, or remove it.") from error
        place = path.relative_to(folder)
        fields = truth.get(path.parent, {}).get(path.stem, {}) | {"author": path.stem, "language": root.get("lang", "")}
        fields["split"] = "test" if "test" in place.parent.as_posix().lower() else "train"
        tweets = filter(None, (clean(document.text or "") for document in root.iter("document")))
        for number, tweet in enumerate(tweets, 1):
            yield f"{place.as_posix()}#{number}", Record(tweet, fields=fields, sifted=True)


def _truth(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    for line in input_path(path).read_text("utf-8-sig", "replace").split():
        author, *values = line.split(":::")
        yield author, {name: value for name, value in zip(("gender", "age"), values, strict=False) if value != NO_LABEL}
