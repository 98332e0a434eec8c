import json

import pytest
from sklearn.metrics import roc_auc_score

from whowrote import InputError, verify
from whowrote.corpus.pan import pairs as pan20
from whowrote.corpus.pan.attribution import read_problems
from whowrote.scoring.cohort import pool
from whowrote.tasks.options import Options
from whowrote.tasks.pan import answer_collection

SURFACE = Options("surface")


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return folder


def scores_in(path):
    return {name: float(score) for name, score in map(str.split, path.read_text().splitlines())}


@pytest.fixture
def pan18(tmp_path, text_by):
    candidates = [{"author-name": name} for name in ("ann", "bob", "absent")]
    files = {
        "collection-info.json": [{"problem-name": "problem00001", "language": "sp", "encoding": "UTF-8"}],
        "problem00001/problem-info.json": {"unknown-folder": "unknown", "candidate-authors": candidates},
        "problem00001/unknown/unknown00001.txt": text_by("bob", 9),
        "problem00001/unknown/unknown00002.txt": "Too short.",
        "problem00001/unknown/unknown00003.txt": "",
    }
    files |= {f"problem00001/{name}/known{n}.txt": text_by(name, n) for name in ("ann", "bob", "cyd") for n in range(4)}
    return lay_out(tmp_path / "in", files)


def test_only_listed_candidates_with_a_folder_are_read(pan18):
    (problem,) = read_problems(pan18)
    assert problem.known.authors == ["ann", "bob"]
    assert {text.language for text in problem.known.texts + problem.questioned.texts} == {"es"}


@pytest.mark.parametrize(("closed", "unsure"), [(True, {"ann", "bob"}), (False, {"<UNK>"})])
def test_every_unknown_text_gets_an_answer(pan18, tmp_path, closed, unsure):
    (path,) = answer_collection(pan18, tmp_path / "out", Options("surface", closed=closed))
    answers = json.loads(path.read_text())
    assert path.name == "answers-problem00001.json"
    assert [answer["unknown-text"] for answer in answers] == [f"unknown0000{n}.txt" for n in (1, 2, 3)]
    assert answers[0]["predicted-author"] == "bob"
    assert {answer["predicted-author"] for answer in answers[1:]} <= unsure


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"collection-info.json": "not json"},
        {"collection-info.json": [{"problem-name": "../up"}]},
        {"collection-info.json": [{"problem-name": "absent"}]},
        {"contents.json": {"problems": ["../up"]}},
        {"contents.json": {"problems": ["absent"]}},
        {"contents.json": []},
    ],
)
def test_what_is_not_a_collection_is_refused(tmp_path, files):
    with pytest.raises(InputError, match="collection"):
        list(answer_collection(lay_out(tmp_path, files), tmp_path / "out", SURFACE))
    assert not (tmp_path / "out").exists()


def test_a_2014_problem_is_verified_against_the_other_problems_known_texts(tmp_path, text_by, monkeypatch):
    texts = [f"{text_by('ann', n, 6)} {text_by('bob', n, 6)} {text_by('cyd', n, 6)}" for n in range(16)]
    problems = {"A": (texts[:2], texts[2]), "B": (texts[1:9], texts[15]), "C": (texts[6:15], texts[0])}
    files = {"contents.json": {"language": "english", "problems": [*problems, "short", "absent"]}}
    for name, (known, unknown) in (problems | {"short": (texts[:1], "Too short.")}).items():
        files |= {f"{name}/known{n:02}.txt": "\ufeff" + text for n, text in enumerate(known, 1)}
        files[f"{name}/unknown.txt"] = "\ufeff" + unknown
    counted, count_views = [], pool.count_views
    with monkeypatch.context() as patch:
        patch.setattr(pool, "count_views", lambda own, *a, **k: counted.append(own) or count_views(own, *a, **k))
        (path,) = answer_collection(lay_out(tmp_path / "in", files), tmp_path / "out", SURFACE)
    assert all(len({document.text for document in own}) == len(own) == 15 for own in counted)
    assert len(counted) == 2  # Once for the problems with a cohort, once for those that need the profiles.
    scores = scores_in(path)
    assert (path.name, list(scores)) == ("answers.txt", ["A", "B", "C", "short", "absent"])
    assert scores["short"] == scores["absent"] == 0.5
    (alone,) = verify(texts[:2], texts[2:3], reference=texts[3:15], language="en", method="surface").documents
    assert not alone.bounded
    assert scores["A"] == pytest.approx(alone.likelihood_ratio / (1 + alone.likelihood_ratio), abs=1e-3)


def test_the_command_answers_the_real_dutch_essays(run, real_corpus, tmp_path):
    folder = real_corpus("pan14-verification") / "du_essays"
    run("pan", "-i", folder, "-o", tmp_path, "--method", "surface")
    truth = dict(map(str.split, (folder / "truth.txt").read_text("utf-8-sig").splitlines()))
    scores = scores_in(tmp_path / "answers.txt")
    assert roc_auc_score([truth[name] == "Y" for name in scores], list(scores.values())) > 0.85


def pairs_file(folder, pairs):
    lines = [json.dumps({"id": id_, "fandoms": ["a", "b"], "pair": pair}) for id_, pair in pairs.items()]
    return lay_out(folder, {"pairs.jsonl": "\ufeff" + "\r\n".join(lines) + "\n\n"})


def values_in(path):
    return {answer["id"]: answer["value"] for answer in map(json.loads, path.read_text().splitlines())}


def test_pairs_are_answered_in_order_whatever_their_tags_or_sides(tmp_path, text_by, monkeypatch):
    monkeypatch.setattr(pan20, "BATCH_PAIRS", 4)
    names = ["ann", "bob", "cyd"]
    pairs = {
        f"{one}-{other}": [text_by(one, n), text_by(other, n + 3)] for n, one in enumerate(names) for other in names
    }
    pairs |= {7: [text_by("ann", 1), "<nl>"], "short": ["Too short.", "And so is this."]}
    (path,) = answer_collection(pairs_file(tmp_path / "in", pairs), tmp_path / "out", SURFACE)
    values = values_in(path)
    assert (path.name, list(values)) == ("answers.jsonl", list(pairs))
    assert values.pop(7) == values.pop("short") == 0.5
    assert roc_auc_score([id_[:3] == id_[4:] for id_ in values], list(values.values())) > 0.9
    tagged = {id_: [text.replace(". ", ". <addr1_FN><nl>") for text in pair[::-1]] for id_, pair in pairs.items()}
    (again,) = answer_collection(pairs_file(tmp_path / "2", tagged) / "pairs.jsonl", tmp_path / "2", SURFACE)
    assert values_in(again) == pytest.approx(values_in(path), abs=1e-4)


@pytest.mark.parametrize(
    "line", ["{", '{"id": 2}', '{"id": 2, "pair": ["One"]}', '{"id": 2, "pair": "ab"}', '{"id": 1, "pair": ["A", "B"]}']
)
def test_a_faulty_pair_is_named_by_its_line(tmp_path, line):
    folder = lay_out(tmp_path, {"pairs.jsonl": '{"id": 1, "pair": ["One", "Two"]}\n' + line})
    with pytest.raises(InputError, match="line 2"):
        list(answer_collection(folder, tmp_path / "out", SURFACE))
