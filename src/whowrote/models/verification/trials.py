"""Decides how each questioned text can be compared with a writer, and measures how alike they are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np

from whowrote.features.counting import batches, count_views
from whowrote.features.documents import Document
from whowrote.features.kernel import Integers, Vocabulary
from whowrote.features.views import VIEWS
from whowrote.models.fusion import ACROSS_LANGUAGES, WITHIN_LANGUAGE, split
from whowrote.models.profiles import profiled
from whowrote.models.ridge import Doubles
from whowrote.models.scopes import ALL_LANGUAGES, Scope
from whowrote.models.verification.pool import Pool
from whowrote.models.verification.similarity import Placed, Table
from whowrote.progress import stage

LEAST_WORDS = 50
"""Of the writer, and of a passage in the cohort."""
LEAST_COHORT = 10
"""With fewer passages by other writers in a language, the profiles must stand in for them."""


class Condition(StrEnum):
    COHORT = "cohort"
    PROFILES = "profiles"
    ACROSS_COHORT = "cohort across languages"
    ACROSS_PROFILES = "profiles across languages"


class Trial(NamedTuple):
    """Did the writer of the pool's rows `own` write a document? `others` are the rows that may serve as cohort."""

    document: int
    own: Integers
    others: Integers


@dataclass(frozen=True)
class Plan:
    condition: Condition
    scope: Scope
    language: str
    own: Integers
    cohort: Integers
    words: int
    known_words: int
    cohort_size: int
    """The cohort's passages in the questioned language."""
    copies: int
    """How many passages were left out of the cohort as copies."""
    languages: frozenset[str]
    unsupported: frozenset[str]
    """The languages with neither a profile nor a cohort."""


@dataclass(frozen=True)
class Measure:
    plan: Plan
    by_view: dict[str, Doubles]
    """Each view's likeness and homogeneity. Only the condition `profiles` has the latter."""

    def scores(self, topic_free: bool) -> Doubles:
        weights = view_weights(self.plan.scope, topic_free)
        mean: Doubles = np.average([self.by_view[name] for name in weights], axis=0, weights=list(weights.values()))
        return mean


def view_weights(scope: Scope, topic_free: bool) -> dict[str, float]:
    within = dict.fromkeys([*WITHIN_LANGUAGE, *(name for name in ACROSS_LANGUAGES if not VIEWS[name].topical)], 1.0)
    return {
        name: weight
        for name, weight in (ACROSS_LANGUAGES if scope.across else within).items()
        if (scope.parsed or not VIEWS[name].needs_trees) and not (topic_free and VIEWS[name].topical)
    }


