import csv
import json

import pytest
from lxml import etree, html

from whowrote import InputError
from whowrote.api.explore import explore_contrast, explore_map, explore_rolling

ODD = "=<script>$x^$&\x1b甲"


@pytest.fixture(scope="module", params=["map", "rolling", "contrast"])
def result(request, text_by):
    known = {name: [text_by(own, n) for n in range(3)] for name, own in ((ODD, "ann"), ("_bob", "bob"))}
    questioned = {ODD: text_by("ann", 8) + " " + text_by("bob", 9)}
    if request.param == "map":
        return explore_map(known, questioned, kind="mds")
    if request.param == "rolling":
        return explore_rolling(known, questioned, method="surface", window=100)
    return explore_contrast(known, questioned=questioned)


def test_names_stay_text_in_pages_and_pictures(result):
    page = html.fromstring(result.to_html())
    assert page.xpath("//svg") and not page.xpath("//script | //*[@src]")
    assert "<script>$x^$&" in page.xpath("//table")[0].text_content()
    words = "".join(etree.fromstring(result.to_svg()).itertext())
    assert "<script>$x^$&" in words and "_bob" in words


def test_names_stay_text_in_tables(result):
    rows = list(csv.reader(result.to_csv().splitlines()))
    assert not any(cell.startswith("=") for row in rows for cell in row)
    assert result.to_frame().shape == (len(rows) - 1, len(rows[0]))
    assert "\x1b" not in str(result) and json.loads(json.dumps(result.to_dict(), allow_nan=False))


def test_the_name_says_what_is_saved(result, tmp_path, caplog):
    result.save(tmp_path / "a.PNG")
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG") and "lacks some letters" in caplog.text
    with pytest.raises(InputError, match=r"End its name in \.svg"):
        result.save(tmp_path / "a.docx")
    assert [path.name for path in tmp_path.iterdir()] == ["a.PNG"]
