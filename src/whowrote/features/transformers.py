"""The counting kernel as scikit-learn transformers."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from whowrote.errors import InputError
from whowrote.features.counting import View, count_views, feature_names
from whowrote.features.documents import Document, Input, as_documents
from whowrote.features.grams import dtgram_view, ngram_view, sequences
from whowrote.features.kernel import Counts, Vocabulary
from whowrote.features.trees import Order, Shape, ShapeName


class _Counter(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Takes strings, `Text`s or `Document`s. A fitted one keeps its training texts, to read feature names from."""

    min_df: int
    max_features: int | None
    language: str | None

    def view(self) -> View:
        raise NotImplementedError

    def fit(self, X: Iterable[Input], y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[Input], y: object = None) -> csr_array:
        self.documents_ = self._documents(X)
        counts = self._count(self.documents_, least_documents=self.min_df)
        if not len(counts.keys):
            raise InputError(f"No feature occurs in {self.min_df} or more texts. Give more text, or lower min_df.")
        counts = counts.commonest(self.max_features)
        self.vocabulary_ = Vocabulary(counts.keys)
        return counts.matrix

    def transform(self, X: Iterable[Input]) -> csr_array:
        check_is_fitted(self)
        return self._count(self._documents(X), vocabularies={self.view().name: self.vocabulary_}).matrix

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        view = self.view()
        return np.array(feature_names(self.documents_, view, self.vocabulary_.keys, parsed=view.needs_trees), object)

    def sequences(self, X: Iterable[Input]) -> list[list[str]]:
        """Each text's grams in order, for models that read sequences. Needs no fitting."""
        return list(sequences(self._documents(X), self.view()))

    def _documents(self, texts: Iterable[Input]) -> list[Document]:
        trees = self.view().needs_trees
        return as_documents(texts, parse=trees, language=self.language or (None if trees else "und"))

    def _count(self, documents: list[Document], **options: Any) -> Counts:
        view = self.view()
        return count_views(documents, [view], parsed=view.needs_trees, **options)[view.name]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        return replace(tags, input_tags=replace(tags.input_tags, string=True, two_d_array=False))


class NGrams(_Counter):
    """Counts n-grams of `char`, `word` (found with no parser), or a parser's `upos`, `xpos`, `relation` or `lemma`.

    >>> grams = NGrams("char", ngram_range=(2, 2)).fit(["abab"])
    >>> sorted(zip(grams.get_feature_names_out(), grams.transform(["baba"]).toarray()[0].tolist()))
    [('ab', 1), ('ba', 2)]
    """

    def __init__(
        self,
        unit: str = "char",
        ngram_range: tuple[int, int] = (3, 3),
        *,
        lowercase: bool = False,
        min_df: int = 1,
        max_features: int | None = None,
        language: str | None = None,
    ) -> None:
        self.unit = unit
        self.ngram_range = ngram_range
        self.lowercase = lowercase
        self.min_df = min_df
        self.max_features = max_features
        self.language = language

    def view(self) -> View:
        return ngram_view(self.unit, self.ngram_range, self.lowercase)


class DTGrams(_Counter):
    """Counts dependency-tree n-grams, labelled by `upos`, `relation`, `both`, `xpos`, `lemma` or `word`.

    >>> DTGrams("anc", ancestors=2, language="en").sequences(["Dogs bark"])
    [['*-VERB', 'VERB-NOUN', 'NOUN-*']]
    """

    def __init__(
        self,
        shape: ShapeName = "pq",
        ancestors: int = 2,
        siblings: int = 3,
        label: str = "upos",
        *,
        leaves: bool = False,
        order: Order = "depth",
        lowercase: bool = False,
        min_df: int = 1,
        max_features: int | None = None,
        language: str | None = None,
    ) -> None:
        self.shape = shape
        self.ancestors = ancestors
        self.siblings = siblings
        self.label = label
        self.leaves = leaves
        self.order = order
        self.lowercase = lowercase
        self.min_df = min_df
        self.max_features = max_features
        self.language = language

    def view(self) -> View:
        shape = Shape(self.shape, self.ancestors, self.siblings, self.leaves, self.order)
        return dtgram_view(shape, self.label, self.lowercase)
