"""Build, for each case of some suites, resources that have not seen it.

Usage: python scripts/leave_out.py FOLDER POPULATION CASES OUT

CASES holds SUITE/CASE/known/AUTHOR folders. OUT/SUITE/CASE gets a calibration fitted without the case's corpora and,
for a case across languages, profiles built without its authors. OUT/corpus-out/SUITE/CASE has profiles built without
its whole corpus.
"""

import shutil
import sys
from pathlib import Path

import build_profiles
import fit_calibration

from whowrote.calibration.posterior import FILE_NAME

CORPORA = {
    "pan18": "fan-fiction",
    "pan19": "fan-fiction",
    "fanfiction": "fan-fiction",
    "c50": "c50",
    "news": "c50",
    "few-shot": "imdb62",
    "reviews": "imdb62",
    "cross-topic": "reddit-ct",
    "forum": "reddit-ct",
    "blogs": "blogs",
    "disguise": "disguise",
    "greek": "greek",
    "latin": "latin",
    "messages": "sms",
    "novels": "novels",
    "speeches": "parl-ca-es",
}
"""By what a suite's, a case's or an author's name begins with."""
ACROSS = ("novels", "parl-ca-es")


def corpora_of(case: Path) -> list[str]:
    names = [case.parent.name, case.name, *(author.name for author in case.glob("known/*"))]
    return sorted({corpus for start, corpus in CORPORA.items() for name in names if f"{name}-".startswith(f"{start}-")})


def write_all(drawn: tuple, means: build_profiles.Means, cases: Path, out: Path) -> None:
    for case in sorted(cases.glob("*/*")):
        name, corpora = case.relative_to(cases), corpora_of(case)
        if not corpora:
            continue
        without, across = out / "without" / "+".join(corpora), corpora[0] in ACROSS
        if not without.exists():
            fit_calibration.write(*drawn, without, corpora)
            if across:
                build_profiles.write(means, without, corpora)
        (out / name).mkdir(parents=True, exist_ok=True)
        shutil.copy(without / FILE_NAME, out / name)
        if across:
            shutil.copytree(without, out / "corpus-out" / name, dirs_exist_ok=True)
            # A case with outsiders does not name them, but the full case of the same name does.
            known = (cases / "cross-language" / case.name / "known").iterdir()
            build_profiles.write(means, out / name, [author.name for author in known])


if __name__ == "__main__":
    folder, population, cases, out = map(Path, sys.argv[1:])
    write_all(fit_calibration.draw(folder, population), build_profiles.measure(folder), cases, out)
