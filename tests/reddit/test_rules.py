import json

import pycld2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.corpus.language_codes import language_code
from whowrote.errors import InputError
from whowrote.reddit.markup import own_text
from whowrote.reddit.rules import Comment, Rules, judge


def verdict(comment, **rules):
    found = judge(json.dumps(comment).encode(), Rules(**rules))
    return "kept" if isinstance(found, Comment) else found


@pytest.mark.parametrize(
    ("body", "default", "thesis"),
    [
        ("a [label](http://x.org/a_(b)) c", "a label c", None),
        ('[a [b] c](/r/x "title") d', "a [b] c d", None),
        ("[http://x.org](http://x.org)", "<URL>", None),
        ("(see https://x.org/a?b=1&amp;c=2), www.x.org.", "(see <URL>), <URL>.", None),
        ("awww.that is sweet, 3 > 2", "awww.that is sweet, 3 > 2", None),
        ("&gt; quoted\nruns on\n\nmine", "mine", "runs on\n\nmine"),
        ("mine\r\n> quoted\r\non\r\n \r\nmine too", "mine\r\n \r\nmine too", "mine\r\non\r\n \r\nmine too"),
        ("&gt;!my spoiler!&lt;", ">!my spoiler!<", ""),
        ("Q&amp;A&amp;#x200B; &amp;gt;", "Q&A &gt;", "Q&amp;A&amp;#x200B; &amp;gt;"),
    ],
)
def test_only_the_authors_words_stay(body, default, thesis):
    assert own_text(body) == default
    assert own_text(body, thesis=True) == (default if thesis is None else thesis)


@given(st.lists(st.sampled_from([*"[]()\n >a/", "www.", "ftp://", "&gt;", "&amp;"])).map("".join), st.booleans())
def test_cleaning_never_lengthens_which_the_scan_relies_on(body, thesis):
    assert len(own_text(body, thesis)) <= len(body)


@pytest.mark.parametrize("unit", ["[", "[a](", "[[]", "](", "www..", "\n ", "\n> "])
def test_a_megabyte_of_unclosed_markup_is_no_trouble(unit):
    assert own_text(unit * (1_000_000 // len(unit)) + " ]( >\n\nend").endswith("end")


def test_each_rule_drops_at_its_own_edge(comment):
    assert [verdict(comment(length=length)) for length in (999, 1000)] == ["short", "kept"]
    assert verdict(comment("[deleted]")) == "deleted"
    assert verdict(comment(body="&gt; " + comment()["body"] + "\n\nYes.")) == "short_when_cleaned"
    lax = {"min_characters": 1, "min_language_probability": 0}
    assert [verdict(comment(body=" ".join(f"w{n} --" for n in range(words))), **lax) for words in (49, 50)] == [
        "few_words",
        "kept",
    ]
    assert [
        verdict(comment(body=" ".join(f"w{n} W{n}, w{n}!" for n in range(words))), **lax) for words in (19, 20)
    ] == [
        "repetitive",
        "kept",
    ]
    mixed = comment(body=comment(length=600)["body"] + " " + comment(language="ar", length=600)["body"])
    assert verdict(mixed) == "unsure_language"
    assert verdict(mixed, min_language_probability=0.4) == "kept"


@pytest.mark.parametrize("name", ["default", "thesis"])
def test_texts_with_no_letters_or_with_controls(comment, name):
    assert verdict(comment(body=" ".join(map(str, range(1000, 1300)))), name=name) == "unsure_language"
    assert verdict(comment(body=comment()["body"] + "\x00\x92\ufffe"), name=name) == "kept"


def test_bots_go_by_default_and_stay_in_the_thesis(comment):
    notice = comment(body=comment()["body"] + " *I am a bot, and this was automatic.*")
    for bot in [comment("AutoModerator"), comment("RemindMeBot"), comment("wiki_bot_2"), notice]:
        assert (verdict(bot), verdict(bot, name="thesis")) == ("bot", "kept")
    assert verdict(comment("botanist", body=comment()["body"] + " I am a botanist.")) == "kept"
    assert verdict(comment("AutoTLDR"), bots=("autotldr",)) == "bot"


@pytest.mark.parametrize(
    ("given_", "seconds"),
    [(5, 5), (5.0, 5), ("5", 5), ("5.0", 5), (None, None), ("x", None), (1e300, None), ([], None)],
)
def test_times_of_every_year(comment, given_, seconds):
    assert judge(json.dumps(comment(created_utc=given_)).encode(), Rules()).created == seconds


def test_malformed_lines(comment):
    wrong = [comment(body=None), comment(author=7), comment(body="\ud800" * 2000), [], "text", None]
    assert {verdict(value) for value in wrong} == {"malformed"}
    assert {judge(line, Rules()) for line in [b"\xff{}", b'{"body": "cut', b"[" * 100_000]} == {"malformed"}


def test_every_answer_of_the_identifier_has_a_code():
    codes = [code for name, code in pycld2.LANGUAGES if name in pycld2.DETECTED_LANGUAGES and code[:2] != "xx"]
    assert len(codes) > 100
    assert all(map(language_code, codes))


@pytest.mark.parametrize("wrong", [{"min_words": -1}, {"min_language_probability": 99}, {"max_line_bytes": 0}])
def test_impossible_thresholds_are_refused(wrong):
    with pytest.raises(InputError):
        Rules(**wrong)
