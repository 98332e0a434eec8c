"""Android's text messages, as the app SMS Backup & Restore saves them in XML."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from whowrote.corpus.formats.markup import Element, parse_xml
from whowrote.corpus.formats.messages import Message, by_sender
from whowrote.corpus.records import Record
from whowrote.corpus.texts import QUOTED, Dropped

_ROOT = re.compile(rb"<(?:smses|allsms)[\s>]")
_PICTURE = re.compile(rb' data="[A-Za-z0-9+/=\s]*+"')
# The app writes an emoji as the two halves that Java keeps it in, and writes control characters. XML forbids both.
_HALVES = re.compile(rb"&#(5[56]\d{3});&#(5[67]\d{3});")
_FORBIDDEN = re.compile(
    rb"&#(?:[0-8]|1[124-9]|2\d|3[01]|5(?:529[6-9]|5[3-9]\d\d|6\d{3}|7[0-2]\d\d|73[0-3]\d|734[0-3]));"
)
_RECEIVED, _MMS_SENDER = "1", "137"
_REACTION = re.compile(
    r"(?:Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Reacted \S+ to|\W{1,12} to) [“\"].*[”\"]\W*", re.S
)
_NATIONAL_DIGITS = 9


def sms_records(data: bytes, file_name: str, encoding: str | None) -> list[Record]:
    """Nothing, if this XML is no such backup. A backup does not name its phone's owner."""
    if not _ROOT.search(data[:4000].replace(b"\0", b"")):
        return []
    root = parse_xml(_FORBIDDEN.sub(b" ", _HALVES.sub(_joined, _PICTURE.sub(b"", data))), encoding)
    return by_sender(_messages(root, f"owner of {PurePath(file_name).stem}"))


def _joined(halves: re.Match[bytes]) -> bytes:
    high, low = int(halves[1]) - 0xD800, int(halves[2]) - 0xDC00
    return b"&#%d;" % (0x10000 + (high << 10) + low) if 0 <= high < 1024 and 0 <= low < 1024 else halves[0]


def _messages(root: Element, owner: str) -> Iterator[Message]:
    entries = list(root.iter("sms", "mms"))
    names: dict[str, str] = {}
    for entry in entries:
        address, name = entry.get("address", ""), entry.get("contact_name") or entry.get("name", "")
        if "~" not in address and name.strip() not in ("", "(Unknown)", "null"):  # A group has several addresses.
            names[_number(address)] = name.strip()
    for entry in entries:
        if entry.tag == "sms":
            box, address, text = entry.get("type"), entry.get("address", ""), entry.get("body", "")
        else:
            stated = entry.find(f"addrs/addr[@type='{_MMS_SENDER}']")
            box, address = entry.get("msg_box"), (entry if stated is None else stated).get("address", "")
            text = "\n".join(part.get("text", "") for part in entry.iterfind("parts/part[@ct='text/plain']"))
        sender = names.setdefault(_number(address), address or "no number") if box == _RECEIVED else owner
        if _REACTION.fullmatch(text):  # It repeats the other's message.
            yield Message(sender, "", (Dropped(QUOTED, text),))
        elif text != "null":
            yield Message(sender, text)


def _number(address: str) -> str:
    """The same for a number with and without its country's code."""
    return address if re.search(r"[^\W\d]", address) else re.sub(r"\D", "", address)[-_NATIONAL_DIGITS:]
