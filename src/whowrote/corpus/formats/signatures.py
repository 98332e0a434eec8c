"""Finds signatures, legal notices and what programs add to a mail. Prose that only resembles them stays."""

import re
from collections.abc import Sequence
from itertools import groupby

from whowrote.corpus.texts import BOILERPLATE, QUOTED, SIGNATURE

_DEVICE = (
    r"(?:iPhone|iPad|Android|iOS|Outlook|Mail|Gmail|Samsung|Galaxy|Huawei|BlackBerry|Windows|[Ss]martphone|mobile)"
)
_PROGRAM_LINE = re.compile(
    r"(?:Sent (?:from|with|via|using)(?: my)?|Get Outlook for|Gesendet (?:von meinem|mit)|Envoyé (?:de|depuis)(?: mon)?"
    r"|Enviado d(?:esde|e|o)(?: mi| meu)?|Inviato da(?:l mio)?|Ver(?:zonden|stuurd) (?:vanaf|met)(?: mijn)?)"
    rf"(?: [A-Z][\w&-]*,?){{0,5}} {_DEVICE}"
    rf"(?: (?:[A-Z\d]\w*|for|on|device|phone|smartphone|wireless|secure|email)){{0,5}}"
    rf"\.?(?: ?<http\S+>)?|Sent from my phone|Von meinem {_DEVICE}.{{0,30}} gesendet\.?"
    r"|\[?(?:CAUTION|WARNING|EXTERNAL)\b.{0,20}This (?:e-?mail|message) (?:originated|was sent|came) from outside.*"
    r"|\[Quoted text hidden\]|-----BEGIN PGP SIGNED MESSAGE-----|Hash: (?:SHA\d+|MD5)"
)
_CLOSING_MARK = re.compile(r"-{5,} next part -{5,}|-----BEGIN PGP SIGNATURE-----")
_LIST_FOOTER = re.compile(r"/listinfo/|\bTo unsubscribe\b|received this message because you are subscribed", re.I)
_RULE = re.compile(r"[-_=*~]{2,}")
_LEGAL_PHRASES = [
    re.compile(phrase, re.I)
    for phrase in (
        r"^\W*(?:confidentiality not(?:ice|e)|disclaimer|legal notice)\W",
        r"confiden[tc]i[ae]l|vertraulich|riservat|vertrouwelijk",
        r"privileged|rechtlich geschützt",
        r"intended (?:only |solely |exclusively )?for the|intended recipient|addressee|named recipient"
        r"|Adressat|destinat[aá]",
        r"in error|by mistake|irrtümlich|par erreur|por error|per errore|por engano|abusievelijk",
        r"(?:notify|contact|inform) (?:the sender|us immediately)|den Absender|l.expéditeur"
        r"|remitente|mittente|afzender",
        r"prohibited|unauthori[sz]ed|nicht gestattet|interdite|prohibid|vietat",
        r"(?:and|including) (?:any|all|its) (?:attachments|files)|may (?:contain|be legally)"
        r"|information (?:contained )?in this",
    )
]
_LEAST_LEGAL_PHRASES = 3
_FIRST_PERSON = re.compile(r"\bI\b|\b(?:my|ich|je|yo)\b")
_FAREWELL = re.compile(
    r"(?:(?:best|kind|warm|warmest|many) )?(?:regards|wishes|thanks)|best|cheers|all the best|thank you"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|yours|mit freundlichen grüßen|(?:viele|liebe|beste) grüße|gruß"
    r"|(?:bien )?cordialement|amitiés|saludos|un saludo|un abrazo|atentamente|cordiali saluti|saluti"
    r"|met vriendelijke groet(?:en)?|groeten|salutacions|atenciosamente|pozdrawiam|с уважением",
    re.I,
)
_CONTACT = re.compile(r"\w@\w|https?://|www\.|\d[\d ()./-]{7}\d| \| ")
_POSTSCRIPT = re.compile(r"P\.? ?P?\.?S\b")
_MOST_LINES = 15
_LONGEST_NOTICE = 3000


