"""Which texts lie near which, by Delta on the most frequent features."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from whowrote.arrays import Doubles, Integers
from whowrote.corpus import Text, abridged, plural
from whowrote.corpus.passages import LEAST_WORDS, join_short
from whowrote.corpus.readers import READERS
from whowrote.errors import InputError
from whowrote.features import Counts, Document
from whowrote.models.baselines.delta import DeltaModel, listed_words
from whowrote.progress import stage, track
from whowrote.scoring import DeltaScorer, Training
from whowrote.tasks.explore.counting import Counting, language_notes
from whowrote.tasks.explore.options import MapOptions
from whowrote.tasks.explore.projections import Plane, classical_scaling, principal_components
from whowrote.tasks.explore.trees import Tree, consensus, dendrogram

MOST_TEXTS = 2_000
_STEADY_WORDS = 1_000
_FILE_ENDINGS = set(READERS)
_LINK_WEIGHTS = (3, 2, 1)
"""What a text gives its nearest three in Eder's consensus network."""


class Sample(NamedTuple):
    """A text or a passage of one. Its name has stylo's form, Author_Title."""

    name: str
    id: str
    author: str | None
    words: int


@dataclass(frozen=True, eq=False)
class TextMap:
    samples: list[Sample]
    options: MapOptions
    counting: Counting
    notes: list[str]
    counts: Counts = field(repr=False)
    """A row a sample and a column a feature, by rank. It reaches past `mfw` as far as the sweep does."""
    documents: list[Document] = field(repr=False)

    @property
    def used(self) -> int:
        return min(self.options.mfw, len(self.counts.keys))

    @cached_property
    def features(self) -> list[str]:
        return self.counting.wordings(self.documents, self.counts.keys)

    @cached_property
    def distances(self) -> Doubles:
        return self._distances(self.used)

    @cached_property
    def nearest(self) -> list[int]:
        nearest: list[int] = _neighbours(self.distances)[:, 0].tolist()
        return nearest

    @cached_property
    def dendrogram(self) -> Tree:
        return dendrogram(self.distances, self.options.linkage)

    @cached_property
    def consensus(self) -> Tree:
        return consensus([tree for tree, _ in self._swept], self.options.strength)

    @cached_property
    def pca(self) -> Plane:
        with stage("Finding components"):
            return principal_components(self._scorer(self.used).known)

    @cached_property
    def mds(self) -> Plane:
        with stage("Scaling"):
            return classical_scaling(self.distances)

    @property
    def steps(self) -> list[int]:
        """The sweep, shrunk in proportion where the texts have too few features for it."""
        asked = np.array(self.options.steps)
        steps: list[int] = (
            np.unique(np.ceil(asked * min(asked[-1], len(self.counts.keys)) / asked[-1])).astype(int).tolist()
        )
        return steps

    def links(self) -> list[tuple[int, int, int]]:
        """The network's edges, each once: two samples and a weight."""
        weights: Counter[tuple[int, int]] = Counter()
        for _, neighbours in self._swept:
            for source, targets in enumerate(neighbours.tolist()):
                for target, weight in zip(targets, _LINK_WEIGHTS, strict=False):
                    weights[min(source, target), max(source, target)] += weight
        return [(*pair, weight) for pair, weight in sorted(weights.items())]

    def agreement(self) -> tuple[int, int]:
        """How many samples first join only their own author's in the dendrogram, and how many could."""
        authors = [sample.author for sample in self.samples]
        sizes = Counter(authors)
        joined = [
            {authors[other] for other in others} - {None} == {authors[leaf]}
            for leaf, others in self.dendrogram.companions().items()
            if authors[leaf] is not None and sizes[authors[leaf]] > 1
        ]
        return sum(joined), len(joined)

    @cached_property
    def _swept(self) -> list[tuple[Tree, Integers]]:
        tables = map(self._distances, track(self.steps, "Clustering"))
        return [(dendrogram(table, self.options.linkage), _neighbours(table)) for table in tables]

    def _scorer(self, features: int) -> DeltaScorer:
        """Each sample is a candidate of its own."""
        counts, samples = self.counts.columns(np.arange(len(self.counts.keys)) < features), np.arange(len(self.samples))
        return DeltaScorer(Training(self.counting.view, counts, samples, samples), self.options.distance)

    def _distances(self, features: int) -> Doubles:
        scorer = self._scorer(features)
        upper = np.triu(np.maximum(-scorer.scores(scorer.training.counts), 0), 1)
        distances: Doubles = upper + upper.T
        return distances


