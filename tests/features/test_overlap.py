import random

import numpy as np
import pytest

from whowrote.features.documents import Document
from whowrote.features.overlap import LEAST_WORDS, Wording


def words(seed, count):
    rng = random.Random(seed)
    return ["".join(rng.choices("abcdefghij", k=6)) for _ in range(count)]


def documents(*texts):
    return [Document(text if isinstance(text, str) else " ".join(text), "en") for text in texts]


def shared(sources, text, owners=None):
    [document] = documents(text)
    [found] = Wording(documents(*sources), np.array(owners or range(len(sources)))).found_in([document])
    return [(document.text[start:end].strip(), source) for start, end, source in found]


@pytest.mark.parametrize("seed", range(25))
def test_a_planted_passage_is_found_to_the_word_unless_it_is_a_phrase(seed):
    rng = random.Random(seed)
    sources = [words((seed, n).__repr__(), 200) for n in range(4)]
    source, size, start, place = rng.randrange(4), rng.randint(6, 16), rng.randrange(180), rng.choice([0, 37, 80])
    lifted, own = sources[source][start : start + size], words(seed, 80)
    expected = [(" ".join(lifted), source)] * (size >= LEAST_WORDS)
    assert shared(sources, own[:place] + lifted + own[place:]) == expected


def test_case_marks_and_small_changes_do_not_hide_it():
    source, own = words(0, 100), words(1, 40)
    lifted = [word.upper() + "," for word in source[10:60]]
    lifted[8:9], lifted[20:22], lifted[30:30], lifted[40:41] = ["changed"], [], ["two", "more"], ["again"]
    assert shared([source], [*own[:20], "(" + " ".join(lifted) + ")", *own[20:]]) == [("(" + " ".join(lifted) + ")", 0)]


def test_a_run_of_one_writers_short_messages_is_found():
    messages = [words(seed, 7) for seed in range(6)]
    text = [word for message in messages[1:4] for word in message]
    assert [found for found, _ in shared(messages, text, [0] * 6)] == [" ".join(text)]


def test_ideographs_count_as_half_a_word():
    source = "".join(chr(0x4E00 + n) for n in range(200))
    assert shared([source], "鼠" + source[50:65] + "龍") == []
    assert shared([source], "鼠" + source[50:75] + "龍") == [(source[50:75], 0)]


def test_owners_are_searched_against_each_other_and_not_themselves():
    passage, motto = words("shared", 30), words("motto", 30)
    texts = [words(0, 20) + motto, motto + passage, words(1, 20) + passage + words(2, 20), words(3, 50), ""]
    given = documents(*texts)
    found = Wording(given, np.array([0, 0, 1, 2, 2])).between_owners()
    taken = [[(d.text[a:b].strip(), source) for a, b, source in own] for d, own in zip(given, found, strict=True)]
    assert taken == [[], [(" ".join(passage), 2)], [(" ".join(passage), 1)], [], []]


def test_texts_too_short_to_share_anything():
    assert shared(["", "a b"], "a b") == shared([words(0, 50)], "") == shared(["..."], "!") == []
