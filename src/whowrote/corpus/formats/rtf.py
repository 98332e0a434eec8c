"""RTF, without its headers, footers, notes and pictures."""

import re

from striprtf.striprtf import rtf_to_text

from whowrote.corpus.decoding import decode
from whowrote.corpus.files import File
from whowrote.corpus.records import Record
from whowrote.corpus.texts import UnreadableError

_LINK_TARGET = re.compile(r'HYPERLINK\s+"[^"]*"')


def read_rtf(file: File, encoding: str | None) -> list[Record]:
    source = _LINK_TARGET.sub("", decode(file.read().rstrip(b"\0"), encoding))
    try:
        text: str = rtf_to_text(source)  # type: ignore[no-untyped-call]
        # RTF writes a character beyond the first 65,536 as two halves. Table cells come back parted by bars.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise UnreadableError(f"is not readable RTF ({error}); save it as DOCX") from error
    return [Record(text.replace("|", " ") if "\\cell" in source else text)]
