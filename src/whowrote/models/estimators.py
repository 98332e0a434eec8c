"""The default model and Delta as scikit-learn classifiers. Commands do without that import, which is slow."""

from sklearn.base import ClassifierMixin

from whowrote.features.transformers import TakesTexts
from whowrote.models.baselines.delta import DeltaModel
from whowrote.models.fusion import FusionModel


class Fusion(FusionModel, ClassifierMixin, TakesTexts):  # type: ignore[misc]
    __doc__ = FusionModel.__doc__


class Delta(DeltaModel, ClassifierMixin, TakesTexts):  # type: ignore[misc]
    __doc__ = DeltaModel.__doc__
