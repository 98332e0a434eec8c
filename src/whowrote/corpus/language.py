"""Which language a text is in."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import pycld2

from whowrote.corpus.texts import Text
from whowrote.errors import InputError

UNKNOWN_LANGUAGE = "und"
SHORT_WORDS = 40
"""Below this many words, identification errs too often to overrule the writer's other texts."""
_SAMPLE_CHARACTERS = 1500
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
    name = given.strip().lower()
    code = re.split("[-_]", _CODES.get(name, name))[0]
    code = _ALIASES.get(code, code)
    if code not in _NAMES and not re.fullmatch("[a-z]{3}", code):
        raise InputError(f'"{given}" is not a language that I know. Give an ISO 639 code, such as en, de or grc.')
    return code


def language_name(code: str) -> str:
    return "an unidentified language" if code == UNKNOWN_LANGUAGE else _NAMES.get(code, code)


def identify(text: str) -> str:
    """The language of a cleaned text, or `und` when that is uncertain."""
    if len(text) > 4 * _SAMPLE_CHARACTERS:  # A preface or an appendix may be in another language.
        text = " ".join(text[len(text) * part // 5 :][:_SAMPLE_CHARACTERS] for part in range(1, 5))
    if not text.isprintable():
        text = "".join(filter(str.isprintable, text))
    reliable, _, guesses = pycld2.detect(text, isPlainText=True)
    _, code, share, _ = guesses[0]
    return language_code(code) if reliable and share >= 50 and not code.startswith("xx") else UNKNOWN_LANGUAGE


def with_languages(texts: Sequence[Text]) -> list[Text]:
    """Give each text that has none its language. A short text follows its writer's others where it is unclear."""
    by_author: dict[str | None, list[Text]] = defaultdict(list)
    found = [text if text.language else replace(text, language=identify(text.text)) for text in texts]
    for text in found:
        by_author[text.author].append(text)
    usual = {author: _usual_languages(own) for author, own in by_author.items() if author is not None}
    for index, (given, text) in enumerate(zip(texts, found, strict=True)):
        doubtful = not given.language and (text.words < SHORT_WORDS or text.language == UNKNOWN_LANGUAGE)
        if doubtful and text.author is not None and usual[text.author] and text.language not in usual[text.author]:
            found[index] = replace(text, language=usual[text.author][0])
    return found


def _usual_languages(texts: Sequence[Text]) -> list[str]:
    """The languages that hold a tenth or more of one writer's words, commonest first."""
    words: dict[str, int] = defaultdict(int)
    for text in texts:
        words[text.language] += text.words
    least = sum(words.values()) / 10
    ranked = sorted(words, key=lambda code: (-words[code], code))
    return [code for code in ranked if code != UNKNOWN_LANGUAGE and words[code] >= least]
