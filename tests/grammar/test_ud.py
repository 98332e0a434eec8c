"""The sentences and their trees are model-written, after the UD guidelines."""

import random

import pytest

from whowrote.corpus.texts import Token
from whowrote.grammar.ud import convert_sentences, to_universal

UD_RELATIONS = """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
    dislocated expl fixed flat iobj mark nmod nsubj nummod obj obl parataxis punct root vocative xcomp"""
SCHEMES = {
    "en": """acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj csubj csubjpass dative
        dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod oprd parataxis pcomp pobj poss preconj
        predet prep prt punct quantmod relcl xcomp""",
    "de": """ac adc ag ams app avc cc cd cj cm cp cvc da dep dm ep ju mnr mo ng nk nmc oa oc og op par pd pg ph pm pnc
        punct rc re rs sb sbp svp uc vo""",
    "zh": """acl advcl:loc advmod advmod:dvp advmod:loc advmod:rcomp amod amod:ordmod appos aux:asp aux:ba aux:modal
        aux:prtmod auxpass case cc ccomp compound:nn compound:vc conj cop dep det discourse dobj etc mark mark:clf name
        neg nmod nmod:assmod nmod:poss nmod:prep nmod:range nmod:tmod nmod:topic nsubj nsubj:xsubj nsubjpass nummod
        parataxis:prnmod punct xcomp""",
}
# Words that set rules off, as form/lemma/upos/xpos.
WORDS = """is/be/AUX/VBZ said/say/VERB/VBD to/to/PART/TO go/go/VERB/VB such/such/ADJ/JJ as/as/ADP/IN of/of/ADP/IN
    because/because/SCONJ/IN well/well/ADV/RB here/here/ADV/RB $/$/SYM/$ 5/5/NUM/CD Ann/Ann/PROPN/NE Lee/Lee/PROPN/NE
    ist/sein/AUX/VAFIN wird/werden/AUX/VAFIN worden/werden/AUX/VAPP gut/gut/ADV/ADJD gehen/gehen/VERB/VVINF
    es/es/PRON/PPER im/in/ADP/APPRART du/de/ADP/_ duquel/duquel/PRON/_ dele/dele/ADP/_ d/de/ADP/_ el/el/DET/_
    Haus/Haus/NOUN/NN ,/,/PUNCT/, "/"/PUNCT/'' (/(/X/_ )/)/PUNCT/_ ./././. odd/odd/PUNCT/_
    把/把/X/BA 被/被/X/LB 如果/如果/SCONJ/CS"""


def random_sentence(rng, relations):
    size = rng.randint(1, 12)
    order = rng.sample(range(1, size + 1), size)
    heads = {word: rng.choice(order[:place] or [0]) for place, word in enumerate(order)}
    words, relations = rng.sample(WORDS.split(), 5), rng.sample(relations.split(), 5)  # Few kinds, so that rules meet.
    tokens, start = [], 0
    for position in range(1, size + 1):
        form, *labels = rng.choice(words).split("/")
        relation = rng.choice(relations) if heads[position] else "root"
        tokens.append(Token(form, *labels, "", heads[position], relation, start, start + len(form)))
        start += len(form)
    return tokens


@pytest.mark.parametrize("language", ["en", "de", "fr", "pt", "ca", "fi", "zh"])
def test_any_tree_becomes_a_ud_tree_over_the_same_text(language):
    rng = random.Random(0)
    for _ in range(6000 if language in SCHEMES else 1000):
        sentence = random_sentence(rng, SCHEMES.get(language) or UD_RELATIONS.replace(" root", ""))
        tree = to_universal(sentence, language)
        assert [token.head for token in tree].count(0) == 1, sentence
        for token in tree:
            assert token.relation.partition(":")[0] in UD_RELATIONS.split(), sentence
            assert (token.head == 0) == (token.relation == "root"), sentence
            if token.head:
                assert (token.upos == "PUNCT") == (token.relation == "punct"), sentence
                assert tree[token.head - 1].upos != "PUNCT" or all(other.upos == "PUNCT" for other in tree), sentence
            above = token
            for _ in tree:
                above = tree[above.head - 1] if above.head else above
            assert above.head == 0, sentence
        assert [token.start for token in tree] == sorted(token.start for token in tree)
        assert {place for token in tree for place in range(token.start, token.end)} == set(range(sentence[-1].end))


def read(tree):
    """From words written form/upos/xpos/head/relation, with =lemma after the form where a rule needs it."""
    tokens, start = [], 0
    for word in tree.split():
        form, upos, xpos, head, relation = word.split("/")
        form, _, lemma = form.partition("=")
        tokens.append(Token(form, lemma or form, upos, xpos, "", int(head), relation, start, start + len(form)))
        start += len(form)
    return tokens