def measure(
    pool: Pool, trials: Sequence[Trial], documents: Sequence[Document], topic_free: bool, resources: Path
) -> list[Measure]:
    """However many trials share a passage or a document, it is counted once for each scope."""
    copies = pool.copies_of_texts([document.text for document in documents])
    languages = profiled(resources, "language")
    plans = [_plan(pool, trial, documents[trial.document], copies[trial.document], languages) for trial in trials]
    by_scope: dict[Scope, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, (trial, plan) in enumerate(zip(trials, plans, strict=True)):
        by_scope[plan.scope][trial.document].append(index)
    found: dict[int, Measure] = {}
    with stage("Comparing", len(trials)) as advance:
        for scope, by_document in by_scope.items():
            tables = {
                name: Table.with_profiles(counts, resources, name, scope.parsed) if scope.across else Table.of(counts)
                for name, counts in pool.counts(scope, list(view_weights(scope, topic_free))).items()
            }
            waiting = iter(by_document.values())
            for batch in batches([documents[number] for number in by_document], scope.parsed):
                asked = [{index: plans[index] for index in next(waiting)} for _ in batch.documents]
                for index, by_view in _compare(pool, scope, tables, batch.documents, asked):
                    found[index] = Measure(plans[index], by_view)
                    advance(1)
    return [found[index] for index in range(len(trials))]


def _plan(pool: Pool, trial: Trial, document: Document, copies: Integers, with_profile: set[str]) -> Plan:
    passages, language = pool.passages, document.language
    parsed = document.parse is not None and pool.parsed(trial.own)
    native = trial.own[passages.language[trial.own] == language]
    across = not len(native) or passages.words[native].sum() < min(LEAST_WORDS, passages.words[trial.own].sum())
    own = trial.own if across else native
    languages = frozenset([language, *passages.language[own].tolist()])
    usable = np.isin(passages.language, list(languages)) & (passages.words >= LEAST_WORDS) & (passages.parsed >= parsed)
    others = trial.others[usable[trial.others]]
    cohort = np.setdiff1d(others, np.concatenate([copies, pool.copies_of_rows(trial.own)]))
    sizes = {code: int((passages.language[cohort] == code).sum()) for code in languages}
    enough = sizes[language] >= LEAST_COHORT
    if across:
        condition = Condition.ACROSS_COHORT if enough else Condition.ACROSS_PROFILES
    else:
        condition = Condition.COHORT if enough and pool.counts_within(Scope(language, parsed)) else Condition.PROFILES
    return Plan(
        condition,
        Scope(language if condition is Condition.COHORT else ALL_LANGUAGES, parsed),
        language,
        own,
        cohort,
        document.words,
        int(passages.words[own].sum()),
        sizes[language],
        len(others) - len(cohort),
        languages,
        frozenset(code for code in languages - with_profile if sizes[code] < LEAST_COHORT),
    )


def _compare(
    pool: Pool, scope: Scope, tables: dict[str, Table], documents: Sequence[Document], asked: list[dict[int, Plan]]
) -> Iterator[tuple[int, dict[str, Doubles]]]:
    """`asked` holds each document's plans by trial. A long text's scores are its passages', weighted by length."""
    passages, shares, firsts = split(documents)
    vocabularies = {name: Vocabulary(table.counts.keys) for name, table in tables.items()}
    counts = count_views(passages, [VIEWS[name] for name in tables], parsed=scope.parsed, vocabularies=vocabularies)
    placed = {name: table.place(counts.pop(name)) for name, table in tables.items()}
    # Trials with one writer and one cohort share a factorisation.
    alike: dict[tuple[bytes, bytes, str, str], list[tuple[int, Plan, Integers]]] = defaultdict(list)
    for plans, parts in zip(asked, np.split(np.arange(len(passages)), firsts[1:]), strict=True):
        for index, plan in plans.items():
            alike[plan.own.tobytes(), plan.cohort.tobytes(), plan.condition, plan.language].append((index, plan, parts))
    for group in alike.values():
        indices, (plan, *_), spans = zip(*group, strict=True)
        parts, starts = np.concatenate(spans), np.cumsum([0, *map(len, spans[:-1])])
        means = {
            name: np.add.reduceat(
                _scores(pool, plan, table, replace(placed[name], chosen=parts)) * shares[parts, None], starts
            )
            for name, table in tables.items()
        }
        for place, index in enumerate(indices):
            yield index, {name: mean[place] for name, mean in means.items()}


def _scores(pool: Pool, plan: Plan, table: Table, placed: Placed) -> Doubles:
    """A row for each questioned passage: its likeness to the writer, and its homogeneity."""
    rows = pool.passages.rows(plan.scope)
    own, weights = np.searchsorted(rows, plan.own), np.sqrt(pool.passages.words[plan.own] + 1.0)
    found = table.correlations(own, weights / weights.sum(), np.searchsorted(rows, plan.cohort), placed)
    scores = np.column_stack([found.questioned, np.zeros_like(found.questioned)])
    if plan.condition is Condition.COHORT:
        scores[:, 0] = (found.above(found.writer_impostors) + found.above(found.questioned_impostors)) / 2
    elif plan.condition is Condition.ACROSS_COHORT:
        # Only the cohort in the questioned language stands to the writer as the questioned text does.
        scores[:, 0] = found.above(found.writer_impostors[:, pool.passages.language[plan.cohort] == plan.language])
    elif plan.condition is Condition.PROFILES:
        scores[:, 1] = table.homogeneities(own, placed)
    return scores
