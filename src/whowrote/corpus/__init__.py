"""From files to a `Corpus`."""

from whowrote.corpus.language_codes import UNKNOWN_LANGUAGE
from whowrote.corpus.loading import Source, read_corpus
from whowrote.corpus.texts import Corpus, Dropped, Skipped, Text

__all__ = ["UNKNOWN_LANGUAGE", "Corpus", "Dropped", "Skipped", "Source", "Text", "read_corpus"]
