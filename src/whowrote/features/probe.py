"""A fixed, model-written text with made-up trees. What a view counts in it is that view's signature."""

import re

from whowrote.corpus.texts import Token
from whowrote.features.documents import Document
from whowrote.grammar import Parse

_TEXT = (
    "“Well—perhaps,” said Mr. Holt to Ann Lee; she hadn’t seen the old house by the river since 1998… "
    "Ann would have gone, but it was late (and very cold)! Why did THEY not write to the café, if they could? 你好。"
)
_TAGS = "PRON", "VERB", "DET", "NOUN", "ADP", "PROPN", "ADJ", "AUX", "ADV"
_RELATIONS = "nsubj", "obl:tmod", "det", "obj"


def _token(number: int, word: re.Match[str]) -> Token:
    tag = _TAGS[number % len(_TAGS)] if word[0].isalnum() else "PUNCT"
    relation = _RELATIONS[number % len(_RELATIONS)]
    return Token(
        word[0], word[0].lower(), tag, tag[:2], "Number=Sing|Person=3", (number + 1) // 3, relation, *word.span()
    )


_SENTENCE = [_token(number, word) for number, word in enumerate(re.finditer(r"\w+|\S", _TEXT), 1)]
PROBE = Document(_TEXT, "en", Parse.from_sentences([_SENTENCE]))
