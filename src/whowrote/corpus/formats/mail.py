"""Mail, as one message or an mbox of many: each message's own words, under its sender's address."""

import codecs
import re
from collections.abc import Iterator, Sequence
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage
from email.utils import getaddresses

from whowrote.corpus.cleaning import sift
from whowrote.corpus.decoding import decode
from whowrote.corpus.files import File
from whowrote.corpus.formats.replies import mark_replies
from whowrote.corpus.formats.signatures import mark_signatures
from whowrote.corpus.limits import MOST_PLAIN_BYTES, MOST_TEXT_CHARACTERS, TEXT_TOO_LONG
from whowrote.corpus.records import Record, track_parts
from whowrote.corpus.texts import QUOTED, Dropped, UnreadableError

Lines = list[tuple[str, str]]
"""The lines of a body, each with the reason to leave it out that its markup gives."""

_ENVELOPE = re.compile(
    rb"^From(?: \S.{0,200}? \w{3},? +(?:\w{3} +\d\d?|\d\d? \w{3} \d{4}) \d\d?:\d\d.*| -? ?)\n"
    rb"(?=>?[\w-]+:.*\n(?:[ \t]|[\w-]+:))",
    re.M,
)
_HEADER = re.compile(rb"[\w-]+:")
_PIPERMAIL_ADDRESS = re.compile(r"([\w.+=-]+) [^\W\d]{1,4} ([\w-]+(?:\.[\w-]+)+)(?= \(|$)")
# groups.io and the IETF's lists fold the writer's address into one of their own.
_FOLDED_ADDRESS = re.compile(r"(.+)=(?:40)?([\w.-]+\.\w+)@(?:groups\.io|dmarc\..+)")
_NOBODYS_ADDRESS = re.compile(r"(?:[\w.-]+[-.])?(?:no|do-?not)[-_]?reply@")
_VIA = re.compile(r"'?(.+?)'? \(?via .+")
_REPLY_SUBJECT = re.compile(r"(?:\[.*?\] *)?(?:re|aw|sv|fwd?|wg|tr|rv|antw|odp) ?:", re.I)
# What a program writes in place of a picture, or behind a link, when it makes plain text of HTML.
_STAND_INS = re.compile(
    r"\[(?:cid:|image: )[^]\n]{1,200}\]|<(?:mailto|tel):[^<>\s]+>|(?<=\w)<https?://[^<>\s]+>|\ufffc"
)
_ENCRYPTED = {"multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"}


def read_mail(file: File, encoding: str | None) -> list[Record]:
    return mail_records(file.read(), file.name, encoding)


def mail_records(data: bytes, name: str, encoding: str | None) -> list[Record]:
    if b"\0" in data[:4]:  # Saved again by an editor, as UTF-16.
        data = decode(data, None).encode()
    data = re.sub(rb"\r\n?", b"\n", data.removeprefix(codecs.BOM_UTF8)).lstrip()
    is_one = _HEADER.match(data) and not name.lower().endswith((".mbox", ".mbx"))
    sources = [data] if is_one else [source for source in _ENVELOPE.split(data) if source.strip()]
    records: dict[tuple[str | int, str, str], Record] = {}
    for number, source in enumerate(track_parts(sources, name), 1):
        try:
            key, record = _message(source, number if len(sources) > 1 else None, encoding)
        except UnreadableError as error:
            key, record = "", Record(part=str(number) if len(sources) > 1 else None, fault=str(error))
        # An export holds a message once for each of its labels. But some programs give many messages one id.
        records.setdefault((key or number, record.sender, record.text), record)
    return list(records.values())


def message_record(
    message: EmailMessage, body: Lines, number: int | None = None, attached: Sequence[Dropped] = ()
) -> Record:
    """The sender's own words, from a message's headers and the lines of its body."""
    name, sender = _sender(message)
    if not sender:
        raise UnreadableError('has no "From" header; export it again, or give its text as a .txt file')
    fields = {header: str(message[header]).strip() for header in ("date", "subject") if message[header]}
    spaced = (re.sub(r"[^\S \t]", " ", line) for line, _ in body)  # HTML editors put no-break spaces anywhere.
    # The space after the two dashes is what makes them a signature's mark.
    lines = ["-- " if line.rstrip(" ") == "--" != line else _STAND_INS.sub("", line).strip() for line in spaced]
    reasons = [reason for _, reason in body]
    mark_replies(lines, reasons, bool(message["In-Reply-To"] or _REPLY_SUBJECT.match(fields.get("subject", ""))))
    mark_signatures(lines, reasons, f"{name} {sender}")
    for index in range(1, len(lines)):  # An empty line does not part a stretch that is left out.
        reasons[index] = reasons[index] if lines[index] else reasons[index - 1]
    text, dropped = sift(lines, reasons)
    return Record(text, f"{sender}:{number}" if number else None, fields, sender=sender, dropped=(*dropped, *attached))


def plain_lines(text: str) -> Lines:
    if len(text) > MOST_TEXT_CHARACTERS:
        raise UnreadableError(TEXT_TOO_LONG)
    lines = text.splitlines()
    for index, line in enumerate(lines):  # An mbox escapes the lines that start with "From ".
        before = next(filter(None, reversed(lines[max(0, index - 3) : index])), "")
        after = "".join(lines[index + 1 : index + 2])
        quoting = (index and lines[index - 1].startswith(">")) or before.endswith("wrote:") or after.startswith(">")
        if line.startswith(">From ") and not quoting:
            lines[index] = line[1:]
    return [(line, "") for line in lines]


