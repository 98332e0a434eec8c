import csv
import io
import json
import random
import re

import pytest

import whowrote
from whowrote.corpus.cleaning import clean
from whowrote.features.views import VIEWS
from whowrote.storage import RESOURCES

KNOWN, QUESTIONED = RESOURCES / "demo" / "known", RESOURCES / "demo" / "questioned"


@pytest.fixture(scope="module", params=["fusion", "surface"])
def result(request):
    return whowrote.attribute(KNOWN, QUESTIONED, method=request.param).with_evidence()


def read(path):
    return clean(path.read_text("utf-8"))


def listed(evidence):
    return evidence.favouring + evidence.against


def assert_adds_up(result):
    """Against the scores that the verdicts came from."""
    model = result.case.model
    fused = {
        i: row
        for s in model.scorings(result.case.documents.questioned)
        for i, row in zip(s.indices, s.tiers[0].fused(), strict=True)
    }
    for index, evidence in enumerate(result.explained):
        scores = fused[index]
        first, second = (scores[model.known_.authors.index(author)] for author in (evidence.first, evidence.second))
        lead = pytest.approx(first - second, abs=2e-5)
        assert evidence.lead == lead
        assert sum(f.contribution for f in listed(evidence)) + evidence.others + evidence.baseline == lead
        assert sum(sentence.contribution for sentence in evidence.sentences) == lead
        assert sum(vote.contribution for vote in evidence.votes) == lead


def test_contributions_add_up_within_and_across_languages(result):
    assert [evidence.across for evidence in result.explained] == [False, False, False, True]
    assert_adds_up(result)


@pytest.mark.parametrize("language", ["en", "de"])
def test_contributions_add_up_for_any_text(tmp_path, language):
    rng = random.Random(1)
    words = " ".join(map(read, sorted(QUESTIONED.iterdir()))).split()
    for size in 1, 2, 9, 120, 2500:
        (tmp_path / f"{size}.txt").write_text(" ".join(rng.choices(words, k=size)), "utf-8")
    (tmp_path / "foreign.txt").write_text("ωψ ζξ 字", "utf-8")
    result = whowrote.attribute(KNOWN, tmp_path, method="surface", questioned_language=language).with_evidence()
    assert max(len(document.passages()) for document in result.case.documents.questioned) > 1
    assert_adds_up(result)


def test_sentences_cover_the_text_and_quotes_come_from_their_source(result):
    for evidence in result.explained:
        text = read(QUESTIONED / evidence.id)
        assert "".join(sentence.text for sentence in evidence.sentences).replace(" ", "") == text.replace(" ", "")
        assert all(f.contribution > 0 for f in evidence.favouring) and all(f.contribution < 0 for f in evidence.against)
        for feature in listed(evidence) + evidence.grammar:
            assert bool(feature.quotes) == bool(feature.count)
            for quote in feature.quotes:
                assert quote.text.strip("… ") in text
                assert quote.text.strip("… ")[:8] in " ".join(s.text for s in evidence.sentences[quote.sentence :][:3])
            for author in evidence.first, evidence.second:
                assert (author in feature.known_quotes) == (feature.rates[author] > 0)
            for author, quote in feature.known_quotes.items():
                assert quote.source.startswith(f"{author}/")
                assert quote.text.strip("… ") in read(KNOWN / quote.source)


def test_rates_and_marks_of_words_match_a_plain_count(result):
    words = [
        (evidence, feature)
        for evidence in result.explained
        for feature in listed(evidence)
        if feature.view == "words" and feature.gram.isalpha()
    ]
    assert len(words) >= 3
    for evidence, feature in words:
        pattern = re.compile(rf"\b{feature.gram}\b")
        assert feature.count == len(pattern.findall(read(QUESTIONED / evidence.id)))
        for author, rate in feature.rates.items():
            text = " ".join(map(read, (KNOWN / author).iterdir()))
            assert rate == pytest.approx(1000 * len(pattern.findall(text)) / len(re.findall(r"\S*\w\S*", text)))
        for quote in *feature.quotes, *feature.known_quotes.values():
            assert [quote.text[start:end] for start, end in quote.marks] == [feature.gram]


