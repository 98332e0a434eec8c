"""Mail, as one message or an mbox of many: each message's own words, under its sender's address."""

import codecs
import re
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage
from email.utils import parseaddr

from whowrote.corpus.decoding import declared_encoding, decode
from whowrote.corpus.files import File
from whowrote.corpus.formats.replies import own_words
from whowrote.corpus.records import Record, track_parts
from whowrote.corpus.texts import UnreadableError
from whowrote.progress import log

_ENVELOPE = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n(?=[\w-]+:)", re.M)
_QUOTED_HTML = (
    "//blockquote | //*[contains(@class, 'gmail_quote') or contains(@class, 'yahoo_quoted')"
    " or contains(@class, 'protonmail_quote') or contains(@class, 'moz-forward-container')"
    " or contains(@class, 'gmail_signature') or contains(@class, 'moz-signature') or @id = 'Signature']"
)


def read_mail(file: File, encoding: str | None) -> list[Record]:
    data = file.read().removeprefix(codecs.BOM_UTF8)
    if b"\0" in data[:4]:  # Saved again by an editor, as UTF-16.
        data = decode(data, None).encode()
    sources = [source.lstrip() for source in _ENVELOPE.split(re.sub(rb"\r\n?", b"\n", data)) if source.strip()]
    records: dict[str | int, Record] = {}
    for number, source in enumerate(track_parts(sources, file.name), 1):
        try:
            key, record = _message(source, number if len(sources) > 1 else None, encoding)
        except UnreadableError as error:
            if len(sources) == 1:
                raise
            log.warning(f"{file.name}: message {number} is left out. It {error}.")
        else:
            records.setdefault(key or number, record)  # An export holds a message once for each of its labels.
    return list(records.values())


def _message(source: bytes, number: int | None, encoding: str | None) -> tuple[str, Record]:
    try:
        message = message_from_bytes(source, policy=policy.default)
        # A mailing list may send under its own address, and keep the writer's in another header.
        header = message["X-Original-From"] or message["From"] or ""
        fields = {name: str(message[name]).strip() for name in ("date", "subject") if message[name]}
        key, body = str(message["Message-ID"] or ""), message.get_body(("plain", "html"))
    except (MessageError, ValueError, LookupError, AttributeError, TypeError, RecursionError) as error:
        raise UnreadableError("has damaged mail headers; export it again") from error
    address = parseaddr(str(header))[1]
    sender = " ".join((address.lower() if "@" in address else str(header).strip('"')).split())
    if not sender:
        raise UnreadableError('has no "From" header; export it again, or give its text as a .txt file')
    text = own_words(_body_text(body, encoding)) if isinstance(body, EmailMessage) else ""
    return key, Record(text, f"{sender}:{number}" if number else None, fields, sender=sender)


def _body_text(body: EmailMessage, encoding: str | None) -> str:
    payload = body.get_payload(decode=True)
    text = decode(
        payload if isinstance(payload, bytes) else b"", declared_encoding(body.get_content_charset()) or encoding
    )
    if body.get_content_subtype() == "html":
        return _html_text(text)
    return re.sub(r"(?m)^(?!>)(.*(?<!^--)) \r?\n", r"\1", text) if body.get_param("delsp") == "yes" else text


def _html_text(source: str) -> str:
    from whowrote.corpus.formats.markup import parse_html
    from whowrote.corpus.formats.web import html_text

    root = parse_html(source)
    for quote in root.xpath(_QUOTED_HTML):
        quote.clear(keep_tail=True)
        quote.tag, quote.text = "p", ">"
    return html_text(root)
