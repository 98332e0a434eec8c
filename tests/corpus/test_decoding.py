import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.corpus.decoding import decode
from whowrote.corpus.texts import UnreadableError
from whowrote.errors import InputError

WESTERN = ["ok", "Sí", "é", "¿Qué?", "C'est l'été, à côté.", "Größe „so“ – 5 €", "ação", "!!! ~~~ :-)", "Þá er ævi"]
OTHER = {
    "cp1251": "Вчера мы долго гуляли по городу и говорили о книгах.",
    "koi8_r": "Вчера мы долго гуляли по городу.",
    "cp1253": "Χθες περπατήσαμε στην πόλη και μιλήσαμε για βιβλία.",
    "cp1256": "مشينا أمس في المدينة وتحدثنا عن الكتب طويلا.",
    "gb18030": "昨天我们在城里走了很久，谈了很多关于书的事情。",
    "shift_jis": "昨日は町を長く歩いて、本について話しました。",
    "cp1250": "Wczoraj długo chodziliśmy po mieście i rozmawiałem o książkach.",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_very_short_texts(encoding):
    assert [decode(text.encode(encoding), None) for text in WESTERN] == WESTERN


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_mark(encoding):
    texts = ["Dear Ann, thank you.", "C'est l'été, à côté.", OTHER["cp1251"], OTHER["cp1253"], OTHER["cp1256"]]
    assert [decode(text.encode(encoding), None) for text in texts] == texts


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])), st.sampled_from(["utf-8", "utf-16"]))
def test_any_unicode_text_comes_back(text, encoding):
    assert decode(text.encode(encoding), None) == text


@pytest.mark.parametrize("encoding", OTHER)
def test_other_encodings_are_refused_until_named(encoding):
    data = f"Re: {OTHER[encoding]}".encode(encoding)
    with pytest.raises(UnreadableError, match="--encoding"):
        decode(data, None)
    assert decode(data, encoding) == f"Re: {OTHER[encoding]}"


@pytest.mark.parametrize("data", ["Да, нет".encode("cp1251"), "déjà été là é".encode()[:-1]])
def test_short_cyrillic_and_damaged_utf8_are_refused(data):
    with pytest.raises(UnreadableError, match="--encoding"):
        decode(data, None)


def test_a_named_encoding_leaves_unicode_files_alone():
    text = OTHER["cp1251"]
    assert {decode(text.encode(encoding), "cp1251") for encoding in ("utf-8", "utf-16", "cp1251")} == {text}
    with pytest.raises(InputError, match="not an encoding"):
        decode(b"text", "klingon")


def test_random_bytes_are_refused():
    for seed in range(60):
        with pytest.raises(UnreadableError):
            decode(random.Random(seed).randbytes(300 + 20 * seed), None)


def test_real_spanish_and_french(real_corpus):
    choice = random.Random(0)
    paths = [path for code in ("es", "fr") for path in sorted(real_corpus("novels").glob(f"*/{code}/*.txt"))]
    assert len(paths) > 30
    for path in paths:
        book = path.read_text("utf-8").encode("cp1252", "ignore").decode("cp1252")
        for length in (30, 200, 5000):
            text = book[(start := choice.randrange(len(book) - length)) : start + length]
            for encoding in ("cp1252", "utf-8", "utf-16", "utf-16-le", "utf-16-be"):
                assert decode(text.encode(encoding), None) == text, encoding
