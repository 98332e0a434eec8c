"""From texts to dependency trees in flat arrays."""

from whowrote.grammar.parse import Parse
from whowrote.grammar.parsing import ParseOptions, parse_texts
from whowrote.grammar.ud import is_universal

__all__ = ["Parse", "ParseOptions", "is_universal", "parse_texts"]
