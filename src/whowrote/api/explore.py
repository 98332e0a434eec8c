"""`explore_map`, `explore_rolling` and `explore_contrast`."""

from collections.abc import Sequence
from typing import Any

from whowrote.api.keywords import taking
from whowrote.corpus import Source, Text
from whowrote.errors import InputError
from whowrote.report.explore import ContrastResult, MapResult, RollingResult
from whowrote.tasks.case import Case
from whowrote.tasks.explore.contrast import Group, contrast, group_names, split_by_author
from whowrote.tasks.explore.mapping import map_texts
from whowrote.tasks.explore.options import ContrastOptions, MapOptions, RollingOptions
from whowrote.tasks.explore.rolling import roll
from whowrote.tasks.inputs import read_texts
from whowrote.tasks.options import Options, Stage


@taking(Stage.EXPLORING, MapOptions)
def explore_map(corpus: Source, questioned: Source | None = None, **options: Any) -> MapResult:
    """Which texts are alike? Authors only colour the picture.

    Parameters:
        corpus, questioned: Texts, and more that are shown with no author.

    >>> found = explore_map(demo / "known")
    >>> found.distances.shape == (len(found.samples), len(found.samples))
    True
    """
    chosen = MapOptions(**options)
    texts = read_texts("Corpus", corpus, chosen).texts + _unsigned("Questioned", questioned, chosen)
    return MapResult(**vars(map_texts(texts, chosen)))


@taking(Stage.ATTRIBUTING, RollingOptions)
def explore_rolling(
    known: Source, text: Source, *, marks: Sequence[str] = (), reference: Source | None = None, **options: Any
) -> RollingResult:
    """Who wrote which stretch of one long text?

    Parameters:
        known, reference: As in `attribute`.
        text: The long text.
        marks: Phrases at which to draw a line.

    >>> explore_rolling(demo / "known", min((demo / "questioned").iterdir()), window=100, method="surface").step
    25
    """
    case = Case.read(known, text, reference, chosen := RollingOptions(**options))
    return RollingResult(**vars(roll(case, chosen.window, chosen.step, [marks] if isinstance(marks, str) else marks)))


@taking(Stage.EXPLORING, ContrastOptions)
def explore_contrast(
    primary: Source, secondary: Source | None = None, *, questioned: Source | None = None, **options: Any
) -> ContrastResult:
    """What sets two groups of texts apart?

    Parameters:
        primary, secondary: The two groups. With no second one, both come from the first.
        questioned: Texts to place by the markers.

    >>> len(explore_contrast(demo / "known", author="Quill", top=5).preferred)
    5
    """
    chosen = ContrastOptions(**options)
    if secondary is None:
        ours, theirs = split_by_author(read_texts("Corpus", primary, chosen), chosen.author, chosen.against)
    elif chosen.author or chosen.against:
        raise InputError("--author and --against choose within one corpus. Drop them, or drop the second corpus.")
    else:
        names = group_names(primary, secondary)
        ours = Group(names[0], _unsigned("Primary", primary, chosen))
        theirs = Group(names[1], _unsigned("Secondary", secondary, chosen))
    return ContrastResult(**vars(contrast(ours, theirs, _unsigned("Questioned", questioned, chosen), chosen)))


def _unsigned(role: str, source: Source | None, options: Options) -> tuple[Text, ...]:
    return () if source is None else read_texts(role, source, options, authored=False).texts
