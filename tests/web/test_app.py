import io
import json
import threading
import time
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whowrote
from whowrote import verify
from whowrote.api.explore import explore_contrast, explore_map, explore_rolling
from whowrote.corpus import Corpus, Text
from whowrote.grammar.cache import cache_size
from whowrote.progress import log, stage
from whowrote.web import questions, text_lists, uploads
from whowrote.web.app import create_app
from whowrote.web.workspace import Workspace

PROSE = b"The morning was cold, and nobody in the house had thought to light the fire before the guests came down."


class User:
    def __init__(self):
        self.client = create_app(Workspace(cache=True), "secret").test_client()

    def send(self, method, path, status=200, **options):
        response = self.client.open(f"/secret/{path}", method=method, **options)
        assert response.status_code == status, response.text
        return response

    def wait(self):
        while (state := self.send("GET", "state").json)["job"]["status"] == "running":
            time.sleep(0.01)
        return state

    def add(self, role, files, query=""):
        self.send("POST", f"texts/{role}{query}", data=as_form(files))
        return self.wait()["job"]

    def add_folder(self, role, folder):
        self.add(role, {str(path.relative_to(folder.parent)): path.read_bytes() for path in folder.rglob("*.txt")})

    def authors(self, role="known"):
        return {text["id"]: text["author"] for text in self.send("GET", "texts").json[role]["texts"]}

    def ask(self, **choices):
        self.send("POST", "job", data=choices)
        return self.wait()

    def answer(self, **choices):
        state = self.ask(**choices)
        assert state["job"]["status"] == "done", state
        return self.send("GET", f"answer/{state['outcome']['id']}/result.json").json


def as_form(files):
    return {"files": [(io.BytesIO(content), name) for name, content in files.items()]}


def as_zip(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


@pytest.fixture
def user():
    return User()


@pytest.fixture
def supplied(user, demo):
    user.add_folder("known", demo / "known")
    user.add_folder("questioned", demo / "questioned")
    return user


@pytest.mark.parametrize(
    ("choices", "call"),
    [
        ({"question": "attribute"}, lambda k, q: whowrote.attribute(k, q, method="surface")),
        (
            {"question": "attribute", "closed": "on", "topic_free": "on"},
            lambda k, q: whowrote.attribute(k, q, method="surface", closed=True, topic_free=True),
        ),
        ({"question": "verify", "person": "Quill"}, lambda k, q: verify(k, q, author="Quill", method="surface")),
        ({"question": "verify", "person": ""}, lambda k, q: verify(k, q, method="surface")),
        ({"question": "map", "kind": "pca", "mfw": "80"}, lambda k, q: explore_map(k, q, kind="pca", mfw=80)),
        (
            {"question": "rolling", "text": "text-1.txt", "window": "120"},
            lambda k, q: explore_rolling(k, q / "text-1.txt", window=120, method="surface"),
        ),
        (
            {"question": "contrast", "author": "Quill", "against": "Brandt", "segment": ""},
            lambda k, q: explore_contrast(k, author="Quill", against="Brandt", questioned=q),
        ),
    ],
)
def test_each_question_gets_the_public_functions_answer(supplied, demo, choices, call):
    expected = call(demo / "known", demo / "questioned").to_dict()
    assert supplied.answer(surface="on", **choices) == json.loads(json.dumps(expected))


def test_reference_texts_are_used(supplied, demo):
    supplied.add("reference", {"other.txt": (demo / "questioned" / "text-2.txt").read_bytes()})
    notes = supplied.ask(question="attribute", surface="on")["job"]["notes"]
    assert any(note.startswith("Reference: 1 text") for note in notes)


@pytest.mark.parametrize(
    ("names", "authors"),
    [
        (["case/Ann/1.txt", "case/Bob/1.txt"], {"Ann/1.txt": "Ann", "Bob/1.txt": "Bob"}),
        (["Ann/1.txt", "Bob/1.txt"], {"Ann/1.txt": "Ann", "Bob/1.txt": "Bob"}),
        (["case/Ann/1.txt"], {"Ann/1.txt": "Ann"}),
        (["Zoë/fp_1.txt", "Zoë/2.txt"], {"Zoë/fp_1.txt": "Zoë", "Zoë/2.txt": "Zoë"}),
        (["case/Ann_1.txt", "case/Bob_1.txt"], {"Ann_1.txt": "Ann", "Bob_1.txt": "Bob"}),
        (["Ann_1.txt", "letter.txt"], {"Ann_1.txt": "Ann", "letter.txt": None}),
    ],
)
def test_authors_come_from_folders_and_names(user, names, authors):
    user.add("known", dict.fromkeys(names, PROSE))
    assert user.authors() == authors


def test_a_zip_counts_as_a_folder(user):
    user.add("known", {"all.zip": as_zip({"all/Ann/1.txt": PROSE, "all/Bob/1.txt": PROSE})})
    user.add("known", {"Cy.zip": as_zip({"1.txt": PROSE})})
    user.add("known", {"Di.zip": as_zip({"1.txt": PROSE}), "Ed.zip": as_zip({"1.txt": PROSE})})
    assert user.authors() == {f"{name}/1.txt": name for name in ("Ann", "Bob", "Cy", "Di", "Ed")}


def test_a_table_can_name_only_uploaded_files(user, tmp_path):
    outside = tmp_path / "outside.txt"
    outside.write_bytes(PROSE)
    for target in outside, "../outside.txt", "../../outside.txt":
        job = user.add("known", {"list.csv": f"author,file\nAnn,{target}\n".encode()})
        assert "does not exist" in job["error"]
        assert "upload.zip" not in job["error"]
    assert user.authors() == {}
    user.add("known", {"case/list.csv": b"author,file\nAnn,a.txt\n", "case/a.txt": PROSE})
    assert user.authors() == {"a.txt": "Ann"}


def test_no_upload_stays_on_disk_whatever_its_name(user, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "absent"))
    user.add("questioned", {"../../up.txt": PROSE, str(tmp_path / "absolute.txt"): PROSE, "n" * 400: PROSE})
    assert len(user.authors("questioned")) == 3
    assert not list(tmp_path.iterdir())


