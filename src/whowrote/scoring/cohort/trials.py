"""Measures how alike each questioned text and a writer are, and how far both lie from the cohort."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from whowrote.arrays import Doubles
from whowrote.features import VIEWS, Document, SparseView, View, Vocabulary, batches, count_views
from whowrote.features.kernel import offsets_of
from whowrote.parallel import thread_map
from whowrote.progress import stage
from whowrote.scoring.cohort import kinds
from whowrote.scoring.cohort.layout import Layout, Sides
from whowrote.scoring.cohort.plans import Condition, Plan, Trial, make_plan
from whowrote.scoring.cohort.pool import Pool
from whowrote.scoring.cohort.scorer import CohortScorer, Placed, Table
from whowrote.scoring.profiles import profiled_languages
from whowrote.scoring.scopes import Scope, on_ground

_Key = tuple[bytes, bytes, Condition, str]


@dataclass(frozen=True)
class Measure:
    plan: Plan
    passage_words: float
    """The mean length of the passages that the questioned text was compared in."""
    register: float
    """As in `Distance`."""
    by_view: dict[str, Doubles]
    """Each view's likeness, its homogeneity, and the remoteness of the writer and of the text from the cohort.

    Only the condition `profiles` has a homogeneity, and only those with a cohort a remoteness. A plan that is not
    feasible has no views.
    """
    mixed: bool = False
    """As in `Sides`."""

    @property
    def weights(self) -> dict[View, float]:
        return self.plan.scope.weights((VIEWS[name] for name in self.by_view), against_cohort=True)

    @property
    def topic_free(self) -> bool:
        return not any(view.topical for view in self.weights)

    def scores(self) -> Doubles:
        """The views' weighted mean of likeness, and of homogeneity."""
        by_view = [self.by_view[view.name][:2] for view in self.weights]
        return np.asarray(np.average(by_view, axis=0, weights=list(self.weights.values())))

    def match(self) -> kinds.Match | None:
        """How well the cohort fits the texts' kind. None with no cohort."""
        names = [name for name in self.by_view if name in _kind_views(self.plan.condition)]
        if not names:
            return None
        remoteness = np.mean([self.by_view[name][2:] for name in names], axis=0).min()
        distance = kinds.Distance(kinds.as_if_uncut(remoteness, self.plan.words, self.passage_words), self.register)
        return distance.match(max(self.plan.words, self.plan.known_words), self.mixed)


def measure(
    pool: Pool, trials: Sequence[Trial], documents: Sequence[Document], views: Sequence[View], resources: Path
) -> list[Measure]:
    """However many trials share a passage, it is counted once for each scope, and its pieces once for each step."""
    copies = pool.copies_of_texts([document.text for document in documents])
    languages = profiled_languages(resources)
    plans = [make_plan(pool, trial, documents[trial.document], copies[trial.document], languages) for trial in trials]
    grouped: dict[Scope, dict[int, dict[int, dict[int, Plan]]]] = {}
    found: dict[int, Measure] = {}
    for index, (trial, plan) in enumerate(zip(trials, plans, strict=True)):
        if plan.feasible:
            grouped.setdefault(plan.scope, {}).setdefault(plan.step, {}).setdefault(trial.document, {})[index] = plan
        else:
            found[index] = Measure(plan, plan.words, 0, {})
    # The matrices are small, so the linear algebra's own threads would only wait on each other.
    with stage("Comparing", len(trials) - len(found)) as advance, threadpool_limits(1):
        for scope, by_step in grouped.items():
            counted = [view for view in scope.weights(views, against_cohort=True) if isinstance(view, SparseView)]
            whole = pool.counts(scope, counted)
            for by_document in by_step.values():
                layout = Layout.of(pool, [plan for asked in by_document.values() for plan in asked.values()])
                tables = {
                    name: Table.with_profiles(rows, layout.cohorts, resources, name, scope.parsed)
                    if scope.across
                    else Table.of(rows, layout.cohorts)
                    for name, rows in layout.counts(whole).items()
                }
                waiting = iter(by_document.values())
                for batch in batches([documents[number] for number in by_document], scope.parsed):
                    for index, measured in _compare(layout, tables, [(d, next(waiting)) for d in batch.documents]):
                        found[index] = measured
                        advance(1)
    return [found[index] for index in range(len(trials))]


