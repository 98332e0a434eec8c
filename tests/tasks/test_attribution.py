import random
import textwrap

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score

import whowrote
from whowrote import InputError
from whowrote.features.orthography import Lack
from whowrote.scoring import validation
from whowrote.storage import RESOURCES

DEMO = RESOURCES / "demo"
AUTHORS = ["ann", "bob", "cyd"]


def probabilities(answer):
    return [share for _, share in sorted(answer.ranking)] + [answer.outsider]


def tops(result):
    return [answer.ranking[0].author for answer in result.documents]


@pytest.fixture(scope="module")
def known(text_by):
    return {author: [text_by(author, seed) for seed in range(6)] for author in AUTHORS}


@pytest.fixture(scope="module")
def demo():
    return whowrote.attribute(DEMO / "known", DEMO / "questioned")


@pytest.mark.parametrize("options", [{}, {"method": "surface"}, {"topic_free": True}])
def test_made_up_writers_are_named(made_up, options):
    result = whowrote.attribute(made_up / "known", made_up / "questioned", **options)
    assert [answer.author for answer in result.documents] == AUTHORS
    assert all(sum(share for _, share in answer.ranking) == pytest.approx(1) for answer in result.documents)
    assert result.to_frame()["first"].to_list() == AUTHORS


def test_an_answer_is_the_same_alone_saved_rewrapped_and_again(demo, tmp_path):
    model = whowrote.train(DEMO / "known", tmp_path / "demo.whowrote")
    assert {answer.language for answer in demo.documents} == {"en", "de"}
    assert whowrote.attribute(DEMO / "known", DEMO / "questioned").to_dict() == demo.to_dict()
    for answer, saved in zip(demo.documents, whowrote.attribute(model, DEMO / "questioned").documents, strict=True):
        text = (DEMO / "questioned" / answer.id).read_text("utf-8")
        lines = textwrap.wrap(text, 60, break_on_hyphens=False, break_long_words=False)
        (tmp_path / "wrapped.txt").write_bytes("\r\n".join(lines).encode("utf-16"))
        (alone,) = whowrote.attribute(DEMO / "known", tmp_path / "wrapped.txt").documents
        assert probabilities(alone) == pytest.approx(probabilities(answer), abs=2e-6)
        assert probabilities(saved) == pytest.approx(probabilities(answer), abs=2e-6)
        assert saved.notes == answer.notes


def test_planted_names_do_not_move_an_answer(demo):
    names = ["Quimby", "Zorro", "Hildegard", "Oyelaran"]
    rng = random.Random(0)

    def with_names(text):
        return " ".join(
            f"{word} {rng.choice(names)}" if word in ("and", "with", "und", "mit") else word for word in text.split()
        )

    corpus = whowrote.read_corpus(DEMO / "known")
    for answer in demo.documents:
        if answer.ranking[0].probability > 0.6:
            wrong = answer.ranking[1].author
            planted = [
                {"author": t.author, "text": with_names(t.text) if t.author == wrong else t.text} for t in corpus.texts
            ]
            text = with_names((DEMO / "questioned" / answer.id).read_text("utf-8"))
            other = text
            for name in names:
                other = other.replace(name, name[::-1].title())
            same, different = whowrote.attribute(planted, [text, other], method="surface").documents
            assert probabilities(same) == pytest.approx(probabilities(different), abs=1e-6)


def test_a_long_text_gets_one_answer(known, text_by):
    (answer,) = whowrote.attribute(known, [text_by("bob", 50, 1500)], method="surface").documents
    assert answer.author == "bob" and answer.words > 10_000


def test_two_authors_with_one_short_text_each(text_by):
    result = whowrote.attribute({name: text_by(name, 0, 8) for name in AUTHORS[:2]}, [text_by("bob", 1)])
    assert tops(result) == ["bob"]
    assert any("No cross-validation" in note for note in result.documents[0].notes)


def test_ten_word_messages_are_joined(text_by):
    known = {author: [text_by(author, seed, 1) for seed in range(200)] for author in AUTHORS}
    result = whowrote.attribute(known, [text_by(author, 999) for author in AUTHORS], method="surface")
    assert tops(result) == AUTHORS
    assert result.case.model.known_.passages.words.min() >= 100


def test_copies_and_short_texts_get_a_note(known):
    copy, short = whowrote.attribute(
        known, [known["cyd"][2], "However, the road was old; indeed, it was very old."]
    ).documents
    assert copy.verdict == "cannot tell" and "is a copy" in copy.notes[0] and "cyd" in copy.notes[0]
    assert short.author is None and short.verdict == "cannot tell" and "Too short" in short.notes[0]


def test_shuffled_authors_give_no_verdict(text_by):
    texts = [text_by(author, seed) for author in AUTHORS for seed in range(9)]
    known = {author: texts[start::3] for start, author in enumerate(AUTHORS)}
    result = whowrote.attribute(known, [text_by(author, 50) for author in AUTHORS], method="surface")
    assert [answer.author for answer in result.documents] == [None] * 3
    assert "cannot be told apart" in result.documents[0].notes[0]


