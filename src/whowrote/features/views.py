"""The views of the default model. Names are masked in all.

Each is one definition, whose docstring is its wording in the report. The weights were chosen on the cases of
scripts/calibration_cases.py and, for `cohort`, on the trials of scripts/verification_trials.py.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from whowrote.arrays import Floats
from whowrote.corpus.typography import unaccented
from whowrote.features import wording
from whowrote.features.batch import OPEN_CLASSES, Batch
from whowrote.features.characters import MARK, SPACE
from whowrote.features.kernel import offsets_of
from whowrote.features.labels import Labels
from whowrote.features.names import NAME
from whowrote.features.population import DIMENSIONS, STYLE_VIEWS, load_population, population_checksum
from whowrote.features.streams import Stream, character_stream, spelled_stream, token_stream, tree_stream, word_stream
from whowrote.features.trees import Shape
from whowrote.features.view import DenseView, SparseView, View
from whowrote.lingual.glosses import concepts

Definition = Callable[[Batch], Any]
VIEWS: dict[str, View] = {}
_AUTOMATIC = ("", "the", "a", "of", NAME)
"""Function words that a language's grammar dictates more than its writers choose."""


def sparse(name: str, sizes: tuple[int, int] = (1, 1), **traits: Any) -> Callable[[Definition], Definition]:
    """Makes a view of a function that gives a batch's symbols. `traits` are fields of `SparseView`."""
    return partial(_register, partial(SparseView, name, sizes=sizes, **traits))


def dense(name: str, **traits: Any) -> Callable[[Definition], Definition]:
    """Makes a view of a function that gives a row of numbers for each document. `traits` are fields of `DenseView`."""
    return partial(_register, partial(DenseView, name, **traits))


def _register(make: Callable[..., View], definition: Definition) -> Definition:
    view = make(definition, description=definition.__doc__)
    VIEWS[view.name] = view
    return definition


@sparse(
    "characters", (1, 4), within=9, cohort=2, topical=True, reads_tags=False, spell=wording.fragment, fragments=True
)
def _characters(batch: Batch) -> Stream:
    """Runs of a few characters: spelling, endings and parts of words."""
    text, places = batch.masked
    return character_stream(text.codes, text.offsets, places)


@sparse("words", (1, 2), within=7, cohort=2, topical=True, reads_tags=False, spell=wording.words)
def _words(batch: Batch) -> Stream:
    """Words and pairs of neighbouring words, as written."""
    return word_stream(*batch.masked)


@sparse(
    "punctuation", (1, 6), within=2, cohort=2, reads_tags=False, needs_marks=True, spell=wording.marks, reach="marks"
)
def _punctuation(batch: Batch) -> Stream:
    """The order of punctuation marks, and the spaces around them."""
    text = batch.characters
    opens = np.zeros(len(text.codes) + 1, bool)
    opens[text.offsets] = True
    mark = text.kinds == MARK
    word = ~mark
    word[1:-1] &= (text.kinds[1:-1] != SPACE) | ~(mark[:-2] | mark[2:])
    kept = ~word | opens[:-1]
    kept[1:] |= ~word[:-1]
    places = np.flatnonzero(kept)
    codes = np.where(word[places], np.uint32(ord("w")), text.codes[places])  # A run of words is one symbol.
    return character_stream(codes, np.searchsorted(places, text.offsets), np.append(places, len(kept)))


@sparse("function words", (1, 3), within=6, cohort=1, glossed=True)
def _function_words(batch: Batch) -> Stream:
    """Small words such as “of” and “which”, among the kinds of word around them."""
    upos = batch.tokens.upos
    content = upos.among(OPEN_CLASSES) & batch.function_glosses.among([""])
    return token_stream(batch, batch.lowered.but(content, upos))


@sparse(
    "clauses", (1, 3), within=2, across=2, cohort=2, needs_marks=True, glossed=True, spell=wording.clause, reach="run"
)
def _clauses(batch: Batch) -> Stream:
    """How many words stand between punctuation marks."""
    mark = batch.tokens.upos.among(["PUNCT"])
    opens = np.append(mark, True)
    opens[1:] |= mark
    opens[batch.token_offsets] = True
    tokens = np.flatnonzero(opens)
    steps = Labels.of_numbers(
        (1.3 * np.log2(np.diff(tokens))).astype(int), lambda step: f"~{2 ** ((step + 0.5) / 1.3):.1f}"
    )
    tokens = tokens[:-1]
    return token_stream(batch, steps.but(mark[tokens], batch.function_glosses[tokens]), tokens=tokens)


@sparse("word pairs", within=4, needs_trees=True, topical=True, spell=wording.pair, reach="head")
def _word_pairs(batch: Batch) -> Stream:
    """Two words of which one depends on the other in the sentence."""
    return token_stream(batch, batch.lowered, batch.lowered[batch.heads])


