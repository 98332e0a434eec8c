import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

import whowrote
from whowrote import InputError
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
