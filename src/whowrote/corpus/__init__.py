"""From files to a `Corpus`."""

from whowrote.corpus.cleaning import clean
from whowrote.corpus.language_codes import UNKNOWN_LANGUAGE, language_code, language_name
from whowrote.corpus.loading import Source, read_corpus
from whowrote.corpus.passages import PASSAGE_WORDS, cut, join_short
from whowrote.corpus.statistics import column
from whowrote.corpus.texts import Corpus, Dropped, Skipped, Text, Token, abridged, count_words, plural, tally

__all__ = ["PASSAGE_WORDS", "UNKNOWN_LANGUAGE", "Corpus", "Dropped", "Skipped", "Source", "Text", "Token", "abridged"]
__all__ += ["clean", "column", "count_words", "cut", "join_short", "language_code", "language_name", "plural"]
__all__ += ["read_corpus", "tally"]
