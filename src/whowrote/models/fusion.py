"""The default model. It picks the comparisons that suit each questioned text, and fits each one once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from whowrote.arrays import Doubles, Reals
from whowrote.calibration.posterior import judge
from whowrote.features import Document, Input, Lack, Remainder, Sources, as_documents, batches, set_aside
from whowrote.features.views import chosen_views
from whowrote.models.ranker import Ranker
from whowrote.scoring import Comparison, KnownTexts, Ridge, Scope, Scoring, Setup, TrainedScorer
from whowrote.storage import RESOURCES, user_path

QUESTIONED_CHARACTERS = 10_000_000
"""Questioned texts are scored in batches of about this size."""
Kind = tuple[str, bool, Lack]
"""A text's language, whether it has trees, and what it goes without."""


@dataclass(eq=False, repr=False)
class FusionModel(Ranker):
    """Scores texts in many views, adds the scores, and calibrates them. Texts are strings, `Text`s or `Document`s.

    Parameters:
        parse: Use the views that need a parser too. With False, it is the `surface` method.
        topic_free: Use only grammar, function words and punctuation.
        reference: Other writers' texts in the questioned language, for a comparison across languages.
        language: The language of all strings. None identifies each one's.
        resources: A folder with other profiles, glosses or calibrations than the shipped ones.
        keep_typography: Count quotation marks, dashes and the like as typed.
        scorer: What learns the candidates in each view. Only the default is calibrated, and explains itself.

    >>> from whowrote import Fusion
    >>> known = ["Well; so it goes; alas.", "No; it stays; alas.", "wow!! so good!!", "omg!! no way!!"]
    >>> Fusion(parse=False).fit(known, ["ann", "ann", "bob", "bob"]).predict(["yes!! wow!!"]).tolist()
    ['bob']
    """

    parse: bool = True
    topic_free: bool = False
    reference: Sequence[Input] = ()
    language: str | None = None
    resources: str | Path | None = None
    keep_typography: bool = False
    scorer: type[TrainedScorer] = Ridge

    def fit(self, X: Iterable[Input], y: Any, groups: Sequence[Hashable] | None = None) -> Self:
        """`y` has each text's author, and `groups` its work: texts of one work are left out together.

        It solves for questioned texts of the commonest kind in `X`, and for another kind when one is first scored.
        """
        documents = self._documents(X)
        self._numbered(y, len(documents))
        if groups is not None:
            documents = [
                replace(document, work=f"work {work}") for document, work in zip(documents, groups, strict=True)
            ]
        self.adopt(KnownTexts.of(documents, y), self._documents(self.reference))
        self.comparisons(Counter(map(kind_of_text, documents)).most_common(1)[0][0])
        return self

    def adopt(self, known: KnownTexts, reference: Sequence[Document] = ()) -> Self:
        """Take known texts that are ready, or a saved model's. Nothing is solved until the questioned ones come."""
        self.known_, self.classes_ = known, np.array(known.authors)
        self.setup_, self.sources_ = self.setup(reference).limited_to(known), Sources.of_reference(reference)
        self.comparisons_: dict[tuple[Scope, str], Comparison] = {}
        return self

    def setup(self, reference: Sequence[Document] = ()) -> Setup:
        views = chosen_views(self.parse, self.topic_free)
        return Setup(views, self.scorer, reference, user_path(self.resources or RESOURCES))

    def decision_function(self, X: Iterable[Input]) -> Reals:
        """Of shape (texts, classes) or, as scikit-learn has it for two classes, the second one's lead."""
        scores = self._checked_scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict_proba(self, X: Iterable[Input]) -> Doubles:
        """Of shape (texts, classes), given that one of the classes is right."""
        self._require_fitted()
        return self._columns(X, lambda scoring: judge(scoring).probabilities)

    def scorings(self, documents: Sequence[Document]) -> Iterator[Scoring]:
        """Each text is judged on what it does not share with a known or reference text."""
        remainders = self.remainders(documents)
        kinds: dict[Kind, list[int]] = defaultdict(list)
        for index, (document, _) in enumerate(remainders):
            kinds[kind_of_text(document)].append(index)
        for kind, indices in kinds.items():
            comparisons, remaining = self.comparisons(kind), iter(indices)
            for batch in batches([remainders[index].document for index in indices], False, QUESTIONED_CHARACTERS):
                places = [next(remaining) for _ in batch.documents]
                tiers = [comparison.score(batch.documents) for comparison in comparisons]
                yield Scoring(places, [remainders[index] for index in places], tiers)

    def remainders(self, documents: Sequence[Document]) -> list[Remainder]:
        return set_aside(documents, self.known_.sources, self.sources_)

    def comparisons(self, kind: Kind) -> list[Comparison]:
        """Those for questioned texts of one kind, the one on the best ground first. The last has all candidates."""
        keys = [(scope, kind[0] if scope.across else "") for scope in self.known_.scopes_for(*kind)]
        for key in keys:
            if key not in self.comparisons_:
                self.comparisons_[key] = Comparison.fit(self.known_, self.setup_, *key)
        return [self.comparisons_[key] for key in keys]

    def _scores(self, X: Iterable[Input]) -> Doubles:
        def scores(scoring: Scoring) -> Doubles:
            """Those of several comparisons have no common scale but their probabilities."""
            return scoring.tiers[0].fused() if len(scoring.tiers) == 1 else np.log(judge(scoring).probabilities)

        return self._columns(X, scores)

    def _columns(self, texts: Iterable[Input], figures: Callable[[Scoring], Doubles]) -> Doubles:
        documents = self._documents(texts)
        table = np.empty((len(documents), len(self.classes_)))
        for scoring in self.scorings(documents):
            table[scoring.indices] = figures(scoring)
        return table

    def _documents(self, texts: Iterable[Input]) -> list[Document]:
        resources = user_path(self.resources) if self.resources else None
        fold = not self.keep_typography
        documents = as_documents(texts, parse=self.parse, language=self.language, fold=fold, resources=resources)
        return [d if self.parse or d.parse is None else replace(d, parse=None) for d in documents]


def kind_of_text(document: Document) -> Kind:
    return document.language, document.parse is not None, document.lack
