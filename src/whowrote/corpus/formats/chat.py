"""Chats that are exported as stamped lines, such as WhatsApp's from any phone and in any language."""

import os.path
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from whowrote.corpus.formats.messages import Message, by_sender
from whowrote.corpus.formats.stamps import Line, entries, stamped_line, stamped_lines
from whowrote.corpus.records import Record
from whowrote.corpus.texts import BOILERPLATE, QUOTED, Dropped

NOTICE = "notice"
# A name ends at a colon, but not at that of a smiley, a time or a link. IRC puts it in angle brackets.
_NAME = re.compile(
    r"<[@+]?([^\s<>]{1,40})> |((?:[^:：]|:-?[()DP3*](?=[ )(]*:(?: |$))|(?<= ):-?[()](?= )"
    r"|(?<=\d):(?=\d\d\b)|:(?=//)){1,100}+)[:：]"
)
_MARKS = re.compile("^[~\\s\u200e\u200f\u202a-\u202e]+|[\u200e\u200f\u202a-\u202e\u2068\u2069]")
_OPEN_QUOTE = re.compile(r'(?:^|\s)(?:"[^"]*|[“„«][^“”»]*)$')
_GROUP_NOTICE = re.compile(
    r"\b(?:changed (?:the|this) (?:group|subject)|created (?:the )?(?:group|community)|den (?:Betreff|Gruppennamen)"
    r"|(?:changé|modifié) le (?:sujet|nom)|cambió el (?:asunto|nombre)|(?:cambiato|modificato) (?:l.oggetto|il nome))"
)
_NOTICE_WORDS = 4
_PLACEHOLDER = re.compile(
    r"\u200e.*"  # The iPhone marks all its own words so, in every language.
    r"|null|POLL:\n.*OPTION: .*|location: https?://\S+|live location shared|Missed (?:voice|video) call"
    r"|(?:image|video|audio|sticker|GIF|document|Contact card) omitted"
    r"|Waiting for this message(?:\. This may take a while)?"
    r"|(?:This message was deleted|You deleted this message|Diese Nachricht wurde gelöscht"
    r"|Du hast diese Nachricht gelöscht|Se eliminó este mensaje|Eliminaste este mensaje"
    r"|Ce message a été supprimé|Vous avez supprimé ce message|Questo messaggio è stato eliminato"
    r"|Hai eliminato questo messaggio|Dit bericht is verwijderd|Mensagem apagada|Данное сообщение удалено"
    r"|Вы удалили данное сообщение|Bu mesaj silindi|Ta wiadomość została usunięta|Pesan ini dihapus)\.?",
    re.S,
)
_FILE = r"[^\n]{1,120}\.(?:jpe?g|png|gif|webp|mp[34]|m4a|opus|ogg|aac|3gp|mov|pdf|vcf|docx?|xlsx?|pptx?|txt|zip|apk)"
_ATTACHED = "(?:attached|angehängt|joint|adjunt|allegato|anexado|bijgevoegd|добавлен|ekli|załącz|terlampir)"
_INSERTION = re.compile(
    # "<Media omitted>" and "IMG-1.jpg (file attached)" open a message, in any language.
    rf"\A<(?:(?![a-z])[^\W\d][^<>\n]{{1,40}} [^<>\n]{{1,40}}|[^\W\da-zA-Z]{{3,20}})>$"
    rf"|\A(?=\u200e|\S*-WA\d|.*{_ATTACHED})\u200e?{_FILE} \([^()\n]{{4,30}}\)$"
    # The iPhone's words behind a caption, and behind a document's name.
    rf"|(?:\A{_FILE} (?:• )?|(?<!\S))\u200e(?:[^\n.!?]{{1,60}}|<[^<>\n]{{3,150}}>)\Z"
    r"|<[^<>\n]{0,30}(?:was edited|bearbeitet|modifié|editó|editada|modificato|bewerkt"
    r"|изменено|düzenlendi)[^<>\n]{0,20}>\Z",
    re.M,
)


def chat_records(text: str) -> list[Record]:
    """Nothing, if the text is not a chat."""
    shape, lines = stamped_lines(text)
    if not shape:
        return []
    senders = _senders([line.rest for line in lines if line.shape == shape])
    if not senders:
        return []
    # Exports from two phones may be joined. A copied message also brings a stamp, in brackets.
    others = {line.shape for line in lines if line.shape.count("9") >= 5 and _name(line.rest) in senders}
    shapes = {shape} | {other for other in others if not _is_copied(other) and "a" not in other.replace("9a", "", 1)}
    above, *found = entries(lines, shapes)
    if len(shapes) > 1:
        senders = _senders([entry[0].rest for entry in found]) or senders
    return by_sender(_messages(above, found, senders))


