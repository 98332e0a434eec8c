"""From the TIGER scheme of spaCy's German pipelines to Universal Dependencies."""

from collections.abc import Callable, Sequence

from whowrote.grammar.ud.tree import NOMINAL, VERBAL, Word, fan_out_conjuncts, head_name_by_first

_RELATIONS = {
    "ac": "case", "adc": "compound", "ag": "nmod", "ams": "obl", "app": "appos", "avc": "advmod", "cp": "mark",
    "cvc": "obl", "da": "obl:arg", "dm": "discourse", "ep": "expl", "ng": "advmod", "nmc": "compound", "oa": "obj",
    "oa2": "obj", "og": "obj", "pd": "xcomp", "pg": "nmod", "ph": "expl", "pm": "mark", "pnc": "flat",
    "rc": "acl:relcl", "rs": "parataxis", "sbp": "obl:agent", "sp": "nsubj", "svp": "compound:prt", "uc": "flat",
    "vo": "vocative",
}  # fmt: skip
_PREPOSITIONS = frozenset({"APPR", "APPRART", "APPO"})
_DETERMINERS = frozenset({"ART", "PDAT", "PIAT", "PIDAT", "PPOSAT", "PRELAT", "PWAT"})
_BARE_VERBS = frozenset({"VVINF", "VAINF", "VMINF", "VVPP", "VAPP", "VMPP"})


def convert(words: Sequence[Word]) -> None:
    for word in words:
        if word.relation == "cc":  # TIGER's comparative complement, not UD's conjunction.
            word.relation = "comparison"
        elif word.relation == "cj":
            word.relation = "conj"
    for word in words:
        if word.relation == "cd":
            word.relation = "cc"
            if conjunct := word.child("conj"):
                conjunct.promote("cc")
                conjunct.relation = "conj"
    fan_out_conjuncts(words)
    for word in words:
        if word.children and (word.xpos in _PREPOSITIONS or word.upos == "ADP"):
            _demote_preposition(word)
    for word in words:
        if word.children and word.xpos.startswith(("VA", "VM")):
            _demote_auxiliary(word)
    for word in words:
        if rule := _RULES.get(word.relation):
            word.relation = rule(word)
    for word in words:
        if not word.children:
            continue
        if word.lemma == "sein" and word.upos in VERBAL and (predicate := _predicate(word)):
            predicate.promote("aux:pass" if predicate.xpos == "VVPP" else "cop")
        elif word.child("pnc") and word.relation != "pnc":
            head_name_by_first(word, "pnc")
    for word in words:
        word.upos = _upos(word)
        word.relation = _RELATIONS.get(word.relation, word.relation)


def _demote_preposition(preposition: Word) -> None:
    if kernel := [child for child in preposition.children if child.relation == "nk"]:
        nouns = [child for child in kernel if child.upos in ("NOUN", "PROPN", "PRON")]
        (nouns[0] if nouns else kernel[-1]).promote("case")


def _demote_auxiliary(auxiliary: Word) -> None:
    for verb in auxiliary.children:
        if verb.relation == "oc" and verb.xpos in _BARE_VERBS and not verb.child("pm", "cp", "aux"):
            passive = auxiliary.lemma == "werden" and verb.xpos.endswith("PP")
            verb.promote("aux:pass" if passive else "aux")
            if verb.xpos.startswith(("VA", "VM")):
                _demote_auxiliary(verb)
            return


def _predicate(copula: Word) -> Word | None:
    if predicate := copula.child("pd"):
        return predicate
    return None if copula.child("ep", "xcomp", "ccomp") else copula.child("obl", "advmod")


def _is_clause(word: Word) -> bool:
    return word.upos in VERBAL


def _kernel(word: Word) -> str:
    """A part of a noun phrase."""
    if word.xpos in _DETERMINERS or word.upos == "DET":
        return "det"
    before = word.position < word.head.position
    if word.upos == "NUM":
        return "nummod" if before else "nmod"
    if word.upos in ("ADJ", "VERB") or word.xpos == "ADJD":
        return "amod"
    if word.upos == "PRON":
        return "det" if before else "appos"
    if word.upos in NOMINAL:
        return "nmod" if word.child("case") else "compound" if before else "appos"
    return "advmod"


def _modifier(word: Word) -> str:
    of_noun = word.head.upos in NOMINAL
    if _is_clause(word):
        return "acl" if of_noun else "advcl"
    if word.upos in NOMINAL or word.child("case"):
        return "nmod" if of_noun else "obl"
    return "advmod"


def _complement(word: Word) -> str:
    if word.head.upos in NOMINAL:
        return "acl"
    return "ccomp" if word.child("sb", "nsubj", "nsubj:pass", "cp", "ep") or word.xpos.endswith("FIN") else "xcomp"


def _subject(word: Word) -> str:
    return ("csubj" if _is_clause(word) else "nsubj") + (":pass" if word.head.child("aux:pass") else "")


def _repeated(word: Word) -> str:
    """What a placeholder such as es or darauf stands for. A clause belongs to the placeholder's verb."""
    holder = word.head
    if not _is_clause(word):
        return "appos"
    if holder.upos in ("NOUN", "PROPN") or not holder.head.position:
        return "acl"
    subject = holder.lemma == "es" and holder.relation in ("sb", "nsubj", "nsubj:pass")
    if subject:
        holder.relation = "expl"
    word.attach(holder.head, word.relation)
    return "csubj" if subject else _complement(word)


_RULES: dict[str, Callable[[Word], str]] = {
    "nk": _kernel,
    "mo": _modifier,
    "mnr": _modifier,
    "op": _modifier,
    "comparison": _modifier,
    "oc": _complement,
    "sb": _subject,
    "re": _repeated,
    "par": lambda word: "parataxis" if _is_clause(word) else "appos",
    "cm": lambda word: "mark" if _is_clause(word.head) else "case",
    "ju": lambda word: "cc",
}


def _upos(word: Word) -> str:
    if word.upos in VERBAL:
        return "AUX" if word.relation in ("aux", "aux:pass", "cop") else "VERB" if word.lemma != "sein" else word.upos
    if word.xpos == "ADJD" and (word.relation in ("pd", "amod") or word.child("cop")):
        return "ADJ"
    return "ADP" if word.xpos == "PTKVZ" and word.upos == "PART" else word.upos
