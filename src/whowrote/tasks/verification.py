"""Did this one person write each questioned text?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from whowrote.corpus import Corpus, Skipped, Text
from whowrote.corpus.texts import abridged
from whowrote.errors import InputError
from whowrote.features.documents import Document
from whowrote.models.known import Known
from whowrote.models.methods import FUSED
from whowrote.models.settings import Settings
from whowrote.models.sharing import Sources, set_aside
from whowrote.models.verification.plans import Plan, Trial
from whowrote.models.verification.pool import Pool, some_works, thinned
from whowrote.models.verification.ratios import Calibration, Ratio, wording
from whowrote.models.verification.trials import Measure, measure
from whowrote.tasks.attribution import all_skipped, open_model, prepare
from whowrote.tasks.notes import Note, copy_notes, known_notes, text_notes
from whowrote.tasks.verification_notes import weigh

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


def verify(
    known: Corpus | Path,
    questioned: Corpus,
    reference: Corpus | None = None,
    settings: Settings | None = None,
    author: str | None = None,
) -> Verification:
    """`known` is a corpus or the path of a saved model. If it has several authors, all but `author` join the cohort."""
    settings = settings or Settings()
    require_method(settings)
    calibration = Calibration.load(settings.resource_folder)
    own = None
    pooled: list[str] = []
    if isinstance(known, Path):
        stand_in, _, settings = open_model(known, settings)
        author = _chosen_author(author, stand_in.authors, str(known))
    else:
        author, pooled, own = _one_writer(known, author)
    known_documents, documents, cohort = prepare([own, questioned, reference and _cohort(reference)], settings)
    if own is not None:
        stand_in = Known.of(known_documents, [text.author for text in own.texts])
    cohort += settings.reference_documents()
    remainders = set_aside(documents, stand_in.sources, Sources.of_reference(cohort))
    measures = _measures(stand_in, author or _WRITER, cohort, [rest for rest, _ in remainders], settings)
    copies = {} if stand_in.documents else copy_notes(stand_in, documents, 0)
    common, findings = [*known_notes(replace(stand_in, unread=())), *_pooling_notes(pooled)], []
    for index, (text, remainder, measured) in enumerate(zip(questioned.texts, remainders, measures, strict=True)):
        given = [*filter(None, [copies.get(index)]), *text_notes(text, remainder), *common]
        ratio, notes = weigh(measured, calibration, settings, given, offered=bool(cohort))
        findings.append(_finding(text, measured.plan, ratio, notes, sum(remainder.shared.values())))
    skipped = all_skipped(known, questioned, reference)
    return Verification(settings.chosen.name, author, tuple(findings), skipped, tuple(pooled))


def _measures(
    known: Known, writer: str, reference: list[Document], documents: list[Document], settings: Settings
) -> list[Measure]:
    pool = Pool.of_case(known, known.authors.index(writer), reference)
    rows = np.flatnonzero(pool.passages.author == pool.writer), np.flatnonzero(pool.passages.author != pool.writer)
    trials = [Trial(index, *rows) for index in range(len(documents))]
    return measure(pool, trials, documents, settings.topic_free, settings.resource_folder)


def require_method(settings: Settings) -> None:
    if not settings.fused:
        raise InputError(f"Verification is calibrated for {' and '.join(FUSED)} only. Use one of them.")


def _finding(text: Text, plan: Plan, ratio: Ratio | None, notes: list[Note], set_aside: int) -> Finding:
    value, bounded, words = (ratio.value, ratio.bounded, wording(ratio.value)) if ratio else (None, False, None)
    said = tuple(note.text for note in notes)
    return Finding(
        text.id,
        text.language,
        text.words,
        value,
        bounded,
        words,
        plan.condition.value,
        plan.cohort_size,
        said,
        set_aside,
    )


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
    own, works, languages = zip(*((text.author == author, text.work, text.language) for text in texts), strict=True)
    return author, [], Corpus(tuple(texts[index] for index in some_works(own, works, languages)))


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
