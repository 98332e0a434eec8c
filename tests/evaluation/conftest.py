import csv

import numpy as np
import pytest


@pytest.fixture(scope="session")
def writers():
    """Rows of made-up words: most are common to all, a share `signal` the author's own, and some the work's own."""

    def make(seed=0, works=12, passages=1, signal=0.2):
        rng, rows = np.random.default_rng(seed), []
        words = [
            "".join(letters) for letters in np.random.default_rng(0).choice(list("abcdefghiklmnoprstu"), (2000, 5))
        ]
        for author in range(4):
            for work in range(works):
                pools = words[:200], words[200 + 10 * author :][:10], rng.choice(words[300:], 4)
                for _ in range(passages):
                    kinds = rng.choice(3, 60, p=[0.8 - signal, signal, 0.2])
                    text = " ".join(pools[kind][rng.integers(len(pools[kind]))] for kind in kinds)
                    rows.append(
                        {"id": f"n{len(rows)}", "text": text, "author": f"writer{author}", "title": f"work{work}"}
                        | {"language": ["en", "es"][work % 2], "topic": f"t{work % 3}", "genre": f"g{work // 2 % 2}"}
                        | {"split": ["train", "test"][work >= works / 2]}
                    )
        return rows

    return make


@pytest.fixture
def write_rows(tmp_path):
    def write(rows, name="texts.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", newline="", encoding="utf-8") as file:
            table = csv.DictWriter(file, list(rows[0]))
            table.writeheader()
            table.writerows(rows)
        return path

    return write
