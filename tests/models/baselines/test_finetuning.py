import numpy as np
import pytest

from whowrote.errors import InputError
from whowrote.models.methods import find_method

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


@pytest.fixture(scope="module")
def tuned(tmp_path_factory, writings):
    """Makes the method over a tiny BERT with random weights."""
    folder = tmp_path_factory.mktemp("tiny")
    words = sorted({word.lower() for document in writings(5)[0] for word in document.text.split()})
    vocabulary = {word: place for place, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1}
    torch.manual_seed(0)
    transformers.BertModel(transformers.BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
    return lambda **parameters: find_method("bert", {"model": folder} | parameters).build()


def test_fine_tuning_learns_the_authors(tuned, writings):
    model = tuned(piece_tokens=32, learning_rate=0.01, epochs=10).fit(*writings(8, habit=0.7))
    assert np.mean(model.losses_[-5:]) < model.losses_[0] / 2
    assert model.score(*writings(5, seed=1, habit=0.7)) == 1


def test_pieces_have_256_tokens_and_overlap_by_a_fifth(tuned, writings):
    model = tuned(epochs=1).fit(*writings(1))
    [document, *_], _ = writings(1, words=600)
    first, second, last = (piece[1:-1] for piece in model.pieces([document])[0])
    assert len(first) == len(second) == 254
    assert first[-51:] == second[:51]
    assert first + second[51:] + last[51:] == model.tokenizer_(document.text, add_special_tokens=False)["input_ids"]


def test_a_seed_repeats_a_run(tuned, writings):
    documents, authors = writings(2)
    one, same, other = (tuned(seed=seed).fit(documents, authors).decision_function(documents) for seed in (1, 1, 2))
    np.testing.assert_array_equal(one, same)
    assert not np.array_equal(one, other)


def test_bad_choices_are_named(tuned, writings, tmp_path):
    for parameters, message in [
        ({"model": tmp_path}, "could not be fetched or loaded"),
        ({"piece_tokens": 600}, "at most 512 tokens"),
        ({"device": "abacus"}, "cannot use the device"),
    ]:
        with pytest.raises(InputError, match=message):
            tuned(**parameters).fit(*writings(1))
