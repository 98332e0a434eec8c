"""From texts and the name of a protocol, such as `kfold:5`, to labels and splits."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from whowrote.arrays import Integers, Strings
from whowrote.corpus import Source, Text, abridged, column, cut, language_code, passages
from whowrote.errors import InputError
from whowrote.evaluation.options import LabelOptions, SplitOptions
from whowrote.evaluation.splits import Split, apart, capped, k_fold, leave_novel_out, leave_out, sampled_authors
from whowrote.storage import input_path
from whowrote.tasks.inputs import read_texts

PROTOCOLS = "kfold[:K], given[:COLUMN], leave:COLUMN, sampled[:A,B,authors=N,texts=N,rounds=N], novel:A,B or FILE.json"
MOST_ROUNDS = 1000
LEAST_PASSAGE_WORDS = 20


@dataclass(frozen=True, eq=False)
class Experiment:
    name: str
    texts: Sequence[Text]
    labels: Strings
    groups: Integers
    """Texts of one group are on one side of every split: a work or, for other labels than the author, an author."""
    splits: Sequence[Split]
    unlabelled: int = 0
    target: str = "author"

    def with_splits(self, splits: Iterable[Split]) -> "Experiment":
        """Under other splits, and without the texts that they leave unused, so that those are not parsed."""
        splits = list(splits)
        used = np.unique(np.concatenate([rows for split in splits for rows in (split.train, split.test)]))
        moved = [replace(s, train=np.searchsorted(used, s.train), test=np.searchsorted(used, s.test)) for s in splits]
        texts = [self.texts[row] for row in used]
        return replace(self, texts=texts, labels=self.labels[used], groups=self.groups[used], splits=moved)

    def splits_by_id(self) -> list[dict[str, object]]:
        """What a `.json` protocol reads."""
        ids = np.array([text.id for text in self.texts], object)
        return [{"name": s.name, "train": ids[s.train].tolist(), "test": ids[s.test].tolist()} for s in self.splits]


def plan(
    texts: Sequence[Text],
    protocol: str = "kfold",
    *,
    target: str = "author",
    caps: Sequence[int] = (),
    seed: int = 0,
    shuffle: bool = False,
    name: str = "",
) -> Experiment:
    """Each split is made once for each of `caps`. `shuffle` deals the labels out at random among the groups."""
    if seed < 0:
        raise InputError(f"The seed cannot be {seed}. Give 0 or more.")
    rng = np.random.default_rng(seed)
    given = column(texts, target)
    labelled, labels = [texts[row] for row in np.flatnonzero(given != "").tolist()], given[given != ""]
    target = target.strip().casefold()
    keys = [text.work if target == "author" or text.author is None else f"by {text.author}" for text in labelled]
    _, firsts, groups = np.unique(np.array(keys, object), return_index=True, return_inverse=True)
    if shuffle:
        labels = rng.permutation(labels[firsts])[groups]
    whole = Experiment(name, labelled, labels, groups, (), len(texts) - len(labelled), target)
    splits = list(_splits(whole, protocol, rng))
    if caps:
        splits = [capped(split, labels, most, rng) for most in caps for split in splits]
    _check(splits, labels, protocol, target)
    return whole.with_splits(splits)


def sides(train: Iterable[Text], test: Iterable[Text]) -> list[Text]:
    """Two sets of texts as one, for the protocol `given`."""
    return [
        replace(text, id=f"{side}/{text.id}", metadata={**text.metadata, "split": side})
        for side, texts in (("train", train), ("test", test))
        for text in texts
    ]


def _splits(whole: Experiment, protocol: str, rng: Generator) -> Iterable[Split]:
    if protocol.lower().endswith(".json"):
        return _saved(whole, input_path(protocol))
    kind, _, rest = protocol.partition(":")
    words = [word.strip() for word in rest.split(",") if word.strip() and "=" not in word]
    options = {key.strip(): value for key, equals, value in (w.partition("=") for w in rest.split(",")) if equals}
    texts, labels, groups = whole.texts, whole.labels, whole.groups
    match kind, words:
        case "kfold", [] | [_] if not options:
            return k_fold(labels, groups, _number(rest or "5"), rng)
        case "given", _:
            values = np.char.lower(column(texts, rest or "split"))
            return [apart("given", np.flatnonzero(values == "train"), np.flatnonzero(values == "test"), groups)]
        case "leave", _ if rest:
            return leave_out(column(texts, rest), groups)
        case "sampled", [] | [_, _] if options.keys() <= {"authors", "texts", "rounds"}:
            languages, numbers = column(texts, "language"), {key: _number(value) for key, value in options.items()}
            return sampled_authors(labels, groups, languages, _pair(languages, words), rng, **numbers)
        case "novel", [_, _] if not options:
            languages = column(texts, "language")
            return leave_novel_out(groups, languages, *_pair(languages, words))
    raise InputError(f'"{protocol}" is not a split. Give {PROTOCOLS}.')


def _number(word: str) -> int:
    if not (word.strip().isdecimal() and 1 <= int(word) <= MOST_ROUNDS):
        raise InputError(f'A split cannot use the number "{word}". Give a whole number from 1 to {MOST_ROUNDS:,}.')
    return int(word)


def _pair(languages: Strings, named: Sequence[str]) -> list[str]:
    """The languages named, or else the two commonest."""
    present = [code for code, _ in Counter(languages.tolist()).most_common()]
    pair = [language_code(name) for name in named] or present[:2]
    if len(set(pair).intersection(present)) != 2:
        raise InputError(f"This split needs texts in two languages. Name two of those here: {abridged(present, 20)}.")
    return pair


def _saved(whole: Experiment, path: Path) -> Iterator[Split]:
    rows = {text.id: row for row, text in enumerate(whole.texts)}
    try:
        for entry in json.loads(path.read_bytes()):
            train, test = (np.array([rows[id_] for id_ in entry[side]], np.intp) for side in ("train", "test"))
            yield apart(str(entry["name"]), train, test, whole.groups)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{path} does not hold splits of these texts ({type(error).__name__}: {error}). "
            'It should list {"name", "train", "test"} with the ids of texts, as `evaluate -o` writes them.'
        ) from error


def _check(splits: Sequence[Split], labels: Strings, protocol: str, target: str) -> None:
    if not splits or not all(len(split.test) for split in splits):
        raise InputError(f'"{protocol}" leaves no text to test. A given split needs the values "train" and "test".')
    for split in splits:
        if len(np.unique(labels[split.train])) < 2:
            raise InputError(
                f'The split "{split.name}" leaves fewer than two values of "{target}" to train on. Texts of one work, '
                "and for other labels those of one author, stay together. Add texts, or choose another split."
            )
    if not any(np.isin(labels[split.test], labels[split.train]).any() for split in splits):
        raise InputError(
            f'Under "{protocol}" no tested "{target}" has a text to train on, since a work stays on one side. '
            "Give each at least two works, or choose another split."
        )


def read_experiment(corpus: Source, split: str | None, options: SplitOptions) -> Experiment:
    if options.test is not None and split not in (None, "given"):
        raise InputError("Test texts of their own are a split already. Drop either --test or --split.")
    texts = read_labelled("Corpus", corpus, options)
    if options.test is not None:
        texts, split = sides(texts, read_labelled("Test", options.test, options)), "given"
    texts, protocol = in_passages(texts, options.passage_words), os.fspath(split or "kfold")
    caps = [] if options.max_texts is None else [options.max_texts]
    return plan(texts, protocol, target=options.target, caps=caps, seed=options.seed, shuffle=options.shuffle_labels)


def read_labelled(role: str, source: Source, options: LabelOptions) -> Sequence[Text]:
    texts = read_texts(role, source, options).texts
    return passages.by_author(texts) if options.by_author else texts


def as_pieces(text: Text, pieces: Sequence[str]) -> list[Text]:
    """Parts of a text, all of its work."""
    if len(pieces) == 1:
        return [text]
    metadata = {**text.metadata, "work": text.metadata.get("work") or text.metadata.get("title") or text.id}
    return [
        replace(text, id=f"{text.id}#{number}", text=piece, metadata=metadata, sentences=None)
        for number, piece in enumerate(pieces, 1)
    ]


def in_passages(texts: Sequence[Text], words: int | None) -> Sequence[Text]:
    """Long texts cut into passages of about so many words."""
    if words is None:
        return texts
    if words < LEAST_PASSAGE_WORDS:
        raise InputError(f"Passages of {words} words are too short. Give {LEAST_PASSAGE_WORDS} or more.")
    return [
        passage
        for text in texts
        for passage in as_pieces(text, [text.text[a:b].rstrip() for a, b in cut(text.text, round(text.words / words))])
    ]
