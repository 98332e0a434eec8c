"""Who wrote each questioned text?"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from whowrote.corpus import Corpus, Skipped, Text
from whowrote.corpus.texts import abridged, plural
from whowrote.errors import InputError
from whowrote.features.documents import Document
from whowrote.models.calibration import judge
from whowrote.models.comparison import Fit
from whowrote.models.fusion import FusionModel
from whowrote.models.known import Known
from whowrote.models.methods import FUSED
from whowrote.models.ridge import Doubles
from whowrote.models.saved import load_model, save_model
from whowrote.models.scopes import Scope
from whowrote.models.settings import Settings
from whowrote.progress import log
from whowrote.tasks.answers import Answer, Attribution, Candidate, Case
from whowrote.tasks.notes import UNCALIBRATED, Note, case_notes, copy_notes, length_notes, text_notes, unread_notes
from whowrote.unused import warn_unused

_DECIMALS = 6


def attribute(
    known: Corpus | Path,
    questioned: Corpus,
    reference: Corpus | None = None,
    settings: Settings | None = None,
    closed: bool = False,
    preparing: Callable[[Sequence[Corpus | None], Settings], list[list[Document]]] | None = None,
) -> Attribution:
    """`known` is a corpus or the path of a saved model. With `closed`, the author is taken to be a candidate.

    `preparing` takes the place of `prepare`, for the known, questioned and reference texts.
    """
    settings = settings or Settings()
    if isinstance(known, Path):
        stand_in, fits, settings = open_model(known, settings)
        _require_candidates(stand_in.authors, stand_in.unread, str(known))
    else:
        _require_candidates(known.authors, known.unread_authors, known.name)
    if not settings.fused:
        warn_unused(f"with the method {settings.chosen.name}", *["reference"] * bool(reference), *["closed"] * closed)
        reference, closed = None, False
    corpora = [None if isinstance(known, Path) else known, questioned, reference]
    known_documents, documents, others = (preparing or prepare)(corpora, settings)
    if isinstance(known, Corpus):
        stand_in, fits = as_known(known, known_documents, settings.fused), {}
    # Only the default model, with the known texts at hand, can set shared wording aside.
    unmended = not (settings.fused and stand_in.documents)
    copies = copy_notes(stand_in, documents, 0 if settings.fused else 0.5) if unmended else {}
    model = None
    if settings.fused:
        others += settings.reference_documents()
        model = FusionModel(stand_in, settings.topic_free, others, settings.resource_folder, fits)
        closed = closed and not stand_in.unread  # The writer may be the one who could not be read.
        answers = dict(_fused_answers(model, questioned.texts, documents, copies, settings, closed))
    else:
        assert isinstance(known, Corpus)
        answers = dict(_other_answers(known_documents, known, questioned.texts, documents, copies, settings))
    skipped = all_skipped(known, questioned, reference)
    case = Case(settings, closed, corpora[0], questioned, documents, reference, model)
    return Attribution(settings.chosen.name, tuple(answers[index] for index in sorted(answers)), skipped, case)


def train(known: Corpus, path: str | Path, settings: Settings) -> None:
    if not settings.fused:
        raise InputError(f"Only the methods {' and '.join(FUSED)} can be saved. Give others the known texts each time.")
    counted = as_known(known, settings.documents(known.texts))
    save_model(FusionModel(counted, settings.topic_free), settings.fixed(), path)


def as_known(corpus: Corpus, documents: Sequence[Document], own_wording: bool = True) -> Known:
    known = Known.of(documents, [text.author for text in corpus.texts], own_wording)
    return replace(known, unread=corpus.unread_authors)


def needed_probability(candidates: int) -> float:
    """How likely a candidate must be, outsiders considered, to be named.

    An outsider resembles one of few candidates more easily than one of many. At this bar, under a fifth of outsiders'
    texts were given to someone in the calibration's cases, whatever the number of candidates.
    """
    return 0.5 + 0.45 / candidates


def prepare(corpora: Sequence[Corpus | None], settings: Settings) -> list[list[Document]]:
    """Each corpus as documents, made in one go so that each language's parser starts once."""
    texts = [corpus.texts if corpus else () for corpus in corpora]
    documents = iter(settings.documents([text for own in texts for text in own]))
    return [[next(documents) for _ in own] for own in texts]


