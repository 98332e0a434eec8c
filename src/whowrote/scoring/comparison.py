"""Compares questioned texts with the known passages of one scope: a scorer for each view, and their scores added."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from whowrote.arrays import Doubles, Floats, Integers, Keys
from whowrote.errors import InputError
from whowrote.features import VIEWS, Counts, Document, Remainder, View, as_passages, count_views
from whowrote.features.population import load_population
from whowrote.features.view import DenseView
from whowrote.parallel import thread_map
from whowrote.progress import track
from whowrote.scoring.adaptation import LanguageShift, estimate_shift
from whowrote.scoring.known_texts import KnownTexts
from whowrote.scoring.pairwise import PairwiseScorer
from whowrote.scoring.profiles import load_profile
from whowrote.scoring.repertoires import RARE_WORDS, Repertoires
from whowrote.scoring.ridge import Ridge
from whowrote.scoring.scopes import Scope, on_ground
from whowrote.scoring.scorer import TrainedScorer, Training
from whowrote.scoring.typicality import TYPICALITY_VIEWS, Typicality, Usage
from whowrote.scoring.validation import Validation, direct_rows, validate
from whowrote.storage import RESOURCES


@dataclass(frozen=True)
class Setup:
    """What a model compares by, whatever its known texts."""

    views: Sequence[View]
    scorer: type[TrainedScorer] = Ridge
    reference: Sequence[Document] = ()
    """Texts by other writers. Those in a questioned text's language show what that language does to the views."""
    resources: Path = RESOURCES
    lacking: Mapping[View, str] = field(default_factory=dict)
    """Further views that it would compare by, each with the reason why a saved model cannot give it."""

    @property
    def topic_free(self) -> bool:
        return not any(view.topical for view in self.views)

    @property
    def parses(self) -> bool:
        return any(view.needs_trees for view in self.views)

    def limited_to(self, known: KnownTexts) -> Self:
        reasons = known.lacking(self.views)
        lacking = {view: reasons[view.name] for view in self.views if view.name in reasons}
        return replace(self, views=[view for view in self.views if view not in lacking], lacking=lacking)

    def recipe(self, scope: Scope) -> dict[str, Any]:
        """All that a fit depends on, beside the counts."""
        weights = {view.name: weight for view, weight in scope.weights(self.views).items()}
        return {"scorer": self.scorer.signature(), "weights": weights}


