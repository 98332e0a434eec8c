"""CoNLL-U from any parser. Each `# newdoc` starts a text."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from whowrote.corpus.decoding import decode
from whowrote.corpus.files import File
from whowrote.corpus.limits import MOST_TEXT_CHARACTERS, TEXT_TOO_LONG
from whowrote.corpus.records import Record
from whowrote.corpus.texts import Sentence, Token, UnreadableError
from whowrote.errors import InputError

_COMMENT = re.compile(r"#\s*(newdoc(?:\s+id)?|author|language|lang|work|title|meta::[^=]+?)\s*(?:=\s*(.*))?$", re.I)


@dataclass
class _Document:
    fields: dict[str, str] = field(default_factory=dict)
    sentences: list[Sentence] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    length: int = 0

    def add_sentence(self, rows: list[list[str]]) -> None:
        tokens: list[Token] = []
        covered, span = 0, (0, 0)
        for number, form, lemma, upos, xpos, morph, head, relation, _, misc in rows:
            if "." in number:  # Empty nodes belong to the enhanced graph alone.
                continue
            if "-" in number or int(number) > covered:
                covered = int(number.rpartition("-")[2])
                span = (self.length, self.length + len(form))
                self.pieces.append(form if "SpaceAfter=No" in misc else form + " ")
                self.length += len(self.pieces[-1])
            if "-" not in number:
                if int(number) != len(tokens) + 1:
                    raise ValueError(f"word {number} is out of order")
                morph = "" if morph == "_" else morph
                tokens.append(Token(form, lemma, upos.upper(), xpos, morph, int(head), relation.lower(), *span))
        _check_tree([token.head for token in tokens])
        self.sentences.append(tuple(tokens))

    def record(self, part: str | None) -> Record:
        return Record("".join(self.pieces).rstrip(), part, self.fields, tuple(self.sentences))


def read_conllu(file: File, encoding: str | None) -> Iterator[Record]:
    documents = [_Document()]
    rows: list[list[str]] = []
    lines = re.split(r"\r\n|\r|\n", unicodedata.normalize("NFC", decode(file.read(), encoding)))
    if max(map(len, lines)) > MOST_TEXT_CHARACTERS:
        raise UnreadableError(TEXT_TOO_LONG)
    for number, line in enumerate([*map(str.strip, lines), ""], 1):
        try:
            if line and not line.startswith("#"):
                rows.append(line.split("\t"))
                if len(rows[-1]) != 10:
                    raise ValueError(f"it has {len(rows[-1])} tab-separated columns, not 10")
            elif rows and not line:
                documents[-1].add_sentence(rows)
                rows = []
            elif comment := _COMMENT.match(line):
                name = comment[1].lower().removeprefix("meta::")
                if name.startswith("newdoc") and documents[-1].sentences:
                    documents.append(_Document())
                if comment[2]:
                    name = "id" if name.startswith("newdoc") else "language" if name == "lang" else name
                    documents[-1].fields[name] = comment[2]
        except ValueError as error:
            raise InputError(
                f"{file.name}, at or just before line {number}, is not CoNLL-U with dependency trees: {error}. "
                "Mend it, or give the plain text."
            ) from error
    for number, document in enumerate(documents, 1):
        yield document.record(str(number) if len(documents) > 1 else None)


def _check_tree(heads: list[int]) -> None:
    rooted = {0}
    for word in range(1, len(heads) + 1):
        path: set[int] = set()
        while word not in rooted:
            if word in path or not 0 < word <= len(heads):
                raise ValueError("the sentence's heads do not form a tree")
            path.add(word)
            word = heads[word - 1]
        rooted |= path
