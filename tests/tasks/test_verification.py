import csv
import json
from pathlib import Path

import pytest
from sklearn.dummy import DummyClassifier

from whowrote import InputError, train, verify
from whowrote.calibration.ratios import FACTS, FILE
from whowrote.scoring.cohort import trials
from whowrote.storage import RESOURCES

DEMO = RESOURCES / "demo"
ENGLISH = {"language": "en", "method": "surface"}


@pytest.fixture(scope="module")
def case(one_of_many):
    known = [one_of_many("ann", seed) for seed in range(4)]
    reference = [one_of_many(writer, 0) for writer in range(30)]
    return known, {author: one_of_many(author, 99) for author in ("ann", "bob")}, reference


@pytest.fixture(scope="module")
def suspects(one_of_many):
    """Some have short texts, which are joined, and all have so many that rare features are dropped."""
    sizes = {"ann": [400] * 4 + [70] * 6} | {f"w{number}": [400, 400, 60, 60] for number in range(8)}
    return {name: [one_of_many(name, *pair) for pair in enumerate(own)] for name, own in sizes.items()}


@pytest.fixture(scope="module")
def unbounded(tmp_path_factory):
    """Resources with a gentle curve and no bounds, so that a ratio shows any change of score."""
    stored, folder = json.loads((RESOURCES / FILE).read_text()), tmp_path_factory.mktemp("resources")
    for curve in stored["curves"].values():
        curve |= {"bounds": [1e-300, 1e300], "slope": [-1, *[0] * FACTS]}
    (folder / FILE).write_text(json.dumps(stored))
    return ENGLISH | {"resources": folder}


def ratios(result):
    return {finding.id: finding.likelihood_ratio for finding in result.documents}


@pytest.mark.parametrize("options", [{}, {"method": "fusion"}, {"topic_free": True}])
def test_the_writers_text_is_supported_and_anothers_is_not(case, options):
    known, questioned, reference = case
    own, other = verify(known, questioned, reference=reference, **ENGLISH | options).documents
    assert own.likelihood_ratio > 2 > 1 > other.likelihood_ratio
    assert (own.condition, own.cohort) == ("cohort", 30)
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
def test_an_answer_does_not_depend_on_its_batch(case, one_of_many, unbounded, cohort):
    known, questioned, reference = case
    batch = questioned | {"short": one_of_many("ann", 6, 80), "long": one_of_many("ann", 7, 3000)}
    options = unbounded | {"reference": reference if cohort else None}
    together = ratios(verify(known, batch, **options))
    assert len(set(together.values())) == 4
    for name, text in batch.items():
        assert ratios(verify(known, {name: text}, **options)) == {name: pytest.approx(together[name], rel=1e-3)}


def test_copies_in_the_reference_change_nothing(case, unbounded):
    known, questioned, reference = case
    asked = [questioned["ann"]]
    copies = [known[0], f"A new opening. {known[1][:900]}", reference[1]]
    (plain,), (padded,) = (
        verify(known, asked, reference=r, **unbounded).documents for r in (reference, reference + copies)
    )
    assert padded.likelihood_ratio == pytest.approx(plain.likelihood_ratio, rel=1e-3)
    assert "copies" in padded.notes[-1]


def test_a_saved_model_answers_as_its_texts_do(case, suspects, tmp_path, unbounded):
    _, questioned, reference = case
    for known in {"ann": suspects["ann"]}, suspects:
        model = train(known, tmp_path / "case.whowrote", **ENGLISH)
        for cohort in reference, [text[:400] for text in reference], None:
            options = unbounded | {"reference": cohort, "author": "ann"}
            saved, direct = (ratios(verify(source, questioned, **options)) for source in (model, known))
            assert saved["ann"] > saved["bob"]
            assert saved == pytest.approx(direct, rel=1e-3)


