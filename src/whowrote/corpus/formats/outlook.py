"""Outlook's .msg files."""

import struct
from email import message_from_string, policy
from email.utils import format_datetime

from oxmsg import Message
from oxmsg.domain import constants
from oxmsg.domain.model import UnrecognizedCodePageError, UnsupportedEncodingError

from whowrote.corpus.files import File
from whowrote.corpus.formats.mail import clearest, message_record, plain_lines
from whowrote.corpus.formats.mail_html import html_lines
from whowrote.corpus.formats.plain import read_plain
from whowrote.corpus.records import Record
from whowrote.corpus.texts import UnreadableError

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (OSError, ValueError, LookupError, OverflowError, RecursionError, struct.error)


def read_msg(file: File, encoding: str | None) -> list[Record]:
    data = file.read()
    if not data.startswith(_COMPOUND_FILE):  # Other programs save plain mail under this ending.
        return list(read_plain(file, encoding))
    try:
        message = Message.load(data)
        value = message.properties.str_prop_value
        headers = message_from_string(
            (value(constants.PID_TRANSPORT_MESSAGE_HEADERS) or "").strip("\0"), policy=policy.default
        )
        # Sent mail has no headers, and Exchange gives a path in its directory as the sender's address.
        address = value(constants.PID_SENDER_SMTP_ADDRESS) or value(constants.PID_SENDER_EMAIL_ADDRESS) or ""
        name = (value(constants.PID_SENDER_NAME) or value(constants.PID_SENT_REPRESENTING_NAME) or "").replace('"', "")
        stated = {
            "From": f'"{name}" <{address}>' if "@" in address else name and f'"{name}"',
            "Subject": message.subject,
            "Date": format_datetime(message.sent_date) if message.sent_date else "",
        }
        for header, text in stated.items():
            if text and header not in headers:
                headers.set_raw(header, " ".join(text.replace("\0", "").split()))
        forms = [plain_lines(message.body or ""), html_lines(message.html_body or "")]
        body = clearest([[(line.replace("\0", ""), reason) for line, reason in form] for form in forms])
        if not body and message.properties.binary_prop_value(constants.PID_RTF_COMPRESSED):
            raise UnreadableError("holds its words, if any, only as RTF; save it from Outlook as .eml or as text")
        return [message_record(headers, body)]
    except (*_DAMAGE, UnrecognizedCodePageError, UnsupportedEncodingError) as error:
        raise UnreadableError("is not a readable Outlook message; save it again, or as .eml") from error
