"""A new view, scorer or option needs one definition. CONTRIBUTING.md shows each, and these tests run what it shows."""

import inspect
import re
import sys
from pathlib import Path

import pytest
from typer.main import get_command

import whowrote
from whowrote.cli import app
from whowrote.features.views import VIEWS
from whowrote.report.case import render_report
from whowrote.storage import RESOURCES
from whowrote.tasks.options import OPTIONS
from whowrote.web.app import create_app
from whowrote.web.workspace import Workspace

GUIDE = (Path(__file__).parents[1] / "CONTRIBUTING.md").read_text("utf-8")
KNOWN, QUESTIONED = RESOURCES / "demo/known", RESOURCES / "demo/questioned"


def example(heading, namespace):
    exec(re.search(rf"### {heading}\n.*?```python\n(.*?)```", GUIDE, re.S)[1], namespace)
    return namespace


@pytest.fixture
def new_view():
    example("A view", dict(vars(sys.modules["whowrote.features.views"])))
    yield next(reversed(VIEWS))
    VIEWS.popitem()


def test_a_dense_view_is_scored_explained_reported_and_saved(new_view, tmp_path):
    result = whowrote.attribute(KNOWN, QUESTIONED, method="surface")
    first = result.documents[0]
    assert f"differ from those of the calibration: {new_view} (absent)" in " ".join(first.notes)
    evidence = result.evidence(first.id)
    assert new_view in [vote.view for vote in evidence.votes if vote.contribution]
    assert sum(sentence.contribution for sentence in evidence.sentences) == pytest.approx(evidence.lead, abs=1e-4)
    assert VIEWS[new_view].description in render_report(result)
    saved = whowrote.attribute(whowrote.train(KNOWN, tmp_path / "new.whowrote", method="surface"), QUESTIONED)
    for answer, expected in zip(saved.documents, result.documents, strict=True):
        assert dict(answer.ranking) == pytest.approx(dict(expected.ranking), abs=1e-4)


def test_a_scorer_ranks_and_is_not_taken_for_calibrated(made_up):
    scorer = example("A scorer", {})["NearestCentroid"]
    given = made_up / "known", made_up / "questioned"
    result = whowrote.attribute(*given, method=whowrote.Fusion(parse=False, scorer=scorer))
    default = whowrote.attribute(*given, method="surface")
    for answer, expected in zip(result.documents, default.documents, strict=True):
        assert expected.author in (None, answer.ranking[0].author)
        assert answer.withheld
        assert "changed scorer" in " ".join(answer.notes)
    assert "Authorship report" in render_report(result)
    with pytest.raises(whowrote.InputError, match="cannot be saved"):
        whowrote.train(given[0], "unwritten.whowrote", method=whowrote.Fusion(scorer=scorer))


def test_every_option_reaches_the_command_line_python_the_page_and_the_report():
    typed = {parameter.name for parameter in get_command(app).commands["attribute"].params}
    page = create_app(Workspace(cache=True), "secret").test_client().get("/secret/").text
    given = {
        "language": "en",
        "known_language": "en",
        "questioned_language": "en",
        "encoding": "utf-8",
        "split_by": "act",
    }
    report = render_report(whowrote.attribute(KNOWN, QUESTIONED, method="surface", resources=RESOURCES, **given))
    for name, option in OPTIONS.items():
        assert option.spelling(name) in typed
        assert name in inspect.signature(whowrote.attribute).parameters
        assert option.help in whowrote.attribute.__doc__
        assert (f'name="{option.spelling(name)}"' in page) == (bool(option.label) or name == "language")
        assert f"{name.replace('_', '-')}: " in report or name in ("parameters", "translation_model")


def test_a_question_refuses_the_options_of_stages_that_it_lacks():
    with pytest.raises(TypeError, match="closed"):
        whowrote.verify(KNOWN, QUESTIONED, closed=True)
