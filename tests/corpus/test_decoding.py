import random
import unicodedata

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.corpus import read_corpus
from whowrote.corpus.decoding import decode
from whowrote.corpus.texts import UnreadableError
from whowrote.errors import InputError

WESTERN = [
    "ok",
    "Sí",
    "é",
    "¿Qué?",
    "C'est l'été, à côté.",
    "Die Größe ist „so“ schön – für 5 €",
    "ação",
    "!!! ~~~ :-)",
    "Þá er ævi",
]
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
def test_older_encodings_need_no_option(encoding):
    data = f"Re: {OTHER[encoding]}".encode(encoding)
    assert decode(data, None) == decode(data, encoding) == f"Re: {OTHER[encoding]}"


@pytest.mark.parametrize(
    "data", ["déjà été là é".encode()[:-1], "It’s Ann’s, isn’t it? She’s ".encode() + b"n\xe9e Lee."]
)
def test_damaged_utf8_is_refused_and_not_misread(data):
    with pytest.raises(UnreadableError, match="--encoding"):
        decode(data, None)


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("gb2312", "gb18030", "請𠀀"),
        ("ks_c_5601-1987", "cp949", "똠"),
        ("ISO-8859-8-I", "iso8859_8", "כן"),
        ("iso-8859-9", "cp1254", "“ğ”"),
        ("latin1", "cp1252", "Größe „so“ – 5 €"),
        ("x-sjis", "cp932", "①"),
        ("iso-2022-jp", "iso2022_jp", "本"),
        ("koi8-r", "utf-8", "Да"),
        *((label, "cp1251", OTHER["cp1251"]) for label in ("utf-8", "us-ascii", "unknown-8bit", "iso-2022-kr")),
    ],
)
def test_labels_mean_what_they_do_on_the_web_unless_the_bytes_say_otherwise(kept, label, codec, text):
    assert kept("a.html", f'<meta charset="{label}"><p>{text}'.encode(codec)) == text
    assert (
        kept("a.eml", f"From: a@example.org\nContent-Type: text/plain; charset={label}\n\n{text}".encode(codec)) == text
    )


def test_the_user_overrules_a_label_of_latin_1():
    assert decode("Да".encode("cp1251"), "cp1251", "iso-8859-1") == "Да"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Müller", "utf-8"), ("Mu\u0308ller", "utf-8"), ("Müller", "cp850"), ("Толстой", "cp866"), ("김철수", "cp949")],
)
def test_zip_names_with_no_flag(folder, make, name, encoding):
    stand_in = "@" * len(name.encode(encoding))
    data = make.zip({f"{stand_in}/1.txt": "One.", "zed/": "", "ann/2.txt": "Two."})
    corpus = read_corpus(folder({"a.zip": data.replace(stand_in.encode(), name.encode(encoding))}) / "a.zip")
    assert corpus.authors == sorted(["ann", unicodedata.normalize("NFC", name)])
    assert corpus.unread_authors == ["zed"]


def test_binary_cells(tmp_path):
    texts = [OTHER["cp1251"], OTHER["gb18030"]]
    cells = {"text": [texts[0].encode("cp1251"), texts[1].encode()], "picture": [bytes(range(256))] * 2}
    pl.DataFrame(cells).write_parquet(tmp_path / "a.parquet")
    assert [text.text for text in read_corpus(tmp_path / "a.parquet", authored=False).texts] == texts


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
    right = []
    for path in paths:
        book = path.read_text("utf-8").encode("cp1252", "ignore").decode("cp1252")
        for length in (300, 5000):
            text = book[(start := choice.randrange(len(book) - length)) : start + length]
            right.append(decode(text.encode("cp1252"), None) == text)
            for encoding in ("utf-8", "utf-16", "utf-16-le", "utf-16-be"):
                assert decode(text.encode(encoding), None) == text, encoding
    assert sum(right) > 0.97 * len(right)  # A table of contents in capitals, with one accent, is too little to go by.
