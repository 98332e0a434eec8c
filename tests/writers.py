"""A pytest plugin with made-up writers, whose habits are known."""

import random

import pytest

NOUNS = "house river letter garden window morning road table horse village winter market"
VERBS = "saw found left crossed watched opened passed remembered"
HABITS = {
    "ann": [
        "However, the {n} {v} the {n}; indeed, it was very old.",
        "The {n}, which we {v}, was perhaps rather small.",
    ],
    "bob": ["so i {v} a {n} and then i {v} a {n}!!", "you never {v} my {n}... why not?"],
    "cyd": ["When they {v} this {n} - and only then - she {v} it.", "If he {v} that {n}: good (or almost good)."],
}
SHARED = ["The {n} {v} the {n}.", "It was a {n} in the {n}.", "There is a {n} by the {n}."]


def write(author, seed, sentences=40):
    rng = random.Random(f"{author}{seed}")
    text = " ".join(rng.choice(HABITS[author] + SHARED) for _ in range(sentences))
    for slot, words in ("{n}", NOUNS), ("{v}", VERBS):
        while slot in text:
            text = text.replace(slot, rng.choice(words.split()), 1)
    return text


@pytest.fixture(scope="session")
def text_by():
    return write


@pytest.fixture(scope="session")
def made_up(tmp_path_factory):
    """A folder with known/<author>/ and questioned/<author>.txt."""
    folder = tmp_path_factory.mktemp("made-up")
    for author in HABITS:
        files = {f"known/{author}/{n}.txt": write(author, n) for n in range(6)} | {
            f"questioned/{author}.txt": write(author, 99)
        }
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8")
    return folder
