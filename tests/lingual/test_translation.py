"""The sample texts are model-written."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.corpus.texts import Text, Token
from whowrote.errors import InputError
from whowrote.grammar.cache import cache_size
from whowrote.lingual import translation
from whowrote.lingual.translation import SENTENCE_CHARACTERS, split_sentences, translate_texts

FLAN = "google/flan-t5-base"
LETTER = Text("letter", "Das Haus ist sehr groß. Meine Mutter trinkt gern Kaffee.", "ann", "de", {"title": "Brief"})
NOTE = Text("note", "Le chat dort dans le jardin.", "bob", "fr")


@pytest.fixture
def extra():
    for module in ("ctranslate2", "transformers", "torch", "sentencepiece"):
        pytest.importorskip(module)


@pytest.mark.parametrize(
    ("text", "count"),
    [("Dr. Ott kam z. B. am 13. Mai. Gut.", 2), ("„Wer da?“ rief sie. Niemand!", 2), ("你好。再见！", 2), ("", 0)],
)
def test_sentence_ends(text, count):
    assert len(split_sentences(text)) == count


@given(st.lists(st.sampled_from(["Wort ", "wort ", ". ", "!“ ", "。", "x" * 170]), max_size=60).map("".join))
def test_sentences_are_short_and_lose_nothing(text):
    sentences = split_sentences(text)
    assert "".join(sentences).replace(" ", "") == text.replace(" ", "")
    assert all(0 < len(sentence) <= 1.4 * SENTENCE_CHARACTERS for sentence in sentences)


def test_english_needs_no_model():
    text = Text("a", "Already English.", language="en")
    assert translate_texts([text], "no-such-model") == [text]


def test_an_unclear_language_is_refused():
    with pytest.raises(InputError, match=r"odd\.txt.*--language"):
        translate_texts([Text("odd.txt", "xq zt", language="und")])


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("whowrote.errors.find_spec", lambda module: None)
    with pytest.raises(InputError, match='"translate" extra'):
        translate_texts([NOTE], cache=False)


def test_each_piece_is_translated_once_by_its_languages_model(monkeypatch):
    calls = []

    def shout(name, language, pieces):
        calls.append((name, len(pieces)))
        return ({piece: piece.upper().encode()} for piece in pieces)

    monkeypatch.setattr(translation, "_translate", shout)
    long = Text("long", " ".join(f"Frase {number}." for number in range(800)), language="pt")
    greeting = "Ciao" + ", ciao" * 30  # A shorter text could be guessed, and is not cached by itself.
    parsed = Text("parsed", greeting, language="it", sentences=((Token("Ciao", "", "", "", "", 0, "root", 0, 4),),))
    for _ in range(2):
        results = translate_texts([long, parsed, long])
        assert [text.text for text in results] == [long.text.upper(), greeting.upper(), long.text.upper()]
    assert results[1].sentences is None
    assert calls == [("Helsinki-NLP/opus-mt-it-en", 1), ("Helsinki-NLP/opus-mt-roa-en", 3)]


def test_a_folder_that_is_no_translation_model(extra, tmp_path, private_cache):
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(InputError, match=r"bert model.*--translation-model"):
        translate_texts([NOTE], str(tmp_path))
    assert not list((private_cache / "translators").glob(".*"))


def test_a_model_of_opus_mts_architecture(extra, tmp_path):
    """With random weights, and a bias that makes it say one word whatever it is given."""
    import sentencepiece
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([NOTE.text]), model_prefix=tmp_path / "s", model_type="word", vocab_size=8, minloglevel=2
    )
    words = ["</s>", "<unk>", "▁Le", "▁chat", "▁cat", "<pad>"]
    (tmp_path / "words.json").write_text(json.dumps({word: number for number, word in enumerate(words)}))
    MarianTokenizer(*(str(tmp_path / name) for name in ("s.model", "s.model", "words.json"))).save_pretrained(
        tmp_path / "model"
    )
    sizes = {
        f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in (("layers", 1), ("ffn_dim", 16))
    }
    model = MarianMTModel(MarianConfig(vocab_size=6, d_model=32, pad_token_id=5, decoder_start_token_id=5, **sizes))
    model.final_logits_bias[0, words.index("▁cat")] = 100
    model.save_pretrained(tmp_path / "model")
    assert set(translate_texts([NOTE], str(tmp_path / "model"))[0].text.split()) == {"cat"}


def test_the_whole_way_with_flan_t5(extra):
    entries = cache_size()[0]
    alone = translate_texts([LETTER], FLAN, cache=False)[0]
    assert cache_size()[0] == entries
    other = Text("other", "Gestern hat es in der ganzen Stadt von früh bis spät geregnet.", language="de")
    _, letter, note = translate_texts([other, LETTER, NOTE], FLAN)
    assert letter == alone
    assert (letter.id, letter.author, letter.language, letter.work) == ("letter", "ann", "en", LETTER.work)
    assert all(word in letter.text.lower() for word in ("house", "mother"))
    assert "garden" in note.text
