"""Views and their features in plain words."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from whowrote.features.names import NAME

TAGS = {
    "ADJ": "adjective", "ADP": "preposition", "ADV": "adverb", "AUX": "auxiliary", "CCONJ": "conjunction",
    "DET": "determiner", "INTJ": "interjection", "NOUN": "noun", "NUM": "number", "PART": "particle",
    "PRON": "pronoun", "PROPN": "name", "PUNCT": "punctuation", "SCONJ": "subordinator", "SYM": "symbol",
    "VERB": "verb", "X": "word",
}  # fmt: skip
_ENGLISH_TAGS = TAGS | {
    "CC": "conjunction", "CD": "number", "DT": "determiner", "EX": "“there”", "IN": "preposition", "JJ": "adjective",
    "JJR": "comparative", "JJS": "superlative", "MD": "modal verb", "NN": "singular noun", "NNS": "plural noun",
    "NNP": "name", "NNPS": "plural name", "PDT": "predeterminer", "POS": "possessive ending", "PRP": "pronoun",
    "PRP$": "possessive", "RB": "adverb", "RBR": "comparative adverb", "RBS": "superlative adverb", "RP": "particle",
    "TO": "“to”", "UH": "interjection", "VB": "base verb", "VBD": "past verb", "VBG": "verb in -ing",
    "VBN": "past participle", "VBP": "present verb", "VBZ": "verb in -s", "WDT": "wh-determiner", "WP": "wh-pronoun",
    "WP$": "“whose”", "WRB": "wh-adverb",
}  # fmt: skip
_RELATIONS = {
    "acl": "a clause on", "advcl": "an adverbial clause of", "advmod": "an adverbial of", "amod": "an attribute of",
    "aux": "an auxiliary of", "case": "the preposition of", "cc": "the conjunction before", "ccomp": "a clause under",
    "conj": "joined to", "cop": "the linking verb of", "det": "the determiner of", "mark": "opening the clause of",
    "nsubj": "the subject of", "obj": "the object of", "obl": "a circumstance of", "xcomp": "completing",
}  # fmt: skip
_PLACEHOLDER = re.compile(r"\[[^\[\]]{2,}\]")


def _plain(gram: str) -> str:
    return gram.replace(NAME, "[name]")


def _tagged(gram: str) -> str:
    return " ".join(f"[{TAGS[part]}]" if part in TAGS else _plain(part) for part in gram.split(" "))


def _spaced(gram: str) -> str:
    return _plain(gram).replace(" ", "␣")


def _fine_tags(gram: str) -> str:
    """Other languages' tags stay as their parser names them."""
    return " ".join(
        f"[{_ENGLISH_TAGS.get(tag, 'tag ' + tag)}]" if tag[:1].isalpha() else tag for tag in gram.split(" ")
    )


def _skeleton(gram: str) -> str:
    return gram.replace("w", "[words]").strip()


def _clause(gram: str) -> str:
    return re.sub(r"~([\d.]+)", lambda size: f"[about {float(size[1]):.0f} words]", gram).replace(
        "about 1 words", "1 word"
    )


def _pair(gram: str) -> str:
    word, _, head = gram[1:].partition(":")
    return f"{_plain(gram[0] + word)} [attached to] {_plain(head)}"


def _role(gram: str) -> str:
    word, _, rest = gram[1:].partition(":")
    relation, _, head = rest.partition(":")
    if relation == "root":
        return f"{_tagged(gram[0] + word)} [heading its sentence]"
    return f"{_tagged(gram[0] + word)} [{_RELATIONS.get(relation, 'attached to')}] {_tagged(head)}"


def _inflection(gram: str) -> str:
    tag, _, feature = gram.partition(":")
    return f"[{TAGS.get(tag, tag)}, {feature.replace('=', ' ').lower() or 'uninflected'}]"


def _branch(gram: str) -> str:
    parent, node, *children = (TAGS.get(tag, tag) for tag in gram.split("-"))
    place = "main " + node if parent == "*" else f"{node} under {parent}"
    edge = "first " * (children[0] == "*") + "last " * (children[-1] == "*")
    named = [child for child in children if child != "*"]
    return f"[{place}; {edge.replace('first last', 'only')}dependent{'s' * (len(named) > 1)}: {', '.join(named)}]"


@dataclass(frozen=True)
class Description:
    text: str
    spell: Callable[[str], str] = _tagged
    fragments: bool = False
    """Whether its features are parts of words, many of which overlap."""
    reach: Literal["symbol", "head", "run", "marks"] = "symbol"
    """What a quotation marks: each symbol, its word's head too, all up to the next symbol, or only punctuation."""

    def word(self, gram: str) -> str:
        """A lone mark is easy to miss, so it comes with its name."""
        wording = self.spell(gram)
        lone = len(wording) == 1 and not wording.isalnum()
        return f"{wording} [{unicodedata.name(wording, 'sign').lower()}]" if lone else wording


DESCRIPTIONS = {
    "characters": Description("Runs of a few characters: spelling, endings and parts of words.", _spaced, True),
    "words": Description("Words and pairs of neighbouring words, as written.", _plain),
    "punctuation": Description("The order of punctuation marks, and the spaces around them.", _skeleton, reach="marks"),
    "function words": Description("Small words such as “of” and “which”, among the kinds of word around them."),
    "word pairs": Description("Two words of which one depends on the other in the sentence.", _pair, reach="head"),
    "tags": Description("The order of fine kinds of word, such as plural noun or past verb.", _fine_tags),
    "DT-grams": Description("Small branches of a sentence's grammatical tree, with no words in them.", _branch),
    "clauses": Description("How many words stand between punctuation marks.", _clause, reach="run"),
    "roles": Description("What part a word plays in its sentence, such as subject or object.", _role, reach="head"),
    "morphology": Description("Grammatical forms: tense, person, number and the like.", _inflection),
    "parts of speech": Description("The order of nouns, verbs and other kinds of word."),
    "frames": Description("Small words, put into English, among the kinds of word around them."),
    "connectives": Description("Small words and marks in their order, put into English, with all others left out."),
    "glosses": Description("Words and pairs of words, put into English one by one."),
    "gloss stems": Description("Parts of words, after these are put into English.", _spaced, True),
    "concepts": Description("Groups of words that are close in meaning, each named by its commonest."),
    "cognates": Description("Parts of words that are spelt alike in both languages.", _spaced, True),
}


def describe(view: str) -> Description:
    return DESCRIPTIONS.get(view, Description(""))


def pieces(wording: str) -> set[str]:
    """The words and marks that a feature is about, or the whole of one that has only placeholders."""
    return set(re.findall(r"\w+|[^\w\s␣]", _PLACEHOLDER.sub(" ", wording).lower())) or {wording.strip("␣")}


def parts(wording: str) -> list[tuple[str, bool]]:
    """Runs of a wording, and whether each is a placeholder.

    >>> parts("of [noun]")
    [('of ', False), ('noun', True)]
    """
    runs = re.split(f"({_PLACEHOLDER.pattern})", wording)
    return [(run[1:-1], True) if place % 2 else (run, False) for place, run in enumerate(runs) if run]
