import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from whowrote.cli import app

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS = [
    line
    for page in ("explore.md", "from-stylo.md")
    for line in re.findall(r"^whowrote (.*?)(?: +#.*)?$", (DOCS / page).read_text("utf-8"), re.MULTILINE)
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, text_by):
    """The files that the two pages speak of."""
    folder = tmp_path_factory.mktemp("stylo")
    files = {f"corpus/{a.title()}_{n}.txt": text_by(a, n) for a in ("ann", "bob", "cyd") for n in range(5)}
    files |= {f"{name}/Ann_{n}.txt": text_by("ann", n + 20) for name in ("secondary_set", "disputed") for n in (1, 2)}
    files |= {"book.txt": f"{text_by('ann', 30)} CHAPTER {text_by('bob', 31)}", "wordlist.txt": "the\n#a\nyou\nit\n"}
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    shutil.copytree(folder / "corpus", folder / "primary_set")
    return folder


@pytest.mark.parametrize("command", COMMANDS)
def test_the_pages_commands_run(command, folder, monkeypatch):
    monkeypatch.chdir(folder)
    done = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
    assert done.exit_code == 0 and done.stdout.strip(), done.output
    assert all((folder / name).stat().st_size for name in re.findall(r"(?:-o|--tables) (\S+)", command))


def test_a_wrong_ending_is_refused_before_any_reading(run, tmp_path):
    assert "End its name in .svg" in run("explore", "map", tmp_path / "absent", "-o", "a.jpg", status=2).stderr