@dataclass(frozen=True)
class Comparison:
    known: KnownTexts
    setup: Setup
    scope: Scope
    scorers: Mapping[str, TrainedScorer]
    """By view."""
    validation: Validation
    typicality: Mapping[str, Typicality]
    """By view. Empty across languages, where it told nothing of outsiders."""
    reference_words: int
    """Of those that show what the questioned language does to the views."""
    pairwise: Mapping[str, PairwiseScorer]
    """By view. Empty across languages."""
    repertoires: Repertoires | None
    """None where words are not compared."""

    @classmethod
    def fit(
        cls, known: KnownTexts, setup: Setup, scope: Scope, language: str, counts: dict[str, Counts] | None = None
    ) -> Self:
        """For questioned texts in `language`. The scorers overwrite `counts`, the known passages' in each view."""
        views, recipe = list(scope.weights(setup.views)), setup.recipe(scope)
        if all(view.topical for view in views):
            reasons = ", ".join(sorted(set(setup.lacking.values())))
            raise InputError(f"The saved model has too few views left ({reasons}). Run `whowrote train` again.")
        counted = scope.counted(setup.views)
        counts = counts or known.counts(scope, counted)
        rows, authors = known.passages.rows(scope), known.passages.candidates(scope)[1]
        works, languages = known.passages.work[rows], known.passages.language[rows]
        names = [name for name in TYPICALITY_VIEWS if name in counts and not scope.across]
        typicality = dict(zip(names, thread_map(lambda name: Typicality.of(counts[name], authors), names), strict=True))
        reference, paired = _reference(setup, scope, language), [view for view in counted if view.pairwise]
        passages = as_passages([on_ground(document, scope) for document in reference], [0] * len(reference))[0]
        others = count_views(passages, views if scope.across else paired, parsed=scope.parsed) if passages else {}
        solutions, validation = known.stored_fit(scope, recipe) or ({}, None)

        def pair(name: str) -> PairwiseScorer:
            background = load_population(scope.language).background
            if others:
                background = np.vstack([background, DenseView.as_array(others[name])])
            vectors, words = DenseView.as_array(counts[name]), known.passages.words[rows]
            return PairwiseScorer(vectors, authors, works, words, background)

        def shift(name: str, keys: Keys, roots: csr_array) -> LanguageShift:
            profile = load_profile(setup.resources, name, scope.parsed, keys)
            theirs = others[name].onto(keys).root_frequencies() if others else None
            return estimate_shift(roots, authors, languages, language, profile, theirs)

        def train(view: View) -> TrainedScorer:
            moved = partial(shift, view.name) if scope.across else None
            return setup.scorer(Training(view, counts[view.name], authors, works, moved, solutions.get(view.name)))

        largest_first = sorted(views, key=lambda view: -counts[view.name].matrix.nnz)
        with threadpool_limits(1):
            scorers = {s.training.view.name: s for s in track(thread_map(train, largest_first), "Fitting", len(views))}
        if validation is None:
            sample = direct_rows(authors, works)
            held_out = {name: scorer.held_out_scores(sample) for name, scorer in scorers.items()}
            # What tells the known texts apart within their language says little of what survives in another.
            validation = validate(held_out, authors, works, sample, recipe["weights"], adapt=not scope.across)
        reference_words = sum(text.words for text in reference) if scope.across else 0
        pairwise = {view.name: pair(view.name) for view in paired}
        repertoires = known.repertoires(scope) if "words" in scorers else None
        return cls(known, setup, scope, scorers, validation, typicality, reference_words, pairwise, repertoires)

    @cached_property
    def members(self) -> Integers:
        """The candidates whom it compares."""
        return self.known.passages.candidates(self.scope)[0]

    def weights(self, parsed: bool) -> dict[str, float]:
        """The views that a questioned text can be counted in, with weights that sum to 1."""
        treeless, weights = self.scope.parsed and not parsed, self.validation.weights
        usable = {name: weight for name, weight in weights.items() if not (treeless and VIEWS[name].reads_tags)}
        return {name: weight / sum(usable.values()) for name, weight in usable.items()}

    def count(self, passages: Sequence[Document], parsed: bool) -> dict[str, Counts]:
        vocabularies = {name: self.scorers[name].vocabulary for name in self.weights(parsed)}
        views = [VIEWS[name] for name in (*vocabularies, *self.pairwise)]
        if self.repertoires:
            vocabularies[RARE_WORDS.name] = self.repertoires.vocabulary
            views.append(RARE_WORDS)
        return count_views(passages, views, parsed=parsed and self.scope.parsed, vocabularies=vocabularies)

    def score(self, texts: Sequence[Document]) -> "Scored":
        """All have trees, or none. A long text's scores are the mean of its passages', weighted by length."""
        documents = [on_ground(document, self.scope) for document in texts]
        parsed, (passages, shares, firsts) = documents[0].parse is not None, in_weighted_passages(documents)
        counts = self.count(passages, parsed)
        usage = {
            name: one.usage(counts[name]).summed(firsts) for name, one in self.typicality.items() if name in counts
        }

        def score_view(name: str) -> Doubles:
            scores = self.scorers[name].scores(counts.pop(name)) * self.validation.gains
            return np.add.reduceat(scores * shares[:, None], firsts)

        styles = {
            name: np.add.reduceat(DenseView.as_array(counts[name]) * shares[:, None], firsts) for name in self.pairwise
        }
        hits = self.repertoires.hits(counts[RARE_WORDS.name]).summed(firsts) if self.repertoires else None
        weights = self.weights(parsed)
        by_view = dict(zip(weights, thread_map(score_view, weights), strict=True))
        return Scored(self, documents, weights, by_view, usage, styles, hits)


@dataclass(frozen=True)
class Scored:
    """Some questioned texts' scores in one comparison."""

    comparison: Comparison
    documents: list[Document]
    """As the comparison saw them."""
    weights: dict[str, float]
    by_view: dict[str, Doubles]
    """Each of shape (texts, members of the comparison)."""
    usage: dict[str, Usage]
    """For each view that has a typicality."""
    styles: dict[str, Floats]
    """For each pairwise view, a vector for each text."""
    hits: Usage | None
    """In the comparison's repertoires."""

    @property
    def language(self) -> str:
        return self.documents[0].language

    def fused(self, topical: bool = True) -> Doubles:
        """The weighted sum of all views, or of the topic-free ones."""
        names = [name for name in self.weights if topical or not VIEWS[name].topical]
        return np.asarray(sum(self.weights[name] * self.by_view[name] for name in names))


@dataclass(frozen=True)
class Scoring:
    """Some questioned texts that share their comparisons."""

    indices: list[int]
    remainders: list[Remainder]
    tiers: list[Scored]
    """The comparison on the best ground first. Each later one has more candidates, and the last has all."""

    def tier_of(self, *candidates: int) -> int:
        """The place of the first comparison that has all these."""
        return [np.isin(candidates, tier.comparison.members).all() for tier in self.tiers].index(np.True_)


def in_weighted_passages(documents: Sequence[Document]) -> tuple[list[Document], Doubles, Integers]:
    """All the documents' passages, each one's share of its document, and each document's first."""
    passages = [document.passages() for document in documents]
    sizes = [np.array([max(passage.words, 1) for passage in cut]) for cut in passages]
    firsts = np.cumsum([0, *map(len, passages[:-1])])
    return list(chain(*passages)), np.concatenate([size / size.sum() for size in sizes]), firsts


def _reference(setup: Setup, scope: Scope, language: str) -> list[Document]:
    usable = (text for text in setup.reference if text.parse is not None or not scope.parsed)
    return [text for text in usable if text.language == (language if scope.across else scope.language)]
