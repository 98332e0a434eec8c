import random

import pytest

from whowrote.features.documents import Document

HABITS = {
    "ann": "the of which however indeed , ; café naïve",
    "bob": "a and so just like ! ? really gonna",
    "cyd": "we our shall upon Thus : - état über",
}
COMMON = "it is was to in that he she on for house tree went saw day night"


@pytest.fixture(scope="session")
def writings():
    """Made-up texts by three authors, and their labels. `habit` is the share of words that give the author away."""

    def make(each, seed=0, words=80, habit=0.4):
        draw = random.Random(seed)
        authors = list(HABITS) * each
        texts = [
            " ".join(draw.choice((HABITS[author] if draw.random() < habit else COMMON).split()) for _ in range(words))
            for author in authors
        ]
        return [Document(text, "en") for text in texts], authors

    return make