def test_unreadable_files_are_named(user):
    assert "broken.zip is damaged" in user.add("known", {"broken.zip": b"no zip"})["error"]
    user.add("known", {"a.txt": PROSE, "empty.txt": b""})
    assert user.send("GET", "texts").json["known"]["skipped"] == ["empty.txt has no text."]


def test_an_encoding_can_be_chosen(user):
    user.add("questioned", {"a.txt": "Утро было холодное.".encode("cp1251")}, "?encoding=cp1251")
    assert user.send("GET", "texts/questioned?id=a.txt").json == {"parts": ["Утро было холодное."]}


def test_mends_decide_the_answer(supplied):
    supplied.add("known", {"letter.txt": PROSE})
    assert "No author is given for 1 known text (letter.txt)" in supplied.ask(question="attribute")["job"]["error"]
    supplied.send("PATCH", "texts/known", data={"id": "letter.txt", "author": " quill "})
    assert supplied.authors()["letter.txt"] == "Quill"
    brandts = [id_ for id_, author in supplied.authors().items() if author == "Brandt"]
    supplied.send("PATCH", "texts/known", data={"id": brandts, "author": "<b>B</b>"})
    supplied.send("PATCH", "texts/questioned", data={"id": "text-1.txt", "language": "nl"})
    supplied.send("PATCH", "texts/questioned", 400, data={"id": "text-1.txt", "language": "no such"})
    supplied.send("DELETE", "texts/questioned", data={"id": ["text-2.txt", "text-4.txt"]})
    first, third = supplied.answer(question="attribute", surface="on")["documents"]
    assert (first["language"], third["ranking"][0]["author"]) == ("nl", "<b>B</b>")
    assert not supplied.send("GET", "state").json["outcome"]["stale"]
    assert supplied.send("DELETE", "texts/known", data={"id": "letter.txt"}).json["outcome"]["stale"]


