import json

import numpy as np
import pytest
from frozen import CASES, STORED


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.__name__)
def test_real_cases_get_their_stored_figures(case, real_corpus):
    """One processor repeats them to 1e-5. Another rounds differently, which can turn a parser's close call."""
    assert np.ravel(case(real_corpus)) == pytest.approx(json.loads(STORED.read_bytes())[case.__name__], abs=0.02)
