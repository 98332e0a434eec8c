"""The page's questions. Each is one call of a public function."""

import json
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from whowrote.api.attribution import attribute, verify
from whowrote.api.explore import explore_contrast, explore_map, explore_rolling
from whowrote.corpus import Corpus, abridged, plural
from whowrote.errors import InputError
from whowrote.report.attribution import LEGEND, shown_ratio
from whowrote.report.case import render_report
from whowrote.report.explore import ContrastResult, MapResult, RollingResult
from whowrote.report.listing import reading_limits
from whowrote.report.pages import environment
from whowrote.report.result import Result
from whowrote.tasks.options import Options, Stage, python_keywords
from whowrote.web.uploads import zipped

REPORT = "report.html"
STAGES = {"attribute": Stage.ATTRIBUTING, "rolling": Stage.ATTRIBUTING, "verify": Stage.VERIFYING}
STAGES |= {"map": Stage.EXPLORING, "contrast": Stage.EXPLORING}
_NUMBERS = ("mfw", "passage_words", "window", "segment")


@dataclass(frozen=True)
class Form:
    known: Corpus
    questioned: Corpus
    reference: Corpus
    choices: Mapping[str, str]
    """The fields' values. A box that is not ticked is absent."""
    cache: bool
    """False where the server was started with --no-cache."""

    @property
    def options(self) -> dict[str, Any]:
        """Those of the shared options that are set, and that the question takes."""
        stages = STAGES[self.choices["question"]]
        shown = {option.spelling(name): option for name, option in Options.declared(stages).items() if option.label}
        typed = {name: _read(value, shown[name].default) for name, value in self.given(*shown).items()}
        quick = {"method": "surface"} if "surface" in self.choices and Stage.MODELLING in stages else {}
        return python_keywords(typed) | quick | ({} if self.cache else {"cache": False})

    @property
    def cohort(self) -> Corpus | None:
        return self.reference if self.reference.texts else None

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


def answer(form: Form) -> Outcome:
    if (question := _QUESTIONS.get(form.choices.get("question", ""))) is None:
        raise InputError(f"Choose one of the questions: {', '.join(_QUESTIONS)}.")
    return question(form)


def _attribute(form: Form) -> Outcome:
    known = _candidates(form)
    result = attribute(known, _filled(form.questioned), reference=form.cohort, **form.options)
    return _outcome(render_report(result), result)


def _verify(form: Form) -> Outcome:
    if author := form.choices.get("person") or None:
        known = _authored(form.known)
    else:
        pooled = (replace(text, author_source="folder", metadata={}) for text in _filled(form.known).texts)
        known = replace(form.known, texts=tuple(pooled))
    result = verify(known, _filled(form.questioned), author=author, reference=form.cohort, **form.options)
    template = environment("whowrote.web").get_template("verification.html")
    limits = reading_limits({"Known": known, "Questioned": form.questioned})
    return _outcome(template.render(result=result, legend=LEGEND, ratio=shown_ratio, limits=limits), result)


def _map(form: Form) -> Outcome:
    questioned = form.questioned if form.questioned.texts else None
    known = form.known if questioned else _filled(form.known)
    result = explore_map(known, questioned, **form.options, **form.given("kind", "view", "mfw", "passage_words"))
    tables = zipped([(name, content.encode()) for name, content in result.to_tables().items()])
    return _explored(result, {"tables.zip": Saved("For stylo and Gephi", tables)})


def _rolling(form: Form) -> Outcome:
    known = _candidates(form)
    text = tuple(text for text in _filled(form.questioned).texts if text.id == form.choices.get("text"))
    if not text:
        raise InputError("Choose the long text among the questioned ones.")
    return _explored(
        explore_rolling(known, Corpus(text), reference=form.cohort, **form.given("window"), **form.options)
    )


def _contrast(form: Form) -> Outcome:
    known, questioned = _candidates(form), form.questioned if form.questioned.texts else None
    options = form.given("author", "against", "view", "segment")
    return _explored(explore_contrast(known, questioned=questioned, **form.options, **options))


def _explored(result: MapResult | RollingResult | ContrastResult, more: Mapping[str, Saved] | None = None) -> Outcome:
    picture = Saved("Picture (SVG)", result.to_svg().encode())
    return _outcome(result.to_html(), result, {"picture.svg": picture, **(more or {})})


def _outcome(page: str, result: Result, more: Mapping[str, Saved] | None = None) -> Outcome:
    return Outcome(
        {
            REPORT: Saved("Save the report", page.encode()),
            # Excel needs the byte-order mark to read UTF-8.
            "result.csv": Saved("Table (CSV)", result.to_csv().encode("utf-8-sig")),
            **(more or {}),
            "result.json": Saved("Data (JSON)", json.dumps(result.to_dict(), ensure_ascii=False).encode()),
        }
    )


def _read(typed: str, default: Any) -> Any:
    try:
        return type(default)(typed)
    except ValueError as error:
        raise InputError(f'"{typed}" is not a number. Give one such as {default}.') from error


def _filled(corpus: Corpus) -> Corpus:
    if not corpus.texts:
        raise InputError(f"Add {corpus.name} first.")
    return corpus


def _authored(known: Corpus) -> Corpus:
    if lacking := [text.id for text in _filled(known).texts if text.author is None]:
        raise InputError(
            f"No author is given for {plural(len(lacking), 'known text')} ({abridged(lacking, 3)}). "
            "Fill in the table of known texts, or remove them."
        )
    return known


def _candidates(form: Form) -> Corpus:
    if len(authors := _authored(form.known).authors) < 2:
        raise InputError(
            f"All known texts are by {authors[0]}. Add another candidate's, or ask “Did this one person write it?”"
        )
    return form.known


_QUESTIONS: dict[str, Callable[[Form], Outcome]] = {
    "attribute": _attribute,
    "verify": _verify,
    "map": _map,
    "rolling": _rolling,
    "contrast": _contrast,
}
