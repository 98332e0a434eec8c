"""Which language a text is in."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import pycld2

from whowrote.corpus.texts import Text
from whowrote.errors import InputError

UNKNOWN_LANGUAGE = "und"
SHORT_WORDS = 40
"""Below this many words, identification errs too often to overrule the writer's other texts."""
_SAMPLES = ((200, 95), (1500, 50))
"""Characters to take at four places, and the percentage of them that must agree. Most texts need only the first."""
_ALIASES = {
    "no": "nb", "sp": "es", "gr": "el", "du": "nl", "iw": "he", "jw": "jv", "zh-hant": "zh", "un": UNKNOWN_LANGUAGE,
    "cat": "ca", "dan": "da", "deu": "de", "ger": "de", "ell": "el", "eng": "en", "spa": "es", "fin": "fi",
    "fra": "fr", "fre": "fr", "hrv": "hr", "ita": "it", "jpn": "ja", "kor": "ko", "lit": "lt", "mkd": "mk",
    "nob": "nb", "nld": "nl", "dut": "nl", "pol": "pl", "por": "pt", "ron": "ro", "slv": "sl", "swe": "sv",
    "zho": "zh", "rus": "ru", "ara": "ar", "lat": "la",
}  # fmt: skip
_CODES = {name.lower(): code.lower() for name, code in pycld2.LANGUAGES}
_NAMES = {_ALIASES.get(code, code): name.title() for name, code in reversed(_CODES.items())}


def language_code(given: str) -> str:
    """The ISO 639-1 code for a code, a locale or an English name.

    >>> [language_code(name) for name in ("DE", "en-GB", "French")]
    ['de', 'en', 'fr']
    """
    name = unicodedata.normalize("NFKC", given).strip().rstrip(".").lower()
    code = re.split("[-_]", _CODES.get(name, name))[0]
    code = _ALIASES.get(code, code)
    if code not in _NAMES and not re.fullmatch("[a-z]{3}", code):
        raise InputError(f'"{given}" is not a language that I know. Give an ISO 639 code, such as en, de or grc.')
    return code


def language_name(code: str) -> str:
    return "an unidentified language" if code == UNKNOWN_LANGUAGE else _NAMES.get(code, code)


def identify(text: str) -> str:
    """The language of a cleaned text, or `und` when that is uncertain."""
    for size, least_share in _SAMPLES:
        sample = text
        if len(text) > 5 * size:  # A preface or an appendix may be in another language.
            sample = " ".join(text[(start := len(text) * part // 5) : start + size] for part in range(1, 5))
        if "/" in sample:  # Addresses pass for Bosnian, or for nothing.
            sample = " ".join(word for word in sample.split() if "/" not in word)
        if not sample.isprintable():
            sample = "".join(filter(str.isprintable, sample))
        reliable, _, ((_, code, share, _), *_) = pycld2.detect(sample, isPlainText=True)
        if reliable and share >= least_share and not code.startswith("xx"):
            return language_code(code)
    return UNKNOWN_LANGUAGE


def with_languages(texts: Sequence[Text]) -> list[Text]:
    """Give each text that has none its language. A short text follows its writer's others where it is unclear."""
    found = [text if text.language else replace(text, language=identify(text.text)) for text in texts]
    by_author: dict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(found):
        if text.author is not None:
            by_author[text.author].append(index)
    for own in by_author.values():
        short = [index for index in own if not texts[index].language and found[index].words < SHORT_WORDS]
        if not short:
            continue
        usual = _usual_languages([found[index] for index in own])
        usual = usual or [identify(" ".join(found[index].text for index in short))]
        for index in short:
            if found[index].language not in usual:
                found[index] = replace(found[index], language=usual[0])
    return found


def _usual_languages(texts: Sequence[Text]) -> list[str]:
    """The languages that hold a tenth or more of one writer's words, commonest first."""
    words: dict[str, int] = defaultdict(int)
    for text in texts:
        words[text.language] += text.words
    least = sum(words.values()) / 10
    ranked = sorted(words, key=lambda code: (-words[code], code))
    return [code for code in ranked if code != UNKNOWN_LANGUAGE and words[code] >= least]
