"""XGBoost, for labels of any kind."""

from dataclasses import dataclass
from typing import Any, Self

from sklearn.base import BaseEstimator, ClassifierMixin

from whowrote.arrays import Reals
from whowrote.errors import require_extra
from whowrote.models.ranker import Ranker
from whowrote.parallel import cores
from whowrote.progress import stage


@dataclass(eq=False, repr=False)
class BoostedTrees(Ranker, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """XGBoost's classifier with its own defaults. It wants its classes numbered, which this does for it."""

    n_estimators: int = 100
    max_depth: int = 6
    learning_rate: float = 0.3
    random_state: int = 0

    def fit(self, X: Any, y: Any) -> Self:
        require_extra("xgboost", "classic", "XGBoost")
        from xgboost import XGBClassifier

        # The default method's histograms take memory for every feature at every node, which n-grams cannot afford.
        self.model_ = XGBClassifier(**self.get_params(), tree_method="exact", n_jobs=cores())
        with stage("Boosting"):
            self.model_.fit(X, self._numbered(y, X.shape[0]))
        self.feature_importances_ = self.model_.feature_importances_
        return self

    def predict_proba(self, X: Any) -> Reals:
        return self._checked_scores(X)

    def _scores(self, X: Any) -> Reals:
        return self.model_.predict_proba(X)
