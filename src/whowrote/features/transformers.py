"""The counting kernel as scikit-learn transformers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from whowrote.errors import InputError
from whowrote.features.counting import count_view, feature_names
from whowrote.features.documents import Document, Input, as_documents
from whowrote.features.grams import dtgram_view, ngram_view, sequences
from whowrote.features.kernel import Vocabulary
from whowrote.features.trees import Order, Shape, ShapeName
from whowrote.features.view import SparseView


class TakesTexts(BaseEstimator):  # type: ignore[misc]
    """Tells scikit-learn that the input is a list of strings, `Text`s or `Document`s."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        return replace(tags, input_tags=replace(tags.input_tags, string=True, two_d_array=False))


@dataclass(eq=False, repr=False, kw_only=True)
class _GramCounter(TransformerMixin, TakesTexts, ABC):  # type: ignore[misc]
    """A fitted one keeps its training texts, to read feature names from."""

    lowercase: bool = False
    """Ignore letter case."""
    min_df: int = 1
    """Keep the grams that so many training texts have."""
    max_features: int | None = None
    """Keep only so many of the commonest grams."""
    language: str | None = None
    """The texts' language. None identifies each text's, where a parser is needed."""

    @abstractmethod
    def view(self) -> SparseView: ...

    def fit(self, X: Iterable[Input], y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[Input], y: object = None) -> csr_array:
        self.documents_ = self._documents(X)
        counts = count_view(self.documents_, self.view(), least_documents=self.min_df)
        if not len(counts.keys):
            raise InputError(f"No feature occurs in {self.min_df} or more texts. Give more text, or lower min_df.")
        counts = counts.commonest(self.max_features)
        self.vocabulary_ = Vocabulary(counts.keys)
        return counts.matrix

    def transform(self, X: Iterable[Input]) -> csr_array:
        """Counts, of shape (texts, grams)."""
        check_is_fitted(self)
        return count_view(self._documents(X), self.view(), self.vocabulary_).matrix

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


@dataclass(eq=False, repr=False)
class NGrams(_GramCounter):
    """Counts n-grams. It also takes `lowercase`, `min_df`, `max_features` and `language`, as keywords.

    >>> grams = NGrams("char", ngram_range=(2, 2)).fit(["abab"])
    >>> sorted(zip(grams.get_feature_names_out(), grams.transform(["baba"]).toarray()[0].tolist()))
    [('ab', 1), ('ba', 2)]
    """

    unit: str = "char"
    """`char`, `word` (found with no parser), or a parser's `upos`, `xpos`, `relation`, `both` or `lemma`."""
    ngram_range: tuple[int, int] = (3, 3)
    """The least and the greatest number of units in an n-gram."""

    def view(self) -> SparseView:
        return ngram_view(self.unit, self.ngram_range, self.lowercase)


@dataclass(eq=False, repr=False)
class DTGrams(_GramCounter):
    """Counts dependency-tree n-grams. It also takes `lowercase`, `min_df`, `max_features` and `language`, as keywords.

    >>> DTGrams("anc", ancestors=2, language="en").sequences(["She sang"])
    [['*-VERB', 'VERB-PRON', 'PRON-*']]
    """

    shape: ShapeName = "pq"
    """`anc`, `sib`, `pq` or `inv`, as docs/dt-grams.md defines them."""
    ancestors: int = 2
    """The length of a gram's chain of ancestors."""
    siblings: int = 3
    """The width of its window over siblings."""
    label: str = "upos"
    """What stands for a node: `upos`, `relation`, `both`, `xpos`, `lemma` or `word`."""
    _: KW_ONLY
    leaves: bool = False
    """Give each leaf a `pq` gram of its own."""
    order: Order = "depth"
    """`depth` or `breadth`: the order in which `sequences` walks a tree."""

    def view(self) -> SparseView:
        shape = Shape(self.shape, self.ancestors, self.siblings, self.leaves, self.order)
        return dtgram_view(shape, self.label, self.lowercase)
