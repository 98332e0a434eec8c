import os
import subprocess
import sys
import tempfile

import pytest

from whowrote.errors import InputError
from whowrote.storage import atomic_path, input_path, planned_outputs, scratch_folder, write_files, write_text

posix = pytest.mark.skipif(os.name != "posix", reason="modes, links and pipes are POSIX's")
STOPS_IN_A_WRITE = """
import sys, time
from whowrote.storage import atomic_path, scratch_folder
with scratch_folder() as scratch, atomic_path(sys.argv[1]) as draft:
    for path in (scratch / "upload", draft):
        path.write_text("half of a letter")
    print("writing", flush=True)
    time.sleep(60)
"""


@pytest.fixture
def letter(tmp_path):
    (tmp_path / "case").mkdir()
    (path := tmp_path / "case" / "letter.txt").write_text("Dear Sir")
    return path


@posix
@pytest.mark.parametrize("read_as_alias", [False, True])
def test_an_input_is_refused_under_any_name(letter, tmp_path, monkeypatch, read_as_alias):
    (tmp_path / "soft.txt").symlink_to(letter)
    (tmp_path / "hard.txt").hardlink_to(letter)
    (tmp_path / "folder").symlink_to(letter.parent)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(letter.parent)
    input_path("../soft.txt" if read_as_alias else "letter.txt")
    monkeypatch.chdir(tmp_path)
    for name in (letter, "soft.txt", "hard.txt", "folder/letter.txt", "case/new/../letter.txt", "~/case/letter.txt"):
        with pytest.raises(InputError, match="one of the inputs"):
            write_text(name, "a report")
    assert letter.read_text() == "Dear Sir"


def test_an_input_that_is_read_during_the_write_is_refused_too(letter):
    with pytest.raises(InputError, match="one of the inputs"), atomic_path(letter) as draft:
        draft.write_text(input_path(letter).read_text().upper())
    assert [path.read_text() for path in letter.parent.iterdir()] == ["Dear Sir"]


def test_a_planned_output_is_refused_as_soon_as_it_is_met(letter):
    with planned_outputs([letter]), pytest.raises(InputError, match="one of the inputs"):
        input_path(letter)
    assert input_path(letter) == letter


def test_the_name_of_a_deleted_input_is_free_again(letter):
    input_path(letter).unlink()
    for text in ("one report", "another"):
        write_text(letter, text)
    assert letter.read_text() == "another"


def test_of_several_files_none_is_written_if_one_would_change_an_input(letter):
    input_path(letter)
    with pytest.raises(InputError, match="one of the inputs"):
        write_files(letter.parent, {"first.csv": "1", letter.name: "Dear Madam"})
    assert list(letter.parent.iterdir()) == [letter]
    write_files(letter.parent, {"first.csv": "1", letter.name: "Dear Sir"})
    assert (letter.parent / "first.csv").read_text() == "1"


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o664, 0o400])
def test_rewriting_keeps_the_mode_and_shows_no_draft_to_others(letter, mode):
    letter.chmod(mode)
    with atomic_path(letter) as draft:
        draft.write_text("new")
        assert draft.stat().st_mode & 0o077 == 0
    assert (letter.read_text(), letter.stat().st_mode & 0o777) == ("new", mode)


@posix
def test_links_and_pipes_are_written_through(letter, tmp_path):
    (link := tmp_path / "latest.txt").symlink_to(letter)
    write_text(link, "new")
    assert link.is_symlink() and letter.read_text() == "new"
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_text(pipe, "through")
        assert pipe.is_fifo() and reader.read() == "through"


def test_a_name_of_the_greatest_length_and_a_cache_that_cannot_be_made(letter, tmp_path, monkeypatch):
    monkeypatch.setenv("WHOWROTE_CACHE", str(letter / "cache"))
    write_text(tmp_path / ("a" * 251 + ".csv"), "1")
    with pytest.raises(InputError, match="Choose another place"):
        write_text(letter.parent, "a folder is in the way")
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("ending", ["kill", "terminate"])
@pytest.mark.parametrize("same_cache", [True, False])
def test_the_next_run_removes_a_killed_runs_drafts_but_no_living_ones(run, tmp_path, monkeypatch, ending, same_cache):
    cache, temporary, out = (tmp_path / name for name in ("cache", "tmp", "out"))
    temporary.mkdir()
    monkeypatch.setenv("WHOWROTE_CACHE", str(cache))
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr(tempfile, "tempdir", None)
    with subprocess.Popen([sys.executable, "-c", STOPS_IN_A_WRITE, out / "a.csv"], stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline().strip() == b"writing"
        run("models", "list")
        getattr(writer, ending)()
    assert sum(path.read_bytes() == b"half of a letter" for path in tmp_path.rglob("*") if path.is_file()) == 2
    if same_cache:
        run("models", "list")
        assert not list((cache / "drafts").iterdir())
    else:
        monkeypatch.setenv("WHOWROTE_CACHE", str(tmp_path / "another"))
        with scratch_folder():
            write_text(out / "b.csv", "whole")
    assert [path.name for path in (*out.iterdir(), *temporary.iterdir())] == ([] if same_cache else ["b.csv"])
