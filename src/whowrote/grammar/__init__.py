"""From texts to dependency trees in flat arrays."""

from whowrote.grammar.parse import Parse
from whowrote.grammar.parsing import ParseOptions, parse_texts

__all__ = ["Parse", "ParseOptions", "parse_texts"]
