import unicodedata
from pathlib import Path

import pytest
from iso639 import iter_langs

from whowrote.corpus import read_corpus
from whowrote.corpus.language import identify
from whowrote.corpus.language_codes import language_code, language_name
from whowrote.errors import InputError

TEXTS = {
    "el": "Χθες περπατήσαμε για ώρες στην πόλη και μιλήσαμε για τα βιβλία που διαβάσαμε το καλοκαίρι.",
    "ru": "Вчера мы долго гуляли по городу и говорили о книгах, которые прочитали этим летом.",
    "ar": "مشينا أمس في المدينة لساعات طويلة وتحدثنا عن الكتب التي قرأناها في هذا الصيف.",
    "zh": "昨天我们在城里走了很久，谈了很多关于这个夏天读过的书的事情。",
    "de": "Gestern sind wir lange durch die Stadt gegangen und haben über die Bücher des Sommers gesprochen.",
    "en": "Yesterday we walked through the town for hours and talked of the books that we read this summer.",
}
LATIN = (
    "Heri diu per urbem ambulavimus et de libris quos hac aestate legimus multa locuti sumus. Amicus meus, qui "
    "litteras valde amat, dixit nihil esse melius quam cum sapientibus vivere. Ego autem respondi vitam brevem esse, "
    "neque omnia quae scripta sunt ab uno homine legi posse."
)


def languages(source, **options):
    return [text.language for text in read_corpus(source, **options).texts]


def test_scripts(folder):
    corpus = read_corpus(folder({f"{code}/a.txt": text for code, text in TEXTS.items()}))
    assert {text.language: text.text for text in corpus.texts} == TEXTS
    assert all(10 <= text.words <= 20 for text in corpus.texts)


def test_latin_and_unclear_texts_get_no_other_language():
    figures = " ".join(f"x{number}q" for number in range(60))
    found = languages({"ann": [TEXTS["en"] * 50, LATIN, figures]})
    assert found[0] == "en" and found[1] in ("la", "und") and found[2] == "und"


def test_short_messages_follow_their_writer():
    messages = ["ok", "see you at the station at ten, and bring the tickets", "lol no", "haha"]
    assert languages({"ann": messages}) == ["en"] * 4
    assert languages({"ann": ["I", "think", "that", "we", "should", "all", "leave", "this", "evening"]}) == ["en"] * 9


def test_a_given_language_holds():
    rows = [{"author": "ann", "text": TEXTS["en"], "language": "French"}]
    assert languages(rows) == ["fr"]
    assert languages(rows, language="de-AT") == ["de"]
    with pytest.raises(InputError, match="ISO 639"):
        languages(rows, language="elvish")


def test_real_speeches_in_two_close_languages(real_corpus):
    corpus = read_corpus(real_corpus("parl-ca-es"), authored=False)
    wrong = [text.id for text in corpus.texts if f"/{text.language}/" not in text.id]
    assert len(wrong) < len(corpus.texts) / 100


CODES = {
    "ga": "ga", "gle": "ga", "Irish": "ga", "gaa": "gaa", "heb": "he", "iw": "he", "nor": "nb", "nno": "nn",
    "Norwegian Nynorsk": "nn", "gre": "el", "Greek": "el", "Modern Greek": "el", "ancient  greek": "grc", "la": "la",
    "Old English": "ang", "Anglo-Norman": "xno", "cze": "cs", "chi": "zh", "cmn": "zh", "zh-Hant-TW": "zh",
    "pt_BR": "pt", "en_US.UTF-8": "en", "English (US)": "en", "Flemish": "nl", "mol": "ro", "ewe": "ee", "qaa": "qaa",
}  # fmt: skip


def test_codes_and_names():
    assert {given: language_code(given) for given in CODES} == CODES
    names = [language_name(code) for code in ("ga", "grc", "zh", "nn", "he", "qaa")]
    assert names == ["Irish", "Ancient Greek", "Chinese", "Norwegian Nynorsk", "Hebrew", "qaa"]
    with pytest.raises(InputError, match="ISO 639"):
        language_code("xx")
    with pytest.raises(InputError, match="aib or ain"):
        language_code("Ainu")


def test_every_code_and_name_of_a_language_means_the_same():
    changed = {}
    for language in iter_langs():
        codes = [code for code in language[1:] if code]
        names = [language.name] if len(language.name) > 3 else []  # Ga and Mon are other languages' codes.
        (found,) = {language_code(given) for given in codes + names}
        if found not in codes:
            changed[language.name] = found
    assert changed["Mandarin Chinese"] == "zh" and len(changed) < 15


ANCIENT = (
    "Δαρείου καὶ Παρυσάτιδος γίγνονται παῖδες δύο, πρεσβύτερος μὲν Ἀρταξέρξης, νεώτερος δὲ Κῦρος· ἐπεὶ δὲ ἠσθένει "
    "Δαρεῖος καὶ ὑπώπτευε τελευτὴν τοῦ βίου, ἐβούλετο τὼ παῖδε ἀμφοτέρω παρεῖναι. ὁ μὲν οὖν πρεσβύτερος παρὼν ἐτύγχανε."
)
POLYTONIC_MODERN = "Δὲν ἤξερε ποῦ νὰ πάει, καὶ κάθισε στὸ λιμάνι γιὰ νὰ δεῖ τὰ πλοῖα ποὺ θὰ ἔφευγαν τὸ βράδυ."


def test_ancient_greek_is_not_modern():
    bare = "".join(c for c in unicodedata.normalize("NFD", ANCIENT) if not unicodedata.combining(c))
    assert {identify(text) for text in (ANCIENT, ANCIENT[:45], bare, bare.upper())} == {"grc"}
    assert {identify(text) for text in (POLYTONIC_MODERN, TEXTS["el"], TEXTS["el"].upper(), "Καλημέρα σας")} == {"el"}


def test_irish():
    assert languages(Path(__file__).parents[1] / "data" / "inputs" / "irish", authored=False) == ["ga"]
