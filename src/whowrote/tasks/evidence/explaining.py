"""Puts a text's evidence together, and picks the features that are worth a reader's time."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from whowrote.calibration.verdicts import Answer
from whowrote.features import VIEWS, SparseView, sparse_view
from whowrote.features.wording import pieces
from whowrote.models.table import Ability
from whowrote.progress import stage
from whowrote.scoring.comparison import Scored, in_weighted_passages
from whowrote.tasks.attribution import Attribution
from whowrote.tasks.evidence.contributions import share_out
from whowrote.tasks.evidence.known_side import KnownSide
from whowrote.tasks.evidence.places import Reading
from whowrote.tasks.evidence.records import Evidence, Feature, Sentence, Vote

FAVOURING, AGAINST = 8, 4
"""How many features are listed."""
TREES = 2
SAVED = (
    "A saved model holds counts and not texts. It has no known sentences to quote, and cannot name the features that "
    "the questioned text lacks."
)
_CONSIDERED, _MOST_OF_VIEW, _QUOTES = 12, 3, 2
_HANDICAP = 0.4
"""Whole words are listed sooner than their fragments, and habits sooner than single cases, unless far weaker."""


def explain(result: Attribution, indices: Sequence[int]) -> list[Evidence]:
    """The evidence for the texts at these places in `result.documents`."""
    case = result.case
    case.options.chosen.require(Ability.EXPLAINS, "gives no evidence")
    assert case.model is not None
    sides: dict[int, KnownSide] = {}
    found = {}
    with stage("Gathering evidence", len(indices)) as advance:
        for scoring in case.model.scorings([case.documents.questioned[index] for index in indices]):
            for row, place in enumerate(scoring.indices):
                answer = result.documents[indices[place]]
                pair = (case.model.known_.authors.index(candidate.author) for candidate in answer.ranking[:2])
                scored = scoring.tiers[scoring.tier_of(*pair)]
                if id(scored.comparison) not in sides:
                    sides[id(scored.comparison)] = KnownSide(scored.comparison, case.known)
                found[place] = _Explanation(answer, scored, row, sides[id(scored.comparison)]).evidence()
                advance(1)
    return [found[place] for place in range(len(indices))]


class _Explanation:
    def __init__(self, answer: Answer, scored: Scored, row: int, side: KnownSide) -> None:
        self.answer, self.scored, self.row, self.side = answer, scored, row, side
        self.document, comparison = scored.documents[row], scored.comparison
        numbers = {author: number for number, author in enumerate(side.names)}
        self.ranked = {author: numbers[author] for author, _ in answer.ranking if author in numbers}
        self.pair = dict(list(self.ranked.items())[:2])
        parsed = self.document.parse is not None
        passages, sizes, _ = in_weighted_passages([self.document])
        self.reading = Reading(passages, parsed and comparison.scope.parsed)
        counts, boundaries = comparison.count(passages, parsed), side.boundaries(*self.pair.values())
        self.shares = {
            view: share_out(side.ridges[view], weight, boundaries[view], self.reading, counts[view], sizes)
            for view, weight in scored.weights.items()
        }

    def evidence(self) -> Evidence:
        scored, authors = self.scored, self.side.names
        first, second = self.pair.values()
        scores = {view: scored.by_view[view][self.row] for view in scored.weights}
        votes = [
            Vote(view, VIEWS[view].topical, w, authors[scores[view].argmax()], w * float(row[first] - row[second]))
            for (view, w), row in zip(scored.weights.items(), scores.values(), strict=True)
        ]
        favouring, against = self._listed(1, FAVOURING), self._listed(-1, AGAINST)
        everything = sum(float(shares.features.sum()) for shares in self.shares.values())
        return Evidence(
            id=self.answer.id,
            first=authors[first],
            second=authors[second],
            lead=sum(vote.contribution for vote in votes),
            favouring=favouring,
            against=against,
            others=everything - sum(feature.contribution for feature in favouring + against),
            features=sum(int(np.count_nonzero(shares.features)) for shares in self.shares.values()),
            baseline=sum(shares.baseline for shares in self.shares.values()),
            grammar=self._grammar(),
            votes=sorted(votes, key=lambda vote: -vote.weight),
            topic_free=[authors[one] for one in np.argsort(-scored.fused(topical=False)[self.row], kind="stable")],
            sentences=self._sentences(),
            across=scored.comparison.scope.across,
            notes=[] if self.side.known.documents else [SAVED],
        )

    def _listed(self, sign: int, most: int) -> list[Feature]:
        """The strongest features on one side, less those that repeat a word or mark of a stronger one."""
        pool = [
            (abs(shares.features[column]) * _HANDICAP ** (sparse_view(view).fragments + once), view, column)
            for view, shares in self.shares.items()
            if isinstance(VIEWS[view], SparseView)
            for column in self._strongest(view, sign, _CONSIDERED, present=not self.side.known.documents)
            for once in [int(shares.counts[column] == 1)]
        ]
        listed: list[Feature] = []
        covered: set[str] = set()
        taken: Counter[str] = Counter()
        for _, view, column in sorted(pool, reverse=True):
            definition = sparse_view(view)
            # The views of fragments share one allowance.
            group = "" if definition.fragments else view
            if len(listed) == most or taken[group] == (_MOST_OF_VIEW if group else 1):
                continue
            gram = self._gram(view, column)
            about = pieces(definition.wording(gram))
            inside = definition.fragments and any(piece in other for piece in about for other in covered)
            if gram.strip() and not inside and not about & covered:
                covered |= about
                taken[group] += 1
                listed.append(self._feature(view, column, gram))
        return sorted(listed, key=lambda feature: -abs(feature.contribution))

    def _strongest(self, view: str, sign: int, most: int, present: bool) -> list[int]:
        shares = self.shares[view]
        strength = sign * shares.features
        columns = np.flatnonzero((strength > 0) & ((shares.counts > 0) | (not present)))
        if len(columns) > most:
            columns = columns[np.argpartition(-strength[columns], most)[:most]]
        return sorted(columns.tolist(), key=lambda column: -strength[column])

    def _grammar(self) -> list[Feature]:
        view = "DT-grams"
        if view not in self.shares:
            return []
        columns = self._strongest(view, 1, 10 * TREES, present=True)
        used = [column for column in columns if self.shares[view].frequent[column]][:TREES]
        return [self._feature(view, column, self._gram(view, column)) for column in used]

    def _gram(self, view: str, column: int) -> str:
        if not self.shares[view].counts[column]:
            return self.side.gram(view, column)
        return self.reading.gram(view, self.reading.find(view, self.side.only(view, column)))

    def _feature(self, view: str, column: int, gram: str) -> Feature:
        shares, rates = self.shares[view], self.side.rates(view, column)
        count = int(shares.counts[column])
        found = self.reading.find(view, self.side.only(view, column))
        known = {author: self.side.quote(view, column, number) for author, number in self.pair.items()}
        return Feature(
            view=view,
            gram=gram,
            wording=sparse_view(view).wording(gram),
            contribution=float(shares.features[column]),
            count=count,
            frequent=bool(shares.frequent[column]),
            rate=1000 * count / max(self.document.words, 1),
            rates={author: float(rates[number]) for author, number in self.ranked.items()},
            quotes=self.reading.quotes(view, found, self.answer.id, _QUOTES),
            known_quotes={author: quote for author, quote in known.items() if quote},
        )

    def _sentences(self) -> list[Sentence]:
        contributions = np.sum([shares.sentences for shares in self.shares.values()], axis=0)
        densities = contributions / np.diff(self.reading.edges)
        leans = np.clip(densities / ((np.quantile(np.abs(densities), 0.9) if len(densities) else 0) or 1), -1, 1)
        return list(map(Sentence, self.reading.sentences(), contributions.tolist(), leans.tolist()))
