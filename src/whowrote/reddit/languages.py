"""A comment's language, and how sure that is, from 0 to 1."""

from functools import cache
from pathlib import Path
from typing import Any

import pycld2

from whowrote.corpus import UNKNOWN_LANGUAGE, language_code

_code = cache(language_code)


def by_cld2(text: str) -> tuple[str, float]:
    """CLD2 gives no probability, so the measure is the language's share of the text that it recognises."""
    try:
        reliable, _, guesses = pycld2.detect(text, isPlainText=True)
    except pycld2.error:  # It refuses control characters.
        printable = "".join(filter(str.isprintable, " ".join(text.split())))
        reliable, _, guesses = pycld2.detect(printable, isPlainText=True)
    _, code, share, _ = guesses[0]
    if not reliable or not share or code.startswith("xx"):
        return UNKNOWN_LANGUAGE, 0.0
    return _code(code), share / sum(part for _, other, part, _ in guesses)


def by_langdetect(text: str) -> tuple[str, float]:
    from langdetect import LangDetectException

    detector = _langdetect().create()
    detector.append(text)
    try:
        guesses = detector.get_probabilities()
    except LangDetectException:  # No letters.
        guesses = []
    return (_code(guesses[0].lang), guesses[0].prob) if guesses else (UNKNOWN_LANGUAGE, 0.0)


@cache
def _langdetect() -> Any:
    """A fixed seed and a fixed order of profiles give the same answer on every machine."""
    from langdetect.detector_factory import PROFILES_DIRECTORY, DetectorFactory

    factory = DetectorFactory()
    factory.load_json_profile([path.read_text("utf-8") for path in sorted(Path(PROFILES_DIRECTORY).iterdir())])
    factory.set_seed(0)
    return factory
