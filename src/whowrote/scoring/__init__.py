"""From vectors to scores: by a scorer trained on the case, or pairwise against a cohort."""

from whowrote.scoring.comparison import Comparison, Scored, Scoring, Setup
from whowrote.scoring.delta import DeltaScorer
from whowrote.scoring.known_texts import KnownTexts
from whowrote.scoring.ridge import Ridge
from whowrote.scoring.scopes import ALL_LANGUAGES, Passages, Scope
from whowrote.scoring.scorer import TrainedScorer, Training
from whowrote.scoring.validation import Validation

__all__ = ["ALL_LANGUAGES", "Comparison", "DeltaScorer", "KnownTexts", "Passages", "Ridge", "Scope", "Scored"]
__all__ += ["Scoring", "Setup", "TrainedScorer", "Training", "Validation"]
