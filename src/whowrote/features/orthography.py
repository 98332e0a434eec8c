"""Case and punctuation, which a transcript, an edition or an export may lack. Texts are compared on what all have."""

import re
from collections.abc import Callable
from enum import IntFlag

from whowrote.corpus.rewriting import EachCharacter, Rule, Substitution
from whowrote.corpus.typography import SPACING
from whowrote.features.characters import MARK, kind_of

LEAST_CHARACTERS = 120
"""A shorter text can do without capitals or marks by nature."""
_PIECE_CHARACTERS, _MOST_PIECES = 300, 9
_STOP = re.compile("[.,;:!?。、·।॥۔።፣։།។။]")
_UNSTOPPED = re.compile("[\u0e00-\u0eff]")
"""Thai and Lao are written without stops."""
# Those who remove a mark may leave a space for it, as in "1 000", "U S" and "don t". Both ways must end the same.
_SPLIT_AT_STOPS = r" (?:(?<=\d )(?=\d)|(?<=\b[^\W\d] )(?=[^\W\d]\b))"
_ELIDED = r"(?i)\b(?:[cdjlmnst]|qu|dell|all|nell|un) (?=[aeiouhàâéèêíîóôú])"
_CLITICS = {"en": r"(?i) (?=(?:[stdm]|ll|re|ve)\b)", "fr": _ELIDED, "it": _ELIDED, "ca": _ELIDED}


class Lack(IntFlag):
    NOTHING = 0
    CASE = 1
    PUNCTUATION = 2

    def __str__(self) -> str:
        return " and ".join(str(part.name).lower() for part in self)


def lack_of(text: str) -> Lack:
    """What most of a text goes without. A title in capitals, or a stray mark, does not count.

    >>> str(lack_of("so we went down to the river and nobody said a word " * 9))
    'case and punctuation'
    """
    if len(text) < LEAST_CHARACTERS:
        return Lack.NOTHING
    count = min(len(text) // _PIECE_CHARACTERS, _MOST_PIECES) or 1
    size = len(text) // count

    def mostly(lacks: Callable[[str], bool]) -> bool:
        balance = 0
        for number in range(count):
            balance += 1 if lacks(text[number * size : (number + 1) * size]) else -1
            if abs(balance) > count - number - 1:
                break
        return balance > 0

    return Lack(mostly(_caseless) * Lack.CASE | mostly(_unpunctuated) * Lack.PUNCTUATION)


def removal_rules(lack: Lack, language: str) -> list[Rule]:
    """Rules that take from a folded text what another lacks."""
    rules: list[Rule] = [EachCharacter(_lower)] if Lack.CASE in lack else []
    if Lack.PUNCTUATION in lack:
        rules += [EachCharacter(_unmarked), *SPACING]
        if language in _CLITICS:
            rules.append(Substitution(_CLITICS[language], str.strip))
        rules.append(Substitution(_SPLIT_AT_STOPS, ""))
    return rules


def _caseless(piece: str) -> bool:
    """A script with no capitals lacks nothing, though a few Latin words may stand in it."""
    if not (piece.islower() or piece.isupper()):
        return False
    return sum(map(str.__ne__, piece.lower(), piece.upper())) > sum(map(str.isalpha, piece)) / 2


def _unpunctuated(piece: str) -> bool:
    return not (_STOP.search(piece) or _UNSTOPPED.search(piece))


def _lower(character: str) -> str:
    return character.lower()[0]


def _unmarked(character: str) -> str:
    return "" if character == "'" else " " if kind_of(character) == MARK else character
