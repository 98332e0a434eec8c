import pytest

from whowrote.grammar.pipelines import LANGUAGES
from whowrote.lingual.glosses import concepts, function_words, glosses

WATER = {
    "ar": "ماء", "ca": "aigua", "da": "vand", "de": "wasser", "el": "νερό", "en": "waters", "es": "agua", "fi": "vesi",
    "fr": "eau", "hr": "voda", "it": "acqua", "ja": "水", "ko": "물", "lt": "vanduo", "mk": "вода", "nb": "vann",
    "nl": "water", "pl": "woda", "pt": "água", "ro": "apă", "ru": "вода", "sl": "voda", "sv": "vatten", "zh": "水",
}  # fmt: skip


@pytest.mark.parametrize("language", [*LANGUAGES, "ar", "ru"])
def test_every_language_has_its_tables(language):
    assert len(glosses(language)) > 10_000
    assert glosses(language)[WATER[language]] == "water"
    assert {"and", "but", "not", "if"} <= set(function_words(language, verbs=False).values())


def test_false_friends_are_glossed_by_their_own_language():
    assert function_words("de", verbs=False)["die"] == "the"
    assert function_words("de", verbs=False)["sein"] == "his"
    assert function_words("de", verbs=True)["sein"] == "be"


def test_near_synonyms_share_a_concept():
    assert concepts()["begin"] == concepts()["start"] != concepts()["water"]


def test_a_language_without_tables_has_no_glosses():
    assert glosses("la") == function_words("la", verbs=False) == {}
