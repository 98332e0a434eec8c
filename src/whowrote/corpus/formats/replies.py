"""Finds the replies and forwards in a mail. Words go only on firm evidence: in doubt, they are the sender's."""

import re
from collections.abc import Sequence

from whowrote.corpus.quotations import quoted_lines
from whowrote.corpus.texts import QUOTED

_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|a écrit|escribió|(?:va )?escriure|ha escrit|ha scritto|schreef|escreveu|skrev"
    r"|(?:het volgende )?geschreven|kirjoitti|napisał\w*|pisze|napí?sal\w*|írta|a scris|пишет|(?:на)?писал\w*"
    r"|έγραψε|(?:şunu )?yazdı|كتب|כתב|menulis|đã viết)\b(?:\(\w\))?|写道|寫道|書きました|님이 작성",
    re.I,
)
_ADDRESS = re.compile(
    r"<\s*(?:mailto:)?[^\s<>]+(?:@| at )[^\s<>]+\s*(?:<mailto:[^\s<>]+>\s*)?>|(?<![^\s<>])[^\s<>@]++@[\w.-]*\w"
)
_TIME = re.compile(r"\d[:.h]\d\d")
_DATE = re.compile(r"\b(?:19|20)\d\d|\d[./-]\d\d?[./-]\d")
_NOT_A_NAME = {"I", "We", "You", "He", "She", "They", "Ich"}
# What programs put beside a name: the rest of a date, and the small words of names.
_BESIDE_NAME = re.compile(
    r"[ap]\.?m?\.?|m\.|at|via|van|von|de[rnl]?|d[aiu]|la|heeft|tarihinde|пользователь|ο/η|г\.|\W+"
)
_SEPARATOR = re.compile(
    r"-{2,} ?(?:(?:original|forwarded|reply) (?:message|mail|appointment)|(?:ursprüngliche|weitergeleitete|original)"
    r"[ -]?nachricht|(?:message|mail|courriel) (?:d['’]origine|original|transféré)|mensaje (?:original|reenviado)"
    r"|messaggio (?:originale|inoltrato)|(?:oorspronkelijk|origineel|doorgestuurd) bericht"
    r"|mensagem (?:original|encaminhada)|(?:исходное|пересылаемое|пересланное) сообщение|原始邮件|转发的?邮件"
    r"|(?:forwarded message from|on .{0,40}\d) .{0,120}?) ?-{2,}|-{4,} ?Forwarded by .*"
    r"|(?:Begin forwarded message|Anfang der weitergeleiteten (?:Nachricht|E-Mail)|Inicio del mensaje reenviado"
    r"|Début du message (?:réexpédié|transféré)|Inizio messaggio inoltrato|Begin doorgestuurd bericht) ?:",
    re.I,
)
_BARE_ATTRIBUTION = re.compile(r"(?!(?:Then|And|But|So|My|The) )(?:[A-Z][a-z]+ ){2,3}wrote:")
_RULE = re.compile(r"[-_=*]{5,}|-{3,} ?\w.{3,60}-{3,}")
_HEADER = re.compile(r"\*?([^\W\d][\w -]{0,20}?) ?[:：]\*?(.*)")
_HEADER_NAMES = {
    "from": "from,von,de,da,van,fra,från,od,от,от кого,від,από,kimden,lähettäjä,feladó,de la,"
    "发件人,寄件者,差出人,보낸 사람,보낸사람,من,מאת",
    "sent": "sent,gesendet,envoyé,enviado,enviado el,enviada,enviada em,enviat,inviato,verzonden,sendt,skickat,wysłano,"
    "odesláno,отправлено,gönderildi,lähetetty,发送时间,送信日時,보낸 날짜",
    "date": "date,datum,fecha,data,dato,дата,tarih,日期",
    "to": "to,an,à,pour,para,a,aan,til,till,do,komu,кому,kime,收件人,宛先",
    "cc": "cc,kopie",
    "subject": "subject,betreff,objet,sujet,asunto,assunto,assumpte,oggetto,onderwerp,emne,ämne,"
    "temat,předmět,тема,konu,aihe,主题,件名,제목",
}
_KINDS = {name: kind for kind, names in _HEADER_NAMES.items() for name in names.split(",")}
_NOTES_STAMP = re.compile(r"(?:.{1,80} on )?\d\d?[./]\d\d?[./]\d{2,4} \d\d?:\d\d(?::\d\d)?(?: [AP]M)?")
_LONGEST_LINE = 300
"""No program's mark is longer."""