def test_that_holds_where_a_corpus_has_more_works_than_a_cohort_uses(one_of_many, tmp_path, unbounded):
    rows = [{"author": f"w{n % 70}", "text": one_of_many(n % 70, n, 110)} for n in range(700)]
    model, asked = train(rows, tmp_path / "case.whowrote", **ENGLISH), [one_of_many(0, -1, 110)]
    saved, direct = (verify(known, asked, author="w0", **unbounded).documents[0] for known in (model, rows))
    assert saved.cohort == direct.cohort == 600
    assert saved.likelihood_ratio == pytest.approx(direct.likelihood_ratio, rel=1e-3)


def test_a_saved_model_gives_no_ratio_that_needs_its_wording(case, suspects, one_of_many, tmp_path):
    model, own = train(suspects, tmp_path / "case.whowrote", **ENGLISH), case[1]["ann"]
    asked = {"short": one_of_many("ann", 50, 60), "lower": own.lower(), "quoting": f"{own} {suspects['ann'][0][:600]}"}
    assert None not in ratios(verify(suspects, asked, author="ann", **ENGLISH)).values()
    for finding in verify(model, asked, author="ann", language="en").documents:
        assert finding.likelihood_ratio is None
        assert "in place of the model" in finding.notes[0]


def test_a_model_of_format_1_gives_no_ratio(case):
    model = Path(__file__).parents[1] / "data/version-1.whowrote"
    for finding in verify(model, case[1], author="ann", reference=case[2], language="en").documents:
        assert finding.likelihood_ratio is None
        assert "whowrote train" in finding.notes[0]


def test_other_known_authors_serve_as_cohort_and_count_once(case, suspects, tmp_path):
    model = train(suspects, tmp_path / "all.whowrote", **ENGLISH)
    for known in model, suspects:
        result = verify(known, case[1], author="Ann", reference=suspects["w1"][:2], **ENGLISH)
        assert result.author == "ann"
        assert [(f.likelihood_ratio > 1, f.cohort) for f in result.documents] == [(True, 24), (False, 24)]
        with pytest.raises(InputError, match=r'no author "dee".*ann, w0, w1'):
            verify(known, case[1], author="dee", **ENGLISH)


