"""A pytest plugin with made-up writers, whose habits are known."""

import random
import re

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


GRAMMAR = """the of and to a in that it is was for on with as but not this they we you he she at by from or so if then
when which very just also however although because while perhaps indeed really quite rather , . ; ! ? :"""
LONG_WORDS = """administration opportunities communication particularly environmental development significant
additionally responsibility technological considerable professional international educational relationship"""


def write_among_many(writer, seed, words=400, genre="letters"):
    """Any number of writers, who differ in how often they use each word by less than genres do."""
    vocabulary = f"{GRAMMAR} {NOUNS} {VERBS} {ADJECTIVES} {LONG_WORDS}".split()
    kind, habits, rng = (
        random.Random(f"{genre}"),
        random.Random(f"{writer}"),
        random.Random(f"{writer}/{seed}/{genre}"),
    )
    sizes = [
        8 if word in ",." else 3 if word in GRAMMAR.split() else 0.2 if len(word) > 9 else 1 for word in vocabulary
    ]
    weights = [size * habits.lognormvariate(0, 0.4) * rng.lognormvariate(0, 0.3) for size in sizes]
    if genre == "rewritten":  # As letters are, but for its long words.
        weights = [weight * (8 if len(word) > 9 else 1) for word, weight in zip(vocabulary, weights, strict=True)]
    elif genre != "letters":
        weights = [weight * kind.lognormvariate(0, 1) for weight in weights]
    text = re.sub(r"( [,.;!?:])+", lambda marks: marks[0][1], " ".join(rng.choices(vocabulary, weights, k=2 * words)))
    text = re.sub(r"(^|[.!?] )[a-z]", lambda start: start[0].upper(), text.lstrip(",.;!?: "))
    return " ".join(text.split()[:words])


@pytest.fixture(scope="session")
def one_of_many():
    return write_among_many
