"""Takes out of a comment what its author did not write: link targets, addresses and quotations."""

import re

# Labels and targets may hold one level of brackets. Possessive repeats keep the time linear.
_LINK = re.compile(r"\[((?:[^\[\]]++|\[[^\[\]]*+\])*+)\]\((?:[^()\n]++|\([^()\n]*+\))*+\)")
# These start with literal characters and not with `\b` or `^`, which lets the search skip ahead.
_URL = re.compile(r"(?:https?://|Https?://|HTTPS?://|ftp://|www\.(?<!\wwww\.))\S*[\w/]")
_QUOTED_LINE = re.compile(r"\n(?:>|&gt;).*")
# `>!` opens a spoiler, which is the author's own text.
_QUOTED_PARAGRAPH = re.compile(r"\n {0,3}(?:>|&gt;)(?!!).*(?:\n[^\S\n]*+\S.*)*")
# The dumps escape three characters. Reddit's editor adds the other two entities to hold empty paragraphs.
_ENTITIES = (("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&"), ("&#x200B;", ""), ("&nbsp;", " "))


def own_text(body: str, thesis: bool = False) -> str:
    """The author's own words, never longer than `body`. The thesis drops marked lines only, and keeps entities.

    >>> own_text("&gt; you said\\nthis\\n\\nSee [Q&amp;A](/r/faq) or www.example.org.")
    'See Q&A or <URL>.'
    """
    # Each `in` is many times quicker than the search that it spares.
    if "](" in body:
        body = _LINK.sub(r"\1", body)
    if "://" in body or "www." in body:
        body = _URL.sub("<URL>", body)
    if ">" in body or "&gt;" in body:
        body = (_QUOTED_LINE if thesis else _QUOTED_PARAGRAPH).sub("", "\n" + body)
    if "&" in body and not thesis:
        for entity, character in _ENTITIES:
            body = body.replace(entity, character)
    return body.strip()
