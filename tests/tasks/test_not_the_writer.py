"""What two texts can share other than a writer moves no verdict."""

import gzip
import json
import logging
import random
import re

import docx
import polars as pl
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import whowrote
from whowrote import InputError
from whowrote.corpus.typography import DASHES, QUOTES
from whowrote.storage import RESOURCES

DEMO = RESOURCES / "demo"
GERMAN = (DEMO / "questioned/text-4.txt").read_text("utf-8")


@pytest.fixture(scope="module")
def known():
    read = whowrote.read_corpus(DEMO / "known")
    return {author: [text.text for text in read.texts if text.author == author] for author in read.authors}


@pytest.fixture(scope="module")
def asked():
    return [text.text for text in whowrote.read_corpus(DEMO / "questioned", authored=False).texts]


def answers(known, questioned, method="surface", **options):
    return whowrote.attribute(known, questioned, method=method, **options).documents


def figures(found):
    return [share for answer in found for share in (answer.outsider, *dict(sorted(answer.ranking)).values())]


def retyped(text, rng):
    swaps = {
        "['\"‘’“”„]": QUOTES, "--|[-–—]": [*DASHES, "--"], r"\.\.\.|…": ["...", "…", ". . ."],
        "fi": ["fi", "ﬁ"], "s(?=[a-z])": "sſ", ",": ",，", " ": [" "] * 9 + ["\u00a0", "\u2009", "&nbsp;"],
        "e(?= )": ["e", "&#101;", "ｅ"],
    }  # fmt: skip
    pattern = re.compile("|".join(f"({old})" for old in swaps))
    return pattern.sub(lambda match: rng.choice(list(swaps.values())[match.lastindex - 1]), text)


def save(path, text, rng):
    path.parent.mkdir(parents=True, exist_ok=True)
    kind = rng.choice(["txt", "txt", "docx", "html", "json"])
    if kind == "docx":
        document = docx.Document()
        document.add_paragraph(text)
        document.save(path.with_suffix(".docx"))
    elif kind == "txt":
        wrapped = re.sub(r"(.{60,}?) ", lambda line: line[1] + rng.choice(["\n", "\r\n", "\r"]), text)
        path.with_suffix(".txt").write_bytes(wrapped.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-32"])))
    else:
        escaped = text.replace("&", "&amp;").replace("<", "&lt;")
        content = json.dumps({"text": text}) if kind == "json" else f"<meta charset=utf-8><p>{escaped}</p>"
        path.with_suffix(f".{kind}").write_text(content, "utf-8")


@pytest.mark.parametrize(("method", "seed"), [("fusion", 0), ("fusion", 1), *(("surface", seed) for seed in range(6))])
def test_no_typography_line_end_encoding_or_format_changes_a_probability(known, asked, tmp_path, method, seed):
    rng = random.Random(seed)
    files = {f"known/{author}/{n}": text for author, own in known.items() for n, text in enumerate(own)}
    for name, text in (files | {f"asked/{n}": text for n, text in enumerate(asked)}).items():
        save(tmp_path / name, retyped(text, rng) if rng.random() < 0.5 else text, rng)
    changed = answers(tmp_path / "known", tmp_path / "asked", method)
    assert figures(changed) == pytest.approx(figures(answers(known, asked, method)), abs=2e-6)


def test_typography_counts_when_kept_and_is_always_quoted_as_typed(known, asked):
    def curly(text):
        return text.replace("'", "’").replace(", ", "—")

    case = known | {"Quill": list(map(curly, known["Quill"]))}, [curly(asked[2])]
    kept, folded = (whowrote.attribute(*case, method="surface", keep_typography=keep) for keep in (True, False))
    assert figures(kept.documents) != pytest.approx(figures(folded.documents), rel=0.01)
    evidence = folded.evidence("1")
    assert " ".join(sentence.text for sentence in evidence.sentences) == case[1][0]
    quotes = [quote for feature in evidence.favouring + evidence.against for quote in feature.quotes]
    assert quotes and all(quote.text.strip("… ") in case[1][0] for quote in quotes)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "strip",
    [str.lower, str.upper, lambda text: re.sub(r"[^\w\s]", "", text), lambda text: re.sub(r"\W+", " ", text).lower()],
)
def test_taking_case_or_punctuation_from_one_suspect_and_the_questioned_gives_no_wrong_name(text_by, strip, seed):
    innocent, *writers = random.Random(seed).sample(["ann", "bob", "cyd"], 3)
    known = {author: [text_by(author, (seed, n)) for n in range(6)] for author in (innocent, *writers)}
    found = answers(known | {innocent: list(map(strip, known[innocent]))}, [strip(text_by(a, 99)) for a in writers])
    assert [answer.ranking[0].author for answer in found] == writers
    assert all(any("all texts were compared without" in note for note in answer.notes) for answer in found)


