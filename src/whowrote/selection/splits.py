"""Ways to divide labelled texts into training and test sets. No group ever stands on both sides."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from whowrote.corpus.texts import plural
from whowrote.errors import InputError

Rows = NDArray[np.intp]
Strings = NDArray[np.str_]


@dataclass(frozen=True, eq=False)
class Split:
    name: str
    train: Rows
    test: Rows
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


def apart(name: str, train: Rows, test: Rows, groups: Rows) -> Split:
    """A split that keeps its test texts, and gives up the training texts that share a group with one."""
    kept = train[~np.isin(groups[train], groups[test])]
    return Split(name, kept, test, len(train) - len(kept))


def k_fold(labels: Strings, groups: Rows, folds: int, rng: Generator) -> Iterator[Split]:
    """Stratified: each group, largest first, goes to the fold that has the least of its labels so far."""
    members: dict[int, Counter[str]] = defaultdict(Counter)
    for group, label in zip(groups.tolist(), labels.tolist(), strict=True):
        members[group][label] += 1
    if not 2 <= folds <= len(members):
        raise InputError(
            f"{plural(folds, 'fold')} cannot be made of {len(members):,} works or authors that must stay whole. "
            "Ask for at least 2 folds, and for no more than there are of those."
        )
    held: list[Counter[str]] = [Counter() for _ in range(folds)]
    sizes = [0] * folds
    fold_of = np.zeros(groups.max() + 1, np.intp)
    for group in sorted(rng.permutation(list(members)).tolist(), key=lambda group: -members[group].total()):
        own = members[group]
        *_, fold = min((sum(held[f][label] * n for label, n in own.items()), sizes[f], f) for f in range(folds))
        held[fold].update(own)
        sizes[fold] += own.total()
        fold_of[group] = fold
    for fold in range(folds):
        tested = fold_of[groups] == fold
        yield Split(f"fold {fold + 1}", np.flatnonzero(~tested), np.flatnonzero(tested))


def leave_out(values: Strings, groups: Rows) -> Iterator[Split]:
    """Test on each value in turn. Texts with an empty value take no part."""
    for value in np.unique(values[values != ""]).tolist():
        yield apart(value, np.flatnonzero((values != value) & (values != "")), np.flatnonzero(values == value), groups)


def sampled_authors(
    labels: Strings,
    groups: Rows,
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


def leave_novel_out(groups: Rows, languages: Strings, source: str, target: str) -> Iterator[Split]:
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
