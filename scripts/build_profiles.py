"""Build the language profiles from the research corpora.

Usage: python scripts/build_profiles.py FOLDER [--out DIR] [--without AUTHOR_OR_CORPUS ...]

Profiles must not be scored on authors that they were built from: leave those out, and pass DIR to --resources.
"""

import argparse
import zipfile
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import research_corpora as corpora
from scipy.sparse import csr_array

from whowrote.corpus import Text, read_corpus
from whowrote.features.counting import count_views
from whowrote.features.documents import as_documents
from whowrote.features.views import VIEWS
from whowrote.scoring.profiles import profile_path
from whowrote.scoring.scopes import ALL_LANGUAGES, Scope
from whowrote.storage import RESOURCES
from whowrote.storage.archives import write_archive

FEATURES_PER_LANGUAGE = 2000
POOL_TEXTS = 120
LEVELS = 63
"""Means are stored as steps from 0 to their feature's greatest."""


@dataclass
class Means:
    """Every row's mean in every view, before anything is left out."""

    rows: list[tuple[str, str, str]]
    views: dict[tuple[str, bool], tuple[np.ndarray, csr_array]]


def groups(folder: Path) -> list[tuple[str, str, list[Text]]]:
    """Corpus, author and texts of each row. Only corpora with writers in two languages keep their authors apart."""
    found = [
        ("novels", own[0].author, own)
        for own in corpora.grouped(corpora.books(folder / "novels"), lambda text: (text.work, text.language)).values()
    ]
    spoken = corpora.grouped(corpora.speeches(folder / "parl-ca-es"), lambda text: (text.author, text.language))
    found += [("parl-ca-es", author, own) for (author, _), own in spoken.items()]
    pools = {
        "pan19-dev": corpora.fan_fiction(folder / "pan19-dev"),
        "c50": read_corpus(folder / "c50" / "C50train").texts,
        "imdb62": (text for text in corpora.reviews(folder / "imdb62") if text.words > 400),
        "reddit-ct": corpora.forum(folder / "reddit-ct" / "R-CT2"),
        "ud": (
            text
            for path in sorted(folder.glob("ud/*_pud-*"))
            if path.name[:2] != "ar"
            for text in corpora.treebank(path)
        ),
    }
    for part in sorted(path for path in (folder / "pan14-verification").iterdir() if path.is_dir()):
        pools[f"pan14-verification/{part.name.partition('_')[2]}"] = [
            *pools.get(f"pan14-verification/{part.name.partition('_')[2]}", []),
            *(text for text in corpora.verification_texts(part) if text.words > 300),
        ]
    for name, texts in pools.items():
        sample = corpora.some_of_each(texts, lambda text: text.language, POOL_TEXTS)
        found += [
            (name, "", own) for own in corpora.grouped(sample, lambda text: text.language).values() if len(own) > 9
        ]
    return found


def measure(folder: Path) -> Means:
    found = groups(folder)
    documents = as_documents([text for _, _, own in found for text in own], parse=True, fold=True)
    sizes = np.array([len(own) for _, _, own in found])
    row_of = np.repeat(np.arange(len(found)), sizes)
    averaging = csr_array(((1 / sizes[row_of]).astype(np.float32), (row_of, np.arange(len(row_of)))))
    views = {}
    for parsed in True, False:
        wanted = list(Scope(ALL_LANGUAGES, parsed).weights(VIEWS.values()))
        for name, counts in count_views(documents, wanted, parsed=parsed, least_documents=10).items():
            views[name, parsed] = counts.keys, averaging @ counts.root_frequencies()
    return Means([(corpus, author, own[0].language) for corpus, author, own in found], views)


def write(means: Means, out: Path, without: Collection[str] = ()) -> None:
    kept = [
        i for i, (corpus, author, _) in enumerate(means.rows) if not {corpus.partition("/")[0], author} & set(without)
    ]
    corpus, author, language = zip(*(means.rows[index] for index in kept), strict=True)
    for (name, parsed), (keys, matrix) in means.views.items():
        rows = matrix[kept]
        totals = [rows[np.array(language) == code].sum(axis=0) for code in set(language)]
        columns = np.unique([np.argsort(-total, kind="stable")[:FEATURES_PER_LANGUAGE] for total in totals])
        values = rows[:, columns].toarray()
        sizes = np.maximum(values.max(axis=0), 1e-9) / LEVELS
        arrays = {"keys": keys[columns], "steps": np.round(values / sizes).astype(np.uint8), "sizes": sizes}
        signature = VIEWS[name].signature(sorted(set(language)), parser="spacy" * parsed)
        header = {"corpus": corpus, "author": author, "language": language, "signature": signature}
        write_archive(profile_path(out / "profiles", name, parsed), header, arrays, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path, default=RESOURCES)
    parser.add_argument("--without", nargs="*", default=[])
    arguments = parser.parse_args()
    write(measure(arguments.folder), arguments.out, arguments.without)
