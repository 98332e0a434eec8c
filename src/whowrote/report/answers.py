"""An attribution as rows, and as a table for the terminal."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from whowrote.corpus import Skipped
from whowrote.corpus.texts import abridged
from whowrote.report.tables import as_text, shown
from whowrote.tasks.answers import Attribution


def percent(probability: float) -> str:
    """No probability is shown as certain."""
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


def answer_rows(result: Attribution) -> list[dict[str, Any]]:
    return [
        {
            "id": answer.id,
            "language": answer.language,
            "words": answer.words,
            "author": answer.author,
            "verdict": answer.verdict,
            "outsider": answer.outsider,
            "first": answer.ranking[0].author,
            "first_probability": answer.ranking[0].probability,
            "second": answer.ranking[1].author,
            "second_probability": answer.ranking[1].probability,
            "notes": " ".join(answer.notes),
        }
        for answer in result.documents
    ]


def answer_table(result: Attribution) -> str:
    rows = [
        {"text": answer.id, "language": answer.language, "words": answer.words, "verdict": answer.verdict}
        | ({} if answer.outsider is None or result.case.closed else {"none of these": percent(answer.outsider)})
        | {"if a candidate wrote it": ", ".join(f"{name} {percent(share)}" for name, share in answer.ranking[:3])}
        for answer in result.documents
    ]
    return as_text(rows) + footnotes(((answer.id, answer.notes) for answer in result.documents), result.skipped)


def footnotes(notes: Iterable[tuple[str, Sequence[str]]], skipped: Sequence[Skipped]) -> str:
    """Each note once, after the ids of the texts that it holds for."""
    holders: dict[str, list[str]] = defaultdict(list)
    for id_, own in notes:
        for note in own:
            holders[note].append(id_)
    lines = [
        f"{abridged(ids, 3)}{f' ({len(ids):,} texts)' if len(ids) > 3 else ''}: {note}" for note, ids in holders.items()
    ]
    lines += [str(entry) for entry in skipped]
    return "".join(["\n" * bool(lines), *(f"\n{shown(line)}" for line in lines)])
