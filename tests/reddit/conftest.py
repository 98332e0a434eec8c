"""Made-up comments. The sentences are model-written."""

import json
import random
from itertools import count

import pytest

for module in ("duckdb", "langdetect", "pyzstd"):
    pytest.importorskip(module, reason='needs the "reddit" extra')

SENTENCES = {
    "en": [
        "The neighbours have been painting their fence since early this morning.",
        "I would rather walk to the station than wait for another crowded bus.",
        "Nobody told us that the library closes before lunch on Fridays.",
        "My brother keeps his old letters in a wooden box under the stairs.",
        "We should have brought something warmer to wear for the evening.",
        "She thinks that growing tomatoes is harder than most people believe.",
    ],
    "de": [
        "Die Nachbarn streichen schon seit dem frühen Morgen ihren Zaun.",
        "Ich gehe lieber zu Fuß zum Bahnhof, als auf den nächsten Bus zu warten.",
        "Niemand hat uns gesagt, dass die Bücherei freitags früher schließt.",
        "Mein Bruder bewahrt seine alten Briefe in einer Kiste unter der Treppe auf.",
        "Wir hätten für den Abend etwas Wärmeres zum Anziehen mitnehmen sollen.",
        "Sie findet, dass Tomaten schwerer zu ziehen sind, als viele glauben.",
    ],
    "ar": [
        "يدهن الجيران سياج بيتهم منذ الصباح الباكر دون توقف.",
        "أفضل أن أمشي إلى المحطة على أن أنتظر حافلة مزدحمة أخرى.",
        "لم يخبرنا أحد بأن المكتبة تغلق أبوابها قبل الغداء يوم الجمعة.",
        "يحتفظ أخي برسائله القديمة في صندوق خشبي تحت الدرج.",
        "كان علينا أن نحضر ملابس أكثر دفئا من أجل المساء.",
    ],
}


@pytest.fixture(scope="session")
def comment():
    """A comment that passes the default rules, with a text and an id of its own."""
    numbers = count(1)

    def make(author="ann", language="en", length=1100, **fields):
        number = next(numbers)
        rng, body = random.Random(number), f"{number}:"
        while len(body) < length:
            body += " " + " ".join(rng.sample(SENTENCES[language], len(SENTENCES[language])))
        made = {"id": f"c{number}", "author": author, "subreddit": "chat", "link_id": "t3_x", "created_utc": number}
        return made | {"body": body[: length - 1] + "."} | fields

    return make


@pytest.fixture(scope="session")
def as_lines():
    return lambda comments: "".join(json.dumps(comment) + "\n" for comment in comments).encode()


@pytest.fixture(scope="session")
def stored():
    """A finished store's comments."""
    import polars as pl

    from whowrote.reddit.store import Store

    def read(folder):
        tables = [table for entry in Store.finished(folder).entries() for table in entry.tables()]
        return pl.concat([pl.read_parquet(table, glob=False) for table in tables])

    return read


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    monkeypatch.setenv("WHOWROTE_JOBS", "1")
