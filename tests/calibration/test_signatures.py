import json
import shutil

import pytest

import whowrote
from whowrote.calibration.posterior import load_posterior
from whowrote.calibration.ratios import RatioCurves
from whowrote.calibration.signatures import score_signatures
from whowrote.features.view import mismatches
from whowrote.features.views import VIEWS
from whowrote.scoring.cohort.scorer import CohortScorer
from whowrote.scoring.profiles import profiled_languages, unfit_profiles
from whowrote.scoring.ridge import Ridge
from whowrote.scoring.scopes import ALL_LANGUAGES, Scope
from whowrote.storage import RESOURCES

DEMO = RESOURCES / "demo"


def test_all_that_is_shipped_was_made_with_todays_views():
    """If this fails, build the profiles and fit both calibrations again, as docs/resources.md says."""
    assert mismatches(load_posterior(RESOURCES).views, score_signatures(VIEWS.values(), Ridge)) == {}
    assert mismatches(RatioCurves.load(RESOURCES).views, score_signatures(VIEWS.values(), CohortScorer)) == {}
    for parsed in True, False:
        views = list(Scope(ALL_LANGUAGES, parsed).weights(VIEWS.values()))
        assert unfit_profiles(RESOURCES, views, parsed, profiled_languages(RESOURCES)) == {}


def test_profiles_made_with_other_glosses_give_no_verdict_across_languages(tmp_path):
    (tmp_path / "glosses").mkdir()
    shutil.copy(RESOURCES / "glosses/nl.tsv.gz", tmp_path / "glosses/de.tsv.gz")
    answers = whowrote.attribute(DEMO / "known", DEMO / "questioned", method="surface", resources=tmp_path).documents
    assert [answer.withheld for answer in answers] == [answer.language == "de" for answer in answers]
    assert "differ from those of the language profiles" in " ".join(answers[-1].notes)


@pytest.mark.parametrize("file", ["calibration.json", "verification.json"])
def test_a_calibration_of_other_views_gives_no_verdict(tmp_path, file):
    stored = json.loads((RESOURCES / file).read_bytes())
    stored["views"]["clauses"]["weights"] = "other"
    (tmp_path / file).write_text(json.dumps(stored))
    given = DEMO / "known", min((DEMO / "questioned").iterdir())
    [answer] = whowrote.attribute(*given, method="surface", resources=tmp_path).documents
    [finding] = whowrote.verify(given[0] / "Ashcombe", given[1], method="surface", resources=tmp_path).documents
    assert (answer.withheld, finding.likelihood_ratio is None) == (
        file == "calibration.json",
        file != "calibration.json",
    )
    assert "clauses (changed weights)" in " ".join(answer.notes + finding.notes)
