"""Doc2Vec over any grams (the thesis's section 4.5.4)."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from whowrote.arrays import Floats
from whowrote.errors import InputError, require_extra
from whowrote.features import Input
from whowrote.models.parameters import checked
from whowrote.parallel import thread_map
from whowrote.progress import track

_LONGEST = 10_000
"""Gensim silently drops the grams of a document after so many."""


@dataclass(eq=False, repr=False)
class Doc2VecEmbedding(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A vector for each text, from the sequence that an `NGrams` or a `DTGrams` gives.

    Known texts get their vectors by inference, as questioned ones do, so that a classifier sees one kind only.
    """

    grams: Any
    algorithm: Literal["dm", "dbow"] = "dbow"
    dimensions: int = 100
    epochs: int = 20
    window: int = 5
    seed: int = 0

    def fit(self, X: Iterable[Input], y: object = None) -> Self:
        require_extra("gensim", "classic", "Doc2Vec")
        from gensim.models.doc2vec import Doc2Vec, TaggedDocument

        sequences = self.grams.sequences(X)
        tagged = [TaggedDocument(piece, [tag]) for tag, grams in enumerate(sequences) for piece in _pieces(grams)]
        self.model_ = model = Doc2Vec(
            dm=int(checked("algorithm", self.algorithm) == "dm"),
            vector_size=self.dimensions,
            window=self.window,
            min_count=2,
            workers=1,  # More threads would make each run differ.
            seed=self.seed,
        )
        model.build_vocab(tagged)
        if not len(model.wv):
            raise InputError("No gram occurs twice in the known texts. Give more text, or use shorter grams.")
        self.rates_ = np.linspace(model.alpha, model.min_alpha, self.epochs + 1).tolist()
        for epoch in track(range(self.epochs), "Training Doc2Vec"):
            model.min_alpha_yet_reached = np.inf  # Else gensim warns, needlessly, about one call an epoch.
            start, end = self.rates_[epoch : epoch + 2]
            model.train(tagged, total_examples=len(tagged), epochs=1, start_alpha=start, end_alpha=end)
        return self

    def transform(self, X: Iterable[Input]) -> Floats:
        check_is_fitted(self)
        sequences = self.grams.sequences(X)
        vectors = list(track(thread_map(self._infer, sequences), "Embedding texts", len(sequences)))
        return np.array(vectors, np.float32).reshape(-1, self.dimensions)

    def _infer(self, grams: list[str]) -> Floats:
        """Gensim's `infer_vector` would start from Python's salted hash, and from where the last text left off."""
        from gensim.models.doc2vec_inner import train_document_dbow, train_document_dm

        model = copy(self.model_)
        model.random = np.random.RandomState(self.seed)
        step = train_document_dm if self.algorithm == "dm" else train_document_dbow
        vector = np.zeros((1, self.dimensions), np.float32)
        frozen = {"learn_words": False, "learn_hidden": False, "doctags_lockf": np.ones(1, np.float32)}
        # Left to make its own buffers, gensim frees them and goes on writing to them.
        buffers = {name: np.zeros(model.layer1_size, np.float32) for name in ("work", "neu1")[: 1 + model.dm]}
        for rate in self.rates_[:-1]:
            for piece in _pieces(grams):
                step(model, piece, [0], rate, doctag_vectors=vector, **frozen, **buffers)
        return vector.ravel()


def _pieces(grams: list[str]) -> list[list[str]]:
    return [grams[start : start + _LONGEST] for start in range(0, len(grams), _LONGEST)]
