"""What the report costs beside the attribution: python benchmarks/report.py KNOWN QUESTIONED [METHOD]"""

import sys
from dataclasses import replace
from time import process_time

import whowrote
from whowrote.report.case import render_report

TEXTS = 1000


def main(known: str, questioned: str, method: str = "fusion") -> None:
    corpus = whowrote.read_corpus(questioned, authored=False)
    start = process_time()
    result = whowrote.attribute(known, replace(corpus, texts=corpus.texts[:TEXTS]), method=method)
    middle = process_time()
    size = len(render_report(result).encode())
    print("| texts | attribution, CPU s | report, CPU s | report, MB |\n|---|---|---|---|")
    print(f"| {len(result.documents):,} | {middle - start:.1f} | {process_time() - middle:.1f} | {size / 1e6:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
