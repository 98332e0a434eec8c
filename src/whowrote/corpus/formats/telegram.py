"""Telegram's exports, of one chat or of a whole account, as JSON."""

from collections import defaultdict
from typing import Any

from whowrote.corpus.formats.messages import FORWARDED, Message, by_sender
from whowrote.corpus.records import Record
from whowrote.corpus.texts import BOILERPLATE, CODE, QUOTED, Dropped

_NOT_OWN = {"blockquote": QUOTED, "expandable_blockquote": QUOTED, "pre": CODE}


def telegram_records(export: Any) -> list[Record]:
    """Nothing, if this JSON value is not Telegram's."""
    if not isinstance(export, dict):
        return []
    lists = [export[key].get("list") for key in ("chats", "left_chats") if isinstance(export.get(key), dict)]
    chats = [export, *(chat for group in lists for chat in _objects(group))]
    entries = [entry for chat in chats for entry in _objects(chat.get("messages"))]
    sent = [
        entry
        for entry in entries
        if entry.get("type", "service") != "service" and "text" in entry and ("from" in entry or "from_id" in entry)
    ]
    names = _names(sent)
    return by_sender(_message(entry, names[_account(entry)]) for entry in sent) if sent else []


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _account(entry: dict[str, Any]) -> str:
    return str(entry.get("from_id") or entry.get("from"))


def _names(sent: list[dict[str, Any]]) -> dict[str, str]:
    """Each account's name. A deleted account has none, and two accounts may have the same."""
    names = {_account(entry): " ".join(str(entry.get("from") or "").split()) for entry in sent}
    accounts: dict[str, int] = defaultdict(int)
    for name in names.values():
        accounts[name.casefold()] += 1
    return {
        account: name if name and accounts[name.casefold()] == 1 else f"{name} ({account})" if name else account
        for account, name in names.items()
    }


def _message(entry: dict[str, Any], sender: str) -> Message:
    given = entry["text"] if isinstance(entry["text"], list) else [entry["text"] or ""]
    pieces = [
        (str(piece.get("type")), str(piece.get("text", ""))) if isinstance(piece, dict) else ("", str(piece))
        for piece in given
    ]
    if "forwarded_from" in entry or "via_bot" in entry:
        reason = FORWARDED if "forwarded_from" in entry else BOILERPLATE
        return Message(sender, "", (Dropped(reason, "".join(text for _, text in pieces)),))
    dropped = tuple(Dropped(_NOT_OWN[kind], text) for kind, text in pieces if kind in _NOT_OWN)
    return Message(sender, "".join("\n" if kind in _NOT_OWN else text for kind, text in pieces), dropped)
