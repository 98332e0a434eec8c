"""A case: the texts of a question, the documents made of them, and the model of the known ones."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Self, cast

from whowrote.corpus import Corpus, Skipped, Source, Text, language_code, plural, read_corpus
from whowrote.features import Document, as_documents
from whowrote.models.fusion import FusionModel
from whowrote.models.saved import SavedTexts, is_saved_model, load_model
from whowrote.models.table import Ability
from whowrote.progress import log
from whowrote.scoring import KnownTexts
from whowrote.storage import user_path
from whowrote.tasks.inputs import parse_options, read_texts
from whowrote.tasks.options import Options
from whowrote.unused import await_use, mark_used, warn_unused


class Documents(NamedTuple):
    known: list[Document]
    questioned: list[Document]
    reference: list[Document]


@dataclass(frozen=True)
class Case:
    options: Options
    known: Corpus | None
    """None where `saved` stands for the known texts."""
    questioned: Corpus
    reference: Corpus | None = None
    saved: SavedTexts | None = None
    prepared: Documents | None = None
    """The documents, if they are not to be made from the corpora."""

    @classmethod
    def read(
        cls, known: Source, questioned: Source, reference: Source | None, options: Options, authored: bool | None = True
    ) -> Self:
        """`known` may be the path of a saved model. `authored` is that of `read_texts`, for the known texts."""
        saved, corpus = None, None
        if isinstance(known, str | os.PathLike) and is_saved_model(path := user_path(known)):
            saved = load_model(path, options.resource_folder)
            options = options.under(saved.header["options"], path)
            log.info(f"Known: a {options.chosen.name} model of {plural(len(saved.authors), 'author')}")
        if options.known_language and saved:
            warn_unused("with a saved model, which knows its texts' languages", "known_language")
        if options.language and options.questioned_language and (options.known_language or saved):
            warn_unused("where both sides have their language already", "language")
        sides = options.known_language, options.questioned_language
        ours, theirs = (replace(options, language=language or options.language) for language in sides)
        if saved is None:
            corpus = read_texts("Known", known, ours, authored, warn=False)
        asked = read_texts("Questioned", questioned, theirs, False, warn=False)
        others = None if reference is None else read_texts("Reference", reference, theirs, False, warn=False)
        return cls(options, corpus, asked, others, saved)

    @property
    def name(self) -> str:
        """Of the known texts."""
        return self.known.name if self.known else str(self.saved and self.saved.path)

    @property
    def closed(self) -> bool:
        """If a candidate's texts could not be read, the writer may be that one."""
        return self.options.closed and self.model is not None and not self.model.known_.unread

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        others = [
            Skipped(entry.id, f"{entry.reason} (among the {role} texts)")
            for role, corpus in (("known", self.known), ("reference", self.reference))
            for entry in (corpus.skipped if corpus else ())
        ]
        return (*self.questioned.skipped, *others)

    @cached_property
    def documents(self) -> Documents:
        if self.prepared:
            return self.prepared
        known, reference = (corpus.texts if corpus else () for corpus in (self.known, self.reference))
        if len(given := self.options.chosen.presets.get("reference", ())):
            reference += read_corpus(given, authored=False).texts
        return Documents(*prepare(self.options, known, self.questioned.texts, reference))

    @cached_property
    def model(self) -> FusionModel | None:
        """None for a method that is not calibrated."""
        if not self.options.chosen.can(Ability.CALIBRATED):
            return None
        known = known_texts(self.known, self.documents.known) if self.known else self.saved
        return cast(FusionModel, self.options.classifier().adopt(known, self.documents.reference))


def known_texts(corpus: Corpus, documents: Sequence[Document]) -> KnownTexts:
    return KnownTexts.of(documents, [text.author for text in corpus.texts], corpus.unread_authors)


def prepare(options: Options, *sets: Sequence[Text]) -> list[list[Document]]:
    """Each set translated, folded and parsed as the method needs: in one go, so that each parser starts once."""
    method, texts = options.chosen, [text for texts in sets for text in texts]
    for name in options.idle:
        await_use(name, f"with the method {method.name}")
    if language := method.presets.get("language"):
        texts = [replace(text, language=language_code(language)) for text in texts]
    if options.translates:
        from whowrote.lingual.translation import translate_texts

        texts = translate_texts(texts, options.translation_model, options.cache)
    fold, resources = False, None
    if method.can(Ability.VIEWS):
        fold, resources = not options.keep_typography, options.resource_folder
        mark_used("resources")
    documents = as_documents(texts, parse=method.parses, options=parse_options(options), fold=fold, resources=resources)
    made = iter(documents)
    return [list(islice(made, len(texts))) for texts in sets]
