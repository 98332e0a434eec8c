"""Words as stylometry counts them: in lower case, without punctuation or numbers."""

from whowrote.features.batch import Batch
from whowrote.features.characters import DIGIT, MARK
from whowrote.features.counting import View
from whowrote.features.streams import Stream, word_stream


def _words(batch: Batch) -> Stream:
    text = batch.characters
    kinds = text.kinds[text.words.starts]
    return word_stream(text, lowercase=True).only((kinds != MARK) & (kinds != DIGIT))


WORDS = View("plain words", _words)