def _compare(
    layout: Layout, tables: Mapping[str, Table], asked: Sequence[tuple[Document, dict[int, Plan]]]
) -> Iterator[tuple[int, Measure]]:
    """`asked` holds each document's plans by trial. A long text's scores are its passages', weighted by length."""
    # Trials with one writer and one cohort share a factorisation.
    alike: dict[_Key, list[tuple[int, Plan, range]]] = defaultdict(list)
    sides: dict[_Key, Sides] = {}
    passages: list[Document] = []
    for document, plans in asked:
        cuts: dict[tuple[str, ...], range] = {}
        for index, plan in plans.items():
            if (key := (plan.writer.tobytes(), plan.cohort.tobytes(), plan.condition, plan.language)) not in sides:
                sides[key] = layout.sides(plan)
            pieces = document.passages(sides[key].questioned_length(document.words))
            if (cut := tuple(passage.text for passage in pieces)) not in cuts:
                cuts[cut] = range(len(passages), len(passages) + len(pieces))
                passages += pieces
            alike[key].append((index, plan, cuts[cut]))
    vocabularies = {name: Vocabulary(table.counts.keys) for name, table in tables.items()}
    views, parsed = [VIEWS[name] for name in tables], layout.scope.parsed
    counts = count_views(
        [on_ground(piece, layout.scope) for piece in passages], views, parsed=parsed, vocabularies=vocabularies
    )
    placed = dict(zip(tables, thread_map(lambda name: tables[name].place(counts.pop(name)), tables), strict=True))
    words = np.array([max(passage.words, 1) for passage in passages])
    if has_register := not layout.scope.across and set(kinds.REGISTER_VIEWS) <= tables.keys():
        ours = kinds.register_indices(layout.letters, layout.words, {name: t.counts for name, t in tables.items()})
        letters = np.array([passage.letters for passage in passages])
        theirs = kinds.register_indices(letters, words, {name: view.counts for name, view in placed.items()})
    spans = {key: [span for _, _, span in group] for key, group in alike.items()}

    def summed_scores(name: str) -> list[Doubles]:
        """For each of `alike`, each trial's sum over its passages."""
        sums = []
        for key, rows in spans.items():
            scorer, parts = CohortScorer(tables[name], sides[key], key[2]), np.concatenate(rows)
            scores = _scores(name, scorer, replace(placed[name], chosen=parts)) * words[parts, None]
            sums.append(np.add.reduceat(scores, offsets_of(map(len, rows))[:-1]))
        return sums

    for (key, group), *sums in zip(alike.items(), *thread_map(summed_scores, tables), strict=True):
        given = sides[key]
        for place, (index, plan, span) in enumerate(group):
            total = words[span].sum()
            register = 0.0 if layout.scope.across else np.inf  # Unchecked, a cohort counts as of another kind.
            if has_register:
                both = given.shares @ ours[given.writer], words[span] @ theirs[span] / total
                register = kinds.shared_deviation(*both, ours[given.cohort[given.peers]], len(np.unique(given.sources)))
            by_view = {name: summed[place] / total for name, summed in zip(tables, sums, strict=True)}
            yield index, Measure(plan, float(total / len(span)), register, by_view, given.mixed)


def _scores(view: str, scorer: CohortScorer, placed: Placed) -> Doubles:
    """A row for each questioned passage, with the columns of `Measure.by_view`."""
    scores = np.pad(scorer.scores(placed), ((0, 0), (0, 3)))
    if scorer.condition is Condition.PROFILES:
        scores[:, 1] = scorer.homogeneities(placed)
    if view in _kind_views(scorer.condition):
        writer, scores[:, 3] = scorer.remoteness(placed)
        scores[:, 2] = writer if scorer.condition is Condition.COHORT else scores[:, 3]
    return scores


def _kind_views(condition: Condition) -> Sequence[str]:
    return {Condition.COHORT: kinds.WITHIN_VIEWS, Condition.ACROSS_COHORT: kinds.ACROSS_VIEWS}.get(condition, ())
