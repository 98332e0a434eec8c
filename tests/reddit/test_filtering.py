import bz2
import gzip
import lzma
import tracemalloc

import pytest
import pyzstd

from whowrote.errors import InputError
from whowrote.reddit import archives, steps
from whowrote.reddit.filtering import filter_dumps
from whowrote.reddit.rules import Rules
from whowrote.reddit.store import Store


def wide_zstd(data):
    """A frame of unknown size, so that it asks for Pushshift's 2 GiB window."""
    packer = pyzstd.ZstdCompressor({pyzstd.CParameter.windowLog: 31, pyzstd.CParameter.checksumFlag: 1})
    return packer.compress(data) + packer.flush()


PACKERS = {".zst": wide_zstd, ".bz2": bz2.compress, ".xz": lzma.compress, ".gz": gzip.compress}


def write(path, data):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("suffix", [*PACKERS, ".json", ""])
def test_every_format_in_several_streams_and_small_blocks(suffix, comment, as_lines, stored, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "BLOCK_BYTES", 777)
    comments = [comment(length=(50, 1200)[n % 2]) for n in range(20)]
    data, pack = b"\xef\xbb\xbf" + as_lines(comments).rstrip(), PACKERS.get(suffix, bytes)
    dump = write(tmp_path / f"dump{suffix}", pack(data[:5000]) + pack(data[5000:]))
    assert filter_dumps([dump], tmp_path / "store", Rules(), 3000).counts == {"short": 10, "kept": 10}
    assert stored(tmp_path / "store")["text"].to_list() == [own["body"] for own in comments[1::2]]


@pytest.mark.parametrize("suffix", PACKERS)
@pytest.mark.parametrize("damage", ["half", "last byte", "changed", "empty", "second stream"])
def test_a_damaged_archive_is_named_and_never_done(suffix, damage, comment, as_lines, stored, tmp_path):
    whole, store = PACKERS[suffix](as_lines(comment() for _ in range(30))), tmp_path / "store"
    middle = len(whole) // 2
    broken = {
        "half": whole[:middle],
        "last byte": whole[:-1],
        "changed": whole[:middle] + b"wrong" + whole[middle + 5 :],
        "empty": b"",
        "second stream": whole + b"wrong" + whole + b"x" * 300_000,
    }
    dumps = [write(tmp_path / f"bad{suffix}", broken[damage]), write(tmp_path / "good.json", as_lines([comment()]))]
    for _ in range(2):
        result = filter_dumps(dumps, store, Rules(), 3000)
        assert result.counts == {"kept": 1}
        with pytest.raises(InputError, match=f"bad{suffix}"):
            result.check()
    with pytest.raises(InputError, match=f"not finished with bad{suffix}"):
        Store.finished(store)
    write(dumps[0], whole)
    filter_dumps(dumps, store, Rules()).check()
    assert len(stored(store)) == 31


def test_malformed_lines_are_counted_and_passed_over(comment, as_lines, tmp_path):
    good, short = as_lines([comment()]), as_lines([comment(length=20)])
    data = b"not json\n" + good + b"\n\r\n" + good[:900] + b"\n" + short[:-9] + b"\n{}\n\x00\xff\n" + short + good[:40]
    result = filter_dumps([write(tmp_path / "dump", data)], tmp_path / "store", Rules())
    assert result.counts == {"kept": 1, "short": 1, "malformed": 6}


def test_a_huge_line_is_refused_without_being_held(comment, as_lines, tmp_path):
    pack = pyzstd.compress
    data = pack(as_lines([comment()]) + b'{"body":"') + pack(b"x" * 10**6) * 200 + pack(b'"}\n' + as_lines([comment()]))
    filter_dumps([write(tmp_path / "warm", as_lines([comment()]))], tmp_path / "store", Rules())
    tracemalloc.start()
    counts = filter_dumps([write(tmp_path / "dump.zst", data)], tmp_path / "store", Rules()).counts
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert counts == {"kept": 2, "oversized": 1}
    assert peak < 20e6


@pytest.mark.parametrize("block", [1, 100, 10_000])
def test_the_line_limit_is_exact(block, comment, as_lines, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "BLOCK_BYTES", block)
    line = as_lines([comment()])
    dump = write(tmp_path / "dump", line + b" " + line + line)
    counts = filter_dumps([dump], tmp_path / "store", Rules(max_line_bytes=len(line) - 1)).counts
    assert counts == {"kept": 2, "oversized": 1}


def test_a_run_stopped_at_any_write_resumes(comment, as_lines, stored, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "BLOCK_BYTES", 2000)
    comments = [comment() for _ in range(8)]
    dumps = [write(tmp_path / "a", as_lines(comments[:5])), write(tmp_path / "b", as_lines(comments[5:]))]
    rename, left = type(tmp_path).replace, 0

    def failing(draft, target):
        nonlocal left
        if (left := left - 1) == 0:
            raise KeyboardInterrupt
        return rename(draft, target)

    monkeypatch.setattr(type(tmp_path), "replace", failing)
    for stop in range(1, 16):
        left, store = stop, tmp_path / f"store{stop}"
        with pytest.raises(KeyboardInterrupt):
            filter_dumps(dumps, store, Rules(), 2000)
        with pytest.raises(InputError):
            Store.finished(store)
        assert filter_dumps(dumps, store, Rules(), 2000).counts == {"kept": 8}
        assert stored(store)["id"].to_list() == [own["id"] for own in comments]
        assert not [*store.rglob("work"), *store.rglob(".*")]


def test_dumps_are_known_by_content_and_not_by_place(comment, as_lines, stored, tmp_path, monkeypatch):
    first, other, store = as_lines([comment()]), as_lines([comment()]), tmp_path / "store"
    dumps = [write(tmp_path / "a" / "RC", first), write(tmp_path / "b" / "RC", other)]
    filter_dumps([*dumps, dumps[0]], store, Rules())
    monkeypatch.setattr(steps, "line_blocks", None)  # Nothing may be read again.
    assert filter_dumps([write(tmp_path / "moved" / "RC", first)], store, Rules()).counts == {"kept": 1}
    assert len(stored(store)) == 2


def test_wrong_input_is_refused(comment, as_lines, tmp_path):
    dump, store = write(tmp_path / "dump", as_lines([comment()])), tmp_path / "store"
    with pytest.raises(InputError, match="missing is not a file"):
        filter_dumps([dump, tmp_path / "missing"], store, Rules())
    assert not store.exists()
    with pytest.raises(InputError, match="holds something else"):
        filter_dumps([dump], tmp_path, Rules())
    posts = write(tmp_path / "RS", b'{"author":"a","subreddit":"s","selftext":"a post"}\n')
    assert "RS holds no comments" in filter_dumps([posts], store, Rules()).faults[0]
    with pytest.raises(InputError, match=r"other rules \(min_words 50\)"):
        filter_dumps([dump], store, Rules(min_words=5))
