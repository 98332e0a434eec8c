"""From the ClearNLP scheme of spaCy's English pipelines to Universal Dependencies."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from whowrote.grammar.ud.tree import NOMINAL, VERBAL, Word, fan_out_conjuncts, head_name_by_first

_RELATIONS = {
    "acomp": "xcomp", "agent": "obl:agent", "attr": "xcomp", "auxpass": "aux:pass", "csubjpass": "csubj:pass",
    "dative": "iobj", "dobj": "obj", "intj": "discourse", "meta": "dep", "neg": "advmod", "nsubjpass": "nsubj:pass",
    "oprd": "xcomp", "pcomp": "advcl", "pobj": "obl", "poss": "nmod:poss", "preconj": "cc:preconj",
    "predet": "det:predet", "prt": "compound:prt", "quantmod": "advmod", "relcl": "acl:relcl",
}  # fmt: skip
_FIXED = frozenset({
    ("such", "as"), ("because", "of"), ("due", "to"), ("according", "to"), ("instead", "of"), ("rather", "than"),
    ("prior", "to"), ("as", "well"), ("of", "course"), ("so", "that"), ("each", "other"), ("one", "another"),
})  # fmt: skip
_FIXED_ENDS = frozenset(second for _, second in _FIXED)
_CLIPPED_BE = frozenset({"'s", "’s", "'re", "’re", "'m", "’m"})
_PLACES = frozenset({"here", "there", "where", "how", "back", "away", "out", "up", "over", "home", "so"})


def convert(words: Sequence[Word]) -> None:
    fan_out_conjuncts(words)
    for word in reversed(words):  # Inner prepositions first: from under the bed.
        if word.children and (complement := word.child("pobj", "pcomp")):
            _demote_preposition(word, complement)
        elif word.xpos == "$" and word.head.upos == "NUM" and word.relation in ("nmod", "quantmod"):
            word.promote("nummod", staying=("compound",))
    for word in words:
        if rule := _RULES.get(word.relation):
            word.relation = rule(word)
    for word in reversed(words):
        if word.relation == "run-on":
            _lead_with(word)
    for word in words:
        if word.children and (word.lemma == "be" or (word.form in _CLIPPED_BE and word.upos in VERBAL)):
            _demote_copula(word)
        elif word.upos == "PROPN" and word.children and _is_personal_name(word):
            head_name_by_first(word, "compound")
    for word in words:
        word.relation = _RELATIONS.get(word.relation, word.relation)
    for first, second in pairwise(words):
        if second.form in _FIXED_ENDS:
            _join_fixed(first, second)
    for word in words:
        if word.upos in _RETAGGED:
            word.upos = _upos(word)


def _demote_preposition(preposition: Word, complement: Word) -> None:
    clause = complement.relation == "pcomp" and not complement.child("case")
    if clause and complement.upos in ("ADP", "SCONJ", "ADV") and not complement.children:  # because of
        if not (noun := preposition.child("pobj")):
            return
        complement.relation, complement, clause = "fixed", noun, False
    clause = clause and complement.upos in VERBAL
    complement.promote("mark" if clause else "case", staying=("fixed",))
    if complement.relation == "dative":
        complement.relation = "obl"
    elif clause and complement.relation == "prep":
        complement.relation = "acl" if complement.head.upos in NOMINAL else "advcl"


def _modifier(word: Word) -> str:
    if word.relation == "prep" and word.upos in VERBAL and not word.child("case"):
        return "advcl"
    if word.relation == "npadvmod" and word.head.upos == "INTJ":
        return "vocative"
    partitive = word.head.upos == "ADJ" and any(child.lemma == "of" for child in word.children)
    return "nmod" if word.head.upos in NOMINAL or (partitive and word.head.relation != "acomp") else "obl"


def _premodifier(word: Word) -> str:
    return {"NUM": "nummod", "ADJ": "amod", "VERB": "amod", "DET": "det"}.get(word.upos, "compound")


def _clause(word: Word) -> str:
    """ClearNLP hangs a run-on clause from the next, and keeps a small clause's subject inside it."""
    head = word.head
    if word.position < head.position:
        speech = head.lemma in _SPEECH and not head.child("dobj")
        return "ccomp" if speech else "run-on"
    if head.upos == "NOUN":
        return "acl"
    small = word.xpos in ("VB", "VBG", "VBN") or word.upos not in VERBAL
    helped = any(child.relation in _HELPERS and child.xpos != "TO" for child in word.children)
    if small and not helped and (subject := word.child("nsubj")):
        subject.attach(head, "dobj")
        return "xcomp"
    return "ccomp"


_HELPERS = ("aux", "auxpass", "mark")
_SPEECH = frozenset({
    "add", "admit", "answer", "argue", "ask", "believe", "claim", "continue", "cry", "declare", "exclaim", "explain",
    "murmur", "note", "observe", "remark", "reply", "report", "say", "shout", "tell", "think", "whisper", "write",
})  # fmt: skip
_RULES: dict[str, Callable[[Word], str]] = {
    "prep": _modifier,
    "npadvmod": _modifier,
    "nmod": _premodifier,
    "ccomp": _clause,
    "aux": lambda word: "mark" if word.xpos == "TO" else "aux",
    "advmod": lambda word: "obl" if word.children and word.child("case") and word.upos in NOMINAL else "advmod",
}


def _lead_with(clause: Word) -> None:
    later = clause.head
    clause.attach(later.head, later.relation)
    later.attach(clause, "parataxis")


def _demote_copula(copula: Word) -> None:
    if copula.child("expl"):
        if subject := copula.child("attr"):
            subject.relation = "nsubj"
        return
    predicate = copula.child("acomp", "attr")
    for child in copula.children:
        after = child.position > copula.position
        if predicate is None and (
            (child.relation in ("obl", "ccomp", "xcomp") and after)
            or (child.relation == "advmod" and child.lemma in _PLACES and (after or child.xpos == "WRB"))
        ):
            predicate = child
    if predicate:
        predicate.promote("cop")


def _is_personal_name(word: Word) -> bool:
    """Names of people are flat, those of things are compounds, and the things mostly have an article."""
    return word.relation != "compound" and bool(word.child("compound")) and not word.child("det")


def _join_fixed(first: Word, second: Word) -> None:
    if (first.form.lower(), second.form) not in _FIXED:
        return
    if first.head is second:
        first.promote("fixed")
    elif first.head is second.head and not second.children:
        first.relation = second.relation
        second.attach(first, "fixed")
    elif second.head is first:
        second.relation = "fixed"


_RETAGGED = frozenset({"AUX", "VERB", "SCONJ", "ADP", "PRON"})


def _upos(word: Word) -> str:
    relation = word.relation
    if word.upos in VERBAL:
        if relation in ("aux", "aux:pass", "cop"):
            return "AUX"
        return "VERB" if word.lemma in ("have", "do", "get") else word.upos
    if word.xpos == "WRB":
        return "ADV"
    if word.xpos == "IN":
        return {"mark": "SCONJ", "case": "ADP"}.get(relation, word.upos)
    return "DET" if relation in ("det", "det:predet") else word.upos