def mark_signatures(lines: Sequence[str], reasons: list[str], sender: str) -> None:
    """Give such lines their reason. `sender` is the name and address that a signature would repeat."""
    for index, line in enumerate(lines):
        if not reasons[index] and _CLOSING_MARK.fullmatch(line):
            reasons[index:] = [BOILERPLATE] * (len(lines) - index)
            break
        if not reasons[index] and len(line) < 400 and _PROGRAM_LINE.fullmatch(line):
            reasons[index] = BOILERPLATE
    for paragraph in _paragraphs(lines, reasons):
        _mark_notice(lines, reasons, paragraph)
    names = set(re.findall(r"[^\W\d_]{2,}", sender.casefold().partition("@")[0]))
    for quoted, run in groupby(range(len(lines)), key=lambda index: reasons[index] == QUOTED):
        kept = [index for index in run if lines[index] and not reasons[index]]
        if not quoted:  # A signature closes the sender's words, above a quotation or below it.
            for index in _signature(lines, kept, names):
                reasons[index] = SIGNATURE


def _paragraphs(lines: Sequence[str], reasons: list[str]) -> list[list[int]]:
    runs = groupby(range(len(lines)), key=lambda index: bool(lines[index] and not reasons[index]))
    return [list(run) for filled, run in runs if filled]


def _mark_notice(lines: Sequence[str], reasons: list[str], paragraph: list[int]) -> None:
    """A list's footer lies under a rule. A legal notice has several of its stock phrases, and no "I"."""
    for place, index in enumerate(paragraph[-_MOST_LINES:]):
        rest = paragraph[-_MOST_LINES:][place:]
        if _RULE.fullmatch(lines[index]) and any(_LIST_FOOTER.search(lines[at]) for at in rest):
            reasons[index : rest[-1] + 1] = [BOILERPLATE] * len(rest)
            return
    if not _is_legal(" ".join(lines[index] for index in paragraph)):
        return
    # It starts with the sentence that holds its first phrase: a name or the sender's last words may stand above.
    start = next((at for at in paragraph if any(phrase.search(lines[at]) for phrase in _LEGAL_PHRASES)), paragraph[0])
    while start > paragraph[0] and len(lines[start - 1]) > 55 and not lines[start - 1].endswith((".", "!", "?")):
        start -= 1
    if not _FIRST_PERSON.search(" ".join(lines[start : paragraph[-1] + 1])):
        reasons[start : paragraph[-1] + 1] = ["legal notice"] * (paragraph[-1] + 1 - start)


def _is_legal(text: str) -> bool:
    return len(text) < _LONGEST_NOTICE and sum(bool(p.search(text)) for p in _LEGAL_PHRASES) >= _LEAST_LEGAL_PHRASES


def _signature(lines: Sequence[str], kept: list[int], names: set[str]) -> list[int]:
    """Which of the sender's last lines are a signature. A postscript below it stays."""
    end = next((place for place, index in enumerate(kept) if place and _POSTSCRIPT.match(lines[index])), len(kept))
    start = end
    for place in reversed(range(max(0, end - _MOST_LINES), end)):
        line, below = lines[kept[place]], [lines[index] for index in kept[place + 1 : start]]
        if line == "-- " or (
            place
            and all(map(_is_label, below))
            and _opens_signature(line, below, lines[kept[place - 1]], names, start < end)
        ):  # The standard mark, with its space, which nobody types.
            start = place
    return kept[start:end]


def _opens_signature(line: str, below: list[str], above: str, names: set[str], signed: bool) -> bool:
    if line in ("--", "__"):
        return bool(below) or signed
    if _FAREWELL.fullmatch(line.rstrip(",.! ")):
        return _is_name(below[0], names) if below else signed or line.endswith(",")
    is_own_name = _is_name(line, names) and bool(names.intersection(re.findall(r"\w+", line.casefold())))
    return is_own_name and not above.endswith(":") and (any(map(_CONTACT.search, below)) or (signed and not below))


def _is_name(line: str, names: set[str]) -> bool:
    words = re.findall(r"[^\W_]+", line)
    if not 0 < len(words) <= 5 or line.endswith(("!", "?", ":")) or ": " in line or not _is_label(line):
        return False
    return words[0].casefold() in names or not (words[0][0].islower() or words[-1][0].islower() or words[0].isdigit())


def _is_label(line: str) -> bool:
    """A name, a post, an address or a number, as against a sentence."""
    words = [word for word in line.split() if word[0].isalpha() and not _CONTACT.search(word)]
    small = sum(word[0].islower() for word in words)
    if len(line) > 200 or (
        line.endswith((".", "!", "?", "。")) and not line.endswith(("Ltd.", "Inc.", "Co.", "D.", "r."))
    ):
        return len(line) <= 2  # An initial.
    return len(words) <= 1 or (
        small < len(words) / 2 and not (line.isupper() and len(words) > 4 and not _CONTACT.search(line))
    )
