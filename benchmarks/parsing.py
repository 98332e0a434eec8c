"""Time whowrote's parsing against a loop over spaCy's default nlp(text), with the same pipeline and an empty cache.

    python benchmarks/parsing.py CORPUS --tokens 1000000

The two sides share no process, and each one's time includes importing spaCy and loading the pipeline.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from whowrote.corpus import read_corpus
from whowrote.corpus.passages import cut
from whowrote.corpus.texts import Text
from whowrote.grammar import parse_texts
from whowrote.grammar.pipelines import pipeline_for
from whowrote.parallel import cores

TOKENS_A_WORD = 1.17
LONGEST = 10_000
"""Characters. Longer texts are cut for both sides, since spaCy refuses a whole novel."""


def spacy_loop(texts: list[Text], pipeline: Path) -> int:
    import spacy

    nlp = spacy.load(pipeline)
    return sum(len(nlp(text.text)) for text in texts)


def whowrote(texts: list[Text], pipeline: Path) -> int:
    with tempfile.TemporaryDirectory() as cache:
        Path(cache, "pipelines").symlink_to(pipeline.parent)
        os.environ["WHOWROTE_CACHE"] = cache
        return sum(len(parse or ()) for parse in parse_texts(texts))


def timed(side: Callable[[list[Text], Path], int], texts: list[Text], pipeline: Path) -> tuple[int, float]:
    started = time.perf_counter()
    return side(texts, pipeline), time.perf_counter() - started


def sample(corpus: Path, language: str, tokens: int) -> list[Text]:
    """Distinct texts only, since whowrote would parse a repeated one once."""
    texts: dict[str, Text] = {}
    words = 0
    for whole in read_corpus(corpus, authored=False).texts:
        for start, end in cut(whole.text, len(whole.text) // LONGEST + 1) if whole.language == language else ():
            if (part := whole.text[start:end]) not in texts:
                texts[part] = Text(whole.id, part, language=language)
                words += texts[part].words
            if words * TOKENS_A_WORD >= tokens:
                return list(texts.values())
    raise SystemExit(f"{corpus} has only about {words * TOKENS_A_WORD:,.0f} tokens in {language}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--tokens", type=int, default=1_000_000)
    parser.add_argument("--language", default="en")
    arguments = parser.parse_args()
    if (found := pipeline_for(arguments.language)) is None:
        parser.error(f"{arguments.language} has no pipeline")
    chosen = sample(arguments.corpus, arguments.language, arguments.tokens)
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        loop = process.submit(timed, spacy_loop, chosen, found.path).result()
    ours = timed(whowrote, chosen, found.path)
    print("| | tokens | seconds | tokens a second |\n|---|---|---|---|")
    for label, (count, seconds) in (("loop over `nlp(text)`", loop), (f"whowrote, cores: {cores()}", ours)):
        print(f"| {label} | {count:,} | {seconds:.1f} | {count / seconds:,.0f} |")
    print(f"\n{loop[1] / ours[1]:.2f} times as fast, with {found.name} {found.version}")
