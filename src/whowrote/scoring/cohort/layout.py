"""The rows that some plans need in a table: the writers' passages, joined if short, and the cohorts', cut if long."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from whowrote.arrays import Doubles, Integers, Mask
from whowrote.corpus import PASSAGE_WORDS
from whowrote.features import VIEWS, Counts, Document, count_views, offsets_of, sparse_rows, stack
from whowrote.scoring.cohort import lengths
from whowrote.scoring.cohort.plans import Plan
from whowrote.scoring.cohort.pool import MOST_PASSAGES, Pool, thinned
from whowrote.scoring.scopes import Scope, on_ground


class Sides(NamedTuple):
    """A plan's writer and cohort as rows of a table."""

    writer: Integers
    shares: Doubles
    """The weight of each of the writer's rows."""
    cohort: Integers
    peers: Mask
    """Which of the cohort's rows are of the questioned passages' language and length."""
    sources: Integers
    """For each of the peers, a number for its writer or, where that is not known, for its text."""
    kindred: tuple[Integers, ...]
    """The places among the peers of each two with one source, and of each with itself."""
    peer_words: Integers
    mixed: bool
    """Whether most peers were joined from texts that may have several writers."""

    def questioned_length(self, words: int) -> int:
        return lengths.questioned_length(words, self.peer_words) if len(self.peer_words) else PASSAGE_WORDS


@dataclass(frozen=True)
class Layout:
    """A row for each of `groups`, and then one for each of `pieces`."""

    pool: Pool
    scope: Scope
    groups: dict[tuple[int, ...], int]
    """The row that sums these rows of the pool."""
    pieces: list[Document]
    cut: dict[int, range]
    """The rows that a row of the pool was cut into."""
    words: Integers
    letters: Integers
    cohorts: Integers
    """The rows that large cohorts are drawn from, so that they have most in common."""

    @classmethod
    def of(cls, pool: Pool, plans: Sequence[Plan]) -> "Layout":
        """The plans must share their scope and step."""
        words, step = pool.passages.words, plans[0].step
        cohorts = np.unique(np.concatenate([plan.cohort for plan in plans]))
        long = pool.has_wording(cohorts) & (words[cohorts] > lengths.CUT_ABOVE * step)
        writers = {plan.writer.tobytes(): plan.writer for plan in plans}.values()
        wanted = [
            *(group for rows in writers for group in _joined(pool, rows)),
            *((row,) for row in cohorts[~long].tolist()),
        ]
        groups = {group: number for number, group in enumerate(dict.fromkeys(wanted))}
        pieces: list[Document] = []
        cut = {}
        for row in cohorts[long].tolist():
            first = len(groups) + len(pieces)
            pieces += [on_ground(piece, plans[0].scope) for piece in lengths.pieces(pool.document(row), step)]
            cut[row] = range(first, len(groups) + len(pieces))
        sizes = [*(words[list(group)].sum() for group in groups), *(max(piece.words, 1) for piece in pieces)]
        letters = [*(pool.letters[list(group)].sum() for group in groups), *(piece.letters for piece in pieces)]
        serving = [(row, source) for source in cohorts.tolist() for row in cut.get(source) or [groups[(source,)]]]
        common = sorted(serving[index][0] for index in thinned([pool.passages.language[row] for _, row in serving]))
        return cls(
            pool, plans[0].scope, groups, pieces, cut, *(np.array(a, np.int64) for a in (sizes, letters, common))
        )

    def counts(self, whole: Mapping[str, Counts]) -> dict[str, Counts]:
        """`whole` has each view's counts of the pool's rows in the scope."""
        rows = self.pool.passages.rows(self.scope)
        members = np.searchsorted(rows, [row for group in self.groups for row in group]).astype(np.int32)
        sums = sparse_rows(np.ones(len(members), np.int32), members, offsets_of(map(len, self.groups)), len(rows))
        views = [VIEWS[name] for name in whole]
        cut = count_views(self.pieces, views, parsed=self.scope.parsed) if self.pieces else {}
        return {
            name: stack([_summed(sums, counts), *([cut[name]] if cut else [])], 1) for name, counts in whole.items()
        }

    def sides(self, plan: Plan) -> Sides:
        writer = np.array([self.groups[group] for group in _joined(self.pool, plan.writer)])
        weights = np.sqrt(self.words[writer] + 1.0)
        pairs = [(row, source) for source in plan.cohort.tolist() for row in self._rows_of(source)]
        cohort, sources = np.array(pairs, np.int64).reshape(-1, 2).T
        kept = np.isin(cohort, self.cohorts) | (len(cohort) <= MOST_PASSAGES)
        cohort, sources = cohort[kept], sources[kept]
        # Only the cohort in the questioned language stands to the writer as the questioned text does.
        peers = (self.pool.passages.language[sources] == plan.language) & plan.condition.has_cohort
        if peers.any():
            peers[peers] = lengths.peers(self.words[cohort[peers]])
        mixed = bool(2 * np.isin(sources[peers], self.pool.mixed).sum() > peers.sum())
        origins, words = self._origins(sources[peers]), self.words[cohort[peers]]
        return Sides(
            writer,
            weights / weights.sum(),
            cohort,
            peers,
            origins,
            np.nonzero(origins[:, None] == origins),
            words,
            mixed,
        )

    def _origins(self, rows: Integers) -> Integers:
        """Passages of one text are told apart only if the cohort has no other."""
        authors, works = self.pool.passages.author[rows], self.pool.passages.work[rows]
        choices = np.where(authors >= 0, -1 - authors, works), np.where(authors >= 0, -1 - works, works)
        return next((ids for ids in choices if len(np.unique(ids)) > 1), rows)

    def _rows_of(self, source: int) -> Sequence[int]:
        return self.cut.get(source) or [self.groups[(source,)]]


def _joined(pool: Pool, writer: Integers) -> list[tuple[int, ...]]:
    groups = lengths.known_groups(pool.passages.words[writer], pool.passages.language[writer].tolist())
    return [tuple(writer[group].tolist()) for group in groups]


def _summed(sums: csr_array, counts: Counts) -> Counts:
    return Counts(sums @ counts.matrix, counts.keys, sums @ counts.totals)
