"""Sizes well above what people bring. Input past one is refused before it can use up the memory."""

MOST_TEXT_CHARACTERS = 50_000_000
"""Fifteen times War and Peace."""
MOST_PLAIN_BYTES = 100_000_000
MOST_MARKUP_BYTES = 200_000_000
MOST_DOCUMENT_BYTES = 1_000_000_000
MOST_TABLE_BYTES = 2_000_000_000
MOST_PAGES = 20_000
MOST_ROWS = 5_000_000

TEXT_TOO_LONG = f"has a text of over {MOST_TEXT_CHARACTERS // 10**6} million characters; split it"
TOO_MANY_ROWS = f"has over {MOST_ROWS:,} rows; split it, or take a sample"


def too_large(most_bytes: int) -> str:
    """
    >>> too_large(MOST_PLAIN_BYTES)
    'is over 100 MB, the most for its format; split it'
    """
    return f"is over {most_bytes // 10**6:,} MB, the most for its format; split it"