def test_it_asks_which_author_where_several_are_stated(case, tmp_path):
    known, asked = {"ann": case[0][:2], "bob": case[0][2:]}, case[1]
    rows = [{"author": author, "text": text} for author, own in known.items() for text in own]
    (tmp_path / "table.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (tmp_path / "mail").mkdir()
    for number, row in enumerate(rows):
        (tmp_path / f"mail/{number}.eml").write_text(
            f"From: {row['author']} <{row['author']}@b.example>\nSubject: x\n\n{row['text']}"
        )
    for name, number in ("ann", 0), ("bob", 2):
        (tmp_path / "filed" / name).mkdir(parents=True)
        (tmp_path / "filed" / name / "a.eml").write_bytes((tmp_path / f"mail/{number}.eml").read_bytes())
    files = (tmp_path / name for name in ("table.jsonl", "mail", "filed"))
    for source in known, rows, *files, train(known, tmp_path / "m", **ENGLISH):
        with pytest.raises(InputError, match=r"several authors.*--author: .*ann.*bob"):
            verify(source, asked, **ENGLISH)
    assert verify(rows[:2], asked, **ENGLISH).author == "ann"


@pytest.mark.parametrize("names", [["2019/a", "2019/b", "2020/c", "d"], ["2019_a", "2019_b", "2020_c", "d"]])
def test_a_folder_is_one_persons_and_the_run_says_what_it_pooled(case, tmp_path, unbounded, names):
    known, questioned, reference = case
    for name, text in zip(names, known, strict=True):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.txt").write_text(text)
    sources = tmp_path, known, dict(zip(names, known, strict=True))
    folder, *others = (verify(source, questioned, reference=reference, **unbounded) for source in sources)
    assert (folder.to_dict()["pooled"], folder.author) == (["2019", "2020"], None)
    assert "2019, 2020 were pooled" in str(folder)
    for result in others:
        assert (ratios(result), result.pooled) == (pytest.approx(ratios(folder), rel=1e-3), ())


def test_the_reason_is_given_where_no_text_of_the_author_could_be_read(case):
    with pytest.raises(InputError, match=r"No text by ann could be read.*has no text"):
        verify({"ann": [""], "bob": case[0]}, case[1], author="ann", **ENGLISH)


def test_shared_wording_and_quotations_count_for_nobody(case, unbounded):
    known, questioned, reference = case
    own, lifted = questioned["bob"], [" ".join(text.split()[100:200]) for text in (known[0], reference[0])]
    asked = {"plain": own, "known": f"{own} {lifted[0]}", "cohort": f"{own} {lifted[1]}"}
    asked["marked"] = f"> {questioned['ann']}\n\n{own}"
    plain, *others = verify(known, asked, reference=reference, **unbounded).documents
    for finding, said in zip(others, ("100 words also in 1 (", "a reference text", "quotation: 400"), strict=True):
        assert finding.likelihood_ratio == pytest.approx(plain.likelihood_ratio, rel=1e-3)
        assert said in finding.notes[0]
    assert [finding.set_aside for finding in others] == [100, 100, 0]


def test_typography_counts_only_where_it_is_asked_for(case, unbounded):
    known, questioned, reference = case
    plain = [[text.replace(";", " --") for text in own] for own in (known, [questioned["bob"]], reference)]
    dashed = [[text.replace("--", "—") for text in own] for own in plain[:2]]
    folded, kept = (
        [ratios(verify(*sides[:2], reference=plain[2], keep_typography=keep, **unbounded)) for sides in (plain, dashed)]
        for keep in (False, True)
    )
    assert folded[0] == folded[1]
    assert kept[1]["1"] > kept[0]["1"]


@pytest.mark.parametrize(("author", "text"), [("Ashcombe", "text-1.txt"), ("Brandt", "text-3.txt")])
def test_a_writer_who_is_unlike_two_others_is_not_taken_for_another_kind(author, text):
    (finding,) = verify(DEMO / "known", DEMO / "questioned" / text, author=author, method="surface").documents
    assert finding.likelihood_ratio > 2


def test_a_german_text_is_likeliest_for_the_writer_whose_manner_it_has(unbounded):
    asked, resources = DEMO / "questioned" / "text-4.txt", unbounded["resources"]
    found = {path.name: verify(path, asked, resources=resources).documents[0] for path in (DEMO / "known").iterdir()}
    assert max(found, key=lambda author: found[author].likelihood_ratio) == "Quill"
    assert found["Quill"].condition == "profiles across languages"


@pytest.mark.parametrize("language", ["de", "en"])
def test_trees_that_are_not_universal_are_not_compared_across_languages(monkeypatch, language):

    plans, make_plan = [], trials.make_plan
    monkeypatch.setattr(trials, "make_plan", lambda *given: plans.append(make_plan(*given)) or plans[-1])
    across, within = (DEMO / "questioned" / f"text-{number}.txt" for number in (4, 1))
    verify(DEMO / "known" / "Quill", across)
    monkeypatch.setattr("whowrote.grammar.ud._UNCONVERTED", {language})
    for asked in across, within:
        verify(DEMO / "known" / "Quill", asked)
    assert [plan.scope.parsed for plan in plans] == [True, False, True]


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
    arguments = "verify", made_up / "known/ann", tmp_path, "--language", "en", "--method"
    printed = json.loads(run(*arguments, "surface", "--format", "json").stdout)
    assert [(entry["id"], entry["reason"]) for entry in printed["skipped"]] == [("empty.txt", "has no text")]
    (row,) = csv.DictReader(run(*arguments, "surface", "--format", "csv").stdout.splitlines())
    assert (row["id"], float(row["likelihood_ratio"])) == ("'=sum.txt", printed["documents"][0]["likelihood_ratio"])
    with pytest.raises(InputError, match="not calibrated for verification"):
        verify(made_up / "known", tmp_path, method=DummyClassifier())
