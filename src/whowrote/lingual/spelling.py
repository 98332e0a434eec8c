"""What an edition chooses in one language: u or v, i or j, accents, ligatures, and spaces before marks."""

import re
from functools import cache, partial

from whowrote.corpus.rewriting import EachCharacter, Rule, Substitution
from whowrote.corpus.typography import unaccented
from whowrote.lingual.glosses import function_words, glosses

_AS_IN_LATIN = str.maketrans("vVjJ", "uUiI")
_HAVE_ASH = ("da", "nb", "nn", "is", "fo", "ang", "non")
"""In these languages æ is a letter, not a ligature."""
_VARIANT_LETTERS = {
    "ro": ("şŞţŢ", "șȘțȚ"), "ru": ("ёЁ", "еЕ"), "ar": ("یک", "يك"), "fa": ("يك", "یک"), "ur": ("يك", "یک"),
}  # fmt: skip
"""Keyboards and printers of one language differ in these."""
_PRINTED_WITH_U = ("en", "fr", "it", "es", "de", "nl", "pt", "ca")
"""Early printers of these languages chose u or v, and i or j, by the letter's place in the word."""
_SAMPLE_CHARACTERS, _LEAST_OLD_WORDS = 1500, 2
_CONSONANTAL = re.compile("(?:^|(?<=[aeiolr]))u(?=[aeiouy])|^i(?=[aeou])")


def spelling_rules(text: str, language: str) -> list[Rule]:
    """For a text whose typography is folded already."""
    variants = zip(*_VARIANT_LETTERS.get(language, ("", "")), strict=True)
    rules: list[Rule] = [Substitution(variant, usual, variant) for variant, usual in variants]
    if language not in _HAVE_ASH:
        rules += [Substitution("æ", "ae", "æ"), Substitution("Æ", "Ae", "Æ")]
    if language == "la":
        rules.append(EachCharacter(_latin))
    if language == "fr":  # Word processors add this space when they are set to French.
        rules.append(Substitution(" (?=[;:!?])", ""))
    if language == "el":  # The parser and the glosses need accents, so all texts get the same ones back.
        rules.append(Substitution(r"\w+", _accented))
    if language in _PRINTED_WITH_U and _is_early_print(text, language):
        rules.append(Substitution(r"\b\w*[uvijUVIJ]\w*", partial(_modern, language)))
    return rules


def _latin(character: str) -> str:
    """Editions also differ in marking long vowels."""
    return unaccented(character).translate(_AS_IN_LATIN)


def _accented(word: str) -> str:
    return _in_case_of(word, _greek_words().get(word.casefold(), word))


@cache
def _greek_words() -> dict[str, str]:
    """By their spelling without accents. Where two share one, a function word counts, and then one with an accent."""
    words = sorted(glosses("el"), key=lambda word: word != unaccented(word))
    words += [*function_words("el", verbs=True), *function_words("el", verbs=False)]
    return {unaccented(word).casefold(): re.sub("σ$", "ς", word) for word in words}


def _is_early_print(text: str, language: str) -> bool:
    start = max(len(text) - _SAMPLE_CHARACTERS, 0) // 2
    words = text[start : start + _SAMPLE_CHARACTERS].split()[start > 0 : -1]
    return sum(map(_old_forms(language).__contains__, words)) >= _LEAST_OLD_WORDS


@cache
def _old_forms(language: str) -> frozenset[str]:
    """Frequent words as early printers or their editors spelt them, where that makes no other word."""
    words = glosses(language)
    plain = "\n".join(word for word in words if len(word) > 3).translate(_AS_IN_LATIN)
    return frozenset(plain.split() + re.findall("(?m)^v.*", plain.replace("\nu", "\nv"))) - words.keys()


@cache
def _modern_words(language: str) -> dict[str, str]:
    """By their spelling with u and i alone. Of two that it makes alike, such as us and vs, the regular one counts."""
    words = sorted(glosses(language), key=lambda word: word == _regular(word.translate(_AS_IN_LATIN)))
    return {word.translate(_AS_IN_LATIN): word for word in words}


def _regular(plain: str) -> str:
    return _CONSONANTAL.sub(lambda letter: "v" if letter[0] == "u" else "j", plain)


def _modern(language: str, word: str) -> str:
    if len(word) > 2 and word.lower() in glosses(language):
        return word
    plain = word.lower().translate(_AS_IN_LATIN)
    return _in_case_of(word, _modern_words(language).get(plain) or _regular(plain))


def _in_case_of(model: str, word: str) -> str:
    if len(model) != len(word):
        return model
    return "".join(letter.upper() if old.isupper() else letter for old, letter in zip(model, word, strict=True))
