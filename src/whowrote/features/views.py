"""The views of the default model. Each says which symbols it counts; names are masked in all."""

import numpy as np

from whowrote.corpus.typography import unaccented
from whowrote.features.batch import OPEN_CLASSES, Batch
from whowrote.features.characters import MARK, SPACE
from whowrote.features.counting import View
from whowrote.features.kernel import offsets_of
from whowrote.features.labels import Labels
from whowrote.features.names import NAME
from whowrote.features.streams import Stream, character_stream, spelled_stream, token_stream, tree_stream, word_stream
from whowrote.features.trees import Shape
from whowrote.lingual.glosses import concepts

_AUTOMATIC = ("", "the", "a", "of", NAME)
"""Function words that a language's grammar dictates more than its writers choose."""


def _characters(batch: Batch) -> Stream:
    text, places = batch.masked
    return character_stream(text.codes, text.offsets, places)


def _words(batch: Batch) -> Stream:
    return word_stream(*batch.masked)


def _skeleton(batch: Batch) -> Stream:
    """Punctuation and the spaces beside it, with each run of words as one `w`."""
    text = batch.characters
    opens = np.zeros(len(text.codes) + 1, bool)
    opens[text.offsets] = True
    mark = text.kinds == MARK
    word = ~mark
    word[1:-1] &= (text.kinds[1:-1] != SPACE) | ~(mark[:-2] | mark[2:])
    kept = ~word | opens[:-1]
    kept[1:] |= ~word[:-1]
    places = np.flatnonzero(kept)
    codes = np.where(word[places], np.uint32(ord("w")), text.codes[places])
    return character_stream(codes, np.searchsorted(places, text.offsets), np.append(places, len(kept)))


def _function_words(batch: Batch) -> Stream:
    """Function words as written, and the tag of any other word."""
    upos = batch.tokens.upos
    content = upos.among(OPEN_CLASSES) & batch.function_glosses.among([""])
    return token_stream(batch, batch.lowered.but(content, upos))


def _tags(batch: Batch) -> Stream:
    """The language's own, finer tags, and punctuation as written."""
    upos, xpos = batch.tokens.upos, batch.column("xpos")
    return token_stream(batch, xpos.but(xpos.among(["_"]), upos).but(upos.among(["PUNCT"]), batch.lowered))


def _dtgrams(batch: Batch) -> Stream:
    return tree_stream(batch, Shape("pq", 2, 3), batch.tokens.upos)


def _frame(batch: Batch) -> Labels:
    return batch.function_glosses.otherwise(batch.tokens.upos)


def _roles(batch: Batch) -> Stream:
    """Each word's frame with its relation and its head's frame."""
    frame = _frame(batch)
    return token_stream(
        batch, frame, batch.column("relation").map(lambda name: name.partition(":")[0]), frame[batch.heads]
    )


def _morphology(batch: Batch) -> Stream:
    """Each token's tag with each of its features."""
    bundles = batch.column("morph").map(str)
    split = [bundle.split("|") for bundle in bundles.strings]
    edges = offsets_of(map(len, split))
    sizes = np.diff(edges)[bundles.ids]
    tokens = np.repeat(np.arange(len(sizes)), sizes)
    ids = edges[bundles.ids][tokens] + np.arange(len(tokens)) - (np.cumsum(sizes) - sizes)[tokens]
    features = Labels([feature for bundle in split for feature in bundle], ids)
    return token_stream(batch, batch.tokens.upos[tokens], features, tokens=tokens)


def _connectives(batch: Batch) -> Stream:
    return token_stream(batch, batch.function_glosses).only(~batch.function_glosses.among(_AUTOMATIC))


def _clauses(batch: Batch) -> Stream:
    """Punctuation marks, and between them how many words, on a rough scale."""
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


def _glosses(batch: Batch) -> Stream:
    return token_stream(batch, batch.content_glosses.otherwise(_frame(batch)))


def _concepts(batch: Batch) -> Stream:
    clusters = concepts(batch.resources)
    labels = batch.content_glosses.map(lambda word: clusters.get(word, word))
    return token_stream(batch, labels).only(~labels.among([""]))


def _cognates(batch: Batch) -> Stream:
    return spelled_stream(batch, batch.lowered.map(unaccented).but(batch.tokens.upos.among(["PUNCT"]), ""))


VIEWS = {
    view.name: view
    for view in (
        View("characters", _characters, (1, 4), topical=True, reads_tags=False),
        View("words", _words, (1, 2), topical=True, reads_tags=False),
        View("punctuation", _skeleton, (1, 6), reads_tags=False, needs_punctuation=True),
        View("function words", _function_words, (1, 3)),
        View("word pairs", lambda b: token_stream(b, b.lowered, b.lowered[b.heads]), needs_trees=True, topical=True),
        View("tags", _tags, (1, 4), needs_trees=True),
        View("DT-grams", _dtgrams, needs_trees=True),
        View("roles", _roles, needs_trees=True),
        View("morphology", _morphology, needs_trees=True),
        View("parts of speech", lambda batch: token_stream(batch, batch.tokens.upos), (1, 3), needs_trees=True),
        View("frames", lambda batch: token_stream(batch, _frame(batch)), (1, 3)),
        View("connectives", _connectives, (1, 2)),
        View("clauses", _clauses, (1, 3), needs_punctuation=True),
        View("glosses", _glosses, (1, 2), topical=True),
        View("gloss stems", lambda batch: spelled_stream(batch, batch.content_glosses), (4, 4), topical=True),
        View("concepts", _concepts, topical=True),
        View("cognates", _cognates, (4, 4), topical=True),
    )
}
