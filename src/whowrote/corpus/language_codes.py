"""ISO 639 codes and names. The standard's tables take time to load, so common codes do not wait for them."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

import pycld2

from whowrote.errors import InputError

UNKNOWN_LANGUAGE = "und"
_ALIASES = {
    # Not in the standard, but in PAN's corpora and CLD2's answers.
    "sp": "es", "gr": "el", "du": "nl", "un": UNKNOWN_LANGUAGE, "zzp": UNKNOWN_LANGUAGE,
    # Withdrawn from it.
    "iw": "he", "jw": "jv", "in": "id", "ji": "yi", "mo": "ro", "sh": "hbs",
    # A macrolanguage and its written standard are one language here, under the code that parsers use.
    "no": "nb", "cmn": "zh", "arb": "ar", "pes": "fa", "zsm": "ms", "swh": "sw", "ekk": "et", "lvs": "lv",
    "npi": "ne", "ory": "or", "azj": "az", "uzn": "uz", "khk": "mn", "ydd": "yi",
}  # fmt: skip
_CLD2 = {name.lower(): code for name, code in pycld2.LANGUAGES if code.isalpha()}
_COMMON_CODES = frozenset({*_CLD2.values(), *_ALIASES, UNKNOWN_LANGUAGE})
_COMMON_NAMES = _CLD2 | {"farsi": "fa", "mandarin": "zh", "classical greek": "grc", "koine greek": "grc"}
_REMARK = re.compile(r" ?\(.*\)")  # As in "Old English (ca. 450-1100)".


def language_code(given: str) -> str:
    """The shortest ISO 639 code for a code, a locale or an English name. What may be either is taken as a code.

    >>> [language_code(name) for name in ("DE", "en-GB", "French", "heb", "Ancient Greek")]
    ['de', 'en', 'fr', 'he', 'grc']
    """
    name = _folded(given)
    # A name may have a hyphen too, so the whole is tried before a locale's first part.
    if not (code := _known(name) or _known(re.split(r"[-_]| ?\(", name)[0])):
        raise InputError(f'"{given}" is not a language that I know. Give an ISO 639 code, such as en, de or grc.')
    return _ALIASES.get(code, code)


@cache
def language_name(code: str) -> str:
    from iso639 import Lang, is_language

    if code == UNKNOWN_LANGUAGE:
        return "an unidentified language"
    return _REMARK.sub("", Lang(code).name) if is_language(code) else code


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).lower().split()).rstrip(".")


@cache
def _known(name: str) -> str | None:
    if name in _COMMON_CODES or re.fullmatch("q[a-t][a-z]", name):  # These are set aside for private use.
        return name
    if re.fullmatch("[a-z]{2,3}", name) and (code := _by_code(name)):
        return code
    if name in _COMMON_NAMES:
        return _COMMON_NAMES[name]
    if re.fullmatch("[a-z]{2}[-_](?:[a-z]{2}|hans|hant)", name):
        return _known(name[:2])
    if len(codes := _codes_by_name().get(name, set())) > 1:
        raise InputError(f'Several languages are called "{name}". Give its code: {" or ".join(sorted(codes))}.')
    return min(codes, default=None)


def _by_code(code: str) -> str | None:
    from iso639 import Lang
    from iso639.exceptions import DeprecatedLanguageValue, InvalidLanguageValue

    try:
        language = Lang(code)
    except DeprecatedLanguageValue as withdrawn:
        return _known(withdrawn.change_to) if withdrawn.change_to else code
    except InvalidLanguageValue:
        return None
    return language.pt1 or language.pt3 or language.pt2t or language.pt5


@cache
def _codes_by_name() -> dict[str, set[str]]:
    """A language's reference name goes before another's second name."""
    from iso639 import iter_langs

    reference: dict[str, set[str]] = defaultdict(set)
    other: dict[str, set[str]] = defaultdict(set)
    for language in iter_langs():
        code = language.pt1 or language.pt3 or language.pt2t or language.pt5
        reference[_folded(language.name)].add(code)
        for name in (language.name, *language.other_names()):
            other[_folded(name)].add(code)
            other[_folded(_REMARK.sub("", name))].add(code)
    return other | reference