def mark_replies(lines: Sequence[str], reasons: list[str], is_reply: bool) -> None:
    """Give quoted lines, and those that announce them, their reason. Some may have one already, from HTML."""
    for index, quoted in enumerate(quoted_lines(lines, is_reply)):
        reasons[index] = reasons[index] or (QUOTED if quoted else "")
    for index, line in enumerate(lines):
        if reasons[index] or not line or len(line) > _LONGEST_LINE:
            continue
        if (start := _headers_start(lines, index, reasons)) is not None:
            reasons[start:] = [QUOTED] * (len(lines) - start)
            return
        for end in _announcement_ends(lines, index, reasons):
            text = " ".join(lines[index:end])
            if (_SEPARATOR.fullmatch(text) or _announces(text)) and (stop := _marked_end(lines, reasons, end)):
                reasons[index:stop] = [QUOTED] * (stop - index)
                break
            runs_on = "".join(lines[end : end + 1])[:1].islower()
            if _SEPARATOR.fullmatch(text) or _is_attribution(text, is_reply, runs_on):
                reasons[index:] = [QUOTED] * (len(lines) - index)  # Nothing marks where the other's words end.
                return
            if _BARE_ATTRIBUTION.fullmatch(text) and "".join(lines[end : end + 1]):  # Sure of one paragraph only.
                stop = next((at for at in range(end, len(lines)) if not lines[at]), len(lines))
                reasons[index:stop] = [QUOTED] * (stop - index)


def _announcement_ends(lines: Sequence[str], index: int, reasons: list[str]) -> list[int]:
    """An announcement is one line, or up to three if a program wrapped it after its date."""
    ends = [index + 1]
    if _DATE.search(lines[index], 0, 40) and len(lines[index]) > 40 and not lines[index].endswith((".", ":", "?", "!")):
        for end in (index + 2, index + 3):
            if end > len(lines) or not 0 < len(lines[end - 1]) < _LONGEST_LINE or reasons[end - 1]:
                break
            if _DATE.search(_ADDRESS.sub("", lines[end - 1])):  # Another date opens another sentence.
                break
            ends.append(end)
    return ends


def _marked_end(lines: Sequence[str], reasons: list[str], index: int) -> int | None:
    """If a marked quotation comes next: where it starts or, for one marked with bars, where it ends."""
    index = next((at for at in range(index, min(index + 8, len(lines))) if lines[at]), len(lines))
    start = index
    while index < len(lines) and lines[index].startswith("|") and not lines[index][1:].endswith("|"):  # No table.
        index += 1
    return index if index > start or reasons[index : index + 1] == [QUOTED] else None


def _announces(text: str) -> bool:
    """Whether a line just above a marked quotation is a program's, which takes less evidence."""
    if _is_attribution(text, True, False):
        return True
    if not text.endswith((":", "：")):
        return False
    dated, addressed = _DATE.search(text) or _TIME.search(text), _ADDRESS.search(text)
    rest = _after_date(text)
    if verb := _WROTE.search(rest):
        name = (rest[: verb.start()].rpartition(",")[2] + rest[verb.end() :]).split()
        return len(name) <= (5 if dated or addressed else 2) and "I" not in name
    return bool(addressed and text.endswith(">:") and (dated or len(rest.split()) <= 5))


