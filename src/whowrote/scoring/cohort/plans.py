"""Decides how a questioned text can be compared with a writer."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from whowrote.arrays import Integers
from whowrote.corpus import PASSAGE_WORDS
from whowrote.features import Document, Lack
from whowrote.grammar import is_universal
from whowrote.scoring.cohort.lengths import LEAST_COHORT, LEAST_WORDS, USABLE_UNCUT, step_for
from whowrote.scoring.cohort.pool import Pool
from whowrote.scoring.scopes import ALL_LANGUAGES, Scope


class Condition(StrEnum):
    COHORT = "cohort"
    PROFILES = "profiles"
    ACROSS_COHORT = "cohort across languages"
    ACROSS_PROFILES = "profiles across languages"

    @property
    def has_cohort(self) -> bool:
        return self in (Condition.COHORT, Condition.ACROSS_COHORT)


class Trial(NamedTuple):
    """Did the writer of the pool's rows `writer` write a document? `others` are the rows that may serve as cohort."""

    document: int
    writer: Integers
    others: Integers


@dataclass(frozen=True)
class Plan:
    condition: Condition
    scope: Scope
    language: str
    writer: Integers
    cohort: Integers
    step: int
    """The length that the cohort's longer passages are cut to."""
    words: int
    known_words: int
    cohort_size: int
    """The cohort's passages in the questioned language, before any is cut."""
    copies: int
    """How many passages were left out of the cohort as copies."""
    uncut: int
    """How many were left out as too long, because a saved model has no wording to cut."""
    feasible: bool
    """Whether the counts can be had. A saved model may lack them."""
    lacks: tuple[Lack, Lack, Lack]
    """What the questioned text, the known ones and the cohort go without."""
    languages: frozenset[str]
    unsupported: frozenset[str]
    """The languages with neither a profile nor a cohort."""


def make_plan(pool: Pool, trial: Trial, document: Document, copies: Integers, with_profile: set[str]) -> Plan:
    """`copies` are the pool's rows that copy the document, and `with_profile` the languages that have a profile."""
    passages, language = pool.passages, document.language
    native = trial.writer[passages.language[trial.writer] == language]
    across = not len(native) or passages.words[native].sum() < min(LEAST_WORDS, passages.words[trial.writer].sum())
    writer = trial.writer if across else native
    languages = frozenset([language, *passages.language[writer].tolist()])
    usable = np.isin(passages.language, list(languages)) & (passages.words >= LEAST_WORDS)
    others = trial.others[usable[trial.others]]
    lacks = document.lack, pool.lack(writer), pool.lack(others[passages.language[others] == language])
    lack = lacks[0] | lacks[1] | lacks[2]
    # Trees would show which texts the parser saw with case and punctuation.
    parsed = not lack and document.parse is not None and pool.parsed(trial.writer)
    parsed = parsed and (not across or all(map(is_universal, languages)))
    others = others[passages.parsed[others] >= parsed]
    cohort = np.setdiff1d(others, np.concatenate([copies, pool.copies_of_rows(trial.writer)]))
    left_as_copies, step, uncut = len(others) - len(cohort), step_for(document.words), 0
    enough = (passages.language[cohort] == language).sum() >= LEAST_COHORT
    scope = Scope(language if enough and not across else ALL_LANGUAGES, parsed, lack)
    counted = pool.counted(scope)
    cohort = cohort[counted[cohort]]
    if enough:
        too_long = ~pool.has_wording(cohort) & (passages.words[cohort] > USABLE_UNCUT * step)
        cohort, uncut = cohort[~too_long], int(too_long.sum())
    sizes = {code: int((passages.language[cohort] == code).sum()) for code in languages}
    if across:
        condition = Condition.ACROSS_COHORT if enough else Condition.ACROSS_PROFILES
    else:
        condition = Condition.COHORT if enough else Condition.PROFILES
    return Plan(
        condition,
        scope,
        language,
        writer,
        cohort,
        step if condition.has_cohort else PASSAGE_WORDS,
        document.words,
        int(passages.words[writer].sum()),
        sizes[language],
        left_as_copies,
        uncut,
        bool(counted[writer].all()) and not (enough and sizes[language] < LEAST_COHORT),
        lacks,
        languages,
        frozenset(code for code in languages - with_profile if sizes[code] < LEAST_COHORT),
    )
