"""Ways to divide labelled texts into training and test sets. No group ever stands on both sides."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from sklearn.model_selection import StratifiedGroupKFold

from whowrote.arrays import Integers, Strings
from whowrote.corpus import plural
from whowrote.errors import InputError


@dataclass(frozen=True, eq=False)
class Split:
    name: str
    train: Integers
    test: Integers
    withheld: int = 0
    """How many texts were taken out of training because their group is tested."""
    cap: int | None = None
    """The most training texts that a label may have."""


def direction_of(name: str) -> str:
    """The languages that a split trains and tests on, where its name gives them. Saved splits keep only the name.

    >>> direction_of("en>de #3"), direction_of("chapter #3")
    ('en>de', '')
    """
    found = re.fullmatch(r"(\S+>\S+) #\d+", name)
    return found[1] if found else ""


def apart(name: str, train: Integers, test: Integers, groups: Integers) -> Split:
    """A split that keeps its test texts, and gives up the training texts that share a group with one."""
    kept = train[~np.isin(groups[train], groups[test])]
    return Split(name, kept, test, len(train) - len(kept))


def k_fold(labels: Strings, groups: Integers, folds: int, rng: Generator) -> Iterator[Split]:
    """Each fold has about the same share of each label."""
    if not (count := len(np.unique(groups))) >= folds >= 2:
        raise InputError(
            f"{plural(folds, 'fold')} cannot be made of {count:,} works or authors that must stay whole. "
            "Ask for at least 2 folds, and for no more than there are of those."
        )
    # The splitter wants each label in each fold. Repeating all texts grants it that, and changes no share.
    rows = np.tile(np.arange(len(labels)), folds if np.unique(labels, return_counts=True)[1].min() < folds else 1)
    shuffled = rng.permutation(groups.max() + 1)[groups]
    for number, sides in enumerate(StratifiedGroupKFold(folds).split(rows, labels[rows], shuffled[rows]), 1):
        yield Split(f"fold {number}", np.unique(rows[sides[0]]), np.unique(rows[sides[1]]))


def leave_out(values: Strings, groups: Integers) -> Iterator[Split]:
    """Test on each value in turn. Texts with an empty value take no part."""
    for value in np.unique(values[values != ""]).tolist():
        yield apart(value, np.flatnonzero((values != value) & (values != "")), np.flatnonzero(values == value), groups)


def sampled_authors(
    labels: Strings,
    groups: Integers,
    languages: Strings,
    pair: Sequence[str],
    rng: Generator,
    authors: int = 10,
    texts: int = 10,
    rounds: int = 10,
) -> Iterator[Split]:
    """The thesis's Algorithm 1, in both directions: some texts of some authors, against all theirs in the other."""
    for source, target in pair, pair[::-1]:
        whole = apart("", np.flatnonzero(languages == source), np.flatnonzero(languages == target), groups)
        names, counts = np.unique(labels[whole.train], return_counts=True)
        able = np.intersect1d(names[counts >= texts], labels[whole.test])
        if len(able) < authors:
            raise InputError(
                f"Only {plural(len(able), 'author')} have a text in {target} and {texts} texts of other works in "
                f"{source}, and {authors} are needed. Ask for fewer, as in sampled:{source},{target},authors=3,texts=5."
            )
        for number in range(1, rounds + 1):
            drawn = np.isin(labels, rng.choice(able, authors, replace=False))
            split = Split(
                f"{source}>{target} #{number}", whole.train[drawn[whole.train]], whole.test[drawn[whole.test]]
            )
            yield capped(split, labels, texts, rng)


def leave_novel_out(groups: Integers, languages: Strings, source: str, target: str) -> Iterator[Split]:
    """The thesis's Algorithm 2: each work in `target` against the others in `source`. Equal training sets merge."""
    train, test = np.flatnonzero(languages == source), np.flatnonzero(languages == target)
    merged: dict[int | None, list[int]] = defaultdict(list)
    trained = set(groups[train].tolist())
    for work in np.unique(groups[test]).tolist():
        merged[work if work in trained else None].append(work)
    for number, works in enumerate(merged.values(), 1):
        yield Split(
            f"{source}>{target} #{number}", train[~np.isin(groups[train], works)], test[np.isin(groups[test], works)]
        )


def capped(split: Split, labels: Strings, most: int, rng: Generator) -> Split:
    """At most so many training texts of each label, drawn at random. The test texts stay."""
    if most < 1:
        raise InputError(f"A cap of {most} leaves no text to train on. Give 1 or more.")
    shuffled = rng.permutation(split.train)
    order = np.argsort(labels[shuffled], kind="stable")
    ordered = labels[shuffled][order]
    places = np.arange(len(order)) - np.searchsorted(ordered, ordered)
    return replace(split, train=np.sort(shuffled[order[places < most]]), cap=most)
