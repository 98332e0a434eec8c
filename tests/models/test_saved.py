import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from frozen import NOVELISTS, flat, novel_passages

import whowrote
from whowrote import InputError
from whowrote.features.view import mismatches
from whowrote.features.views import VIEWS
from whowrote.scoring.ridge import Ridge
from whowrote.storage import RESOURCES
from whowrote.storage.archives import read_archive, write_archive


@pytest.fixture(scope="module")
def model(made_up, tmp_path_factory):
    return whowrote.train(made_up / "known", tmp_path_factory.mktemp("model") / "case.whowrote", method="surface")


def altered(model, path, header=None, **changes):
    stored, archive = read_archive(model)
    arrays = {name: archive[name] for name in archive if name != "header.json"}
    for ending, change in changes.items():
        arrays |= {name: change(array) for name, array in arrays.items() if name.endswith(ending)}
    write_archive(path, stored | (header or {}), arrays)
    return path


def test_it_holds_arrays_and_json_and_no_wording(model):
    with zipfile.ZipFile(model) as archive:
        assert json.loads(archive.read("header.json"))["version"] == 2
        assert all(name.endswith(".npy") for name in archive.namelist()[1:])
    assert not any(
        word.encode(code) in model.read_bytes() for word in ("However", "village") for code in ("utf-8", "utf-32-le")
    )


def test_a_model_of_format_1_ranks_as_it_did_and_gives_no_verdict():
    """The file stays as it was released. If this fails, a view or a key has changed under users' saved models."""
    result = whowrote.attribute(Path(__file__).parents[1] / "data/version-1.whowrote", RESOURCES / "demo/questioned")
    within = next(result.case.model.scorings(result.case.documents.questioned))
    assert within.tiers[0].fused()[:, 0] == pytest.approx([0.218168, 0.141079, 0.060867], abs=2e-3)
    for answer in result.documents:
        assert (answer.ranking[0].author, answer.verdict) == ("ann", "cannot tell")
        assert "whowrote train" in answer.notes[0]


@pytest.mark.parametrize(
    ("language", "released"),
    [
        ("en", [[-0.076966, 0.126828, -0.061248], [-0.002461, -0.070447, 0.086012], [0.041135, -0.114384, 0.087759]]),
        ("de", [[-0.081825, 0.180467, -0.11683], [-0.098545, -0.06583, 0.21501], [0.055238, -0.07155, 0.015711]]),
    ],
)
def test_a_format_1_model_of_novels_in_two_languages_scores_as_its_release_did(real_corpus, language, released):
    """Release 0.2.0 saved three passages in each language from the first books, and scored these from the last."""
    questioned = flat(novel_passages(real_corpus, language, NOVELISTS, -1, 1))
    result = whowrote.attribute(Path(__file__).parents[1] / "data/version-1-novels.whowrote", questioned)
    [scoring] = result.case.model.scorings(result.case.documents.questioned)
    assert [view.name for view in result.case.model.setup_.lacking] == ["style"]
    np.testing.assert_allclose(scoring.tiers[0].fused(), released, atol=5e-3)


def without_views(model, path, *names):
    stored = read_archive(model)[0]["views"]
    return altered(model, path, {"views": {name: stored[name] for name in stored if name not in names}})


def test_a_model_from_before_a_view_answers_from_the_others_and_says_so(model, made_up, tmp_path, monkeypatch):
    older = whowrote.attribute(without_views(model, tmp_path / "old.whowrote", "clauses"), made_up / "questioned")
    monkeypatch.delitem(VIEWS, "clauses")
    then = whowrote.attribute(made_up / "known", made_up / "questioned", method="surface")
    assert any(answer.author for answer in older.documents)
    for answer, expected in zip(older.documents, then.documents, strict=True):
        assert dict(answer.ranking) == pytest.approx(dict(expected.ranking), abs=1e-5)
        assert "lacks some views: clauses (absent). The others were used." in " ".join(answer.notes)


