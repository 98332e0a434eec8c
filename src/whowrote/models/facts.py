"""The facts of a case and of a text's scores that say how far those scores can be trusted."""

import numpy as np
from numpy.typing import NDArray

from whowrote.features.views import VIEWS
from whowrote.models.fusion import FusionModel, Scored
from whowrote.models.habits import Distances
from whowrote.models.profiles import profiled
from whowrote.models.ridge import Doubles


def gather_facts(model: FusionModel, scored: Scored) -> dict[str, Doubles]:
    """Each fact has a value for each text."""
    scope, validation = scored.comparison.scope, scored.comparison.fit.validation
    passages, rows = model.known.passages, model.known.passages.rows(scope)
    scores = scored.fused()
    texts, candidates = scores.shape
    top = scores.argmax(axis=1)
    ordered = -np.sort(-scores, axis=1)
    authors = passages.candidates(scope)[1]
    sizes, known_words = np.bincount(authors), np.bincount(authors, passages.words[rows])
    plain = scored.fused(topical=False) / sum(w for name, w in scored.weights.items() if not VIEWS[name].topical)
    own = np.arange(candidates) == top[:, None]
    measured = [scored.comparison.habits[name].distances(usage, top) for name, usage in scored.usage.items()]
    distances = np.mean(measured, axis=0) if measured else np.zeros(len(Distances._fields))
    facts = {
        **dict(zip(Distances._fields, distances, strict=True)),
        "words": [document.words for document in scored.documents],
        "candidates": candidates,
        "known_words": np.exp(np.log(np.maximum(known_words, 1)).mean()),
        "known_passages": np.exp(np.log(sizes).mean()),
        "across": scope.across,
        "reference": scored.reference_words > 0,
        "parsed": scope.parsed and scored.documents[0].parse is not None,
        "lacking": len(scope.lack),
        "topic_free": model.topic_free,
        "validated": validation.passages,
        "accuracy": validation.accuracy,
        "chance": validation.chance,
        "own_score": validation.own_score,
        "top": ordered[:, 0],
        "second": ordered[:, 1],
        "discord": np.sqrt(
            sum(w * np.square(scored.by_view[name] - scores).mean(axis=1) for name, w in scored.weights.items())
        ),
        "plain_lead": plain[own] - np.where(own, -np.inf, plain).max(axis=1),
    }
    return {name: np.broadcast_to(np.asarray(value, np.float64), texts) for name, value in facts.items()}


def is_adapted(model: FusionModel, scored: Scored) -> bool:
    """Whether anything shows what the questioned language does to the views."""
    language = scored.documents[0].language
    return scored.reference_words > 0 or language in profiled(model.resources, "language")


def lone_native(model: FusionModel, scored: Scored) -> NDArray[np.bool_] | None:
    """If just one member of a comparison has text in the questioned language, which one."""
    natives = model.known.passages.writers(scored.documents[0].language)[scored.members]
    return natives if scored.comparison.scope.across and natives.sum() == 1 else None
