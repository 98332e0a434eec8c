"""`explore_map`, `explore_rolling` and `explore_contrast`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from whowrote.api.keywords import taking
from whowrote.corpus import Source, Text
from whowrote.errors import InputError
from whowrote.features.view import SparseView
from whowrote.models.baselines.delta import DeltaModel
from whowrote.report.explore import ContrastResult, MapResult, RollingResult
from whowrote.tasks.case import Case
from whowrote.tasks.explore.contrast import Group, contrast, group_names, split_by_author
from whowrote.tasks.explore.counting import Counting
from whowrote.tasks.explore.mapping import MapOptions, map_texts
from whowrote.tasks.explore.rolling import roll
from whowrote.tasks.inputs import read_texts
from whowrote.tasks.options import Options, Stage


@taking(Stage.EXPLORING)
def explore_map(
    corpus: Source, questioned: Source | None = None, *, kind: str = "dendrogram", view: str | SparseView = "words",
    size: int | None = None, distance: Literal["burrows", "eder", "cosine"] = "cosine", mfw: int = 500,
    start_at: int = 1, culling: float = 0, words: str | Path | Sequence[str] | None = None, linkage: str = "ward",
    sweep: tuple[int, int, int] = (100, 1000, 100), strength: float = 0.5, passage_words: int | None = None,
    **options: Any,
) -> MapResult:  # fmt: skip
    """Which texts are alike? Authors only colour the picture.

    Parameters:
        corpus, questioned: Texts, and more that are shown with no author.
        kind: The picture: "dendrogram", "consensus", "pca" or "mds".
        view, size: What to count, and the size of its n-grams if not the view's own.
        distance, mfw, start_at, culling, words: The kind of Delta and its features, as in stylo.
        linkage: How groups join: "ward", "average", "complete" or "single".
        sweep, strength: The least and greatest `mfw` of a consensus with the step, and the share that must agree.
        passage_words: Cut texts into passages of about so many words.

    >>> found = explore_map(demo / "known")
    >>> found.distances.shape == (len(found.samples), len(found.samples))
    True
    """
    chosen, delta = Options(**options), DeltaModel(distance, mfw, start_at, culling, words)
    drawing, counting = (
        MapOptions(kind, delta, linkage, sweep, strength, passage_words),
        Counting.of(view, size, chosen),
    )
    texts = read_texts("Corpus", corpus, chosen).texts + _unsigned("Questioned", questioned, chosen)
    return MapResult(**vars(map_texts(texts, counting, drawing)))


@taking(Stage.ATTRIBUTING)
def explore_rolling(
    known: Source, text: Source, *, window: int | None = None, step: int | None = None, marks: Sequence[str] = (),
    reference: Source | None = None, **options: Any,
) -> RollingResult:  # fmt: skip
    """Who wrote which stretch of one long text?

    Parameters:
        known, reference: As in `attribute`.
        text: The long text.
        window: Words in a window. None is a tenth of the text, from 250 to 2,000.
        step: Words between windows. None is a quarter of one.
        marks: Phrases at which to draw a line.

    >>> explore_rolling(demo / "known", min((demo / "questioned").iterdir()), window=100, method="surface").step
    25
    """
    case = Case.read(known, text, reference, Options(**options))
    return RollingResult(**vars(roll(case, window, step, [marks] if isinstance(marks, str) else marks)))


@taking(Stage.EXPLORING)
def explore_contrast(
    primary: Source, secondary: Source | None = None, *, author: str | None = None, against: str | None = None,
    questioned: Source | None = None, view: str | SparseView = "words", size: int | None = None,
    segment: int | None = None, top: int = 100, **options: Any,
) -> ContrastResult:  # fmt: skip
    """What sets two groups of texts apart?

    Parameters:
        primary, secondary: The two groups. With no second one, both come from the first.
        author, against: Within one corpus, the author to set apart, and the other one. None is all the rest.
        questioned: Texts to place by the markers.
        view, size: What to count, and the size of its n-grams if not the view's own.
        segment: Words in a segment. None suits the smaller group, from 100 to 2,000.
        top: How many markers each side gets.

    >>> len(explore_contrast(demo / "known", author="Quill", top=5).preferred)
    5
    """
    chosen = Options(**options)
    counting = Counting.of(view, size, chosen)
    if secondary is None:
        ours, theirs = split_by_author(read_texts("Corpus", primary, chosen), author, against)
    elif author or against:
        raise InputError("--author and --against choose within one corpus. Drop them, or drop the second corpus.")
    else:
        names = group_names(primary, secondary)
        ours = Group(names[0], _unsigned("Primary", primary, chosen))
        theirs = Group(names[1], _unsigned("Secondary", secondary, chosen))
    placed = _unsigned("Questioned", questioned, chosen)
    return ContrastResult(**vars(contrast(ours, theirs, placed, counting, segment, top)))


def _unsigned(role: str, source: Source | None, options: Options) -> tuple[Text, ...]:
    return () if source is None else read_texts(role, source, options, authored=False).texts
