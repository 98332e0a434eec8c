"""Trees as CoNLL-U, and grams as CSV or JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby

from whowrote.corpus.texts import Sentence, Text
from whowrote.grammar import Parse
from whowrote.report.tables import csv_lines


def conllu_document(text: Text, parse: Parse) -> str:
    """With the comments that `read_corpus` takes its id, author, language and metadata from."""
    comments = {"newdoc id": text.id, "author": text.author, "language": text.language}
    comments |= {f"meta::{name}": value for name, value in text.metadata.items()}
    lines = [f"# {name} = {' '.join(value.split())}" for name, value in comments.items() if value]
    for number, sentence in enumerate(parse.sentences(), 1):
        lines.append(f"# sent_id = {'_'.join(text.id.split())}-{number}")
        lines.append(f"# text = {text.text[sentence[0].start : sentence[-1].end]}")
        lines += [*_rows(text.text, sentence), ""]
    return "\n".join(lines) + "\n"


def _rows(text: str, sentence: Sentence) -> Iterator[str]:
    for (start, end), group in groupby(enumerate(sentence, 1), lambda pair: (pair[1].start, pair[1].end)):
        words = list(group)
        spacing = "_" if text[end : end + 1] in (" ", "") else "SpaceAfter=No"
        if len(words) > 1:
            yield "\t".join([f"{words[0][0]}-{words[-1][0]}", text[start:end], *"_" * 7, spacing])
        for number, word in words:
            cells = number, word.form, word.lemma, word.upos, word.xpos, word.morph, str(word.head), word.relation
            yield "\t".join([*(str(cell or "_") for cell in cells), "_", spacing if len(words) == 1 else "_"])


def gram_lines(found: Iterable[tuple[Text, list[str] | dict[str, int]]], form: str) -> Iterator[str]:
    for number, (text, grams) in enumerate(found):
        if form == "json":
            yield json.dumps({"id": text.id, "author": text.author, "grams": grams}, ensure_ascii=False) + "\n"
            continue
        if not number:
            yield f"id,author,gram,{'count' if isinstance(grams, dict) else 'position'}\n"
        pairs = grams.items() if isinstance(grams, dict) else ((gram, place) for place, gram in enumerate(grams, 1))
        yield csv_lines((text.id, text.author, *pair) for pair in pairs)
