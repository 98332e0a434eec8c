"""Stanza's models are stood in for by a document built here, in Stanza's own classes."""

from types import SimpleNamespace

import pytest

from whowrote.corpus.texts import Text
from whowrote.errors import InputError
from whowrote.grammar import ParseOptions, parse_texts

STANZA = ParseOptions(parser="stanza", cache=False)
TEXT = Text("a", "Vino del mar.", language="es")
WORDS = [
    {"id": 1, "text": "Vino", "lemma": "venir", "upos": "VERB", "feats": "Tense=Past", "head": 0, "deprel": "root",
     "start_char": 0, "end_char": 4},
    {"id": (2, 3), "text": "del", "start_char": 5, "end_char": 8},
    {"id": 2, "text": "de", "upos": "ADP", "head": 4, "deprel": "case"},
    {"id": 3, "text": "el", "upos": "DET", "head": 4, "deprel": "det"},
    {"id": 4, "text": "mar", "upos": "NOUN", "head": 1, "deprel": "obl", "start_char": 9, "end_char": 12},
    {"id": 5, "text": ".", "upos": "PUNCT", "head": 4, "deprel": "punct", "start_char": 12, "end_char": 13},
]  # fmt: skip


@pytest.fixture
def stanza():
    library = pytest.importorskip("stanza")
    from whowrote.grammar.stanza_parser import load

    yield library
    load.cache_clear()


def test_documents_become_trees(stanza, monkeypatch):
    monkeypatch.setattr(stanza, "Pipeline", lambda *_, **__: lambda text: stanza.Document([WORDS], text))
    parse, unknown = parse_texts([TEXT, Text("b", "xq", language="und")], STANZA)
    (sentence,) = parse.sentences()
    assert sentence[0] == ("Vino", "venir", "VERB", "_", "Tense=Past", 0, "root", 0, 4)
    assert [(t.form, t.head, TEXT.text[t.start : t.end]) for t in sentence[1:]] == [
        ("de", 4, "del"),
        ("el", 4, "del"),
        ("mar", 1, "mar"),
        (".", 1, "."),
    ]
    assert unknown is None


def test_models_that_cannot_be_fetched(stanza, monkeypatch):
    def offline(*_, **__):
        raise ConnectionError("no route")

    monkeypatch.setattr(stanza, "Pipeline", offline)
    with pytest.raises(InputError, match=r"Arabic.*no route.*--parser spacy"):
        parse_texts([Text("a", "مرحبا", language="ar")], STANZA)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("whowrote.errors.find_spec", lambda module: None)
    with pytest.raises(InputError, match='"stanza" extra'):
        parse_texts([TEXT], STANZA)


def test_an_unknown_parser_is_refused():
    with pytest.raises(InputError, match="spacy or stanza"):
        ParseOptions(parser="udpipe")


def test_each_chinese_script_gets_its_model(stanza, monkeypatch):
    given = {}

    def pipeline(code, **_):
        return lambda text: stanza.Document([WORDS], given.setdefault(code, text))

    monkeypatch.setattr(stanza, "Pipeline", pipeline)
    texts = {"zh-hans": "昨天我们谈了很多关于这个夏天读过的书。", "zh-hant": "昨天我們談了很多關於這個夏天讀過的書。"}
    parse_texts([Text(code, text, language="zh") for code, text in texts.items()], STANZA)
    assert given == texts


@pytest.mark.parametrize(("code", "name"), [("zu", "Zulu"), ("my", "Burmese")])
def test_a_language_with_no_parser_says_so(stanza, monkeypatch, caplog, code, name):
    monkeypatch.setattr(stanza, "Pipeline", lambda *_, **__: SimpleNamespace(processors={"tokenize": None}))
    assert parse_texts([Text("a", "Sawubona", language=code)], STANZA) == [None]
    assert f"Stanza has no parser for {name}" in caplog.text
