"""Made-up editions: what a printer or an editor might do to the spelling and punctuation of every text they set."""

import random
import re
from dataclasses import dataclass

SPELLINGS = (
    (r"(?<=[a-z]{2}[dkmnlpr])\b", "e"), (r"(?<=[a-z]{2})y\b", "ie"), (r"(?<=[a-z])i(?=[a-z])", "y"),
    (r"(?<=[aeiou])l\b", "ll"), (r"ll", "l"), (r"ss", "s"), (r"(?<=[aeiou])t(?=[aeiou])", "tt"), (r"ed\b", "'d"),
    (r"(?<=[a-z]{2})or", "our"), (r"ou", "ow"), (r"ea", "ee"), (r"(?<=[a-z])c\b", "ck"), (r"c(?=[aou])", "k"),
    (r"(?<=[aeiou])s(?=[aeiou])", "z"), (r"ti(?=[aou])", "ci"), (r"ae", "e"), (r"ph", "f"), (r"an(?=[cdt])", "aun"),
    (r"(?<=[aeiou])(?=[bdgmp][aeiou])(.)", r"\1\1"), (r"\b(?:and|et|und|y)\b", "&"), (r"[éèê]", "e"), (r"[áàâ]", "a"),
    (r"ai", "oi"), (r"qu", "cu"), (r"n't\b", " not"), (r"σσ", "ττ"), (r"\bσυ", "ξυ"), (r"ει", "ι"),
)  # fmt: skip
PUNCTUATIONS = (
    (r";", ","), (r";", ":"), (r",(?= )", ""), (r",(?= )", ";"), (r"!", "."), (r' ?" ?', " "), (r" ?- ", ", "),
    (r"[()]", ","), (r"(?<=\w)(?= (?:and|that|which|but|et|que|qui|und|che|και) )", ","), (r"(?<=\w)-(?=\w)", " "),
    (r"\.\.\.", " -"), (r"\. (?=[A-Z])", ": "), (r"(?<=\w)'(?=\w)", ""),
)  # fmt: skip


@dataclass(frozen=True)
class Edition:
    rules: tuple[tuple[str, str, float], ...]
    """A pattern, what takes its place, and in which share of the places."""

    @classmethod
    def drawn(cls, rng: random.Random) -> "Edition":
        chosen = rng.sample(SPELLINGS, rng.randint(2, 8)) + rng.sample(PUNCTUATIONS, rng.randint(1, 4))
        return cls(tuple((pattern, new, rng.choice([0.3, 0.6, 1.0])) for pattern, new in chosen))

    def of(self, text: str) -> str:
        """The text as this edition has it, the same in every run."""
        rng = random.Random(text)
        for pattern, new, share in self.rules:
            text = re.sub(pattern, lambda old: old.expand(new) if rng.random() < share else old[0], text)  # noqa: B023
        return text
