"""The page's questions. Each is one call of a public function."""

import json
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from whowrote.api.attribution import attribute
from whowrote.api.explore import explore_contrast, explore_map, explore_rolling
from whowrote.api.explore_results import ContrastResult, MapResult, RollingResult
from whowrote.api.verification import verify
from whowrote.corpus import Corpus
from whowrote.corpus.texts import abridged, plural
from whowrote.errors import InputError
from whowrote.report.case import render_report
from whowrote.report.listing import reading_limits
from whowrote.report.pages import environment
from whowrote.report.verification import LEGEND, shown_ratio
from whowrote.web.uploads import zipped

REPORT = "report.html"
_NUMBERS = ("mfw", "passage_words", "window", "segment")


@dataclass(frozen=True)
class Case:
    known: Corpus
    questioned: Corpus
    reference: Corpus
    choices: Mapping[str, str]
    """The page's form. A box that is not ticked is absent."""
    cache: bool

    @property
    def settings(self) -> dict[str, Any]:
        return {
            "reference": self.reference if self.reference.texts else None,
            "method": "surface" if "surface" in self.choices else None,
            "topic_free": "topic_free" in self.choices,
            "keep_typography": "keep_typography" in self.choices,
            "cache": self.cache,
        }

    def given(self, *names: str) -> dict[str, Any]:
        """The fields that are filled in, so that the others keep the public function's defaults."""
        filled = {name: value for name in names if (value := self.choices.get(name))}
        return {name: int(value) if name in _NUMBERS and value.isdecimal() else value for name, value in filled.items()}


@dataclass(frozen=True)
class Saved:
    label: str
    content: bytes


@dataclass(frozen=True)
class Outcome:
    files: Mapping[str, Saved]
    """By name. The page shows `REPORT`, and offers each for saving."""
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "files": [[name, saved.label] for name, saved in self.files.items()]}


def answer(case: Case) -> Outcome:
    if (question := _QUESTIONS.get(case.choices.get("question", ""))) is None:
        raise InputError(f"Choose one of the questions: {', '.join(_QUESTIONS)}.")
    return question(case)


def _attribute(case: Case) -> Outcome:
    known = _candidates(case)
    result = attribute(known, _filled(case.questioned), closed="closed" in case.choices, **case.settings)
    return _outcome(render_report(result), result)


def _verify(case: Case) -> Outcome:
    if author := case.choices.get("person") or None:
        known = _authored(case.known)
    else:
        texts = (
            replace(text, author_source="folder", metadata={}) for text in _filled(case.known).texts
        )  # Pooled, by choice.
        known = replace(case.known, texts=tuple(texts))
    result = verify(known, _filled(case.questioned), author=author, **case.settings)
    template = environment("whowrote.web").get_template("verification.html")
    limits = reading_limits({"Known": known, "Questioned": case.questioned})
    return _outcome(template.render(result=result, legend=LEGEND, ratio=shown_ratio, limits=limits), result)


def _map(case: Case) -> Outcome:
    questioned = case.questioned if case.questioned.texts else None
    known = case.known if questioned else _filled(case.known)
    result = explore_map(known, questioned, cache=case.cache, **case.given("kind", "view", "mfw", "passage_words"))
    tables = zipped([(name, content.encode()) for name, content in result.to_tables().items()])
    return _explored(result, {"tables.zip": Saved("For stylo and Gephi", tables)})


def _rolling(case: Case) -> Outcome:
    known = _candidates(case)
    text = tuple(text for text in _filled(case.questioned).texts if text.id == case.choices.get("text"))
    if not text:
        raise InputError("Choose the long text among the questioned ones.")
    closed = "closed" in case.choices
    return _explored(explore_rolling(known, Corpus(text), closed=closed, **case.given("window"), **case.settings))


def _contrast(case: Case) -> Outcome:
    known, questioned = _candidates(case), case.questioned if case.questioned.texts else None
    options = case.given("author", "against", "view", "segment")
    return _explored(explore_contrast(known, questioned=questioned, cache=case.cache, **options))


def _explored(result: MapResult | RollingResult | ContrastResult, more: Mapping[str, Saved] | None = None) -> Outcome:
    picture = Saved("Picture (SVG)", result.to_svg().encode())
    return _outcome(result.to_html(), result, {"picture.svg": picture, **(more or {})})


def _outcome(page: str, result: Any, more: Mapping[str, Saved] | None = None) -> Outcome:
    return Outcome(
        {
            REPORT: Saved("Save the report", page.encode()),
            # Excel needs the byte-order mark to read UTF-8.
            "result.csv": Saved("Table (CSV)", result.to_csv().encode("utf-8-sig")),
            **(more or {}),
            "result.json": Saved("Data (JSON)", json.dumps(result.to_dict(), ensure_ascii=False).encode()),
        }
    )


def _filled(shelf: Corpus) -> Corpus:
    if not shelf.texts:
        raise InputError(f"Add {shelf.name} first.")
    return shelf


def _authored(known: Corpus) -> Corpus:
    if lacking := [text.id for text in _filled(known).texts if text.author is None]:
        raise InputError(
            f"No author is given for {plural(len(lacking), 'known text')} ({abridged(lacking, 3)}). "
            "Fill in the table of known texts, or remove them."
        )
    return known


def _candidates(case: Case) -> Corpus:
    if len(authors := _authored(case.known).authors) < 2:
        raise InputError(
            f"All known texts are by {authors[0]}. Add another candidate's, or ask “Did this one person write it?”"
        )
    return case.known


_QUESTIONS: dict[str, Callable[[Case], Outcome]] = {
    "attribute": _attribute,
    "verify": _verify,
    "map": _map,
    "rolling": _rolling,
    "contrast": _contrast,
}
