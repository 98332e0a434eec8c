"""The views' n-grams in plain words."""

import re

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


def words(gram: str) -> str:
    return gram.replace(NAME, "[name]")


def tags(gram: str) -> str:
    return " ".join(f"[{TAGS[part]}]" if part in TAGS else words(part) for part in gram.split(" "))


def fragment(gram: str) -> str:
    return words(gram).replace(" ", "␣")


def fine_tags(gram: str) -> str:
    """Other languages' tags stay as their parser names them."""
    return " ".join(
        f"[{_ENGLISH_TAGS.get(tag, 'tag ' + tag)}]" if tag[:1].isalpha() else tag for tag in gram.split(" ")
    )


def marks(gram: str) -> str:
    return gram.replace("w", "[words]").strip()


def clause(gram: str) -> str:
    return re.sub(r"~([\d.]+)", lambda size: f"[about {float(size[1]):.0f} words]", gram).replace(
        "about 1 words", "1 word"
    )


def pair(gram: str) -> str:
    word, _, head = gram[1:].partition(":")
    return f"{words(gram[0] + word)} [attached to] {words(head)}"


def role(gram: str) -> str:
    word, _, rest = gram[1:].partition(":")
    relation, _, head = rest.partition(":")
    if relation == "root":
        return f"{tags(gram[0] + word)} [heading its sentence]"
    return f"{tags(gram[0] + word)} [{_RELATIONS.get(relation, 'attached to')}] {tags(head)}"


def inflection(gram: str) -> str:
    tag, _, feature = gram.partition(":")
    return f"[{TAGS.get(tag, tag)}, {feature.replace('=', ' ').lower() or 'uninflected'}]"


def branch(gram: str) -> str:
    parent, node, *children = (TAGS.get(tag, tag) for tag in gram.split("-"))
    place = "main " + node if parent == "*" else f"{node} under {parent}"
    edge = "first " * (children[0] == "*") + "last " * (children[-1] == "*")
    named = [child for child in children if child != "*"]
    return f"[{place}; {edge.replace('first last', 'only')}dependent{'s' * (len(named) > 1)}: {', '.join(named)}]"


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
