"""The statistics of a case and of a text's scores that say how far those scores can be trusted."""

from collections.abc import Mapping
from itertools import product

import numpy as np

from whowrote.arrays import Doubles, Mask
from whowrote.corpus import PASSAGE_WORDS
from whowrote.features import VIEWS
from whowrote.features.population import load_population
from whowrote.scoring import Scored
from whowrote.scoring.pairwise import STYLE_STATISTICS
from whowrote.scoring.repertoires import TRACING_STATISTICS
from whowrote.scoring.typicality import Distances

Inputs = Mapping[str, Doubles]
"""By name, a value for each text."""


def case_statistics(scored: Scored) -> Inputs:
    """All that bears on how far the scores can be trusted."""
    comparison, passages = scored.comparison, scored.comparison.known.passages
    scope, validation = comparison.scope, comparison.validation
    scores = scored.fused()
    texts, candidates = scores.shape
    top = scores.argmax(axis=1)
    ordered = -np.sort(-scores, axis=1)
    sizes, known_words = np.bincount(passages.candidates(scope)[1]), passages.words_each(scope)
    plain = scored.fused(topical=False) / sum(w for name, w in scored.weights.items() if not VIEWS[name].topical)
    first = np.arange(candidates) == top[:, None]
    measured = [comparison.typicality[name].distances(usage, top) for name, usage in scored.usage.items()]
    distances = np.mean(measured, axis=0) if measured else np.zeros(len(Distances._fields))
    words, pairwise = np.array([document.words for document in scored.documents]), {}
    for name, vectors in scored.styles.items():
        pairwise = comparison.pairwise[name].statistics(vectors, words, top)
    tracing = dict.fromkeys(TRACING_STATISTICS, np.zeros(texts))
    if comparison.repertoires and scored.hits:
        tracing = comparison.repertoires.statistics(scored.hits, top)
    statistics = {
        **pairwise,
        **tracing,
        "tracing": scored.hits is not None,
        "population": bool(pairwise) and load_population(scope.language).writers > 0,
        **dict(zip(Distances._fields, distances, strict=True)),
        "words": words,
        "candidates": candidates,
        "known_words": np.exp(np.log(np.maximum(known_words, 1)).mean()),
        "known_passages": np.exp(np.log(sizes).mean()),
        "across": scope.across,
        "reference": comparison.reference_words > 0,
        "parsed": scope.parsed and scored.documents[0].parse is not None,
        "lacking": len(scope.lack),
        "topic_free": comparison.setup.topic_free,
        "validated": validation.passages,
        "accuracy": validation.accuracy,
        "chance": validation.chance,
        "own_score": validation.own_score,
        "top": ordered[:, 0],
        "second": ordered[:, 1],
        "discord": np.sqrt(
            sum(w * np.square(scored.by_view[name] - scores).mean(axis=1) for name, w in scored.weights.items())
        ),
        "plain_lead": plain[first] - np.where(first, -np.inf, plain).max(axis=1),
    }
    return {name: np.broadcast_to(np.asarray(value, np.float64), texts) for name, value in statistics.items()}


def sharpness_inputs(statistics: Inputs) -> dict[str, Doubles]:
    validated = (statistics["validated"] > 0).astype(np.float64)
    skill = (statistics["accuracy"] - statistics["chance"]) / (1 - statistics["chance"])
    return {
        "constant": np.ones(len(validated)),
        **{
            name: floored_log(statistics[name])
            for name in ("words", "candidates", "known_words", "known_passages", "discord")
        },
        **{name: statistics[name] for name in ("across", "reference", "parsed", "topic_free", "own_score", "lacking")},
        "validated": validated,
        "skill": np.maximum(skill, 0),
        "distance": statistics["to_candidate"],
        "own_distance": statistics["to_candidate"] - statistics["to_all"],
        "topic_free_lead": np.tanh(statistics["plain_lead"] / np.maximum(statistics["discord"], 1e-4)),
    }


def outsider_inputs(statistics: Inputs, top_probability: Doubles) -> dict[str, Doubles]:
    discord = np.maximum(statistics["discord"], 1e-4)
    inputs = sharpness_inputs(statistics) | {"strangeness": statistics["beyond_usual"]}
    length = floored_log(statistics["words"] / PASSAGE_WORDS)  # A longer text's distances are surer.
    doubt = np.log(1.001 - top_probability)
    return inputs | {
        **{f"{name}_by_length": inputs[name] * length for name in ("distance", "own_distance", "strangeness")},
        **{name: statistics[name] for name in ("tracing", *TRACING_STATISTICS)},
        "traced_by_fewness": statistics["traced"] / statistics["candidates"],
        "traced_by_length": statistics["traced"] * length,
        "fewness": 1 / statistics["candidates"],
        "top": floored_log(statistics["top"]),
        "top_to_discord": statistics["top"] / discord,
        "lead_to_discord": (statistics["top"] - statistics["second"]) / discord,
        "top_to_usual": (statistics["validated"] > 0)
        * np.minimum(statistics["top"] / np.maximum(statistics["own_score"], 0.02), 2),
        "probability": top_probability,
        "doubt": doubt,
        "top_by_length": floored_log(statistics["top"]) * length,
        "doubt_by_length": doubt * length,
    }


def population_inputs(statistics: Inputs, top_probability: Doubles) -> dict[str, Doubles]:
    """`outsider_inputs`, and what the style vectors add. Where kinship is low, a lead over the others says little."""
    inputs = outsider_inputs(statistics, top_probability) | {name: statistics[name] for name in STYLE_STATISTICS}
    pairs = [
        *product(["top", "style_cosine", "rival_cosine", "own_cosine", "traced", "traced_surprise"], ["kinship"]),
        *product(["excess_distance", "excess_length"], ["own_score"]),
    ]
    return inputs | {f"{one}_by_{other}": inputs[one] * inputs[other] for one, other in pairs}


def bar_inputs(statistics: Inputs) -> dict[str, Doubles]:
    """What makes outsiders pass for a candidate more often than the probabilities allow for."""
    inputs = sharpness_inputs(statistics)
    chosen = {name: inputs[name] for name in ("constant", "candidates", "own_score", "across")}
    return chosen | {"population": statistics["population"], "apartness": apartness(statistics)}


def apartness(statistics: Inputs) -> Doubles:
    """By how much more the first candidate is like their own other works than like any other candidate."""
    if not statistics["population"].all():
        return np.zeros(len(statistics["words"]))
    return np.clip(statistics["own_cosine"] - statistics["kinship"] - 0.1, 0, 0.5) * (statistics["validated"] > 0)


def lone_native(scored: Scored) -> Mask | None:
    """If just one member of a comparison has text in the questioned language, which one."""
    comparison = scored.comparison
    natives = comparison.known.passages.writers(scored.language)[comparison.members]
    return natives if comparison.scope.across and natives.sum() == 1 else None


def floored_log(values: Doubles) -> Doubles:
    return np.log(np.maximum(values, 1e-4))
