"""The writers that the population model learns from: files of JSON lines with author, language, work and text."""

import json
import lzma
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from whowrote.corpus import Text
from whowrote.corpus.cleaning import clean
from whowrote.corpus.typography import unaccented

HELD_OUT = 6
"""One writer in so many is kept out of the model, so that calibration cases can be drawn from them."""
_SECOND_NOVELS = "novels-pl-de-en-fr"


def population_texts(folder: Path, held_out: bool) -> Iterator[Text]:
    """The texts of the writers that the model learns from, or of the others. `metadata["source"]` names the corpus."""
    novelists: set[tuple[str, str]] = set()
    for path in sorted(folder.glob("*.jsonl.xz")):
        source = path.name.partition(".")[0]
        with lzma.open(path, "rt", encoding="utf-8", newline="\n") as lines:
            for number, row in enumerate(map(json.loads, lines)):
                author, language = f"{source}/{row['author']}", row["language"]
                # The two collections of novels share writers, whose names they spell differently.
                name = re.sub(r"[^a-z,]", "", unaccented(row["author"].partition(":")[2].lower()).replace("ł", "l"))
                if source == "novels-europe":
                    novelists.add((language, name.partition(",")[0]))
                elif source == _SECOND_NOVELS and any(language == code and own in name for code, own in novelists):
                    continue
                if (zlib.crc32(author.encode()) % HELD_OUT == 0) == held_out:
                    genre = "novels-europe" if source == _SECOND_NOVELS else source
                    metadata = {"work": f"{author}/{row['work']}", "source": genre}
                    yield Text(f"{source}/{number}", clean(row["text"]), author, language, metadata)