def clearest(forms: list[Lines]) -> Lines:
    """The first form of a body, unless a later one marks a quotation: plain text made of HTML often does not."""
    filled = [lines for lines in forms if any(line.strip() for line, _ in lines)]
    return max(filled, key=lambda lines: any(reason == QUOTED for _, reason in lines), default=[])


def _message(source: bytes, number: int | None, encoding: str | None) -> tuple[str, Record]:
    if len(source) > MOST_PLAIN_BYTES:
        raise UnreadableError(f"is a mail of over {MOST_PLAIN_BYTES // 10**6} MB; save it without its attachments")
    try:
        message = message_from_bytes(source, policy=policy.default)
        if message.get_content_type() in _ENCRYPTED:
            raise UnreadableError("is encrypted or wrapped in a signature; open it and save it as plain text")
        attached = list(_attached_texts(message, encoding))
        return str(message["Message-ID"] or ""), message_record(message, _body(message, encoding), number, attached)
    except (MessageError, ValueError, LookupError, AttributeError, TypeError, RecursionError) as error:
        raise UnreadableError("has damaged mail headers; export it again") from error


def _sender(message: EmailMessage) -> tuple[str, str]:
    """The writer's name and address. A mailing list may send under its own, and keep the writer's elsewhere."""
    name, address = next(iter(_addresses(message, "X-Original-From") or _addresses(message, "From")), ("", ""))
    if folded := _FOLDED_ADDRESS.fullmatch(address):
        return name, f"{folded[1]}@{folded[2]}"
    via = _VIA.fullmatch(name)
    if not (via or _is_shared(address, message)):
        return name, address.removesuffix(".invalid") if address.count(".") > 1 and address.endswith(
            ".invalid"
        ) else address or name
    name = via[1] if via else name
    stated = [*_addresses(message, "X-Original-Sender"), *_addresses(message, "X-MailFrom")]
    replies = [other for other in _addresses(message, "Reply-To") if other[1] != address]
    namesakes = [other for other in (*replies, *_addresses(message, "Cc")) if other[0] and name.startswith(other[0])]
    unnamed = [other for other in replies if not other[0]]
    return name, next((one for _, one in (*stated, *namesakes, *unnamed) if one and one != address), name or address)


def _is_shared(address: str, message: EmailMessage) -> bool:
    """Whether a list or a service sends many people's words from this address."""
    return bool(address) and (
        f"mailto:{address}" in str(message["List-Post"]).lower()
        or f"<{address.replace('@', '.')}>" in str(message["List-Id"]).lower()
        or bool(_NOBODYS_ADDRESS.match(address))
    )


def _addresses(message: EmailMessage, header: str) -> list[tuple[str, str]]:
    """Names with their addresses. Outlook's exports may give a name alone."""
    raw = next((value for name, value in message.raw_items() if name.lower() == header.lower()), "")
    value = " ".join(decode(str(raw).encode("utf-8", "surrogateescape"), None).split())
    value = _PIPERMAIL_ADDRESS.sub(r"\1@\2", value) if "@" not in value else value
    pairs = [(name, address.lower()) for name, address in getaddresses([value]) if "@" in address]
    if not pairs and value:
        bracketed = re.fullmatch(r"(.*?) ?[<\[](?:mailto:)?(.*)[>\]]", value)
        name, address = bracketed.groups() if bracketed else (value, "")
        pairs = [(name.strip('"') or address, address.lower() if "@" in address else "")]
    return [(str(policy.default.header_factory("name", name)), address) for name, address in pairs]


def _body(part: EmailMessage, encoding: str | None) -> Lines:
    """All the parts that a reader sees, in their order."""
    kind = part.get_content_type()
    if part.is_attachment():
        return []
    if kind.startswith("multipart/") and not part.is_multipart() and str(part.get_payload()).strip():
        raise UnreadableError("has parts without the boundaries that its header names; export it again")
    if kind == "multipart/alternative":
        return clearest([_body(child, encoding) for child in _parts(part)])
    if kind.startswith("multipart/"):
        return [line for sub in _parts(part) if not sub.get_filename() for line in (*_body(sub, encoding), ("", ""))]
    if kind == "text/html":
        from whowrote.corpus.formats.mail_html import html_lines

        return html_lines(_text(part, encoding))
    if kind != "text/plain":
        return []
    text = _text(part, encoding)
    if str(part.get_param("format")).lower() == "flowed":  # RFC 3676: a space at a line's end says that it goes on.
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?m)^(?!>)(.*(?<!^--)) \r?\n(?!>|-- \r?$)", rf"\1{joint}", text)
    return plain_lines(text)


def _parts(part: EmailMessage) -> Iterator[EmailMessage]:
    return (child for child in part.iter_parts() if isinstance(child, EmailMessage))


def _attached_texts(part: EmailMessage, encoding: str | None) -> Iterator[Dropped]:
    """Attached mails and plain texts, which anyone may have written."""
    for child in _parts(part):
        try:
            if child.get_content_type() == "message/rfc822":
                yield Dropped("attachment", "\n".join(line for line, _ in _body(child.get_content(), encoding)))
            elif child.get_content_type() == "text/plain" and (child.is_attachment() or child.get_filename()):
                yield Dropped("attachment", _text(child, encoding))
            else:
                yield from _attached_texts(child, encoding)
        except UnreadableError:  # It is left out either way.
            continue


def _text(part: EmailMessage, encoding: str | None) -> str:
    payload = part.get_payload(decode=True)
    return decode(payload if isinstance(payload, bytes) else b"", encoding, part.get_content_charset())
