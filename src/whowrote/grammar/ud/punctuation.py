"""One rule for the tag, relation and head of punctuation, since every treebank has its own habits."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from whowrote.corpus import Token
from whowrote.grammar.ud.tree import Word

_SYMBOLS = frozenset("%‰&#@§")  # Unicode calls these punctuation, but they are read as words.
_BRACKETS = {"(": ")", "[": "]", "{": "}", "（": "）", "「": "」", "『": "』", "¿": "?", "¡": "!"}
# Which way a quotation mark faces depends on the language, so any mark of a kind closes any other.
_QUOTES = dict.fromkeys(['"', "“", "”", "„", "«", "»", "``", "''"], '"') | dict.fromkeys("'‘’‚‹›`", "'")


@lru_cache(maxsize=4096)
def _is_punctuation(form: str) -> bool:
    return all(c in "`−" or c.isspace() or (unicodedata.category(c)[0] == "P" and c not in _SYMBOLS) for c in form)


def is_mark(word: Word | Token) -> bool:
    return not word.form.isalnum() and _is_punctuation(word.form) and word.xpos != "POS"  # POS: the boys' ball


def detach_punctuation(everything: Sequence[Word]) -> list[Word]:
    """Tag the punctuation and take it out of the tree. Gives the words that remain."""
    words, marks = [], []
    for word in everything:
        if is_mark(word):
            marks.append(word)
            continue
        words.append(word)
        if word.upos in ("PUNCT", "SPACE"):
            word.upos = "X" if any(map(str.isalnum, word.form)) else "SYM"
        if word.relation == "punct":
            word.relation = "dep"
    for mark in marks:
        mark.upos, mark.lemma, mark.morph = "PUNCT", mark.form, ""
    for mark in marks:
        if mark.children:
            heir = max(mark.children, key=lambda child: len(child.children))
            relation = heir.relation if mark.relation == "punct" else mark.relation
            heir.promote("punct")
            heir.relation = relation
        mark.head.children.remove(mark)
    return words


def attach_punctuation(everything: Sequence[Word]) -> None:
    """Paired marks hang from the head of what they enclose, others from the phrase that they set off."""
    words = [word for word in everything if word.upos != "PUNCT"]
    root = words[0] if words else everything[0]
    while root.head.position:
        root = root.head
    root.relation = "root"
    unclosed: list[tuple[str, Word, int]] = []
    passed = 0
    for mark in everything:
        if mark.upos != "PUNCT":
            passed += 1
        elif mark is not root:
            mark.relation = "punct"
            mark.head = _phrase_set_off(words[passed - 1], words[passed]) if 0 < passed < len(words) else root
            kind = _QUOTES.get(mark.form, mark.form)
            if unclosed and unclosed[-1][0] == kind:
                _, opening, first = unclosed.pop()
                if enclosed := words[first:passed]:
                    opening.head = mark.head = min(enclosed, key=Word.depth)
            elif mark.form in _QUOTES or kind in _BRACKETS:
                unclosed.append((_BRACKETS.get(kind, kind), mark, passed))


def _phrase_set_off(left: Word, right: Word) -> Word:
    """Of the highest words reached on each side of the gap between two neighbours, the lower."""
    gap = left.position
    while 0 < left.head.position <= gap:
        left = left.head
    while right.head.position > gap:
        right = right.head
    return left if left.depth() > right.depth() else right
