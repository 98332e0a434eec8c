import csv
import json

import pytest
from sklearn.dummy import DummyClassifier

from whowrote import InputError, train
from whowrote.api.verification import verify
from whowrote.models.verification.ratios import FILE
from whowrote.storage import RESOURCES

DEMO = RESOURCES / "demo"
ENGLISH = {"language": "en", "method": "surface"}


@pytest.fixture(scope="module")
def case(text_by):
    known = [text_by("ann", seed) for seed in range(4)]
    reference = [text_by(author, seed) for author in ("bob", "cyd") for seed in range(6)]
    return known, {author: text_by(author, 99) for author in ("ann", "bob")}, reference


@pytest.fixture(scope="module")
def unbounded(tmp_path_factory):
    """Resources with a gentle curve and no bounds, so that a ratio shows any change of score."""
    stored, folder = json.loads((RESOURCES / FILE).read_text()), tmp_path_factory.mktemp("resources")
    for curve in stored["curves"].values():
        curve |= {"bounds": [1e-300, 1e300], "slope": [-1, 0, 0, 0]}
    (folder / FILE).write_text(json.dumps(stored))
    return ENGLISH | {"resources": folder}


def ratios(result):
    return {finding.id: finding.likelihood_ratio for finding in result.documents}


@pytest.mark.parametrize("options", [{}, {"method": "fusion"}, {"topic_free": True}])
def test_the_writers_text_is_supported_and_anothers_is_not(case, options):
    known, questioned, reference = case
    own, other = verify(known, questioned, reference=reference, **ENGLISH | options).documents
    assert own.likelihood_ratio > 2 > 1 > other.likelihood_ratio
    assert (own.condition, own.cohort) == ("cohort", 12)
    assert own.wording.endswith("the same author")


def test_ratios_are_bounded_and_less_sure_with_no_cohort(case):
    known, questioned, reference = case
    sure, alone = (verify(known, questioned, reference=texts, **ENGLISH).documents for texts in (reference, None))
    greatest = json.loads((RESOURCES / FILE).read_text())["curves"]["cohort, plain"]["bounds"][1]
    assert sure[0].bounded
    assert sure[0].likelihood_ratio == pytest.approx(greatest, rel=1e-3)
    assert max(finding.likelihood_ratio for finding in alone) < sure[0].likelihood_ratio
    assert alone[0].condition == "profiles"
    assert "--reference" in alone[0].notes[0]


@pytest.mark.parametrize("cohort", [True, False])
def test_an_answer_does_not_depend_on_its_batch(case, text_by, unbounded, cohort):
    known, questioned, reference = case
    batch = questioned | {"in the cohort": reference[0], "long": text_by("ann", 7, 400)}
    options = unbounded | {"reference": reference if cohort else None}
    together = ratios(verify(known, batch, **options))
    assert len(set(together.values())) == 4
    for name, text in batch.items():
        assert ratios(verify(known, {name: text}, **options)) == {name: pytest.approx(together[name], rel=1e-3)}


def test_copies_in_the_reference_change_nothing(case, unbounded):
    known, questioned, reference = case
    asked = [questioned["ann"]]
    copies = [known[0], f"A new opening. {asked[0][:900]}", f"{known[1]} {reference[0]}", reference[1]]
    (plain,), (padded,) = (
        verify(known, asked, reference=r, **unbounded).documents for r in (reference, reference + copies)
    )
    assert padded.likelihood_ratio == pytest.approx(plain.likelihood_ratio, rel=1e-3)
    assert "3 passages" in padded.notes[-1]


def test_a_saved_model_answers_as_its_texts_do(made_up, case, tmp_path, unbounded):
    _, questioned, reference = case
    texts = [path.read_text() for path in sorted((made_up / "known" / "ann").iterdir())]
    model = train({"ann": texts}, tmp_path / "ann.whowrote", **ENGLISH)
    for cohort in reference, None:
        saved, direct = (ratios(verify(known, questioned, reference=cohort, **unbounded)) for known in (model, texts))
        assert saved == pytest.approx(direct, rel=1e-3)


def test_other_known_authors_serve_as_cohort(made_up, tmp_path):
    model = train(made_up / "known", tmp_path / "all.whowrote", **ENGLISH)
    for known in model, made_up / "known":
        result = verify(known, made_up / "questioned", author="Bob", **ENGLISH)
        assert result.author == "bob"
        assert [(f.likelihood_ratio > 1, f.cohort) for f in result.documents] == [(False, 12), (True, 12), (False, 12)]
        with pytest.raises(InputError, match=r'no author "dee".*ann, bob, cyd'):
            verify(known, made_up / "questioned", author="dee")
    with pytest.raises(InputError, match=r"several authors.*--author"):
        verify(model, made_up / "questioned")


def test_a_german_text_is_likeliest_for_the_writer_whose_manner_it_has(unbounded):
    asked, resources = DEMO / "questioned" / "text-4.txt", unbounded["resources"]
    found = {path.name: verify(path, asked, resources=resources).documents[0] for path in (DEMO / "known").iterdir()}
    assert max(found, key=lambda author: found[author].likelihood_ratio) == "Quill"
    assert found["Quill"].condition == "profiles across languages"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"questioned": ["Only a few words here."]}, "Too short"),
        ({"questioned": ["?"]}, "Too short"),
        ({"known": ["Only a few words here."]}, "known texts have 5 words"),
        ({"language": "sw"}, "no profile of Swahili"),
        ({"language": "und"}, "could not be identified"),
    ],
)
def test_outside_the_tested_conditions_the_reason_is_given(case, change, reason):
    result = verify(**{"known": case[0], "questioned": case[1]} | ENGLISH | change)
    assert (result.documents[0].likelihood_ratio, result.documents[0].wording) == (None, None)
    assert reason in str(result)
    assert "cannot tell" in str(result)


def test_a_cohort_makes_up_for_a_missing_profile(case):
    known, questioned, reference = case
    found = ratios(verify(known, questioned, reference=reference, language="sw", method="surface"))
    assert found["ann"] > 1 > found["bob"]


def test_a_copy_of_a_known_text_gets_no_ratio(case):
    (finding,) = verify(case[0], case[0][:1], reference=case[2], **ENGLISH).documents
    assert finding.likelihood_ratio is None
    assert "copying and not style" in finding.notes[0]


def test_the_command_prints_each_format_and_refuses_other_methods(run, made_up, text_by, tmp_path):
    (tmp_path / "=sum.txt").write_text(text_by("ann", 50))
    (tmp_path / "empty.txt").touch()
    arguments = "verify", made_up / "known", tmp_path, "--author", "ann", "--language", "en", "--method"
    printed = json.loads(run(*arguments, "surface", "--format", "json").stdout)
    assert printed["skipped"] == [{"id": "empty.txt", "reason": "has no text"}]
    (row,) = csv.DictReader(run(*arguments, "surface", "--format", "csv").stdout.splitlines())
    assert (row["id"], float(row["likelihood_ratio"])) == ("'=sum.txt", printed["documents"][0]["likelihood_ratio"])
    with pytest.raises(InputError, match="calibrated for fusion and surface"):
        verify(made_up / "known", tmp_path, method=DummyClassifier())