def test_which_suspect_lacks_case_changes_nothing_for_a_text_that_lacks_it(known, asked):
    lowered = [text.lower() for text in asked[:3]]
    found = [answers(known | {author: [text.lower() for text in known[author]]}, lowered) for author in known]
    assert figures(found[0]) == pytest.approx(figures(found[1]), abs=2e-6) == figures(found[2])


def test_a_suspect_without_case_can_be_found_and_leaves_the_others_order_alone(known, asked):
    others = {author: own for author, own in known.items() if author != "Brandt"}
    wider = answers(known | {"Brandt": [text.lower() for text in known["Brandt"]]}, asked[:3])
    assert wider[2].ranking[0].author == "Brandt"
    assert list(map(odds, wider)) == pytest.approx(list(map(odds, answers(others, asked[:3]))), rel=1e-4)


def odds(answer):
    return dict(answer.ranking)["Ashcombe"] / dict(answer.ranking)["Quill"]


def test_lifted_wording_counts_for_nobody_and_is_reported(known, asked):
    lifted = " ".join(known["Quill"][1].split()[40:160])
    plain, padded, cited = answers(known, [asked[2], f"{asked[2]} {lifted}", f"> {lifted}\n\n{asked[2]}"])
    assert figures([padded]) == pytest.approx(figures([plain]), abs=2e-6) == figures([cited])
    assert (plain.set_aside, plain.notes) == (0, ()) and padded.set_aside == pytest.approx(120, abs=4)
    assert re.search(r"set aside: 1\d\d words also in .*\(by Quill\)", padded.notes[0])
    assert "quotation: 120 words" in cited.notes[0]


def test_wording_shared_with_a_reference_text_is_set_aside(known, asked):
    [plain], [padded] = answers(known, [asked[2]]), answers(known, [f"{asked[1]} {asked[2]}"], reference=[asked[1]])
    assert figures([padded]) == pytest.approx(figures([plain]), abs=2e-6)
    assert "a reference text" in padded.notes[0]


def test_what_two_candidates_share_is_set_aside_from_both(known, asked):
    padded = {a: [f"{own[0]} {asked[1]}", *own[1:]] if a != "Quill" else own for a, own in known.items()}
    [answer] = answers(padded, [asked[2]])
    assert figures([answer]) == pytest.approx(figures(answers(known, [asked[2]])), abs=2e-6)
    assert "two candidates share" in answer.notes[0] and "Ashcombe" in answer.notes[0]


def test_one_person_filed_as_two_gives_no_verdict(known, asked):
    [answer] = answers(known | {"Twin": known["Ashcombe"]}, [asked[0]])
    assert answer.verdict == "cannot tell" and any("next to no text" in note for note in answer.notes)


@pytest.mark.parametrize("method", ["fusion", "surface"])
def test_a_copy_gets_no_name_and_still_a_report(known, method, tmp_path):
    result = whowrote.attribute(known, [known["Quill"][0], known["Quill"][1].upper() + " So there."], method=method)
    assert [answer.verdict for answer in result.documents] == ["cannot tell"] * 2
    assert dict(result.documents[0].ranking) == pytest.approx(dict.fromkeys(known, 1 / 3))
    result.report(tmp_path / "case.html")
    assert "It is a copy" in (tmp_path / "case.html").read_text("utf-8")


@pytest.mark.parametrize("method", ["fusion", "surface"])
def test_a_candidate_in_another_language_leaves_the_others_order_alone(known, asked, method, tmp_path):
    result = whowrote.attribute(known | {"Fremd": [GERMAN]}, asked[:3], method=method)
    for wider, plain in zip(result.documents, answers(known, asked[:3], method), strict=True):
        assert odds(wider) == pytest.approx(odds(plain), rel=1e-4)
        assert wider.ranking[0].author == plain.ranking[0].author
        assert any("English for Fremd" in note for note in wider.notes)
    result.report(tmp_path / "case.html")
    assert "Within English" in (page := (tmp_path / "case.html").read_text("utf-8")) and "cross languages" in page


def test_a_saved_model_answers_as_its_texts_or_withholds(known, asked, tmp_path):
    mixed = known | {"Fremd": [GERMAN], "low": [asked[1].lower()]}
    model = whowrote.train(mixed, tmp_path / "case.whowrote", method="surface")
    fair = [asked[0], asked[2], asked[2].lower()]
    assert figures(answers(model, fair)) == pytest.approx(figures(answers(mixed, fair)), abs=2e-5)
    lifted = " ".join(known["Ashcombe"][1].split()[40:90])
    for answer in answers(model, [f"{asked[0]} {lifted}", re.sub(r"\W+", " ", asked[0])]):
        assert answer.verdict == "cannot tell" and any("in place of the model" in note for note in answer.notes)