def test_passages_of_one_work_are_left_out_together(text_by):
    known = {author: text_by(author, 0, 600) for author in AUTHORS}
    result = whowrote.attribute(known, [text_by("ann", 1)], method="surface")
    assert len(result.case.model.known_.passages.work) > 12
    assert result.case.model.comparisons(("en", False, Lack.NOTHING))[0].validation.passages == 0


def test_kept_weights_give_the_same_answers(known, text_by, monkeypatch):
    questioned = [text_by(author, 50) for author in AUTHORS]
    plain = whowrote.attribute(known, questioned, method="surface")
    monkeypatch.setattr("whowrote.scoring.ridge._MANY_PASSAGES", 1)
    monkeypatch.setattr("whowrote.models.fusion.QUESTIONED_CHARACTERS", 1)
    streamed = whowrote.attribute(known, questioned, method="surface")
    assert streamed.case.model.comparisons(("en", False, Lack.NOTHING))[0].scorers["words"]._predictor
    for first, second in zip(plain.documents, streamed.documents, strict=True):
        assert dict(first.ranking) == pytest.approx(dict(second.ranking), abs=2e-6)


def test_the_iterative_solver_takes_over(known, text_by, monkeypatch):
    questioned = [text_by(author, 50) for author in AUTHORS]
    monkeypatch.setattr(validation, "DIRECT_ROWS", 12)
    monkeypatch.setattr(validation, "MOST_DIRECT_ROWS", 12)
    monkeypatch.setattr(validation, "SAMPLED_ROWS", 12)
    result = whowrote.attribute(known, questioned, method="surface")
    assert tops(result) == AUTHORS
    assert result.case.model.comparisons(("en", False, Lack.NOTHING))[0].validation.passages == 12


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("ru", "Однако мы пошли домой, и было очень холодно; ", "ну вот я и говорю тебе что всё хорошо!! "),
        ("ar", "ومع ذلك، ذهبنا إلى البيت وكان الجو باردا؛ ", "أنا أقول لك إن كل شيء على ما يرام!! "),
        (
            "la",
            "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae; ",
            "quo usque tandem abutere patientia nostra? ",
        ),
    ],
)
def test_a_language_with_no_parser_uses_the_surface_views_and_says_so(language, first, second):
    def numbered(sentence, start):
        """Numbers keep the texts from being copies of each other."""
        words = (sentence.capitalize() * 20).split()
        return " ".join(f"{word} {start + place}" if place % 4 == 0 else word for place, word in enumerate(words))

    known = {"a": [numbered(first, n) for n in (0, 1000)], "b": [numbered(second, n) for n in (2000, 3000)]}
    (answer,) = whowrote.attribute(known, [numbered(second, 4000)]).documents
    assert (answer.language, answer.ranking[0].author) == (language, "b")
    assert any("no parser" in note for note in answer.notes)


def test_a_language_with_no_profile_points_to_reference(known):
    russian = ["Однако мы пошли домой, и было очень холодно; " * 12]
    (answer,) = whowrote.attribute(known, russian).documents
    assert answer.author is None and any("--reference" in note for note in answer.notes)
    others = ["ну вот я и говорю тебе, что всё хорошо. " * n for n in (20, 25, 30)]
    (helped,) = whowrote.attribute(known, russian, reference=others).documents
    assert not any("--reference" in note for note in helped.notes)
    assert probabilities(helped) != probabilities(answer)


def test_known_texts_may_mix_languages(known, text_by, demo):
    german = next(text.text for text in demo.case.questioned.texts if text.language == "de")
    mixed = whowrote.attribute(known | {"ann": [*known["ann"], german]}, [text_by("bob", 50)])
    assert tops(mixed) == ["bob"] and not mixed.documents[0].notes
    across = whowrote.attribute(known | {"dee": [german]}, [text_by("bob", 50)])
    assert tops(across) == ["bob"] and any("across languages" in note for note in across.documents[0].notes)


def test_one_candidate_is_refused(known):
    with pytest.raises(InputError, match=r"one candidate.*verify"):
        whowrote.attribute({"ann": known["ann"]}, ["Some text."])


def test_the_estimator_cross_validates_in_scikit_learn(known):
    texts, authors = [text for own in known.values() for text in own], np.repeat(AUTHORS, 6)
    assert cross_val_score(whowrote.Fusion(parse=False), texts, authors, cv=2).tolist() == [1, 1]
    assert cross_val_score(whowrote.Fusion(parse=False), texts[:12], authors[:12], cv=2, scoring="roc_auc").min() == 1


def test_the_disputed_federalist_papers_go_to_madison(real_corpus):
    papers = real_corpus("federalist")
    result = whowrote.attribute(papers / "known", papers / "disputed")
    assert tops(result) == ["Madison"] * 12
    assert {answer.author for answer in result.documents} - {None} == {"Madison"}
    closed = whowrote.attribute(papers / "known", papers / "disputed", closed=True)
    assert [answer.author for answer in closed.documents] == ["Madison"] * 12
    others = {name: sorted((papers / "known" / name).iterdir()) for name in ("Hamilton", "Jay")}
    assert not any(answer.author for answer in whowrote.attribute(others, papers / "disputed").documents)
