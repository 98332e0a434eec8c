"""An attribution and its evidence as one HTML file, with no script and nothing to fetch."""

from collections import Counter
from pathlib import Path

from whowrote.errors import InputError
from whowrote.features import VIEWS
from whowrote.features.wording import parts
from whowrote.models.table import Ability
from whowrote.report.arcs import draw
from whowrote.report.evidence import amount, runs
from whowrote.report.listing import reading_limits
from whowrote.report.pages import environment
from whowrote.report.tables import note_holders, shown
from whowrote.storage import user_path, write_text
from whowrote.tasks import provenance
from whowrote.tasks.attribution import Attribution
from whowrote.tasks.evidence import Evidence, explain

DETAILED_TEXTS = 20
COLOURED_CHARACTERS = 12_000
LISTED_TEXTS = 100
"""Known and reference texts have their own checksums in the report up to this many."""


def write_report(result: Attribution, path: str | Path) -> None:
    path = user_path(path)
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report cannot be saved as {path}. End its name in .html.")
    write_text(path, render_report(result))


def render_report(result: Attribution) -> str:
    case = result.case
    detailed = range(min(len(result.documents), DETAILED_TEXTS))
    evidence = explain(result, detailed) if case.options.chosen.can(Ability.EXPLAINS) else [None] * len(detailed)
    roles = {"Known": case.known, "Questioned": case.questioned, "Reference": case.reference}
    corpora = {role: corpus for role, corpus in roles.items() if corpus}
    template = environment().overlay(finalize=_harmless).get_template("case.html")
    return template.render(
        result=result,
        case=case,
        details=list(zip(result.documents, evidence, strict=False)),
        tally=Counter((answer.author is not None, answer.verdict) for answer in result.documents).most_common(),
        notes=note_holders((answer.id, answer.notes) for answer in result.documents),
        corpora=corpora,
        reading_limits=reading_limits(corpora),
        translated=any(
            d.language != t.language for d, t in zip(case.documents.questioned, case.questioned.texts, strict=True)
        ),
        provenance=provenance,
        listed_texts=LISTED_TEXTS,
        amount=amount,
        coloured=_coloured,
        views=VIEWS,
        draw=draw,
        parts=parts,
        runs=runs,
    )


def _harmless(value: object) -> object:
    """A file's name may hold characters that would turn the words after it round."""
    return shown(value) if type(value) is str else value


def _coloured(evidence: Evidence) -> list[int]:
    """Which sentences are shown: the text's opening, and those that are quoted."""
    features = evidence.favouring + evidence.against + evidence.grammar
    chosen = {quote.sentence for feature in features for quote in feature.quotes if quote.sentence is not None}
    room = COLOURED_CHARACTERS
    for place, sentence in enumerate(evidence.sentences):
        if room <= 0:
            break
        chosen.add(place)
        room -= len(sentence.text)
    return sorted(chosen)