@pytest.mark.parametrize(
    ("language", "given", "expected"),
    [
        (
            "en",
            "She/PRON/PRP/2/nsubj is=be/AUX/VBZ/0/root in/ADP/IN/2/prep town/NOUN/NN/3/pobj ./PUNCT/./2/punct",
            "She/4/nsubj is/4/cop in/4/case town/0/root ./4/punct",
        ),
        (
            "en",
            "There/PRON/EX/2/expl is=be/VERB/VBZ/0/root tea/NOUN/NN/2/attr ,/PUNCT/,/3/punct jam/NOUN/NN/3/conj "
            "and/CCONJ/CC/5/cc bread/NOUN/NN/5/conj",
            "There/2/expl is/0/root tea/2/nsubj ,/5/punct jam/3/conj and/7/cc bread/3/conj",
        ),
        (
            "en",
            "Ann/PROPN/NNP/2/compound Lee/PROPN/NNP/3/nsubj won/VERB/VBD/0/root by/ADP/IN/3/prep "
            "trying/VERB/VBG/4/pcomp to/PART/TO/7/aux lose/VERB/VB/5/xcomp",
            "Ann/3/nsubj Lee/1/flat won/0/root by/5/mark trying/3/advcl to/7/mark lose/5/xcomp",
        ),
        (
            "de",
            "Er/PRON/PPER/2/sb ist=sein/AUX/VAFIN/0/root im/ADP/APPRART/5/mo Haus/NOUN/NN/3/nk "
            "gesehen/VERB/VVPP/6/oc worden=werden/AUX/VAPP/2/oc",
            "Er/6/nsubj:pass ist/6/aux in/5/case dem/5/det Haus/6/obl gesehen/0/root worden/6/aux:pass",
        ),
        (
            "de",
            "Sie/PRON/PPER/2/sb ist=sein/AUX/VAFIN/0/root klug/ADV/ADJD/2/pd und/CCONJ/KON/3/cd alt/ADV/ADJD/4/cj",
            "Sie/3/nsubj ist/3/cop klug/0/root und/5/cc alt/3/conj",
        ),
        (
            "zh",
            "张三/PROPN/NR/3/conj 和/CCONJ/CC/3/cc 李四/PROPN/NR/6/nsubj 在/ADP/P/5/case 城里/NOUN/NN/6/nmod:prep "
            "买/VERB/VV/0/root 了/PART/AS/6/aux:asp 书/NOUN/NN/6/dobj",
            "张三/6/nsubj 和/3/cc 李四/1/conj 在/5/case 城里/6/obl 买/0/root 了/6/aux 书/6/obj",
        ),
        (
            "zh",
            "书/NOUN/NN/4/nsubjpass 被/X/LB/4/auxpass 老师/NOUN/NN/4/nsubj 拿走/VERB/VV/0/root",
            "书/4/nsubj:pass 被/3/case 老师/4/obl:agent 拿走/0/root",
        ),
        (
            "fr",
            "Des/DET/_/2/det amis/NOUN/_/0/root du/ADP/_/4/case roi/NOUN/_/2/nmod",
            "Des/2/det amis/0/root de/5/case le/5/det roi/2/nmod",
        ),
        ("it", "Nella/ADP/_/2/case casa/NOUN/_/0/root", "In/3/case la/3/det casa/0/root"),
        ("pt", "gosto/VERB/_/0/root dele/ADP/_/1/obl", "gosto/0/root de/3/case ele/1/obl"),
        ("ca", "p/ADP/_/3/case el/DET/_/3/det riu/NOUN/_/0/root", "per/3/case el/3/det riu/0/root"),
        (
            "es",
            "dijo/VERB/_/0/root «/NOUN/_/1/obj muy/ADV/_/4/advmod bien/ADV/_/2/amod »/SYM/_/1/dep",
            "dijo/0/root «/4/punct muy/4/advmod bien/1/obj »/4/punct",
        ),
    ],
)
def test_constructions(language, given, expected):
    tree = to_universal(read(given), language)
    assert " ".join(f"{token.form}/{token.head}/{token.relation}" for token in tree) == expected


def test_the_words_of_a_contraction_share_its_span():
    tree = to_universal(read("del/ADP/_/2/case mar/NOUN/_/0/root"), "es")
    assert [(t.lemma, t.upos, t.start, t.end) for t in tree[:2]] == [("de", "ADP", 0, 3), ("el", "DET", 0, 3)]


def test_stray_punctuation_joins_the_sentence_before_it():
    parsed = [read("Tu/PRON/_/2/nsubj viens/VERB/_/0/root"), read("?/PUNCT/_/0/root"), read("Oui/INTJ/_/0/root")]
    assert [[token.head for token in tree] for tree in convert_sentences(parsed, "fr")] == [[2, 0, 2], [0]]
