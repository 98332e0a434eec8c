"""The tutorials run, and the manual names only commands, options and pages that exist."""

import re
import runpy
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from typer.main import get_command

from whowrote import read_corpus
from whowrote.cli import app
from whowrote.storage import RESOURCES

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)
each_page = pytest.mark.parametrize("document", PAGES, ids=lambda path: path.name)


def blocks(document, language):
    return [code for marked, code in FENCED.findall(document.read_text("utf-8")) if marked == language]


def mentioned_commands(markdown):
    fenced = [line for _, code in FENCED.findall(markdown) for line in code.replace("\\\n", " ").splitlines()]
    inline = [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", FENCED.sub("", markdown))]
    for line in fenced + inline:
        # A comment, a pipe, or a gloss after several spaces is not part of the command.
        if found := re.search(r"(?:^|[$&;|] |=\S+ )whowrote (.+?)(?= {3}| #| \| | > | &&|$)", line.strip()):
            yield found[1].split()


def faults(words):
    command = get_command(app)
    while words and hasattr(command, "commands") and words[0][0].islower():
        if words[0] not in command.commands:
            return [words[0]]
        command, words = command.commands[words[0]], words[1:]
    real = {"-h", "--help"} | {name for option in command.params for name in option.opts + option.secondary_opts}
    options = [found[1] for word in words if (found := re.match(r"\[?(--?[a-z][\w-]*)", word))]
    return [option for option in options if option not in real]


def anchors(document):
    headings = re.findall(r"^#+ (.+)", FENCED.sub("", document.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def follow(tutorial, run):
    """Run each line of the shell blocks in the current folder, and give each command's output."""
    printed = {}
    for line in "".join(blocks(DOCS / tutorial, "sh")).splitlines():
        program, *arguments = shlex.split(line)
        if program == "whowrote":
            printed[" ".join(arguments)] = run(*arguments).stdout
        else:
            subprocess.run([program, *arguments], check=True)
    return printed


def column(table, heading):
    """The first word under a heading, in each text's row."""
    top, *rows = table.partition("\n\n")[0].splitlines()
    return [row[top.rindex(heading) :].split()[0] for row in rows]


def test_the_checker_finds_what_does_not_exist():
    markdown = (
        "`whowrote atribute a`\n```\n$ whowrote explore map a --mfw 5 --mwf=5   with --any\n```\n`whowrote cache x`"
    )
    assert [faults(words) for words in mentioned_commands(markdown)] == [["--mwf"], ["atribute"], ["x"]]


@each_page
def test_commands_and_options_exist(document):
    mentioned = mentioned_commands(document.read_text("utf-8"))
    assert {" ".join(words): wrong for words in mentioned if (wrong := faults(words))} == {}


@each_page
def test_relative_links_resolve(document):
    prose = re.sub(r"`[^`\n]+`", "", FENCED.sub("", document.read_text("utf-8")))
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)", prose):
        name, _, anchor = link.partition("#")
        target = document.parent / name if name else document
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_command_reference_is_current():
    expected = runpy.run_path(str(ROOT / "scripts" / "build_commands.py"))["reference"]()
    assert (DOCS / "commands.md").read_text("utf-8") == expected, "Run: python scripts/build_commands.py"


def test_the_tutorials_script_gives_the_research_corpus_layout(real_corpus, tmp_path, monkeypatch):
    corpus = real_corpus("federalist")
    papers = sorted(corpus.rglob("*.txt"), key=lambda path: path.name)
    book = "".join(
        f"FEDERALIST No. {number}\nMADISON\nTo the People of the State of New York:\n{path.read_text()}\nPUBLIUS\n"
        for number, path in enumerate(papers, 1)
    )
    monkeypatch.chdir(tmp_path)
    Path("federalist.txt").write_text(book, "utf-8")
    [script] = blocks(DOCS / "tutorial.md", "python")
    exec(script, {})
    Path("federalist.txt").unlink()
    cut, expected = ({text.id: text.text[:300] for text in read_corpus(path).texts} for path in (tmp_path, corpus))
    assert cut == expected


def test_the_federalist_tutorial(real_corpus, run, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(real_corpus("federalist"), tmp_path / "case"))
    printed = follow("tutorial.md", run)
    asked, missing = printed["attribute known disputed"], printed["attribute without-madison disputed"]
    for table in asked, printed["attribute known disputed --topic-free"]:
        assert column(table, "likeliest") == ["Madison"] * 12
    before, after = ([int(cell.strip("<>%")) for cell in column(table, "none of these")] for table in (asked, missing))
    assert sum(after) > sum(before)
    assert "fp51.txt" in Path("federalist.html").read_text("utf-8")


def test_the_tutorial_across_languages(run, tmp_path, monkeypatch):
    """The demo stands in for the reader's own case, with a few lines of model-written German as the reference."""
    monkeypatch.chdir(shutil.copytree(RESOURCES / "demo", tmp_path / "case"))
    Path("reference").mkdir()
    Path("reference/notice.txt").write_text(
        "Die Bibliothek bleibt am Montag geschlossen, weil die Heizung erneuert wird. Entliehene Bücher können am "
        "Eingang abgegeben werden. Wer eine Frist verlängern möchte, ruft bitte vormittags an. Wir danken allen "
        "Lesern für ihre Geduld und hoffen, dass die Arbeiten bis zum Dienstag beendet sind.",
        "utf-8",
    )
    printed = follow("tutorial-across-languages.md", run)
    assert (column(printed["demo"], "language")[3], column(printed["demo"], "likeliest")[3]) == ("de", "Quill")
    assert "compared across languages" in printed["demo"]
    assert "notice.txt" in Path("case.html").read_text("utf-8")