def _messages(above: list[Line], found: list[list[Line]], senders: dict[str, str]) -> Iterator[Message]:
    """What no sender wrote is listed as left out of the message above it, or else of the first."""
    sent: list[list[Line]] = []
    unsent = [(0, "\n".join(line.whole for line in above))]
    follows_message = False
    for entry in found:
        name, words = _name(entry[0].rest), "\n".join([entry[0].rest, *(line.whole for line in entry[1:])]).strip()
        if name in senders:
            sent.append(list(entry))
        elif follows_message and not name and "\n" in words:  # A notice has one line, so the sender typed this stamp.
            sent[-1] += entry
            continue
        else:
            unsent.append((max(len(sent) - 1, 0), words))
        follows_message = name in senders
    messages = [_message(entry, senders[_name(entry[0].rest)]) for entry in sent]
    yield from messages
    yield from (Message(messages[at].sender, "", (Dropped(NOTICE, text),)) for at, text in unsent if text.strip())


def _name(rest: str) -> str:
    """What stands before a message, with its colon."""
    match = _NAME.match(rest)
    return match[0] if match else ""


def _senders(rests: Sequence[str]) -> dict[str, str]:
    """Each sender's opening, up to its first colon and in full. A diary or a log has no senders."""
    by_name: dict[str, list[str]] = defaultdict(list)
    for rest in rests:
        by_name[_name(rest)].append(rest)
    counts = Counter({name: len(sent) for name, sent in by_name.items() if name})
    stems = {_shown(name) for name in counts}
    names = [name for name in counts if _shown(name) and not _is_notice(name, by_name[name], stems)]
    likely = [counts[name] for name in names if counts[name] > 1 or len(name.split()) < _NOTICE_WORDS]
    if sum(likely) < len(rests) / (4 if max(likely, default=0) > 1 else 2) or sum(counts[name] for name in names) < min(
        2, len(rests) - 1
    ):
        return {}
    return {name: _full_opening(name, by_name[name]) for name in names}


def _is_notice(name: str, rests: list[str], senders: set[str]) -> bool:
    """As in 'Ann changed the subject to "Trip: May"', where the colon belongs to a group's name."""
    if _GROUP_NOTICE.search(name) or (
        _OPEN_QUOTE.search(name) and all(re.search('["”“»]', rest[len(name) :]) for rest in rests)
    ):
        return True
    words = _shown(name).split()
    about_a_sender = any(" ".join(words[:length]) in senders for length in range(1, len(words) - _NOTICE_WORDS + 1))
    return about_a_sender and len(rests) < 3


def _full_opening(name: str, rests: list[str]) -> str:
    """A name may hold a colon, as "Work: Ann" does. All its messages then open alike."""
    shared = os.path.commonprefix(rests)  # noqa: RUF071 - These are not paths.
    end = shared.find(": ", len(name), len(name) + 40)
    enough = 5 if shared[len(name) :].startswith(" ") else 2
    return shared[: end + 1] if end > 0 and len(set(rests)) >= enough else name


def _shown(opening: str) -> str:
    name = opening[1:-2].lstrip("@+") if opening.endswith("> ") else opening[:-1]
    return " ".join(_MARKS.sub("", name).split())


def _is_copied(shape: str) -> bool:
    """WhatsApp stamps a copied message with no seconds."""
    return shape.startswith("[") and 4 <= shape.count("9") <= 5


def _message(entry: list[Line], opening: str) -> Message:
    first = entry[0].rest[len(opening) :].strip()
    lines = [stamped_line(first), *entry[1:]]
    copied = next((at for at, line in enumerate(lines) if _is_copied(line.shape) and _name(line.rest)), len(lines))
    text = "\n".join(line.whole for line in lines[:copied]).strip()
    dropped = [Dropped(QUOTED, "\n".join(line.whole for line in lines[copied:]))] if lines[copied:] else []
    if _PLACEHOLDER.fullmatch(text):
        return Message(_shown(opening), "", (Dropped(BOILERPLATE, text), *dropped))
    dropped += (Dropped(BOILERPLATE, match[0]) for match in _INSERTION.finditer(text))
    return Message(_shown(opening), _INSERTION.sub("", text), tuple(dropped))
