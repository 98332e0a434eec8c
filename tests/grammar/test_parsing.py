"""Uses the English, German and Spanish pipelines. The sample texts are model-written."""

import runpy
from pathlib import Path

import pytest
import spacy

from whowrote.corpus.texts import Text
from whowrote.grammar import ParseOptions, parse_texts, parsing, spacy_parser
from whowrote.grammar.cache import cache_size
from whowrote.grammar.parse import Parse
from whowrote.grammar.pipelines import pipeline_for

SAMPLES = {
    "en": "I ain't gonna go, and you've gotta see that. Let's say that the geese were better off; that is that.",
    "de": "Im Garten wurden die Äpfel von den Kindern gepflückt. Zum Glück war es noch warm!",
    "es": "Al volver del mercado, las niñas cantaban viejas canciones. ¿Quién se lo habría dicho?",
}
UNCACHED = ParseOptions(cache=False)


def parse(text, language="en", options=UNCACHED):
    return parse_texts([Text("a", text, language=language)], options)[0]


@pytest.mark.parametrize("language", ["en", "es"])
def test_unconverted_trees_are_plain_spacys(language):
    text = f"{SAMPLES[language]} {SAMPLES[language]} Oh{'.' * 50} No{'!?)' * 20}"
    plain = spacy.load(pipeline_for(language).path, exclude=["ner"])(text)
    expected = [
        [
            (t.text, t.lemma_, t.pos_, t.tag_, str(t.morph), 0 if t.head == t else t.head.i - sentence.start + 1,
             t.dep_.lower(), t.idx, t.idx + len(t))
            for t in sentence
        ]
        for sentence in plain.sents
    ]  # fmt: skip
    assert list(map(list, parse(text, language, ParseOptions(convert=False)).sentences())) == expected


def test_languages_agree_on_one_sentence():
    texts = {"en": "The dog is in the garden.", "de": "Der Hund ist im Garten.", "es": "Vino del norte."}
    english, german, spanish = (parse(text, language) for language, text in texts.items())
    assert english.labels("relation") == ["det", "nsubj", "cop", "case", "det", "root", "punct"]
    for column in ("upos", "relation"):
        assert german.labels(column) == english.labels(column)
    assert german["head"].tolist() == english["head"].tolist()
    assert spanish.labels("form") == ["Vino", "de", "el", "norte", "."]


@pytest.mark.parametrize(("language", "least"), [("en", 0.75), ("de", 0.68)])
def test_attachment_score_on_pud(language, least, real_corpus, tmp_path, capsys):
    name = f"{language}_pud-ud-test.conllu"
    sentences = (real_corpus("ud") / name).read_text("utf-8").split("\n\n")
    (tmp_path / name).write_text("\n\n".join(sentences[::5]), "utf-8")
    runpy.run_path(Path(__file__).parents[2] / "scripts" / "score_trees.py")["score_file"](tmp_path / name, False)
    assert float(capsys.readouterr().out.split("|")[4].split("→")[1]) >= least


def test_a_text_is_parsed_once_and_only_kept_if_allowed(monkeypatch):
    text, entries = f"{SAMPLES['de']} {SAMPLES['de']}", cache_size()[0]
    fresh = parse(text, "de")
    assert cache_size()[0] == entries
    raw = parse(text, "de", ParseOptions(convert=False))
    assert parse(text, "de", ParseOptions()).to_bytes() == fresh.to_bytes() != raw.to_bytes()
    monkeypatch.delattr(spacy_parser, "parse_pieces")
    assert parse(text, "de", ParseOptions()).to_bytes() == fresh.to_bytes()


def test_trees_do_not_depend_on_the_batch_or_the_workers(monkeypatch):
    texts = [Text(str(n), f"Chapter {n}. {SAMPLES['en'] * n}", language="en") for n in range(1, 5)]
    alone = [parse(text.text).to_bytes() for text in texts]
    assert [found.to_bytes() for found in parse_texts(texts, UNCACHED)] == alone
    monkeypatch.setenv("WHOWROTE_JOBS", "2")
    monkeypatch.setattr(parsing, "JOB_CHARACTERS", 300)
    assert [found.to_bytes() for found in parse_texts(texts, UNCACHED)] == alone


@pytest.mark.parametrize("unit", ["and so we go on ", "x"])
def test_an_unpunctuated_megabyte(unit):
    text = (unit * (1_100_000 // len(unit))).strip()
    found = parse(text)
    forms = found.labels("form")
    assert "".join(forms) == text.replace(" ", "")
    assert [text[start:end] for start, end in zip(found["start"], found["end"], strict=True)] == forms


def test_odd_texts():
    assert len(parse("")) == 0
    assert sorted(parse("?! ...").labels("relation")) == ["punct", "punct", "root"]
    assert parse("Привет, мир", "ru") is None


def test_a_pipeline_that_has_met_too_many_words_starts_afresh(monkeypatch):
    path = pipeline_for("en").path
    before = parse("Quuxly zorbs frimble.")
    assert "zorbs" in spacy_parser.load(path).vocab
    monkeypatch.setattr(spacy_parser, "_MOST_WORD_TYPES", 0)
    parse("Another text.")
    assert "zorbs" not in spacy_parser.load(path).vocab
    monkeypatch.undo()
    assert parse("Quuxly zorbs frimble.").to_bytes() == before.to_bytes()


def test_a_parse_can_be_cut_at_a_sentence_and_joined_again():
    whole, edge = parse(SAMPLES["de"], "de"), SAMPLES["de"].index("Zum")
    joined = Parse.concatenate([whole.between(0, edge), whole.between(edge, 1000)], [0, edge])
    assert list(joined.sentences()) == list(whole.sentences())
