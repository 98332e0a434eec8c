"""The three set-ups of the thesis's chapter 7, on PAN 2015's author profiling collection."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from whowrote.corpus import Text, read_corpus
from whowrote.corpus.passages import by_author
from whowrote.evaluation.experiments import Experiment, plan

SET_UPS = ("single", "mixed", "cross")


def set_up(kind: str, target: str, unit: str, folder: Path, seed: int) -> Iterator[Experiment]:
    """`single`: a model a language. `mixed`: one for all. `cross`: each language by a model of the others."""
    tweets = [text for text in read_corpus(folder).texts if target in text.metadata]
    texts = by_author(tweets) if unit == "author" else tweets
    if kind == "cross":
        yield plan(texts, "leave:language", target=target, seed=seed)
    elif kind == "mixed":
        yield _given_or_folded(texts, target, seed)
    else:
        for language in sorted({text.language for text in texts}):
            yield replace(_given_or_folded([t for t in texts if t.language == language], target, seed), name=language)


def _given_or_folded(texts: Sequence[Text], target: str, seed: int) -> Experiment:
    """PAN's own split if it tests every language, and else five folds of authors."""
    tested = {text.language for text in texts if text.metadata["split"] == "test"}
    return plan(texts, "given" if tested == {text.language for text in texts} else "kfold", target=target, seed=seed)
