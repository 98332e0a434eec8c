"""Small files that each stand for a kind of fault in reading mail, chats, names and encodings."""

from pathlib import Path

import pytest

from whowrote import explore_map
from whowrote.corpus import read_corpus

INPUTS = Path(__file__).parents[1] / "data" / "inputs"
MIRA = "We could walk down to the harbour after lunch. It will, the sky is clearing already."
TOM = "Only if the rain holds off, I think. Fine, meet me by the old crane then."
FERRY = [
    ("mira@example.org", "The ferry leaves at nine on Friday."),
    ("tom@example.org", "Then I shall bring the tickets."),
]
EXPECTED = {
    "chat-no-space": [
        ("Mira", "Shall we walk to the harbour? The sky is clearing already."),
        ("Tom", "Only if the rain holds off. Then meet me by the old crane."),
    ],
    "chat-notices": [
        ("Ann", "hello there how are you schau mal"),
        ("Bob", "fine thanks and you see you later"),
        ("Ann", "hello there"),
        ("Bob", "ok then"),
    ],
    "chat-quoted-name": [("Mira", MIRA), ('Tom "Skipper" Hale', TOM)],
    "chat-stamps": [("Mira", MIRA), ("Tom", TOM)] * 2,
    "mail-charsets": [
        ("mira@example.org", "我们明天早上九点在码头见面，請不要迟到。"),
        ("mira@example.org", "ניפגש מחר בבוקר בנמל בשעה תשע."),
    ],
    "mail-from-to-prose": [
        (
            "mira@example.org",
            "Hello Tom, Here is our crossing. From: Oban To: Craignure "
            "Bring your own boots, because the path is wet all the way up.",
        )
    ],
    "mail-list-via": FERRY,
    "mail-own-words": [
        ("ann@example.org", "OWN words stay here. OWN2 inline answer."),
        (
            "x@example.org",
            "Bob, I have waited long enough and I will not ask you again. Here is what you will do on 4 March 2024 at "
            "10:30: You will take the money to the station and leave it in the third locker. You will come alone and "
            "you will tell nobody about any of this.",
        ),
        (
            "ann@example.org",
            "Bob, This message is strictly confidential, so listen. OWN2 I want the money by Friday. "
            "OWN3 Leave it at the station.",
        ),
    ],
    "mail-pipermail-txt": FERRY,
    "mail-signature": [("ann@example.org", "OWN words stay here.")],
    "mail-split-body": [
        ("mira@example.org", "Here is the map. The path starts behind the church and climbs for an hour.")
    ],
    "mail-wrote-no-colon": [("mira@example.org", "Yes, Friday suits me.")],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_senders_and_their_words(name):
    corpus = read_corpus(INPUTS / name)
    assert [(text.author, text.text) for text in corpus.texts] == EXPECTED[name]
    assert not corpus.skipped


@pytest.mark.parametrize(("name", "files"), [("mixed-encodings", 2), ("old-encodings", 4)])
def test_encodings_need_no_option(name, files):
    texts = read_corpus(INPUTS / name, authored=False).texts
    assert len(texts) == files
    for text in texts:
        language, encoding = Path(text.id).stem.split("_", 1)
        assert (text.language, text.text) == (language, " ".join((INPUTS / name / text.id).read_text(encoding).split()))


def test_zip_names():
    assert read_corpus(INPUTS / "zip-names" / "macnoflag.zip").authors == ["Ann", "Müller", "Zoë"]


def test_two_marys_are_not_one_in_silence(caplog):
    corpus = read_corpus(INPUTS / "first-names")
    assert "Mary_Braddon, Mary_Shelley all count for one author" in caplog.text
    assert "guessed from file names" in corpus.summary()


def test_a_map_joins_many_short_texts():
    source = INPUTS / "map-many-short" / "lines.csv"
    drawn = explore_map(source, passage_words=200)
    assert sum(sample.words for sample in drawn.samples) == pytest.approx(14_700, rel=0.01)
    assert all(150 <= sample.words < 400 for sample in drawn.samples)
    assert {sample.author for sample in drawn.samples} == {"A", "B"}
