"""Which language a text is in."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import pycld2

from whowrote.corpus.language_codes import UNKNOWN_LANGUAGE, language_code
from whowrote.corpus.rewriting import rewrite
from whowrote.corpus.texts import Text
from whowrote.corpus.typography import TYPOGRAPHY

SHORT_WORDS = 40
"""Below this many words, identification errs too often to overrule the writer's other texts."""
_SAMPLES = ((200, 95), (1500, 50))
"""Characters to take at four places, and the percentage of them that must agree. Most texts need only the first."""
# Without accents, which editions differ in. Katharevousa has the ancient accents, but the modern particles.
_ANCIENT_GREEK = frozenset("γαρ γε δη επει εστι εστιν εφη μεν ου ουδε ουκ ουν ουχ τε τοινυν".split())  # noqa: SIM905
_MODERN_GREEK = frozenset("για δεν ηταν θα να οχι στα στη στην στις στο στον στους".split())  # noqa: SIM905
_POLYTONIC = re.compile("[\u0300\u0313\u0314\u0342]")  # The grave, the breathings and the circumflex.


def identify(text: str) -> str:
    """The language of a text, or `und` when that is uncertain."""
    code = language_code(_by_cld2(text))
    return "grc" if code == "el" and _is_ancient_greek(_sample(text, 1500)) else code


def is_traditional_chinese(text: str) -> bool:
    return _by_cld2(text) == "zh-Hant"


def _by_cld2(text: str) -> str:
    for size, least_share in _SAMPLES:
        sample = _sample(text, size)
        if not sample.isascii() or "&" in sample:  # CLD2 passes over marks, but not a long s or an entity.
            sample = "".join(filter(str.isprintable, rewrite(sample, TYPOGRAPHY)))
        reliable, _, ((_, code, share, _), *_) = pycld2.detect(sample, isPlainText=True)
        if reliable and share >= least_share and not code.startswith("xx"):
            return str(code)
    return UNKNOWN_LANGUAGE


def _sample(text: str, size: int) -> str:
    if len(text) > 5 * size:  # A preface or an appendix may be in another language.
        text = " ".join(text[(start := len(text) * part // 5) : start + size] for part in range(1, 5))
    if "/" in text:  # Addresses pass for Bosnian, or for nothing.
        text = " ".join(word for word in text.split() if "/" not in word)
    return text if text.isprintable() else "".join(filter(str.isprintable, " ".join(text.split())))


def _is_ancient_greek(sample: str) -> bool:
    """CLD2 knows Greek by its alphabet alone. The particles tell which Greek it is, or else the accents."""
    letters = unicodedata.normalize("NFD", sample.lower())
    words = re.findall(r"\w+", re.sub("[\u0300-\u036f]", "", letters))
    ancient, modern = (sum(word in particles for word in words) for particles in (_ANCIENT_GREEK, _MODERN_GREEK))
    polytonic = 5 * len(_POLYTONIC.findall(letters)) > len(words)
    return ancient >= modern if polytonic else ancient > max(2 * modern, 1)


def with_languages(texts: Sequence[Text]) -> list[Text]:
    """Give each text that has none its language. A short text follows its writer's others where it is unclear."""
    found = [text if text.language else replace(text, language=identify(text.text)) for text in texts]
    by_author: dict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(found):
        if text.author is not None:
            by_author[text.author].append(index)
    for indices in by_author.values():
        short = [index for index in indices if not texts[index].language and found[index].words < SHORT_WORDS]
        if not short:
            continue
        usual = _usual_languages([found[index] for index in indices])
        usual = usual or [identify(" ".join(found[index].text for index in short))]
        for index in short:
            if found[index].language not in usual:
                found[index] = replace(found[index], language=usual[0])
    return found


def _usual_languages(texts: Sequence[Text]) -> list[str]:
    """The languages that hold a tenth or more of one writer's words, commonest first."""
    words: dict[str, int] = defaultdict(int)
    for text in texts:
        words[text.language] += text.words
    least = sum(words.values()) / 10
    ranked = sorted(words, key=lambda code: (-words[code], code))
    return [code for code in ranked if code != UNKNOWN_LANGUAGE and words[code] >= least]
