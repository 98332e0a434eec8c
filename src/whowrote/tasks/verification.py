"""Did this one person write each questioned text?"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from whowrote.calibration.checks import copy_notes, known_notes, text_notes, translation_notes
from whowrote.calibration.ratio_checks import weigh
from whowrote.calibration.ratios import RatioCurves, wording
from whowrote.calibration.verdicts import Note
from whowrote.corpus import Corpus, Skipped, Source, abridged
from whowrote.errors import InputError
from whowrote.models.table import Ability
from whowrote.scoring.cohort.plans import Trial
from whowrote.scoring.cohort.pool import Pool, some_works, thinned
from whowrote.scoring.cohort.trials import measure
from whowrote.tasks.case import Case
from whowrote.tasks.options import Options

_WRITER = "the known writer"


@dataclass(frozen=True)
class Finding:
    id: str
    language: str
    words: int
    likelihood_ratio: float | None
    """How many times likelier the likeness is if the known writer wrote the text than if another did."""
    bounded: bool
    """Whether the ratio was held to the most that the calibration supports."""
    wording: str | None
    condition: str
    """`cohort` or `profiles`, followed by `across languages` where that holds."""
    cohort: int
    """How many passages by other writers in its language it was weighed against."""
    notes: tuple[str, ...]
    set_aside: int = 0
    """How many of its words were not judged, since a known or reference text has them too."""


@dataclass(frozen=True)
class Verification:
    method: str
    author: str | None
    documents: tuple[Finding, ...]
    skipped: tuple[Skipped, ...]
    pooled: tuple[str, ...] = ()
    """The names, of subfolders or files, whose texts were all taken to be the known writer's."""

    def to_dict(self) -> dict[str, Any]:
        documents = [asdict(finding) | {"notes": list(finding.notes)} for finding in self.documents]
        skipped = [entry.to_dict() for entry in self.skipped]
        writer = {"author": self.author, "pooled": list(self.pooled)}
        return {"method": self.method, **writer, "documents": documents, "skipped": skipped}


def read_case(
    known: Source, questioned: Source, reference: Source | None, options: Options, author: str | None
) -> Case:
    """With no `author`, no known text needs a name, but the names that there are must be seen."""
    by_id = isinstance(known, Mapping) and all(isinstance(text, str | os.PathLike) for text in known.values())
    return Case.read(known, questioned, reference, options, True if author is not None else False if by_id else None)


def verify(given: Case, author: str | None = None) -> Verification:
    """If the known texts have several authors, all but `author` join the cohort."""
    curves, pooled, known = ratio_curves(given.options), list[str](), None
    if given.known:
        author, pooled, known = _one_writer(given.known, author)
    elif given.saved:
        author = _chosen_author(author, given.saved.authors, given.name)
    case = replace(given, known=known, reference=given.reference and _cohort(given.reference))
    model = case.model
    assert model is not None
    texts, setup, remainders = model.known_, model.setup_, model.remainders(case.documents.questioned)
    pool = Pool.of_case(texts, texts.authors.index(author or _WRITER), setup.reference)
    rows = np.flatnonzero(pool.passages.author == pool.writer), np.flatnonzero(pool.passages.author != pool.writer)
    trials = [Trial(index, *rows) for index in range(len(remainders))]
    measures = measure(pool, trials, [rest for rest, _ in remainders], setup.views, setup.resources)
    common = [*known_notes(texts), *_pooling_notes(pooled), *translation_notes(case.options.translates)]
    copies, findings = copy_notes(texts, case.documents.questioned), []
    for index, (text, remainder, measured) in enumerate(zip(case.questioned.texts, remainders, measures, strict=True)):
        ratio, notes = weigh(measured, curves, setup, [*copies.get(index, ()), *text_notes(text, remainder), *common])
        value, bounded, words = (ratio.value, ratio.bounded, wording(ratio.value)) if ratio else (None, False, None)
        ground, said = (measured.plan.condition.value, measured.plan.cohort_size), tuple(note.text for note in notes)
        finding = Finding(text.id, text.language, text.words, value, bounded, words, *ground, said, remainder.set_aside)
        findings.append(finding)
    return Verification(case.options.chosen.name, author, tuple(findings), given.skipped, tuple(pooled))


def ratio_curves(options: Options) -> RatioCurves:
    options.chosen.require(Ability.VERIFIES, "is not calibrated for verification")
    return RatioCurves.load(options.resource_folder)


def _one_writer(known: Corpus, author: str | None) -> tuple[str | None, list[str], Corpus]:
    """The writer's name, the names pooled under it, and the texts: the writer's, and some of each other author's.

    Subfolders and files are often named for something other than a person, but a table or a sender says who wrote.
    """
    if author is None:
        senders = {text.metadata["sender"].casefold() for text in known.texts if "sender" in text.metadata}
        said = (t for t in known.texts if t.author_source == "stated" or (len(senders) > 1 and "sender" in t.metadata))
        stated = Corpus(tuple(said)).authors
        author, pooled = _chosen_author(None, stated, known.name), known.authors if len(known.authors) > 1 else []
        return author, pooled, Corpus(tuple(replace(text, author=author or _WRITER) for text in known.texts))
    if author.casefold() in map(str.casefold, known.unread_authors):
        first = next(entry for entry in known.skipped if (entry.author or "").casefold() == author.casefold())
        raise InputError(f"No text by {author} could be read in {known.name}. {first}")
    author, texts = _chosen_author(author, known.authors, known.name), [text for text in known.texts if text.author]
    texts.sort(key=lambda text: text.author or "")  # As in a saved model, so that the same works are chosen.
    theirs, works, languages = zip(*((t.author == author, t.work, t.language) for t in texts), strict=True)
    return author, [], Corpus(tuple(texts[index] for index in some_works(theirs, works, languages)))


def _cohort(reference: Corpus) -> Corpus:
    """Repeats count once. Each sender's messages stand together, since short ones are joined with their neighbours."""
    texts = sorted({text.text: text for text in reference.texts}.values(), key=lambda t: t.metadata.get("sender", ""))
    return Corpus(tuple(texts[index] for index in thinned([text.language for text in texts])))


def _pooling_notes(pooled: list[str]) -> list[Note]:
    said = f"The texts filed under {abridged(pooled, 20)} were pooled as one person's. Give --author to choose one."
    return [Note(said)] if pooled else []


def _chosen_author(author: str | None, authors: Sequence[str], name: str) -> str | None:
    if author is None and len(authors) <= 1:
        return authors[0] if authors else None
    for candidate in authors:
        if author is not None and candidate.casefold() == author.casefold():
            return candidate
    problem = "has several authors" if author is None else f'has no author "{author}"'
    raise InputError(f"{name} {problem}. Choose one with --author: {abridged(list(authors), 20)}.")
