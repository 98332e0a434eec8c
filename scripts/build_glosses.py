"""Build the gloss tables from wordfreq's word lists and the LaBSE encoder.

Usage: python scripts/build_glosses.py VECTOR_CACHE [LANGUAGE ...]

Needs torch, transformers and wordfreq, and about a minute of one core for each language.
"""

import gzip
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import wordfreq
from sklearn.cluster import KMeans

from whowrote.grammar.pipelines import LANGUAGES, pipeline_for
from whowrote.grammar.spacy_parser import load
from whowrote.lingual.glosses import GLOSSES

ENCODER = "sentence-transformers/LaBSE"
WORDS = 15_000
CONCEPTS = 800
NEIGHBOURS = 10
RARITY_PENALTY = 0.05
"""Taken off a match for each factor of e by which the English word's rank is worse than the word's own."""


def frequencies(language: str) -> dict[str, float]:
    return wordfreq.get_frequency_dict({"hr": "sh"}.get(language, language))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@cache
def encoder():
    import torch
    from transformers import AutoModel, AutoTokenizer

    return AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16).eval()


def encode(words: list[str], nouns_capitalised: bool) -> np.ndarray:
    import torch

    tokenizer, model = encoder()
    pieces = tokenizer(words)["input_ids"]
    if nouns_capitalised:  # The lists are in lower case. The encoder has fewer pieces for the spelling that it knows.
        capitalised = tokenizer([word.capitalize() for word in words])["input_ids"]
        pieces = [min(pair, key=lambda ids: (len(ids), sum(ids))) for pair in zip(pieces, capitalised, strict=True)]
    by_length = defaultdict(list)
    for index, own in enumerate(pieces):
        by_length[len(own)].append(index)
    vectors = np.empty((len(words), model.config.hidden_size), np.float16)
    with torch.inference_mode():
        for indices in by_length.values():
            for start in range(0, len(indices), 256):
                batch = indices[start : start + 256]
                vectors[batch] = model(torch.tensor([pieces[index] for index in batch])).pooler_output.float().numpy()
    return vectors


def vocabulary(language: str, folder: Path) -> tuple[list[str], np.ndarray]:
    """The commonest words, and their vectors with the language's own direction taken out."""
    path = folder / f"{language}.npz"
    if not path.exists():
        words = [word for word in frequencies(language) if word.replace("'", "").isalpha()][:WORDS]
        np.savez(path, words=words, vectors=encode(words, language == "de"))
    stored = np.load(path)
    vectors = unit(stored["vectors"][:WORDS].astype(np.float32))
    return stored["words"][:WORDS].tolist(), unit(vectors - vectors.mean(axis=0))


def is_english(word: str) -> bool:
    """The English list also holds stray letters and other languages' articles, which would match themselves."""
    elsewhere = max(frequencies(language).get(word, 0) for language in ("ca", "de", "es", "fr", "it", "nl"))
    return word.isalpha() and (len(word) > 1 or word in "ai") and elsewhere <= 8 * frequencies("en")[word]


def nearest(vectors: np.ndarray, english: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """Match by CSLS (Conneau et al. 2018), which marks down English words that lie near everything."""
    blocks = np.array_split(english, 10)
    crowding = np.concatenate([np.partition(b @ vectors.T, -NEIGHBOURS)[:, -NEIGHBOURS:].mean(axis=1) for b in blocks])
    handicap = crowding + ~allowed
    ranks = np.log(np.arange(WORDS, dtype=np.float32) + 20)
    matches = []
    for rows in np.array_split(np.arange(len(vectors)), 30):
        rarity = np.maximum(ranks[: len(english)] - ranks[rows, None], 0)
        matches.append((2 * vectors[rows] @ english.T - handicap - RARITY_PENALTY * rarity).argmax(axis=1))
    return np.concatenate(matches)


def concepts(words: list[str], vectors: np.ndarray, lemmas: set[str]) -> dict[str, str]:
    ranks = np.array([rank for rank, word in enumerate(words) if word in lemmas])
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -200:]
    clusters = KMeans(CONCEPTS, init="random", n_init=1, max_iter=30, random_state=0)
    clusters.fit(unit(vectors[ranks] @ axes), sample_weight=(ranks + 100.0) ** -0.5)
    names: dict[int, str] = {}
    return {words[r]: names.setdefault(label, words[r]) for r, label in zip(ranks, clusters.labels_, strict=True)}


def common_nouns(words: list[str]) -> list[str]:
    """The German words that the tagger takes for common nouns where a name could stand as well."""
    sentences = (f"Sie sprach von {word.capitalize()} und ging." for word in words)
    tagged = load(pipeline_for("de").path).pipe(sentences, disable=["parser", "lemmatizer"])
    return [word for word, doc in zip(words, tagged, strict=True) if doc[3].pos_ != "PROPN"]


def write(name: str, table: dict[str, str]) -> None:
    lines = "".join(f"{word}\t{gloss}\n" for word, gloss in sorted(table.items()))
    (GLOSSES / f"{name}.tsv.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))


def main(folder: Path, languages: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    words, english = vocabulary("en", folder)
    lemmas = [doc[0].lemma_.lower() for doc in load(pipeline_for("en").path).pipe(words, disable=["parser"])]
    allowed = np.array([is_english(word) for word in words])
    for language in languages:
        if language == "en":
            write("en", dict(zip(words, lemmas, strict=True)))
            write("concepts", concepts(words, english, set(lemmas)))
        else:
            own, vectors = vocabulary(language, folder)
            matches = nearest(vectors, english, allowed)
            table = {word: lemmas[match] for word, match in zip(own, matches, strict=True)}
            write(language, table)
            if language == "de":
                write("de-nouns", {word: table[word] for word in common_nouns(own)})


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or [*LANGUAGES, "ar", "ru"])