def map_texts(texts: Sequence[Text], options: MapOptions) -> TextMap:
    counting, size = Counting.of(options), options.passage_words
    delta = DeltaModel(options.distance, options.mfw, options.start_at, options.culling, options.words)
    delta.check_parameters()
    if delta.words is not None and counting.name != "words":
        raise InputError("A word list works with single words only. Drop --words, or drop --view and --size.")
    given = len(texts)
    if size:
        texts = _joined(texts, size if _passages(texts, size) > MOST_TEXTS else min(size // 2, LEAST_WORDS), size)
    _require_size(_passages(texts, size) if size else given)
    samples, documents = [], []
    for name, text, document in zip(_names(texts), texts, counting.documents(texts), strict=True):
        passages = document.passages(size) if size else [document]
        for number, passage in enumerate(passages, 1):
            samples.append(Sample(name + f"_{number}" * (len(passages) > 1), text.id, text.author, passage.words))
        documents += passages
    samples = _distinct(samples)
    counts = counting.count(documents)
    if delta.words is not None and counting.fold:  # The list must be spelt as the texts now are.
        languages = sorted({document.language for document in documents})
        delta = replace(
            delta, words=[Document(w, code).fold().text for w in listed_words(delta.words) for code in languages]
        )
    counts = counts.onto(replace(delta, mfw=max(delta.mfw, options.sweep[1])).chosen_words(counts))
    varies = np.ptp(counts.frequencies(), axis=0) > 0
    if varies.sum() < 2:
        raise InputError(
            f"Fewer than two {counting.name} are left that tell the texts apart. Lower --culling or --start-at, "
            "or give texts that differ."
        )
    notes = language_notes(texts)
    if len(texts) < given:
        notes.append(f"Each author's short texts were joined into passages of about {size:,} words.")
    if short := [sample.name for sample in samples if sample.words < _STEADY_WORDS]:
        notes.append(
            f"Under {_STEADY_WORDS:,} words, a text's place is unsteady. That holds for "
            f"{plural(len(short), 'text')}: {abridged(short, 3)}"
        )
    return TextMap(samples, options, counting, notes, counts.columns(varies), documents)


def _passages(texts: Sequence[Text], size: int) -> int:
    return sum(max(1, round(text.words / size)) for text in texts)


def _joined(texts: Sequence[Text], shortest: int, size: int) -> list[Text]:
    """Join each author's texts of under `shortest` words until they reach `size`. Those with no author stay apart."""
    sizes = [text.words if text.author and text.words < shortest else size for text in texts]
    groups = [
        [texts[index] for index in ids] for ids in join_short(sizes, [(t.author, t.language) for t in texts], size)
    ]
    return [
        Text(f"{first.id}+{len(rest)}", " ".join(text.text for text in (first, *rest)), first.author, first.language)
        if rest
        else first
        for first, *rest in groups
    ]


def _require_size(samples: int) -> None:
    if samples < 3:
        raise InputError(f"A map needs 3 texts or more, not {samples}. Add some, or cut them with --passage-words.")
    if samples > MOST_TEXTS:
        raise InputError(
            f"A map compares every pair of texts, so it takes at most {MOST_TEXTS:,}, not {samples:,}. "
            "Give fewer texts, or a larger --passage-words, which also joins each author's short texts."
        )


def _names(texts: Sequence[Text]) -> list[str]:
    """A file's folders are left out of its name, unless they alone tell it from another."""
    short = [_name(text, folders=False) for text in texts]
    uses = Counter(short)
    return [name if uses[name] == 1 else _name(text, folders=True) for name, text in zip(short, texts, strict=True)]


def _name(text: Text, folders: bool) -> str:
    title, path = text.id, PurePosixPath(text.id)
    if path.suffix.lower() in _FILE_ENDINGS:  # A table's id, such as 2020/03/01 or J.Smith, is no path.
        title = title.removesuffix(path.suffix) if folders else path.stem
    if not text.author:
        return title
    title = title.removeprefix(f"{text.author}/")
    return title if title.casefold().startswith(f"{text.author}_".casefold()) else f"{text.author}_{title}"


def _distinct(samples: Iterable[Sample]) -> list[Sample]:
    """Gephi and stylo know a sample by its name alone."""
    named: dict[str, Sample] = {}
    for sample in samples:
        name, copies = sample.name, 1
        while name in named:
            name = f"{sample.name}#{(copies := copies + 1)}"
        named[name] = sample._replace(name=name)
    return list(named.values())


def _neighbours(distances: Doubles) -> Integers:
    apart = distances + np.diag(np.full(len(distances), np.inf))
    return np.argsort(apart, axis=1, kind="stable")[:, : min(len(_LINK_WEIGHTS), len(distances) - 1)].copy()
