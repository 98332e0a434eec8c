"""A sentence as linked words, and the moves that rules make on it. Each move takes a tree to a tree."""

from collections.abc import Container, Sequence

from whowrote.corpus import Token

NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "X"})
VERBAL = frozenset({"VERB", "AUX"})


class Word:
    """`position` counts from 1. The root's head is a stand-in at position 0, which is its own head."""

    __slots__ = ("children", "end", "form", "head", "lemma", "morph", "position", "relation", "start", "upos", "xpos")

    def __init__(self, token: Token, position: int) -> None:
        self.form, self.lemma, self.upos, self.xpos, self.morph, _, self.relation, self.start, self.end = token
        self.position = position
        self.head = self
        self.children: list[Word] = []

    def child(self, *relations: str) -> "Word | None":
        for child in self.children:
            if child.relation in relations:
                return child
        return None

    def attach(self, head: "Word", relation: str) -> None:
        """Hang this word from `head`, which must not lie below it."""
        self.head.children.remove(self)
        head.children.append(self)
        self.head, self.relation = head, relation

    def promote(self, demoted: str, staying: Container[str] = ()) -> None:
        """Take the head's place, relation and children, but for those in a `staying` relation."""
        old = self.head
        self.attach(old.head, old.relation)
        for child in old.children[:]:
            if child.relation not in staying:
                child.attach(self, child.relation)
        old.attach(self, demoted)

    def depth(self) -> int:
        word, depth = self, 0
        while word.position:
            word, depth = word.head, depth + 1
        return depth


_TOP = Token("", "", "", "", "", 0, "", 0, 0)


def to_words(sentence: Sequence[Token]) -> list[Word]:
    words = [Word(token, position) for position, token in enumerate((_TOP, *sentence))]
    top, *rest = words
    for word, token in zip(rest, sentence, strict=True):
        word.head = head = words[token.head]
        head.children.append(word)
    for root in top.children:
        root.relation = "root"
    return rest


def to_tokens(words: Sequence[Word]) -> list[Token]:
    return [Token(w.form, w.lemma, w.upos, w.xpos, w.morph, w.head.position, w.relation, w.start, w.end) for w in words]


def fan_out_conjuncts(words: Sequence[Word]) -> None:
    """A conjunction goes with the conjunct after it, and all conjuncts hang from the first."""
    for word in words:
        if word.relation == "cc":
            later = [w for w in word.head.children if w.relation == "conj" and w.position > word.position]
            if later:
                word.attach(min(later, key=lambda conjunct: conjunct.position), "cc")
    for word in words:
        if word.relation == "conj" == word.head.relation:
            word.attach(word.head.head, "conj")


def head_name_by_first(last: Word, relation: str) -> None:
    """Turn a name that hangs from its last word by `relation` into a flat one that hangs from its first."""
    parts = [last]
    for part in parts:
        parts += [child for child in part.children if child.relation == relation and child.upos == "PROPN"]
    first = min(parts, key=lambda part: part.position)
    if first is not last:
        first.attach(last, relation)
        first.promote("flat")
    for part in parts:
        if part is not first:
            part.attach(first, "flat")
