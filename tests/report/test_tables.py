from whowrote.report.tables import as_frame, as_text


def test_a_heading_cannot_move_the_cursor():
    assert as_text([{"a\x1b[2J": "b\n"}]).splitlines() == ["a\ufffd[2J", "b\ufffd"]


def test_no_rows_give_an_empty_frame():
    assert as_frame([]).is_empty()
