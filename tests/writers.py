"""A pytest plugin with made-up writers, whose habits are known."""

import random

import pytest

# So many words and slots that two texts seldom have ten words in common, which would be set aside as copied.
NOUNS = """house river letter garden window morning road table horse village winter market bridge field door lamp boat
forest church kitchen station basket tower meadow harbour cellar ladder mirror pocket castle valley island engine carpet
bottle chair coat farm gate hill lake mill orchard parcel shop stone street wagon wall well"""
VERBS = """saw found left crossed watched opened passed remembered painted followed reached noticed cleaned bought sold
moved touched visited described admired carried mended closed guarded entered measured pushed pulled washed missed"""
ADJECTIVES = """old small good dark bright quiet narrow wide cold warm heavy plain green grey red white new long short
tall low clean dusty dry wet empty full strange common rich poor rough smooth round square thin thick calm wild soft"""
HABITS = {
    "ann": [
        "However, the {n} {v} the {n}; indeed, {a} {n} was very {a}.",
        "The {n}, which we {v}, {v} perhaps rather {a}.",
    ],
    "bob": ["so i {v} a {n} and then {v} a {n}!!", "you never {v} my {n}... why {a}?"],
    "cyd": ["When they {v} this {n} - and only {a} - she {v} it.", "If he {v} that {n}: {a} (or almost {a})."],
}
SHARED = ["The {n} {v} the {n}.", "It {v} a {n} in the {n}.", "There {v} a {n} by the {n}."]


def write(author, seed, sentences=40):
    rng = random.Random(f"{author}{seed}")
    text = " ".join(rng.choice(HABITS[author] + SHARED) for _ in range(sentences))
    for slot, words in ("{n}", NOUNS), ("{v}", VERBS), ("{a}", ADJECTIVES):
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
