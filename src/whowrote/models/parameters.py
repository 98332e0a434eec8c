"""Every parameter that a method can have, and the values it takes. Checking one imports nothing heavy."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from os import PathLike
from typing import Any

from whowrote.errors import InputError


@dataclass(frozen=True)
class Kind:
    wording: str
    accepts: Callable[[Any], bool]
    read: Callable[[Any], Any] = lambda value: value


def _is_number(value: Any, kind: type = Real) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


def one_of(*choices: str) -> Kind:
    return Kind(f"one of {', '.join(choices)}", lambda value: isinstance(value, str) and value in choices)


def whole(least: int, most: int = 10**9) -> Kind:
    span = f"from {least} to {most:,}" if most < 10**9 else f"of at least {least}"
    return Kind(f"a whole number {span}", lambda value: _is_number(value, Integral) and least <= value <= most, int)


def between(least: float, most: float) -> Kind:
    return Kind(f"a number from {least} to {most}", lambda value: _is_number(value) and least <= value <= most)


def or_none(kind: Kind) -> Kind:
    """TOML has no null, so the word stands for it."""
    return Kind(
        f"{kind.wording}, or none",
        lambda value: value in (None, "none") or kind.accepts(value),
        lambda value: None if value in (None, "none") else kind.read(value),
    )


def several(kind: Kind) -> Kind:
    def listed(value: Any) -> tuple[Any, ...]:
        return tuple(value) if isinstance(value, list | tuple) else (value,)

    return Kind(
        f"{kind.wording}, or a list of them",
        lambda value: bool(listed(value)) and all(map(kind.accepts, listed(value))),
        lambda value: tuple(map(kind.read, listed(value))),
    )


def is_plugin(value: Any) -> bool:
    """Whether a name has the form `file.py:name`."""
    return isinstance(value, str) and value.rpartition(":")[0].endswith(".py")


SWITCH = Kind("true or false", lambda value: isinstance(value, bool))
POSITIVE = Kind("a number above 0", lambda value: _is_number(value) and 0 < value < math.inf)
_SIZE = whole(1, 32)
_SIZES = several(_SIZE)
_RANGE = Kind(
    "a size from 1 to 32, or the least and the greatest as [1, 3]",
    lambda value: _SIZES.accepts(value) and len(ends := _SIZES.read(value)) <= 2 and ends[0] <= ends[-1],
    lambda value: (min(_SIZES.read(value)), max(_SIZES.read(value))),
)
_LABELS = ("upos", "xpos", "relation", "both", "lemma", "word")
_NAMED_CLASSIFIER = one_of("svm", "xgboost", "extra-trees", "naive-bayes")
_CLASSIFIER = Kind(
    f"{_NAMED_CLASSIFIER.wording}, or file.py:name", lambda value: _NAMED_CLASSIFIER.accepts(value) or is_plugin(value)
)
_PLACE = Kind("a name or a folder", lambda value: isinstance(value, str | PathLike) and value != "", str)
_WORDS = several(Kind("a word", lambda value: isinstance(value, str)))
_WORD_LIST = Kind("a file or a list of words", lambda value: _PLACE.accepts(value) or _WORDS.accepts(value))


@dataclass(frozen=True)
class Parameter:
    kind: Kind
    meaning: str
    needs: tuple[str, tuple[str, ...]] | None = None
    """Another parameter, and those of its values with which this one has an effect."""

    def applies(self, values: Mapping[str, Any]) -> bool:
        return self.needs is None or self.needs[0] not in values or values[self.needs[0]] in self.needs[1]

    @property
    def condition(self) -> str:
        return f"where {self.needs[0]} is {' or '.join(self.needs[1])}" if self.needs else ""


_TREES = ("unit", ("dtgram",))

PARAMETERS = {
    "translate": Parameter(SWITCH, "Translate all texts into English first"),
    "unit": Parameter(one_of("char", *_LABELS, "dtgram"), "What is counted"),
    "ngram_range": Parameter(_RANGE, "Symbols in an n-gram", ("unit", ("char", *_LABELS))),
    "shape": Parameter(one_of("anc", "sib", "pq", "inv"), "A DT-gram's shape", _TREES),
    "ancestors": Parameter(_SIZE, "A DT-gram's height", _TREES),
    "siblings": Parameter(_SIZE, "A DT-gram's width", _TREES),
    "label": Parameter(one_of(*_LABELS), "What stands for a node", _TREES),
    "leaves": Parameter(SWITCH, "Give each leaf a pq gram of its own", _TREES),
    "order": Parameter(one_of("depth", "breadth"), "The order of a tree's grams", _TREES),
    "lowercase": Parameter(SWITCH, "Lower-case characters, words and lemmas"),
    "min_df": Parameter(whole(1), "Keep features that so many known texts have"),
    "max_features": Parameter(or_none(whole(1)), "Keep only the commonest features"),
    "use_idf": Parameter(SWITCH, "Weigh by inverse document frequency"),
    "sublinear_tf": Parameter(SWITCH, "Use 1 + log(count)"),
    "vote": Parameter(SWITCH, "Classify each sentence, and count their votes"),
    "classifier": Parameter(_CLASSIFIER, "What learns from the features"),
    "C": Parameter(POSITIVE, "The SVM's cost of an error", ("classifier", ("svm",))),
    "trees": Parameter(whole(1, 100_000), "Trees, or boosting rounds", ("classifier", ("xgboost", "extra-trees"))),
    "alpha": Parameter(POSITIVE, "Additive smoothing", ("classifier", ("naive-bayes",))),
    "seed": Parameter(whole(0), "Seeds all that is random"),
    "kernel": Parameter(one_of("spectrum", "presence", "intersection"), "How two texts' counts are compared"),
    "algorithm": Parameter(one_of("dm", "dbow"), "Distributed memory or distributed bag of words"),
    "dimensions": Parameter(whole(1, 10_000), "The length of a text's vector"),
    "window": Parameter(whole(1, 100), "Grams of context on each side"),
    "epochs": Parameter(whole(1, 10_000), "Passes over the known texts"),
    "model": Parameter(_PLACE, "A pretrained model from Hugging Face or on disk"),
    "piece_tokens": Parameter(whole(8, 8192), "Tokens in a piece of text"),
    "overlap": Parameter(between(0, 0.9), "The share of a piece that the next repeats"),
    "learning_rate": Parameter(POSITIVE, "AdamW's greatest learning rate"),
    "batch_size": Parameter(whole(1, 4096), "Pieces in a step"),
    "device": Parameter(or_none(_PLACE), "A torch device; with none, a GPU where there is one"),
    "fragments": Parameter(several(whole(2, 100_000)), "Words in the fragments that richness is measured on"),
    "samples": Parameter(whole(1, 10_000), "Fragments of each length drawn from a text"),
    "sizes": Parameter(_SIZES, "The n-gram sizes to search"),
    "min_dfs": Parameter(several(whole(1)), "The least document frequencies to search"),
    "strip_accents": Parameter(SWITCH, "Take accents off letters"),
    "norm": Parameter(or_none(one_of("l1", "l2")), "How each text's vector is scaled"),
    "folds": Parameter(whole(2, 100), "Folds of the cross-validation"),
    "distance": Parameter(one_of("burrows", "eder", "cosine"), "The kind of Delta"),
    "mfw": Parameter(whole(1), "How many of the most frequent words to use"),
    "start_at": Parameter(whole(1), "The rank of the first word used"),
    "culling": Parameter(between(0, 100), "Keep words that this percentage of known texts have"),
    "words": Parameter(or_none(_WORD_LIST), "Use these words, in this order, and not the most frequent"),
    "compare": Parameter(one_of("texts", "authors"), "Measure to each known text, or to each author's mean"),
}


def checked(name: str, value: Any) -> Any:
    require(name, value, PARAMETERS[name].kind)
    return PARAMETERS[name].kind.read(value)


def settle(method: str, defaults: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """The values of those of a method's parameters that have an effect."""
    values = dict(defaults)
    for name, value in given.items():
        if name not in defaults:
            remedy = f"Choose from: {', '.join(defaults)}." if defaults else "It takes none."
            raise InputError(f'The method {method} has no parameter "{name}". {remedy}')
        values[name] = checked(name, value)
    for name in given:
        if not PARAMETERS[name].applies(values):
            raise InputError(f"{name} has an effect only {PARAMETERS[name].condition}. Set that too, or drop {name}.")
    return {name: value for name, value in values.items() if PARAMETERS[name].applies(values)}


def require(name: str, value: object, kind: Kind) -> None:
    if not kind.accepts(value):
        raise InputError(f"{name} cannot be {value!r}. Give {kind.wording}.")
