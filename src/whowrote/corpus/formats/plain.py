"""Plain text, and the chats, mail and documents that come under its name."""

import re
from collections.abc import Iterable

from whowrote.corpus.decoding import decode
from whowrote.corpus.files import File
from whowrote.corpus.formats.chat import chat_records
from whowrote.corpus.records import Record

# Mail programs keep their folders in files with no ending.
_MAIL_HEADERS = re.compile(rb"(?:From \S.*\n)?(?:[A-Za-z][\w-]*:.*\n(?:[ \t]+\S.*\n)*){3,}")
_SENDER = re.compile(rb"^From:.*@", re.I | re.M)


def read_plain(file: File, encoding: str | None) -> Iterable[Record]:
    data = file.read()
    if data.startswith(b"%PDF-"):
        from whowrote.corpus.formats.pdf import read_pdf

        return read_pdf(file, encoding)
    if data.startswith(b"{\\rtf"):
        from whowrote.corpus.formats.rtf import read_rtf

        return read_rtf(file, encoding)
    if (headers := _MAIL_HEADERS.match(data, 0, 50_000)) and _SENDER.search(headers[0]):
        from whowrote.corpus.formats.mail import read_mail

        return read_mail(file, encoding)
    text = decode(data, encoding)
    return chat_records(text) or [Record(text)]
