import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote.reddit.distinct import KEPT, Distinct
from whowrote.reddit.scan import scan

bodies = st.lists(st.sampled_from(['"', "\\", "\n", "a", "u", "ü", "語", "😀", '"body":"', "}"]), max_size=12).map(
    "".join
)


@given(
    st.lists(st.tuples(bodies, bodies, st.booleans(), st.booleans(), st.randoms(use_true_random=False))),
    st.integers(0, 20),
)
def test_the_scan_agrees_with_a_parser(rows, least):
    lines, long = [], []
    for body, other, escaped, spaced, rng in rows:
        fields = [("body", body), ("author", "ann"), ("subreddit", "chat"), ("body_html", other * 9)]
        rng.shuffle(fields)
        separators = (" , ", " : ") if spaced else (",", ":")
        lines.append(json.dumps(dict(fields), ensure_ascii=escaped, separators=separators).encode() + b"\r\n")
        long += [lines[-1]] * (len(body) + escaped * body.count("😀") >= least)
    found = scan(b"".join(lines), least, 10_000)
    assert (found.candidates, found.short) == (long, len(lines) - len(long))


@given(
    st.lists(st.sampled_from([b'"body"', b'"author":"', b'"subreddit":"', *(bytes([c]) for c in b'{}":\\u \n\xff')]))
)
def test_any_bytes_are_counted_once(parts):
    block = b"".join(parts) + b"\n"
    found = scan(block, 3, 30)
    lines = [line for line in block.split(b"\n") if line.strip() or len(line) > 30]
    assert len(found.candidates) + found.short + found.oversized == len(lines)


def test_a_nested_short_body_does_not_hide_a_long_one():
    line = b'{"parent":{"body":"no"},"author":"a","subreddit":"s","body":"long enough"}\n'
    assert scan(line, 5, 1000).candidates == [line]


@pytest.mark.parametrize(("names", "tolerance"), [(1000, 0), (4 * KEPT, 0.015)])
def test_distinct_names_are_counted_across_parts(names, tolerance):
    line = '{{"author":"{}","subreddit":"s","body":""}}\n'
    merged = Distinct()
    for form, numbers in [("user{}", range(names * 2 // 3)), ("USER{}", range(names // 3, names))]:
        part = Distinct()
        hashes = scan("".join(line.format(form.format(n)) for n in numbers).encode(), 1, 100).authors
        for some in np.array_split(hashes, 9):
            part.add(some)
        merged.add(part.smallest())
    assert merged.count() == pytest.approx(names, rel=tolerance)
