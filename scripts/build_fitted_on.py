"""Samples the wording of the corpora that the shipped profiles and calibration were fitted on.

Usage: python scripts/build_fitted_on.py FOLDER

`evaluate` and `benchmark` recognise those corpora by the sample. It holds 64-bit hashes, and no text.
"""

import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import research_corpora as corpora

from whowrote.corpus import Text, read_corpus
from whowrote.evaluation.cautions import FITTED_ON
from whowrote.features.fingerprints import Fingerprints
from whowrote.storage.archives import write_archive

KEYS_A_CORPUS = 4000


def sources(folder: Path) -> dict[str, Iterable[Text]]:
    problems = sorted(path for path in (folder / "pan14-verification").iterdir() if path.is_dir())
    return {
        "novels": corpora.books(folder / "novels"),
        "british-fiction": corpora.books(folder / "british-fiction"),
        "parl-ca-es": corpora.speeches(folder / "parl-ca-es"),
        "c50's training part": read_corpus(folder / "c50" / "C50train").texts,
        "imdb62": corpora.reviews(folder / "imdb62"),
        "reddit-ct": (text for part in sorted((folder / "reddit-ct").iterdir()) for text in corpora.forum(part)),
        "pan18-dev's known texts": corpora.fan_fiction(folder / "pan18-dev"),
        "pan19-dev": corpora.fan_fiction(folder / "pan19-dev"),
        **{name: corpora.casework(folder, name) for name in corpora.CASEWORK},
        "pan14-verification": (text for part in problems for text in corpora.verification_texts(part)),
        "PUD": (text for path in sorted(folder.glob("ud/*_pud-*")) for text in corpora.treebank(path)),
    }


def sample(texts: Iterable[Text]) -> np.ndarray:
    """Stretches that occur once, since a stock phrase would be found in other corpora too."""
    keys, counts = np.unique(Fingerprints.of(list({text.text for text in texts})).keys, return_counts=True)
    return np.random.default_rng(0).permutation(keys[counts == 1])[:KEYS_A_CORPUS]


if __name__ == "__main__":
    samples = {name: sample(texts) for name, texts in sources(Path(sys.argv[1])).items()}
    owners = np.repeat(np.arange(len(samples), dtype=np.uint8), [len(keys) for keys in samples.values()])
    write_archive(
        FITTED_ON, {"corpora": list(samples)}, {"keys": np.concatenate([*samples.values()]), "corpus": owners}
    )
