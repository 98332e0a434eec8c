import pytest

from whowrote.corpus import read_corpus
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
