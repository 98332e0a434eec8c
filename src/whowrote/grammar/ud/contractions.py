"""Splits a preposition fused with an article or pronoun (du, del, im) into two words that share its span."""

from whowrote.corpus import Token
from whowrote.grammar.ud.tree import Word

Parts = tuple[str, str, str]
"""The preposition, the second word, and that word's tag."""


def _fused(stems: str, endings: str, upos: str = "DET") -> dict[str, Parts]:
    """Every stem with every ending. Each is written `as fused=as a word`, or once where the two are alike."""
    return {
        stem.partition("=")[0] + ending.partition("=")[0]: (stem.rpartition("=")[2], ending.rpartition("=")[2], upos)
        for stem in stems.split()
        for ending in endings.split()
    }


_DEMONSTRATIVES = "este esta estes estas esse essa esses essas aquele aquela aqueles aquelas"
_CONTRACTIONS = {
    "ca": _fused("a de pe=per", "l=el ls=els"),
    "de": _fused("a=an i=in vo=von zu bei hinter über unter vor", "m=dem")
    | _fused("an in auf durch für hinter über um unter vor", "s=das")
    | _fused("zu", "r=der"),
    "el": _fused("σ=σε", "το τον τη την τα τους τις"),
    "es": _fused("a de", "l=el"),
    "fr": _fused("a=à d=de", "u=le")
    | _fused("au=à", "x=les")
    | _fused("de", "s=les")
    | _fused("au=à du=de", "quel=lequel", "PRON")
    | _fused("aux=à des=de", "quels=lesquels quelles=lesquelles", "PRON"),
    "it": _fused("a da de=di ne=in su", "l=il llo=lo lla=la ll'=l' ll’=l' i gli lle=le") | _fused("co=con", "l=il i"),
    "pt": _fused("d=de n=em", f"o a os as um uma uns umas {_DEMONSTRATIVES}")
    | _fused("d=de n=em", "ele ela eles elas isto isso aquilo", "PRON")
    | _fused("pel=por", "o a os as")
    | _fused("a", "o os")
    | _fused("à=a", "=a s=as quele=aquele quela=aquela queles=aqueles quelas=aquelas"),
}
# The lemma that each pipeline gives its unfused definite article.
_ARTICLES = {
    "ca": "el els", "de": "der dem das", "el": "ο το τον τη την τα τους τις", "es": "el",
    "fr": "le les", "it": "il lo la l' i gli le", "pt": "o a os as",
}  # fmt: skip
_ARTICLE_LEMMAS = {
    (language, form): forms.split()[0] for language, forms in _ARTICLES.items() for form in forms.split()
}
# Also words in their own right: partitive articles and pronouns.
_AMBIGUOUS = frozenset({"du", "des", "nos", "no", "na", "nas"})
_CLOSED = frozenset({"DET", "PRON", "PART", "SCONJ"})


def split_contractions(words: list[Word], language: str) -> list[Word]:
    if not (table := _CONTRACTIONS.get(language)):
        return words
    result: list[Word] = []
    for word in words:
        result.append(word)
        if word.upos == "PUNCT":
            continue
        form = word.form.lower()
        if (parts := table.get(form)) and (word.upos == "ADP" or (word.upos in _CLOSED and form not in _AMBIGUOUS)):
            result.append(_split(word, parts, language))
        elif language == "ca" and len(result) > 1:
            _restore_catalan(result[-2], word)
    for position, word in enumerate(result, 1):
        word.position = position
    return result


def _split(word: Word, parts: Parts, language: str) -> Word:
    preposition, form, upos = parts
    article = _ARTICLE_LEMMAS.get((language, form))
    features = {*filter(None, word.morph.split("|"))}
    if article:
        features |= {"Definite=Def", "PronType=Art"}
    token = Token(form, article or form, upos, word.xpos, "|".join(sorted(features)), 0, "det", word.start, word.end)
    second = Word(token, word.position)
    second.head = word
    word.children.append(second)
    word.form = preposition.capitalize() if word.form[0].isupper() else preposition
    word.lemma, word.upos, word.morph = preposition, "ADP", ""
    if upos == "PRON":
        second.promote("case")
    elif word.relation in ("case", "det", "mark"):
        second.attach(word.head, "det")
        word.relation = "mark" if word.relation == "mark" else "case"
    elif word.relation == "fixed" and word.head.relation == "case":
        second.attach(word.head.head, "det")
    return second


def _restore_catalan(first: Word, second: Word) -> None:
    """spaCy cuts Catalan's contractions itself, but into scraps: d-el, a-l, p-els."""
    if first.end == second.start and (parts := _CONTRACTIONS["ca"].get((first.form + second.form).lower())):
        first.form = parts[0].capitalize() if first.form[0].isupper() else parts[0]
        first.lemma, first.upos, first.end = parts[0], "ADP", second.end
        second.form, second.lemma, second.upos, second.start = parts[1], "el", "DET", first.start
