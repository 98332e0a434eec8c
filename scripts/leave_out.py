"""Build, for each case of some suites, resources that have not seen it.

Usage: python scripts/leave_out.py FOLDER CASES OUT

CASES holds SUITE/CASE/known/AUTHOR folders. OUT/SUITE/CASE gets a calibration fitted without the case's corpus and,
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
    "pan18": "pan19-dev",
    "pan19-open": "pan19-dev",
    "c50": "c50",
    "few-shot": "imdb62",
    "cross-topic": "reddit-ct",
}
ACROSS = {"novels": "novels", "speeches": "parl-ca-es"}


def write_all(drawn: tuple, means: build_profiles.Means, cases: Path, out: Path) -> None:
    for corpus in {*CORPORA.values(), *ACROSS.values()}:
        fit_calibration.write(*drawn, out / "without" / corpus, [corpus])
    for corpus in ACROSS.values():
        build_profiles.write(means, out / "without" / corpus, [corpus])
    for case in sorted(cases.glob("*/*")):
        name = case.relative_to(cases)
        corpus = CORPORA.get(case.parent.name) or ACROSS.get(case.name.partition("-")[0])
        if corpus is None:
            continue
        (out / name).mkdir(parents=True, exist_ok=True)
        shutil.copy(out / "without" / corpus / FILE_NAME, out / name)
        if corpus in ACROSS.values():
            shutil.copytree(out / "without" / corpus, out / "corpus-out" / name, dirs_exist_ok=True)
            # A case with outsiders does not name them, but the full case of the same name does.
            known = (cases / "cross-language" / case.name / "known").iterdir()
            build_profiles.write(means, out / name, [author.name for author in known])


if __name__ == "__main__":
    folder, cases, out = map(Path, sys.argv[1:])
    write_all(fit_calibration.draw(folder), build_profiles.measure(folder), cases, out)
