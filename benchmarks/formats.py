"""Save plain texts as DOCX, PDF, EPUB and wrapped Windows-1252, read them back, and count the words that differ.

python benchmarks/formats.py TEXTS OUT
"""

import runpy
import sys
import textwrap
import time
from difflib import SequenceMatcher
from pathlib import Path

import pyphen

from whowrote.corpus import read_corpus

WRITERS = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "corpus" / "conftest.py"))
WIDTH, PAGE_LINES = 80, 48
HYPHENATOR = pyphen.Pyphen(lang="en_US", left=2, right=3)


def typeset(paragraph: str) -> list[str]:
    """Lines as in a book: broken at hyphens and between syllables."""
    lines = [""]
    for word in paragraph.split():
        room = WIDTH - len(lines[-1])
        if len(word) > room:
            head, hyphen, tail = word.partition("-")
            if hyphen and tail[:1].isalpha() and 0 < len(head) < room:
                lines[-1], word = lines[-1] + head + hyphen, tail
            elif word.rstrip(",.;:").isalpha() and (parts := HYPHENATOR.wrap(word, room)):
                lines[-1], word = lines[-1] + parts[0], parts[1]
            lines.append("")
        lines[-1] += word + " "
    return [line.strip() for line in lines]


def as_pdf(paragraphs: list[str]) -> bytes:
    lines = [line for paragraph in paragraphs for line in typeset(paragraph)]
    return WRITERS["pdf_bytes"]([lines[start : start + PAGE_LINES] for start in range(0, len(lines), PAGE_LINES)])


def as_wrapped(paragraphs: list[str]) -> bytes:
    text = "\n\n".join(textwrap.fill(each, 72, break_on_hyphens=False, break_long_words=False) for each in paragraphs)
    return text.replace("\n", "\r\n").encode("cp1252")


FORMATS = {
    "docx": (".docx", WRITERS["docx_bytes"]),
    "pdf": (".pdf", as_pdf),
    "epub": (".epub", lambda paragraphs: WRITERS["epub_bytes"]([paragraphs[:2], paragraphs[2:]])),
    "cp1252": (".txt", as_wrapped),
}


def main(source: Path, out: Path) -> None:
    plain = {Path(text.id).with_suffix(""): text.text.split() for text in read_corpus(source, authored=False).texts}
    total = sum(map(len, plain.values()))
    for name, (ending, write) in FORMATS.items():
        for path in source.rglob("*.txt"):
            paragraphs = [" ".join(part.split()) for part in path.read_text("utf-8").split("\n\n") if part.strip()]
            target = (out / name / path.relative_to(source)).with_suffix(ending)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(write(paragraphs))
        start = time.process_time()
        texts = read_corpus(out / name, authored=False).texts
        seconds = time.process_time() - start
        differing = sum(
            max(stop - first, other_stop - other_first)
            for text in texts
            for kind, first, stop, other_first, other_stop in SequenceMatcher(
                None, plain[Path(text.id).with_suffix("")], text.text.split()
            ).get_opcodes()
            if kind != "equal"
        )
        print(f"{name}: {len(texts)} of {len(plain)} texts in {seconds:.2f} s; {differing} of {total:,} words differ")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
