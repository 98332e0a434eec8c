"""The thesis's Table 6.8 with universal tags, as it is headed, and with the language-specific tags that fit it.

    python benchmarks/thesis_table.py DATA_DIR [DATA_SET ...]

French is left without language-specific tags, as Stanza's French model is taken to be. See docs/benchmark.md.
"""

import sys
from dataclasses import replace

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from timing import print_table

from whowrote.api.evaluation import benchmark
from whowrote.features.documents import Document
from whowrote.grammar.parse import COLUMNS, Parse
from whowrote.models.methods import find_method


def untagged(document: Document) -> Document:
    table = document.parse.table.copy()
    table[COLUMNS.index("xpos")] = len(document.parse.strings)
    return replace(document, parse=Parse([*document.parse.strings, "_"], table))


def without_french_tags(documents: list[Document]) -> list[Document]:
    return [untagged(document) if document.language == "fr" else document for document in documents]


def with_own_tags(method: str, **parameters: str) -> object:
    return make_pipeline(FunctionTransformer(without_french_tags), find_method(method, parameters).build())


if __name__ == "__main__":
    methods = {name: name for name in ("char-svm", "upos-svm", "dtgram-svm")}
    methods |= {"xpos 3-grams": with_own_tags("xpos-svm"), "xpos DT-grams": with_own_tags("dtgram-svm", label="xpos")}
    rows = benchmark(sys.argv[1], method=methods, only=sys.argv[2:] or ["CCAT50", "PAN18", "IMDb62"]).by_dataset()
    header = ["data set", "method", "macro F1", "deviation"]
    print_table(header, ([r["dataset"], r["method"], f"{r['macro_f1']:.3f}", f"{r['macro_f1_sd']:.2f}"] for r in rows))