def test_a_planted_word_is_listed_once_and_colours_its_sentence(tmp_path):
    for path in KNOWN.glob("*/*.txt"):
        habit = ", forsooth." if path.parent.name == "Brandt" else "."
        (tmp_path / f"{path.parent.name}_{path.name}").write_text(read(path).replace(".", habit), "utf-8")
    (tmp_path / ".q").mkdir()
    (questioned := tmp_path / ".q" / "q.txt").write_text(
        read(QUESTIONED / "text-3.txt").replace(".", ", forsooth.") + " " + read(QUESTIONED / "text-1.txt")[:355],
        "utf-8",
    )
    evidence = whowrote.attribute(tmp_path, questioned, method="surface").evidence("q.txt")
    assert (evidence.first, evidence.second) == ("Brandt", "Ashcombe")
    assert sum("sooth" in f.gram or "fors" in f.gram for f in evidence.favouring) == 1
    assert sum(VIEWS[f.view].fragments for f in evidence.favouring) <= 1
    assert all(s.contribution > 0 for s in evidence.sentences if "forsooth" in s.text)
    assert next(s for s in evidence.sentences if s.text.startswith("The public library")).contribution < 0


def test_a_dtgram_is_a_branch_of_its_tree(result):
    grams = [feature for evidence in result.explained for feature in evidence.grammar]
    assert bool(grams) == (result.method == "fusion")
    for feature in grams:
        tree = feature.quotes[0].tree
        assert [tree.tags[node] for node in tree.gram] == [tag for tag in feature.gram.split("-") if tag != "*"]
        assert all(tree.heads[node] in tree.gram for node in tree.gram[1:])


def test_a_saved_model_has_the_same_sums_and_no_known_sentences(result, tmp_path):
    path = whowrote.train(KNOWN, tmp_path / "case.whowrote", method=result.method)
    saved = whowrote.attribute(path, QUESTIONED).with_evidence()
    assert_adds_up(saved)
    for own, full in zip(saved.explained, result.explained, strict=True):
        assert own.lead == pytest.approx(full.lead, abs=1e-5)
        assert "no known sentences" in own.notes[0]
        assert listed(own) and all(feature.quotes and not feature.known_quotes for feature in listed(own))


def test_one_text_has_the_same_evidence_alone(result):
    alone = result.evidence("text-3.txt")
    assert [f.gram for f in listed(alone)] == [f.gram for f in listed(result.explained[2])]
    assert len(list(csv.DictReader(io.StringIO(alone.to_csv())))) == len(listed(alone))
    with pytest.raises(whowrote.InputError, match=r"Choose from: text-1\.txt"):
        result.evidence("missing.txt")


def test_every_view_has_a_description():
    assert all(view.description.endswith(".") for view in VIEWS.values())


@pytest.mark.parametrize(
    ("view", "gram", "wording"),
    [
        ("function words", "of § NOUN", "of [name] [noun]"),
        ("tags", "VBD , APPR", "[past verb] , [tag APPR]"),
        ("words", ";", "; [semicolon]"),
        ("word pairs", "::said", ": [attached to] said"),
        ("roles", "i:nsubj:VERB", "i [the subject of] [verb]"),
        ("clauses", "~1.3 , ~6.5", "[1 word] , [about 6 words]"),
        ("DT-grams", "VERB-NOUN-*-DET-ADJ", "[noun under verb; first dependents: determiner, adjective]"),
        ("characters", "ly, ", "ly,␣"),
    ],
)
def test_wording(view, gram, wording):
    assert VIEWS[view].wording(gram) == wording


def test_the_command_prints_evidence(run):
    [document, *_] = json.loads(run("demo", "--method", "surface", "--evidence", "--format", "json").stdout)[
        "documents"
    ]
    evidence = document["evidence"]
    assert [evidence["first"], evidence["second"]] == [entry["author"] for entry in document["ranking"][:2]]
    assert set(evidence["favouring"][0]["rates"]) == {"Ashcombe", "Brandt", "Quill"}
