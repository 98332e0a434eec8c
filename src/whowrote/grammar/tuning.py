"""Makes a spaCy pipeline's rule-based components faster, and has every language cut words at dashes alike."""

import re
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.matcher import Matcher
from spacy.pipeline import AttributeRuler
from spacy.tokens import Doc

_WORD_ATTRIBUTES: list[int | str] = ["LOWER", "TAG", "POS", "DEP", "IS_SPACE"]
_SUFFIX_WINDOW = 32
# Dashes typed without spaces, and the underscores that stand for italics, with any punctuation that touches them.
_BREAK = r"--+|[—–―]|(?<![^\W_])_|_(?![^\W_])"
_CLOSING = '[,;:.!?»”")]'
_BESIDE_BREAK = f'{_CLOSING}(?={_CLOSING}{{0,3}}(?:--|[—–―]))|(?:(?<=--)|(?<=[—–―]))[¿¡«“"(]'


def tune(nlp: Language) -> None:
    tokenizer: Any = nlp.tokenizer
    if search := getattr(tokenizer, "suffix_search", None):  # Chinese and Japanese are cut by other means.
        tokenizer.suffix_search = partial(_search_end, search)
        tokenizer.prefix_search = _or_first(f"^(?:{_BREAK})", tokenizer.prefix_search).search
        tokenizer.infix_finditer = _or_first(f"{_BREAK}|{_BESIDE_BREAK}", tokenizer.infix_finditer).finditer
    for _, component in nlp.pipeline:
        if isinstance(component, AttributeRuler):
            component.matcher = _RememberingMatcher(component)  # type: ignore[assignment]
        elif (lookups := getattr(component, "lookups", None)) and "lemma_index" in lookups:
            # These come as lists of up to a hundred thousand words, searched from the start for each new word.
            index = lookups.get_table("lemma_index")
            for tag, lemmas in list(index.items()):
                index[tag] = dict.fromkeys(lemmas)


def _or_first(pattern: str, method: Any) -> re.Pattern[str]:
    """The expression that `method` belongs to, with `pattern` tried before it."""
    return re.compile(f"{pattern}|{method.__self__.pattern}" if method else pattern)


def _search_end(search: Any, word: str) -> re.Match[str] | None:
    """Each suffix is otherwise sought from the word's start, which takes seconds on a long run of punctuation."""
    start = max(len(word) - _SUFFIX_WINDOW, 0)
    found: re.Match[str] | None = search(word, start)
    return search(word) if start and found and found.start() == start else found  # A row of dots is one suffix.


class _RememberingMatcher:
    """Stands in for an attribute ruler's matcher. Patterns of one word are tried once on each kind of word."""

    def __init__(self, ruler: AttributeRuler) -> None:
        self.of_words, self.of_phrases = Matcher(ruler.vocab), Matcher(ruler.vocab)
        self.seen: dict[tuple[int, ...], list[int]] = {}
        for number, rule in enumerate(ruler.patterns):
            patterns: Any = rule["patterns"]
            simple = all(len(pattern) == 1 and set(pattern[0]) <= set(_WORD_ATTRIBUTES) for pattern in patterns)
            (self.of_words if simple else self.of_phrases).add(str(number), patterns)

    def __call__(self, doc: Doc, **_: bool) -> list[tuple[int, int, int]]:
        matches = self.of_phrases(doc, allow_missing=True) if len(self.of_phrases) else []
        for index, kind in enumerate(map(tuple, doc.to_array(_WORD_ATTRIBUTES).tolist())):
            if (rules := self.seen.get(kind)) is None:
                found = self.of_words(doc[index : index + 1], allow_missing=True)
                rules = self.seen[kind] = [rule for rule, _, _ in found]
            for rule in rules:
                matches.append((rule, index, index + 1))
        return matches
