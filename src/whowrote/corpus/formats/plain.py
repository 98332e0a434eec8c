"""Plain text, and the chats, mail, tables and documents that come under its name."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable

from whowrote.corpus.decoding import decode
from whowrote.corpus.files import File
from whowrote.corpus.formats.chat import chat_records
from whowrote.corpus.formats.delimited import delimited_records, is_table
from whowrote.corpus.records import Record
from whowrote.corpus.texts import UnreadableError

# Mail programs keep their folders in files with no ending, and mailing lists their archives in .txt or .txt.gz.
_MAIL_HEADERS = re.compile(r"\s*(From .*\n)?(?:[A-Za-z][\w-]*:.*\n(?:[ \t]+\S.*\n)*){3,}")
_SENDER = re.compile(r"^From:.*@|^(?:Message-ID|Sent):", re.I | re.M)
_GZIP = b"\x1f\x8b\x08"
_MOST_UNZIPPED_BYTES = 100_000_000


def read_plain(file: File, encoding: str | None) -> Iterable[Record]:
    data = file.read()
    if data.startswith(b"%PDF-"):
        from whowrote.corpus.formats.pdf import read_pdf

        return read_pdf(file, encoding)
    if data.startswith(b"{\\rtf"):
        from whowrote.corpus.formats.rtf import read_rtf

        return read_rtf(file, encoding)
    if data.startswith(_GZIP):
        data = _unzipped(data)
    if is_mail(data):
        from whowrote.corpus.formats.mail import mail_records

        return mail_records(data, file.name, encoding)
    text = decode(data, encoding)
    if is_table(text):
        return delimited_records(text, file.name)
    return chat_records(text) or [Record(text)]


def is_mail(data: bytes) -> bool:
    """Headers are ASCII, so they show whatever the encoding. A mailbox may hold several encodings."""
    if b":" not in data[:400]:
        return False
    opening = data[:50_000].replace(b"\0", b"").decode("ascii", "ignore").replace("\r\n", "\n").replace("\r", "\n")
    headers = _MAIL_HEADERS.match(opening)
    return bool(headers and re.search("(?im)^From:", headers[0]) and (headers[1] or _SENDER.search(headers[0])))


def _unzipped(data: bytes) -> bytes:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_MOST_UNZIPPED_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadableError("is a damaged gzip file; get a new copy") from error
    if len(content) > _MOST_UNZIPPED_BYTES or not is_mail(content):
        raise UnreadableError("is packed with gzip; unpack it and give what it holds")
    return content
