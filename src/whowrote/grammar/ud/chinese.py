"""From the Stanford scheme of spaCy's Chinese pipeline to Universal Dependencies."""

from collections.abc import Sequence

from whowrote.grammar.ud.tree import NOMINAL, Word, fan_out_conjuncts, head_name_by_first

_RELATIONS = {
    "advcl:loc": "advcl", "advmod:dvp": "advmod", "advmod:loc": "obl", "advmod:rcomp": "compound:vv",
    "amod:ordmod": "amod", "aux:asp": "aux", "aux:ba": "aux", "aux:modal": "aux", "aux:prtmod": "mark",
    "auxpass": "aux:pass", "compound:nn": "compound", "compound:vc": "compound:vv", "dobj": "obj", "etc": "conj",
    "mark:clf": "clf", "name": "flat", "neg": "advmod", "nmod:assmod": "nmod", "nmod:prep": "nmod",
    "nmod:range": "nmod", "nmod:topic": "dislocated", "nsubj:xsubj": "nsubj", "nsubjpass": "nsubj:pass",
    "parataxis:prnmod": "parataxis",
}  # fmt: skip
_TAGS = {"BA": "ADP", "LB": "ADP", "SB": "AUX", "AS": "AUX", "LC": "ADP", "M": "NOUN", "VA": "ADJ", "OD": "ADJ"}


def convert(words: Sequence[Word]) -> None:
    for word in words:
        if word.children:
            _head_conjuncts_by_first(word)
    fan_out_conjuncts(words)
    for word in words:
        if word.xpos in ("BA", "LB"):
            _make_preposition(word)
        elif word.upos == "PROPN" and word.child("name"):
            head_name_by_first(word, "name")
    for word in words:
        word.relation = _relation(word)
    for word in words:
        helps = word.upos == "VERB" and word.relation in ("aux", "cop")
        word.upos = "AUX" if helps else _TAGS.get(word.xpos, word.upos)


def _head_conjuncts_by_first(last: Word) -> None:
    """Nouns hang from the last conjunct. What stands before the first, and particles after the last, are shared."""
    earlier = [child for child in last.children if child.relation == "conj" and child.position < last.position]
    if not earlier:
        return
    first = min(earlier, key=lambda conjunct: conjunct.position)
    after = max(conjunct.position for conjunct in earlier)
    inner = [child for child in last.children if after < child.position < last.position and child.relation != "cc"]
    first.promote("conj")
    for child in inner:
        child.attach(last, child.relation)


def _make_preposition(marker: Word) -> None:
    """把 marks the object, and 被 the agent, that stands between it and the verb."""
    verb = marker.head
    between = [child for child in verb.children if marker.position < child.position < verb.position]
    if nouns := [child for child in between if child.upos in NOMINAL]:
        noun = min(nouns, key=lambda child: child.position)
        noun.relation = "obl:agent" if marker.xpos == "LB" else "obl:patient"
        marker.attach(noun, "case")


def _relation(word: Word) -> str:
    relation = _RELATIONS.get(word.relation, word.relation)
    clause = word.upos == "VERB"
    if word.xpos == "CS" or (relation == "case" and word.head.upos == "VERB"):
        return "mark" if relation != "root" else relation
    if relation in ("nmod", "nmod:tmod") and word.head.upos not in NOMINAL:
        return "advcl" if clause else relation.replace("nmod", "obl")
    if relation == "dep" and any(child.xpos == "CS" for child in word.children):
        return "advcl"
    return "acl" if relation == "nmod" and clause else relation
