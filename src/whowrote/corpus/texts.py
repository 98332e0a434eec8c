"""What a corpus holds."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

# Thai, Lao, Burmese, Khmer, kana and Han put no spaces between words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
_UNSPACED_WORD = re.compile(f"[\u3400-\u9fff]{{1,2}}|[{UNSPACED}]{{1,4}}")
_SET_APART = re.compile(r'"(?: [,.;:!?)](?!\w))?|-(?<!\S-)(?!\S)')


class Token(NamedTuple):
    """A word as a parser saw it. `head` counts from 1 in its sentence, 0 for the root; offsets are into the text."""

    form: str
    lemma: str
    upos: str
    xpos: str
    morph: str
    head: int
    relation: str
    start: int
    end: int


Sentence = tuple[Token, ...]


def count_words(text: str, folded: bool = False) -> int:
    """Words of a cleaned text. In scripts without spaces, a few characters count as one."""
    # Folding sets quotation marks apart. They are no words, and nor are the marks that follow them, or a lone dash.
    marks = sum(1 + (len(mark) > 1) for mark in _SET_APART.findall(text)) if folded else 0
    unspaced = 0 if text.isascii() else len(_UNSPACED_WORD.findall(text))
    return max(text.count(" ") + 1 - marks, unspaced) if text else 0


QUOTED = "quoted"
"""The reason for words that their writer marked as another's."""
SIGNATURE, BOILERPLATE, CODE = "signature", "added by a program", "code"
AuthorSource = Literal["stated", "byline", "folder", "file name"]
"""An author is stated by a table's column, a message's sender or the user. A byline or a file's name gives a guess."""


@dataclass(frozen=True)
class Dropped:
    """A stretch of a file that is no part of the text. The reason is a short label, as in "12 words, signature"."""

    reason: str
    text: str

    @property
    def words(self) -> int:
        return count_words(" ".join(self.text.split()))


@dataclass(frozen=True)
class Text:
    """One cleaned text. Texts of one `work` never stand on both sides of a split."""

    id: str
    text: str
    author: str | None = None
    language: str = ""
    metadata: Mapping[str, str] = field(default_factory=dict)
    sentences: tuple[Sentence, ...] | None = field(default=None, repr=False)
    """Trees that came with the text, from CoNLL-U."""
    dropped: tuple[Dropped, ...] = field(default=(), repr=False)
    author_source: AuthorSource = field(default="stated", repr=False)

    @property
    def work(self) -> str:
        title = self.metadata.get("work") or self.metadata.get("title")
        return f"{self.author}/{title.casefold()}" if title else self.id

    @cached_property
    def words(self) -> int:
        return count_words(self.text)


@dataclass(frozen=True)
class Skipped:
    id: str
    reason: str
    author: str | None = None
    """The candidate whose text this would have been."""

    def __str__(self) -> str:
        return f"Skipped {self.id}: it {self.reason}."

    def to_dict(self) -> dict[str, object]:
        return {"id": self.id, "reason": self.reason}


class UnreadableError(Exception):
    """A file that holds no usable text. The message completes "This file ..."; the run goes on without it."""


@dataclass(frozen=True)
class Corpus:
    texts: tuple[Text, ...]
    skipped: tuple[Skipped, ...] = ()
    name: str = "the texts"
    emptied: Mapping[str, tuple[Dropped, ...]] = field(default_factory=dict, repr=False, compare=False)
    """What was left out of each text that was skipped because nothing else remained."""

    @property
    def authors(self) -> list[str]:
        return sorted({text.author for text in self.texts if text.author is not None})

    @property
    def unread_authors(self) -> list[str]:
        """The candidates who were left with no text at all."""
        read = {author.casefold() for author in self.authors}
        return sorted({entry.author for entry in self.skipped if entry.author and entry.author.casefold() not in read})

    def summary(self) -> str:
        """How the input was read, in one line."""
        languages = Counter(text.language for text in self.texts).most_common()
        parts = [plural(len(self.texts), "text"), plural(sum(text.words for text in self.texts), "word")]
        if authors := self.authors:
            guessed = "; guessed from file names" if any(t.author_source == "file name" for t in self.texts) else ""
            parts.insert(0, f"{plural(len(authors), 'author')} ({abridged(authors)}{guessed})")
        parts.append("in " + abridged([f"{code} ({n})" if len(languages) > 1 else code for code, n in languages]))
        return ", ".join(parts) + (f"; {len(self.skipped):,} skipped" if self.skipped else "")


def words_by_reason(dropped: Iterable[Dropped]) -> dict[str, int]:
    """The most words come first."""
    words: Counter[str] = Counter()
    for part in dropped:
        words[part.reason] += part.words
    return dict(words.most_common())


def tally(dropped: Iterable[Dropped]) -> str:
    """
    >>> tally([Dropped("signature", "Ann"), Dropped("quoted", "Will you come?")])
    '3 words, quoted; 1 word, signature'
    """
    return "; ".join(f"{plural(words, 'word')}, {reason}" for reason, words in words_by_reason(dropped).items())


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def abridged(names: list[str], most: int = 6) -> str:
    return ", ".join(names[:most]) + (", ..." if len(names) > most else "")
