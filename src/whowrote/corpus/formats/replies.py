"""Tells a mail's own words from quoted replies, forwards and signatures. In doubt, words count for nobody."""

import re

_QUOTE = (">", "|")
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|écrit|escribió|escriure|escrit|scritto|schreef|escreveu|skrev|kirjoitti|napisał\w*"
    r"|napsal\w*|scris|пишет|написал\w*|писал\w*|έγραψε|yazdı|كتب)\b|写道|寫道|書きました|작성",
    re.I,
)
_ADDRESS = re.compile(r"\w@\w")
_TIME = re.compile(r"\d[:.h]\d\d")
_DATE = re.compile(r"\b(?:19|20)\d\d|\d[./-]\d\d?[./-]\d")
_SEPARATOR = re.compile(
    r"-{2,} ?(?:.{0,30}(?:original|forward|ursprüngl|weitergeleit|origine|transfér|reenviad|inoltrat|oorspronk"
    r"|doorgestuurd|encaminhad|исходн|пересыл|原始|转发|wrote).{0,120}?)-{2,}|-{4,} ?\w.{3,60}-{4,}|_{20,}"
    r"|-{4,} ?Forwarded by .*|(?:Begin forwarded message|Anfang der weitergeleiteten Nachricht"
    r"|Début du message (?:réexpédié|transféré)|Inicio del mensaje reenviado|Inizio messaggio inoltrato"
    r"|Begin doorgestuurd bericht) ?:",
    re.I,
)
_HEADER = re.compile(r"\*?([^\W\d][\w -]{0,20}?) ?[:：]")
_FROM = {"from", "von", "de", "da", "van", "fra", "från", "od", "от", "από", "发件人", "差出人", "보낸사람", "من"}
_TO = {"to", "an", "à", "para", "a", "aan", "til", "till", "do", "кому"}
_SIGNATURE = re.compile(
    r"--|__|(?:Sent (?:from|with|via)|Get Outlook for|Gesendet (?:von|mit)|Envoyé (?:de|depuis)|Enviado (?:desde|do)"
    r"|Inviato da|Verzonden (?:vanaf|met)|Verstuurd vanaf) .{0,20}(?:iPhone|iPad|Android|iOS|Outlook|Mail|Samsung"
    r"|Galaxy|BlackBerry|phone|mobile).{0,40}|Von meinem .{1,40} gesendet\.?"
    r"|(?:CONFIDENTIALITY NOTICE|DISCLAIMER:|This (?:e-?mail|message)\b.{0,60}\b(?:confidential|privileged)).*",
    re.I,
)
_FAREWELL = re.compile(
    r"(?:(?:best|kind|warm|warmest|many) )?(?:regards|wishes|thanks)|best|cheers|all the best|thank you"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|yours|mit freundlichen grüßen|(?:viele|liebe|beste) grüße|gruß"
    r"|(?:bien )?cordialement|amitiés|saludos|un saludo|un abrazo|atentamente|cordiali saluti|saluti"
    r"|met vriendelijke groet(?:en)?|groeten|salutacions|atenciosamente|pozdrawiam|с уважением",
    re.I,
)
_SIGNATURE_LINES, _SIGNATURE_WORDS = 10, 9


def own_words(body: str) -> str:
    """
    >>> own_words("Yes, gladly.\\n\\nOn 2 May 2024, Bob wrote:\\n> Will you come?")
    'Yes, gladly.'
    """
    lines = [line.strip() for line in body.splitlines()]
    for index, line in enumerate(lines):  # An mbox escapes lines that start with "From ".
        if line.startswith(">From ") and not _is_near_quote(lines, index):
            lines[index] = line[1:]
    kept: list[str] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        if line.startswith(_QUOTE) or _is_wrapped_quote(lines, index):
            index += 1
        elif _SEPARATOR.fullmatch(line[:200]) or _SIGNATURE.fullmatch(line) or _opens_headers(lines, index):
            break
        elif length := _attribution_length(lines, index):
            index += length
            if not _next_filled(lines, index).startswith(_QUOTE):
                break  # Nothing marks where the other's words end.
        else:
            kept.append(line)
            index += 1
    return "\n".join(_without_farewell(kept)).strip()


def _next_filled(lines: list[str], index: int) -> str:
    return next(filter(None, lines[index : index + 8]), "")


def _is_near_quote(lines: list[str], index: int) -> bool:
    before = next(filter(None, reversed(lines[max(0, index - 3) : index])), "")
    after = "".join(lines[index + 1 : index + 2])
    return before.startswith(_QUOTE) or before.endswith(":") or after.startswith(_QUOTE)


def _is_wrapped_quote(lines: list[str], index: int) -> bool:
    """Some programs wrap a long quoted line and leave its end unmarked."""
    before, after = lines[index - 1] if index else "", "".join(lines[index + 1 : index + 2])
    if not (before.startswith(_QUOTE) and len(before) > 55):
        return False
    return not before.endswith((".", "?", "!")) and (after.startswith(_QUOTE) or lines[index][:1].islower())


def _opens_headers(lines: list[str], index: int) -> bool:
    """A copied block of From, Sent, To and Subject, known by its first name or by its address and its time."""
    if not _HEADER.match(lines[index]):
        return False
    block = [line for line in lines[index : index + 10] if line][:5]
    names = [header[1].lower() for line in block if (header := _HEADER.match(line))]
    text = " ".join(block)
    if len(names) >= 2 and (names[0] in _FROM or (names[0] in _TO and {"cc", "subject"}.intersection(names))):
        return True
    return len(names) >= 3 and bool(_ADDRESS.search(text) and _TIME.search(text) and _DATE.search(text))


def _attribution_length(lines: list[str], index: int) -> int:
    """How many lines "On Monday, Ann <ann@example.org> wrote:" takes here; 0 if it is not here."""
    for length in (1, 2, 3):
        own = lines[index : index + length]
        if len(own) < length or not own[-1] or own[-1].startswith(_QUOTE):
            return 0
        if not own[-1].endswith((":", "：")):
            continue
        text = " ".join(own)
        if len(text) > 250 or (length > 1 and not (_DATE.search(own[0]) or _TIME.search(own[0]))):
            return 0
        signs = sum(bool(sign.search(text)) for sign in (_WROTE, _ADDRESS, _DATE, _TIME))
        quoted = _next_filled(lines, index + length).startswith(_QUOTE)
        bare = text.endswith(" wrote:") and len(text.split()) <= 4 and text.split()[-2] not in ("I", "we")
        return length if signs >= (1 if quoted else 2) or bare else 0
    return 0


def _without_farewell(lines: list[str]) -> list[str]:
    """Cut at "Kind regards," where only a name and an address follow."""
    filled = [index for index, line in enumerate(lines) if line]
    for index in reversed(filled[1:][-_SIGNATURE_LINES:]):
        if _FAREWELL.fullmatch(lines[index].rstrip(",.! ")):
            return lines[:index]
        if len(lines[index].split()) > _SIGNATURE_WORDS:
            break
    return lines