def _is_attribution(text: str, is_reply: bool, runs_on: bool) -> bool:
    """Whether a line has the shape of "On 2 May 2024, Ann Lee <ann@example.org> wrote:", and nothing else in it."""
    colon = text.endswith((":", "："))
    if not colon and (runs_on or "<" not in text):
        return False
    addresses = _ADDRESS.findall(text)
    bracketed = any(address.startswith("<") for address in addresses)
    dated = _DATE.search(_ADDRESS.sub("", text), 0, 45)
    rest = _after_date(text)
    verb = _WROTE.search(rest)
    words = [word.strip(",\"'()") for word in _WROTE.sub(" ", rest).split()]
    named = len(words) <= 7 and all(word not in _NOT_A_NAME and not _is_small(word) for word in words)
    if verb is None:  # Gmail, in some languages.
        return bool(colon and text.endswith(">:") and dated and _TIME.search(text) and named)
    if not colon:
        return bool(bracketed and dated and verb.end() == len(rest) and named)
    if (
        bracketed
        and re.search(r">,? ?(?:\S+ ?){0,3}[:：]$", text)
        and len(words) <= 3
        and not _NOT_A_NAME.intersection(words)
    ):
        named = named or verb.end() == len(rest) or verb.start() == 0  # A name may be in small letters.
    return named and bool(dated or addresses or (is_reply and 1 < len(words) <= 4)) and bool(words or addresses)


def _after_date(text: str) -> str:
    """The words after the last digit, without addresses and the closing colon."""
    bare = _ADDRESS.sub(" ", text).rstrip(" :：")
    return re.split(r"\d", bare)[-1].strip(" ,")


def _is_small(word: str) -> bool:
    return word[:1].islower() and not _BESIDE_NAME.fullmatch(word)


def _headers_start(lines: Sequence[str], index: int, reasons: list[str]) -> int | None:
    """Where a copied block of From, Sent, To and Subject starts, with the rule above it. A timetable is none."""
    if not (first := _HEADER.match(lines[index])):
        return None
    headers = _header_block(lines, index)
    kinds = {_KINDS.get(name, name): value for name, value in reversed(headers)}
    above = [at for at in range(max(0, index - 6), index) if lines[at] and not reasons[at]]
    ruled = bool(above and _RULE.fullmatch(lines[above[-1]]))
    opener = _KINDS.get(first[1].lower())
    if opener == "to" and {"cc", "subject"} <= kinds.keys():  # Lotus Notes puts the sender and the time above.
        stamp = next((at for at in reversed(above) if _NOTES_STAMP.fullmatch(lines[at])), index)
        return stamp - 1 if stamp - 1 in above and stamp < index and lines[stamp][0].isdigit() else stamp
    timed = any(_TIME.search(value) and _DATE.search(value) for _, value in headers)
    addresses = sum(bool(_ADDRESS.search(value)) for _, value in headers)
    if opener == "from":
        subject, timed = "subject" in kinds, bool(_TIME.search(kinds.get("sent", kinds.get("date", ""))))
        firm = "sent" in kinds and (timed or subject or ruled or lines[index].startswith("*") or bool(addresses))
        firm = firm or (subject and (timed or (ruled and "to" in kinds) or bool(_ADDRESS.search(first[2]))))
        firm = firm or (timed and bool(_ADDRESS.search(first[2])))
    else:  # In a language that is not listed, or in another order.
        firm = (
            timed
            and len(headers) >= 4
            and bool(addresses)
            and (ruled or (addresses > 1 and bool(_ADDRESS.search(first[2]))))
        )
        firm = firm or (opener is not None and timed and bool(addresses) and {"from", "subject"} <= kinds.keys())
    return (above[-1] if ruled else index) if firm else None


def _header_block(lines: Sequence[str], index: int) -> list[tuple[str, str]]:
    """Names and values. One empty line may part headers, and a long one may be wrapped."""
    headers: list[tuple[str, str]] = []
    previous = index
    for at in range(index, min(index + 16, len(lines))):
        if header := _HEADER.match(lines[at]):
            if at - previous > 2 or (at > index and header[1].lower() == headers[0][0]):
                break
            headers.append((header[1].lower(), header[2][:_LONGEST_LINE]))
            previous = at
        elif lines[at] and at == previous + 1 and len(lines[previous]) > 60:
            previous = at
        elif lines[at]:
            break
    return headers
