"""Rules that turn each spaCy pipeline's trees into Universal Dependencies trees that agree across languages."""

from collections.abc import Iterable, Iterator, Sequence

from whowrote.corpus import Token
from whowrote.grammar.ud import chinese, english, german
from whowrote.grammar.ud.contractions import split_contractions
from whowrote.grammar.ud.punctuation import attach_punctuation, detach_punctuation, is_mark
from whowrote.grammar.ud.tree import to_tokens, to_words

_SCHEMES = {"en": english.convert, "de": german.convert, "zh": chinese.convert}
_UNCONVERTED = frozenset({"mk"})


def is_universal(language: str) -> bool:
    """Whether a language's trees can be compared with another's.

    The Macedonian pipeline has a scheme of its own that marks neither conjuncts nor kinds of clause, so no rule can
    make UD of it.
    """
    return language not in _UNCONVERTED


def convert_sentences(
    sentences: Iterable[Sequence[Token]], language: str, already_universal: bool = False
) -> Iterator[list[Token]]:
    """A text's sentences in UD. Punctuation that the parser took for a sentence joins the sentence before it."""
    joined: list[list[Token]] = []
    for sentence in sentences:
        if joined and all(map(is_mark, sentence)):
            joined[-1] += [mark._replace(head=1, relation="punct") for mark in sentence]
        else:
            joined.append(list(sentence))
    return (to_universal(sentence, language, already_universal) for sentence in joined)


def to_universal(sentence: Sequence[Token], language: str, already_universal: bool = False) -> list[Token]:
    """One sentence in UD. From a parser that is `already_universal`, only the punctuation changes."""
    everything = to_words(sentence)
    words = detach_punctuation(everything)
    if not already_universal:
        if scheme := _SCHEMES.get(language):
            scheme(words)
        everything = split_contractions(everything, language)
    attach_punctuation(everything)
    return to_tokens(everything)
