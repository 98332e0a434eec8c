import hashlib
import re
import shutil
from dataclasses import replace

import pytest

import whowrote
from whowrote.report.case import DETAILED_TEXTS, render_report
from whowrote.storage import RESOURCES

KNOWN, QUESTIONED = RESOURCES / "demo" / "known", RESOURCES / "demo" / "questioned"
MARKUP = "<b id=bold>It was</b> <script>document.title='changed'</script> {{ 6 * 7 }}."
FILE, AUTHOR = "<i id=slanted>a&amp;b.txt", "<u id=lined>Brandt"


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    folder = tmp_path_factory.mktemp("case")
    shutil.copytree(KNOWN, folder / "known")
    (folder / "known" / "Brandt").rename(folder / "known" / AUTHOR)
    shutil.copytree(QUESTIONED, folder / "questioned", ignore=shutil.ignore_patterns("text-[23].txt"))
    (folder / "questioned" / FILE).write_text(f"{MARKUP} {(QUESTIONED / 'text-3.txt').read_text('utf-8')}", "utf-8")
    return whowrote.attribute(folder / "known", folder / "questioned")


@pytest.fixture(scope="module")
def report(result, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "case.html"
    result.report(path)
    return path


def test_a_feature_leads_to_its_sentence_and_markup_stays_text(page, report):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    page.get_by_role("link", name=FILE, exact=True).click()
    section = page.locator("section:target")
    assert section.locator("h2").inner_text() == FILE
    assert AUTHOR in section.locator(".bars").inner_text()
    assert MARKUP.replace(" ", "") in section.locator(".prose").inner_text().replace(" ", "")
    assert section.locator("svg .marked text").count() > 0
    assert page.locator("#bold, #slanted, #lined, script").count() == 0
    assert page.title() == "Authorship report"

    quote = section.locator(".quote:has(a)").first
    marked, quoted = quote.locator("mark").first.inner_text(), quote.locator("> span").inner_text()
    quote.locator("a").click()
    sentence = page.locator(".prose :target")
    assert marked in sentence.inner_text() and quoted.strip("… ").startswith(sentence.inner_text()[:10])
    assert 0 <= sentence.bounding_box()["y"] < page.viewport_size["height"]
    assert requests == [report.as_uri()]


def test_it_fits_a_narrow_screen(page, report):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(report.as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_every_link_has_its_target(report):
    html = report.read_text("utf-8")
    links, ids = set(re.findall(r'href="([^"]*)"', html)) - {"data:,"}, re.findall(r' id="([^"]*)"', html)
    assert len(links) > 15 and links <= {f"#{id_}" for id_ in ids} and len(ids) == len(set(ids))


def test_it_says_how_to_repeat_it(result, report):
    html = report.read_text("utf-8")
    words = " ".join((KNOWN / "Quill" / "bread.txt").read_text("utf-8").split())
    assert hashlib.sha256(words.encode()).hexdigest() in html
    assert "en_core_web_md" in html and "de_core_news_md" in html and "method: <bdi>fusion" in html
    assert render_report(result) == html


def test_markup_and_formulas_stay_text_in_tables(result):
    answer = replace(result.documents[0], id="=1+1\x1b[2J")
    explained = replace(result, documents=(answer,)).with_evidence()
    assert "\x1b" not in str(explained) + explained.to_csv()
    assert explained.to_csv().splitlines()[1].startswith("'=1+1")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"author": "Quill"}, "The evidence points to <bdi>Quill"),
        ({"author": None, "outsider": 0.9, "withheld": False}, "Probably none of these candidates."),
        ({"author": None, "outsider": 0.3, "withheld": False}, "The evidence cannot tell."),
        ({"author": None, "outsider": 0.9, "withheld": True}, "No verdict can be given."),
    ],
)
def test_the_verdict_is_in_plain_words(result, change, words):
    assert words in render_report(replace(result, documents=(replace(result.documents[0], **change),)))


def test_many_texts_are_summarised_and_a_long_one_is_abridged(tmp_path):
    text = (QUESTIONED / "text-3.txt").read_text("utf-8")
    (tmp_path / "00.txt").write_text(text * 12, "utf-8")
    for number in range(1, 40):
        (tmp_path / f"{number:02}.txt").write_text(text[number * 20 :], "utf-8")
    html = render_report(whowrote.attribute(KNOWN, tmp_path, method="surface", closed=True))
    assert html.count("<section") == DETAILED_TEXTS and "39.txt" in html.partition("All verdicts")[2]
    assert html.count("sentences: the opening, and those quoted above") == 1
    assert "taken to be one of the candidates" in html and "None of these" not in html and "No trees are drawn" in html


def test_a_saved_model_says_what_it_lacks(tmp_path):
    path = whowrote.train(KNOWN, tmp_path / "case.whowrote", method="surface")
    html = render_report(whowrote.attribute(path, QUESTIONED / "text-1.txt"))
    assert "no known sentences" in html and "Ashcombe/" not in html
    assert hashlib.sha256(path.read_bytes()).hexdigest() in html


def test_another_method_says_what_it_lacks():
    result = whowrote.attribute(KNOWN, QUESTIONED / "text-1.txt", method="char-svm")
    html = render_report(result)
    assert "does not explain itself" in html and "ranks first" in html and "Which views agree" not in html
    assert result.with_evidence() is result
    with pytest.raises(whowrote.InputError, match="gives no evidence"):
        result.evidence("text-1.txt")


def test_a_report_does_not_replace_a_text(result, tmp_path):
    (path := tmp_path / "letter.txt").write_text("Dear Ann")
    with pytest.raises(whowrote.InputError, match=r"\.html"):
        result.report(path)
    assert path.read_text() == "Dear Ann"
