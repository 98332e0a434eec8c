"""Write docs/commands.md from the commands' own help."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from typer.main import get_command

from whowrote.cli import app
from whowrote.storage import write_text

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
OPENING = """# Commands

Results go to standard output, and notes and progress to standard error. The exit status is 0, or 2 for input that you
must mend. Every command takes `--help`. `python scripts/build_commands.py` writes this page.
"""


def commands(group: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each command that can be run, with its whole name."""
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix}{name} ")
        elif not command.hidden:
            yield prefix + name, command


def reference() -> str:
    found = dict(commands(get_command(app)))
    index = [(f"[`{name}`](#{name.replace(' ', '-')})", _help(command)[0]) for name, command in found.items()]
    return "\n".join([OPENING, _table("command", index), *(_section(*named) for named in found.items())])


def _section(name: str, command: Any) -> str:
    context = command.context_class(command, info_name=name)
    records = [record for parameter in command.params if (record := parameter.get_help_record(context))]
    usage = " ".join(["whowrote", name, *command.collect_usage_pieces(context)]).replace("{", "").replace("}", "")
    parts = [f"## {name}\n", f"```\n{usage}\n```\n", *(f"{paragraph}\n" for paragraph in _help(command))]
    table = _table("argument or option", [(f"`{form}`", meaning) for form, meaning in records])
    return "\n".join([*parts, table] if records else parts)


def _help(command: Any) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in (command.help or "").split("\n\n")]


def _table(heading: str, rows: list[tuple[str, str]]) -> str:
    lines = [" | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) for row in rows]
    return "".join(f"| {line} |\n" for line in [f"{heading} | meaning", "--- | ---", *lines])


if __name__ == "__main__":
    write_text(PAGE, reference())
