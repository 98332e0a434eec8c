"""Folds away what a program or a publisher chooses, so that sharing one is no evidence of sharing a writer.

Each kind of mark first becomes one character, and only its neighbours then decide its form. So no swap within a kind
can show in the folded text. Spaces around a dash stay: no program changes them, and they tell writers apart.
"""

import html
import re
import unicodedata
from contextlib import suppress
from functools import partial
from typing import Literal

from whowrote.corpus.rewriting import EachCharacter, Rule, Substitution, Trimming

QUOTES = "'\"`´‘’‚‛“”„‟«»‹›′″‴‵‶ʹʺʻʼʽ˝˵˶⹂❛❜❝❞❮❯「」『』《》〈〉〝〞〟᾽᾿᾽׳״"
DASHES = "-‐‑‒–—―−⁃⸺⸻─━־֊"
_PLAIN = {
    **dict.fromkeys(QUOTES, "'"),
    **dict.fromkeys(DASHES, "-"),
    # Word processors and chat programs turn these into pictures as they are typed. U+F04A is Wingdings' face.
    **dict.fromkeys("☺🙂😊\uf04a", ":)"),
    **dict.fromkeys("☹🙁\uf04c", ":("),
    **dict.fromkeys("❤♥", "<3"),
    "😉": ";)", "©": "(c)", "®": "(r)", "™": "(tm)", "→": "->", "←": "<-", "⁄": "/", "⋯": "...", "᠁": "...",
    "œ": "oe", "Œ": "Oe", "ꝛ": "r", "ϐ": "β", "ς": "σ", "،": ",", "؛": ";", "؟": "?", "ـ": "",
    # Whether an emoji is drawn in colour, and what `clean` would have removed had it not been an entity.
    **dict.fromkeys("\ufe0e\ufe0f\u00ad\u200b\u200e\u200f\u2060\ufeff", ""),
}  # fmt: skip
_VOWEL_MARK = re.compile("[\u0591-\u05c7\u0610-\u061a\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06ed]")
_GREEK = "\u0370-\u03ff\u1f00-\u1fff"
# What the later bytes of a character in UTF-8 look like in Windows-1252.
_MISREAD = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"


def _plain(character: str) -> str:
    if character.isascii() or character in _PLAIN:
        return _PLAIN.get(character, character)
    if character.isspace():
        return " "
    if character.isdecimal():
        return str(int(character))
    if _VOWEL_MARK.match(character) and unicodedata.combining(character):
        return ""
    compatible = unicodedata.normalize("NFKC", character)
    if re.match(f"[{_GREEK}]", character):
        compatible = unaccented(compatible)
    return character if compatible == character else "".join(map(_plain, compatible))


def unaccented(text: str, form: Literal["NFD", "NFKD"] = "NFD") -> str:
    split = unicodedata.normalize(form, text)
    return split.translate({ord(character): None for character in set(split) if unicodedata.combining(character)})


def _entity(written: str) -> str:
    """A page that was escaped twice has `&amp;quot;`."""
    return html.unescape("&" + re.sub("^&(?:amp;)+(?=.+;)", "&", written)[1:])


def _escaped(written: str) -> str:
    units = (chr(min(int(digits, 16), 0x10FFFF)) for digits in re.findall("[0-9a-fA-F]{4,}", written))
    return "".join(units).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _misread(written: str) -> str:
    with suppress(UnicodeError):
        return written.encode("cp1252").decode()
    return "”" if written == "â€" else written  # The last byte of this mark is no character, and gets lost.


def _shortcode(written: str) -> str:
    import emoji

    return emoji.emojize(written, language="alias")


def _emphasis(mark: str) -> Rule:
    """One to three of the mark around some words, as plain text writes italics and bold."""
    own = re.escape(mark)
    pattern = rf"{own}(?<![\w{own}]{own}){own}{{0,2}}(?![\s{own}])[^{own}]{{1,1000}}(?<!\s){own}{{1,3}}(?![\w{own}])"
    return Substitution(pattern, lambda written: written.strip(mark), mark)


SPACING: tuple[Rule, ...] = (Substitution("  +", " ", "  "), Trimming())
TYPOGRAPHY: tuple[Rule, ...] = (
    Substitution(r"&(?:amp;)*(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]\w{1,30});", _entity, "&"),
    Substitution(r"(?i)</?(?:[biu]|em|strong)>", "", "<"),
    Substitution(r"(?i)<(?:br ?/?|/?p)>", " ", "<"),
    Substitution(r"(?:\\u[0-9a-fA-F]{4})+|\\U000[0-9a-fA-F]{5}", _escaped, "\\"),
    Substitution(r"<U\+[0-9A-F]{4,8}>", _escaped, "<U+"),
    *(
        Substitution(f"{first}{_MISREAD}{{{later}}}", _misread, first)
        for first, later in (("ð", "3"), ("â", "1,2"), ("ï", "2"), ("Ã", "1"), ("Â", "1"))
    ),
    Substitution(r":[a-z+-][\w+-]{0,60}:", _shortcode, ":"),
    EachCharacter(_plain, spares_ascii=True),
    Substitution(f"(?<=[{_GREEK}])[\u0300-\u036f]+", "", "α"),
    Substitution(r"σ\b", "ς", "σ"),
    Substitution(".[\u3099\u309a]", partial(unicodedata.normalize, "NFC"), "\u3099"),
    _emphasis("_"),
    _emphasis("*"),
    Substitution(r"\.(?: \.){2,}", lambda dots: dots.replace(" ", ""), ". . ."),
    Substitution(r" \.\.\.", "...", " ..."),
    Substitution('"', "'", '"'),
    Substitution("`", "'", "`"),
    Substitution("''+", "'", "''"),
    Substitution(r"'(?:(?<!\w')|(?!\w))", ' " ', "'"),
    Substitution("--+", "-", "--"),
    *SPACING,
)
DASHES_APART: tuple[Rule, ...] = (Substitution("-", " - ", "-"), *SPACING)
"""For a parser, which would take two words with a folded dash between them for one."""