@given(st.lists(st.tuples(st.sampled_from(["a", "b", "a (2)"]), st.sampled_from("xyz")), max_size=8))
def test_adding_loses_no_text_and_repeats_none(pairs):
    shelf = Corpus(())
    for id_, words in pairs:
        shelf = text_lists.added(shelf, Corpus((Text(id_, words),)))
    assert len({text.id for text in shelf.texts}) == len(shelf.texts) <= len(set(pairs))
    assert all(any(text.id.startswith(id_) and text.text == words for text in shelf.texts) for id_, words in pairs)


@pytest.mark.parametrize("question", ["attribute", "verify", "map", "rolling", "contrast"])
def test_a_question_without_texts_says_what_to_add(user, question):
    assert user.ask(question=question)["job"]["error"] == "Add the known texts first."


def test_a_job_shows_progress_and_can_be_cancelled(user, monkeypatch):
    halfway, go_on = threading.Event(), threading.Event()

    def slow(case):
        log.info("A note.")
        with stage("Parsing", 4) as advance:
            advance(2)
            halfway.set()
            go_on.wait(30)
            advance(2)

    monkeypatch.setitem(questions._QUESTIONS, "attribute", slow)
    user.send("POST", "job", data={"question": "attribute"})
    assert halfway.wait(30)
    job = user.send("GET", "state").json["job"]
    assert (job["stage"], job["notes"]) == ({"description": "Parsing", "done": 2, "total": 4}, ["A note."])
    assert "still at work" in user.send("DELETE", "texts", 400).text
    user.send("DELETE", "job")
    go_on.set()
    assert user.wait()["job"]["status"] == "cancelled"
    assert user.add("known", {"a.txt": PROSE})["status"] == "done"


def test_keeping_nothing_on_disk(user):
    user.add("known", {f"{name}_{n}.txt": PROSE + f" {name} came {n} times.".encode() for name in "AB" for n in (1, 2)})
    user.add("questioned", {"q.txt": PROSE + b" Who came?"})
    before = cache_size()[0]
    user.answer(question="attribute", no_cache="on")
    assert cache_size()[0] == before
    user.answer(question="attribute")
    assert cache_size()[0] > before


@pytest.mark.parametrize(("limit", "value"), [("MOST_REQUEST_BYTES", 500), ("MOST_FILES", 5)])
def test_too_large_an_upload_is_refused(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(uploads, limit, value)
    files = as_form({f"{number}.txt": PROSE for number in range(6)})
    assert User().send("POST", "texts/known", 413, data=files).text == uploads.TOO_MUCH


@pytest.mark.parametrize("path", ["/", "/state", "/wrong/state", "/secre/texts", "/static/page.js", "/é/"])
def test_nothing_is_served_without_the_secret(user, path):
    response = user.client.get(path)
    assert (response.status_code, "secret" in response.text) == (403, False)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "other.example"}, 400),
        ({"Host": "localhost.other.example"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_other_hosts_and_sites_are_refused(supplied, headers, status):
    for method in "GET", "DELETE":
        supplied.send(method, "texts", status, headers=headers)
    assert len(supplied.authors()) == 15


def test_the_preview_says_what_was_left_out_and_a_guess_is_one_until_mended():
    user = User()
    user.add("known", {"Ann_1.txt": b"> <b>Not</b> mine\n\n" + PROSE, "Bob_1.txt": PROSE})
    preview = user.send("GET", "texts/known?id=Ann_1.txt").json
    assert (preview["parts"], preview["left_out"]) == ([PROSE.decode()], "2 words, quoted")
    assert preview["dropped"] == [{"reason": "quoted", "text": "<b>Not</b> mine"}]
    user.send("PATCH", "texts/known", data={"id": "Ann_1.txt", "author": "Ann Lee"})
    assert [text["guessed"] for text in user.send("GET", "texts").json["known"]["texts"]] == [False, True]