@sparse("tags", (1, 4), within=4, cohort=0.5, needs_trees=True, spell=wording.fine_tags)
def _tags(batch: Batch) -> Stream:
    """The order of fine kinds of word, such as plural noun or past verb."""
    upos, xpos = batch.tokens.upos, batch.column("xpos")
    return token_stream(batch, xpos.but(xpos.among(["_"]), upos).but(upos.among(["PUNCT"]), batch.lowered))


@sparse("DT-grams", within=3, across=1.5, needs_trees=True, spell=wording.branch)
def _dtgrams(batch: Batch) -> Stream:
    """Small branches of a sentence's grammatical tree, with no words in them."""
    return tree_stream(batch, Shape("pq", 2, 3), batch.tokens.upos)


@sparse("roles", across=2, cohort=0.5, needs_trees=True, glossed=True, spell=wording.role, reach="head")
def _roles(batch: Batch) -> Stream:
    """What part a word plays in its sentence, such as subject or object."""
    frame, relation = _frame(batch), batch.column("relation").map(lambda name: name.partition(":")[0])
    return token_stream(batch, frame, relation, frame[batch.heads])


@sparse("morphology", across=1.2, needs_trees=True, spell=wording.inflection)
def _morphology(batch: Batch) -> Stream:
    """Grammatical forms: tense, person, number and the like."""
    bundles = batch.column("morph").map(str)
    split = [bundle.split("|") for bundle in bundles.strings]
    edges = offsets_of(map(len, split))
    sizes = np.diff(edges)[bundles.ids]
    tokens = np.repeat(np.arange(len(sizes)), sizes)
    ids = edges[bundles.ids][tokens] + np.arange(len(tokens)) - (np.cumsum(sizes) - sizes)[tokens]
    features = Labels([feature for bundle in split for feature in bundle], ids)
    return token_stream(batch, batch.tokens.upos[tokens], features, tokens=tokens)


@sparse("parts of speech", (1, 3), across=1, cohort=1, needs_trees=True)
def _parts_of_speech(batch: Batch) -> Stream:
    """The order of nouns, verbs and other kinds of word."""
    return token_stream(batch, batch.tokens.upos)


@sparse("glosses", (1, 2), across=5, topical=True, glossed=True)
def _glosses(batch: Batch) -> Stream:
    """Words and pairs of words, put into English one by one."""
    return token_stream(batch, batch.content_glosses.otherwise(_frame(batch)))


@sparse("gloss stems", (4, 4), across=2.5, topical=True, glossed=True, spell=wording.fragment, fragments=True)
def _gloss_stems(batch: Batch) -> Stream:
    """Parts of words, after these are put into English."""
    return spelled_stream(batch, batch.content_glosses)


@sparse("frames", (1, 3), across=5, cohort=1, glossed=True)
def _frames(batch: Batch) -> Stream:
    """Small words, put into English, among the kinds of word around them."""
    return token_stream(batch, _frame(batch))


@sparse("connectives", (1, 2), across=2.5, cohort=1, glossed=True)
def _connectives(batch: Batch) -> Stream:
    """Small words and marks in their order, put into English, with all others left out."""
    return token_stream(batch, batch.function_glosses).only(~batch.function_glosses.among(_AUTOMATIC))


@sparse("concepts", across=1.5, topical=True, glossed=True)
def _concepts(batch: Batch) -> Stream:
    """Groups of words that are close in meaning, each named by its commonest."""
    clusters = concepts(batch.resources)
    labels = batch.content_glosses.map(lambda word: clusters.get(word, word))
    return token_stream(batch, labels).only(~labels.among([""]))


@sparse("cognates", (4, 4), across=4.5, topical=True, spell=wording.fragment, fragments=True)
def _cognates(batch: Batch) -> Stream:
    """Parts of words that are spelt alike in both languages."""
    return spelled_stream(batch, batch.lowered.map(unaccented).but(batch.tokens.upos.among(["PUNCT"]), ""))


@dense("style", pairwise=True, topical=True, reads_tags=False, version=population_checksum)
def _style(batch: Batch) -> Floats:
    """The ways in which writers at large differ most from each other, and least from themselves."""
    languages, views = np.array([d.language for d in batch.documents]), [VIEWS[name] for name in STYLE_VIEWS]
    vectors = np.zeros((len(languages), DIMENSIONS), np.float32)
    for code in np.unique(languages).tolist():
        vectors[languages == code] = load_population(code).style_vectors(batch, views)[languages == code]
    return vectors


def _frame(batch: Batch) -> Labels:
    return batch.function_glosses.otherwise(batch.tokens.upos)


def chosen_views(parsed: bool, topic_free: bool) -> list[View]:
    return [view for view in VIEWS.values() if (parsed or not view.needs_trees) and not (topic_free and view.topical)]


def sparse_view(name: str) -> SparseView:
    view = VIEWS[name]
    assert isinstance(view, SparseView)
    return view