def test_with_too_few_views_left_it_gives_no_verdict_or_refuses(model, made_up, tmp_path):
    few = without_views(model, tmp_path / "few.whowrote", "characters", "words")
    assert all(answer.withheld for answer in whowrote.attribute(few, made_up / "questioned").documents)
    [finding, *_] = whowrote.verify(few, made_up / "questioned", author="ann").documents
    assert finding.likelihood_ratio is None
    assert "lacks some views" in finding.notes[0]
    with pytest.raises(InputError, match="too few views left"):
        whowrote.attribute(without_views(model, tmp_path / "none.whowrote", *VIEWS), made_up / "questioned")


def test_changed_glosses_are_named(model, made_up, tmp_path):
    table = (RESOURCES / "function_words.tsv").read_text("utf-8")
    (tmp_path / "function_words.tsv").write_text(table.replace("\tthe\t", "\tthe village\t"), "utf-8")
    [answer, *_] = whowrote.attribute(model, made_up / "questioned", resources=tmp_path).documents
    assert "function words, clauses (changed glosses of en)" in " ".join(answer.notes)


def test_a_changed_mask_or_hash_changes_a_signature(monkeypatch):
    before = replace(VIEWS["frames"]).signature()
    monkeypatch.setattr("whowrote.features.batch.NAME", "?")
    assert mismatches({"frames": before}, {"frames": replace(VIEWS["frames"]).signature()}) == {
        "frames": "changed definition"
    }


def test_it_is_solved_again_when_the_scorer_has_changed(model, made_up, monkeypatch):
    monkeypatch.setattr("whowrote.scoring.ridge.PENALTY", 5.0)
    monkeypatch.setattr(Ridge, "constants", (5.0,))
    saved, fresh = (whowrote.attribute(k, made_up / "questioned", method="surface") for k in (model, made_up / "known"))
    assert dict(saved.documents[0].ranking) == pytest.approx(dict(fresh.documents[0].ranking), abs=1e-5)
    assert "differ from those of the calibration" in " ".join(saved.documents[0].notes)


def test_it_fixes_its_method_and_options(model, made_up):
    assert whowrote.attribute(model, made_up / "questioned").method == "surface"
    for options in {"method": "fusion"}, {"topic_free": True}:
        with pytest.raises(InputError, match="fixes its options"):
            whowrote.attribute(model, made_up / "questioned", **options)


def test_a_newer_format_is_refused(model, made_up, tmp_path):
    with pytest.raises(InputError, match=r"newer whowrote.*Upgrade"):
        whowrote.attribute(altered(model, tmp_path / "new.whowrote", {"version": 3}), made_up / "questioned")


@pytest.mark.parametrize(
    "changes",
    [
        {"indices": lambda array: array.astype(np.int64) + 10**7},
        {"ends": lambda array: array[::-1]},
        {"duals": lambda array: array[1:]},
        {"totals": lambda array: array[1:]},
        {"author": lambda array: array + 1},
    ],
)
def test_parts_that_do_not_fit_are_refused(model, made_up, tmp_path, changes):
    with pytest.raises(InputError, match="damaged"):
        whowrote.attribute(altered(model, tmp_path / "odd.whowrote", **changes), made_up / "questioned")


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: data[:9000] + bytes(500) + data[9500:]],
)
def test_a_damaged_file_is_refused(model, made_up, tmp_path, damage):
    (tmp_path / "bad.whowrote").write_bytes(damage(model.read_bytes()))
    with pytest.raises(InputError, match=r"bad\.whowrote is damaged.*train"):
        whowrote.attribute(tmp_path / "bad.whowrote", made_up / "questioned")


def test_a_pickle_inside_is_not_run(model, made_up, tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    with zipfile.ZipFile(model) as source, zipfile.ZipFile(tmp_path / "trap.whowrote", "w") as target:
        for name in source.namelist():
            with target.open(name, "w") as member:
                np.save(member, np.array([Trap()])) if name == "passages/author.npy" else member.write(
                    source.read(name)
                )
    with pytest.raises(InputError, match="damaged"):
        whowrote.attribute(tmp_path / "trap.whowrote", made_up / "questioned")
    assert not (tmp_path / "ran").exists()


def test_training_does_not_overwrite_another_kind_of_file(made_up, tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    with pytest.raises(InputError, match="not a model"):
        whowrote.train(made_up / "known", tmp_path / "thesis.txt")
    assert (tmp_path / "thesis.txt").read_text() == "years of work"