def test_a_candidate_whose_files_were_all_skipped_is_named_and_nobody_is_cleared(known, asked, text_by, tmp_path):
    for author, own in known.items():
        (tmp_path / "known" / author).mkdir(parents=True)
        for number, text in enumerate(own):
            (tmp_path / f"known/{author}/{number}.txt").write_text(text, "utf-8")
    questioned = [text_by("cyd", 0), asked[0]]
    assert [a.verdict for a in answers(tmp_path / "known", questioned)] == ["probably none of these", "Ashcombe"]
    (tmp_path / "known/Scan").mkdir()
    (tmp_path / "known/Scan/letter.docx").write_bytes(b"not a document")
    model = whowrote.train(tmp_path / "known", tmp_path / "case.whowrote", method="surface")
    for source, closed in (tmp_path / "known", False), (model, False), (tmp_path / "known", True):
        found = answers(source, questioned, closed=closed)
        assert [answer.verdict for answer in found] == ["cannot tell", "Ashcombe"]
        assert all("Scan was not tried" in " ".join(answer.notes) for answer in found)


def test_a_fusion_given_as_the_method_keeps_its_calibration_and_parameters(known, asked):
    result = whowrote.attribute(known, asked, method=whowrote.Fusion(parse=False, topic_free=True, reference=[GERMAN]))
    assert result.method == "surface"
    assert figures(result.documents) == figures(answers(known, asked, topic_free=True, reference=[GERMAN]))


def test_a_data_frame_is_read_as_its_rows(known, asked):
    texts, labels = zip(*((text, author) for author, own in known.items() for text in own), strict=True)
    expected = whowrote.Fusion(parse=False).fit(texts, labels).predict_proba(asked)
    model = whowrote.Fusion(parse=False).fit(pl.DataFrame({"body of text": texts}), labels)
    assert model.predict_proba(pl.DataFrame({"year": range(4), "text": asked})) == pytest.approx(expected)
    with pytest.raises(InputError, match="NoneType"):
        model.predict(pl.DataFrame({"text": [asked[0], None]}))


def test_glosses_in_the_resources_are_used_by_a_saved_model_too(known, tmp_path):
    (tmp_path / "mine/glosses").mkdir(parents=True)
    (tmp_path / "mine/glosses/de.tsv.gz").write_bytes(gzip.compress(b"haus\thouse\n"))
    mine = answers(known, [GERMAN], resources=tmp_path / "mine")
    assert figures(mine) != pytest.approx(figures(answers(known, [GERMAN])), abs=1e-3)
    model = whowrote.train(known, tmp_path / "case.whowrote", method="surface", resources=tmp_path / "mine")
    assert figures(answers(model, [GERMAN], resources=tmp_path / "mine")) == pytest.approx(figures(mine), abs=2e-5)


def test_options_that_a_method_cannot_use_are_named(known, asked, caplog):
    options = {"reference": [GERMAN], "closed": True, "resources": RESOURCES, "parser": "stanza"}
    with caplog.at_level(logging.WARNING, "whowrote"):
        result = whowrote.attribute(known, asked, method=make_pipeline(CountVectorizer(), MultinomialNB()), **options)
    assert {name for name in options if f"--{name}" in caplog.text} == set(options)
    assert result.case.reference is None


def test_the_only_candidate_with_the_questioned_language_is_not_named_for_that(known, asked):
    found = answers({"Quill": known["Quill"], "Fremd": [GERMAN]}, asked[:3])
    assert {answer.verdict for answer in found} == {"cannot tell"}
    assert all(any("Only Quill has known text in English" in note for note in answer.notes) for answer in found)


def test_a_speaker_known_only_in_another_language_is_still_found(real_corpus):
    speeches = whowrote.read_corpus(real_corpus("parl-ca-es"))

    def by(author, language):
        return [" ".join(t.text.split()[:500]) for t in speeches.texts if (t.author, t.language) == (author, language)]

    able = [author for author in speeches.authors if min(len(by(author, "ca")), len(by(author, "es"))) >= 10][:4]
    firsts = [
        answer.ranking[0].author == writer
        for writer in able
        for answer in answers({a: by(a, "es" if a == writer else "ca")[:5] for a in able}, by(writer, "ca")[-5:])
    ]
    assert len(firsts) == 20 and sum(firsts) >= 10