def open_model(path: Path, settings: Settings) -> tuple[Known, dict[Scope, Fit], Settings]:
    stand_in, fits, fixed = load_model(path)
    settings = settings.under(fixed, path)
    log.info(f"Known: a {settings.method} model of {plural(len(stand_in.authors), 'author')}")
    return stand_in, fits, settings


def all_skipped(known: Corpus | Path, questioned: Corpus, reference: Corpus | None) -> tuple[Skipped, ...]:
    others = [
        Skipped(entry.id, f"{entry.reason} (among the {role} texts)")
        for role, corpus in (("known", known), ("reference", reference))
        if isinstance(corpus, Corpus)
        for entry in corpus.skipped
    ]
    return (*questioned.skipped, *others)


def _require_candidates(authors: Sequence[str], unread: Sequence[str], name: str) -> None:
    if not authors:
        raise InputError(f"No author is named in {name}. Read known texts with their authors.")
    if len(authors) < 2 and unread:
        raise InputError(
            f"{name} has one candidate only ({authors[0]}), since no text by {abridged(list(unread))} could be read. "
            "`whowrote read` shows why."
        )
    if len(authors) < 2:
        raise InputError(
            f"{name} has one candidate only ({authors[0]}). Give each of two or more authors a subfolder, or name the "
            "files Author_Title.txt. To ask whether this one person wrote a text, use `whowrote verify`."
        )


def _fused_answers(
    model: FusionModel,
    texts: Sequence[Text],
    documents: list[Document],
    copies: Mapping[int, Note],
    settings: Settings,
    closed: bool,
) -> Iterator[tuple[int, Answer]]:
    for scoring in model.score(documents):
        judgement, by_tier = judge(model, scoring), case_notes(model, scoring, settings)
        tiers = [scoring.tier_of(author) for author in range(len(model.known.authors))]
        for row, (index, remainder) in enumerate(zip(scoring.indices, scoring.remainders, strict=True)):
            shares = judgement.probabilities[row]
            tier = tiers[shares.argmax()]
            notes = [*filter(None, [copies.get(index)]), *text_notes(texts[index], remainder), *by_tier[tier]]
            outsider = 0.0 if closed else round(float(judgement.outsider[row]), _DECIMALS)
            needed = needed_probability(len(scoring.tiers[tier].members))
            answer = _answer(texts[index], model.known.authors, shares, outsider, notes, needed)
            yield index, replace(answer, set_aside=sum(remainder.shared.values())) if remainder.shared else answer


def _other_answers(
    known_documents: list[Document],
    known: Corpus,
    texts: Sequence[Text],
    documents: list[Document],
    copies: Mapping[int, Note],
    settings: Settings,
) -> Iterator[tuple[int, Answer]]:
    from whowrote.models.scoring import class_probabilities

    estimator = settings.estimator()
    estimator.fit(known_documents, [text.author for text in known.texts])
    authors, common = list(map(str, estimator.classes_)), [*unread_notes(known.unread_authors), Note(UNCALIBRATED)]
    for index, row in enumerate(class_probabilities(estimator, documents)):
        notes = [*filter(None, [copies.get(index)]), *length_notes(documents[index]), *common]
        yield index, _answer(texts[index], authors, row, None, notes, 0)


def _answer(
    text: Text, authors: Sequence[Any], row: Doubles, outsider: float | None, notes: list[Note], needed: float
) -> Answer:
    order = np.argsort(-row, kind="stable").tolist()
    ranking = tuple(map(Candidate, [authors[index] for index in order], row[order].tolist()))
    withheld, incomplete = any(note.withholds for note in notes), any(note.incomplete for note in notes)
    named = not withheld and ranking[0].probability * (1 - (outsider or 0)) >= needed
    author, said = ranking[0].author if named else None, tuple(dict.fromkeys(note.text for note in notes))
    return Answer(text.id, text.language, text.words, author, outsider, ranking, said, withheld, incomplete)
