"""What `explore` finds, as rows and sentences, and as the files that stylo and Gephi read."""

from collections.abc import Iterable, Sequence
from typing import Any

from whowrote.arrays import Doubles, Row
from whowrote.corpus import plural
from whowrote.report.tables import as_csv, csv_lines, shown
from whowrote.tasks.explore.contrast import Contrast
from whowrote.tasks.explore.mapping import TextMap
from whowrote.tasks.explore.rolling import Rolling
from whowrote.tasks.explore.trees import Tree

_DELTAS = {"burrows": "Burrows's Delta", "eder": "Eder's Delta", "cosine": "Cosine Delta"}


def map_basis(found: TextMap, kind: str) -> str:
    """How a picture of this kind was made."""
    options = found.options
    amount = f"{found.steps[0]:,} to {found.steps[-1]:,}" if kind == "consensus" else f"{found.used:,}"
    parts = {
        f"{amount} {'listed' if options.words else 'most frequent'} {found.counting.name}": True,
        f"from rank {options.start_at:,}": options.start_at > 1,
        f"culled at {options.culling:g}%": options.culling > 0,
        "z-scored" if kind == "pca" else _DELTAS[options.distance]: True,
        f"{options.linkage.replace('ward', 'Ward')} linkage": kind in ("dendrogram", "consensus"),
        f"strength {options.strength:g}": kind == "consensus",
    }
    return ", ".join(part for part, holds in parts.items() if holds)


def map_summary(found: TextMap) -> str:
    joined, could = found.agreement()
    summary = f"{plural(len(found.samples), 'text')}; {map_basis(found, 'dendrogram')}."
    if could:
        summary += f" Of the {could:,} whose author has another, {joined:,} first join only that author's."
    return summary


def map_rows(found: TextMap) -> list[Row]:
    """In the order of the tree. A map in the plane adds its coordinates."""
    kind, rows = found.options.kind, []
    plane = found.pca if kind == "pca" else found.mds if kind == "mds" else None
    for leaf in (found.consensus if kind == "consensus" else found.dendrogram).order:
        sample, nearest = found.samples[leaf], found.nearest[leaf]
        row: dict[str, Any] = {"text": sample.name, "author": sample.author, "words": sample.words}
        row |= {"nearest": found.samples[nearest].name, "distance": float(found.distances[leaf, nearest])}
        rows.append(row | (dict(zip("xy", plane.points[leaf].tolist(), strict=True)) if plane else {}))
    return rows


def map_files(found: TextMap) -> dict[str, str]:
    names, options = [sample.name for sample in found.samples], found.options
    percents, features = 100 * found.counts.frequencies().T, found.features
    nodes = [
        {"Id": sample.name, "Label": sample.name, "Author": sample.author, "Words": sample.words, "File": sample.id}
        for sample in found.samples
    ]
    edges = [{"Source": names[a], "Target": names[b], "Weight": w, "Type": "Undirected"} for a, b, w in found.links()]
    return {
        "nodes.csv": as_csv(nodes),  # First, since the corpus reader knows the others by it.
        "frequencies.csv": _csv_table("feature", features, names, percents),
        "distances.csv": _csv_table("text", names, names, found.distances),
        "edges.csv": as_csv(edges),
        "dendrogram.nwk": newick(found.dendrogram, names),
        "consensus.nwk": newick(found.consensus, names),
        "wordlist.txt": "".join(f"{shown(feature)}\n" for feature in features),
        "table_with_frequencies.txt": _r_table(features, names, percents),
        f"distance_table_{found.used}mfw_{options.culling:g}c.txt": _r_table(names, names, found.distances),
    }


def newick(tree: Tree, names: Sequence[str]) -> str:
    """A dendrogram has the lengths of its branches, and a consensus the support of its forks."""
    parts = {leaf: "'" + shown(name).replace("'", "''") + "'" for leaf, name in enumerate(names)}
    heights = tree.heights
    for node, (children, height, support) in enumerate(tree.forks, tree.leaves):
        inner = ",".join(
            parts.pop(child) + ("" if support else f":{height - heights[child]:.6g}") for child in children
        )
        parts[node] = f"({inner}){support:.3g}" if support else f"({inner})"
    return parts.popitem()[1] + ";\n"


def _csv_table(corner: str, rows: Sequence[str], columns: Sequence[str], values: Doubles) -> str:
    return csv_lines([[corner, *columns], *([name, *row.tolist()] for name, row in zip(rows, values, strict=True))])


def _r_table(rows: Sequence[str], columns: Sequence[str], values: Doubles) -> str:
    """As R's write.table has it: spaces between cells, names in quotes, and no head for the rows' names."""

    def quoted(names: Iterable[str]) -> list[str]:
        return ['"' + shown(name).replace("\\", "\\\\").replace('"', '\\"') + '"' for name in names]

    lines = ([name, *map("{:.15g}".format, row.tolist())] for name, row in zip(quoted(rows), values, strict=True))
    return "".join(" ".join(line) + "\n" for line in (quoted(columns), *lines))


def rolling_summary(found: Rolling) -> str:
    return (
        f"{plural(len(found.windows), 'window')} of {found.window:,} words, {found.step:,} apart, by the method "
        f"{found.method}. A joint may be up to a window away from where it is given."
    )


def stretch_rows(found: Rolling) -> list[Row]:
    return [stretch._asdict() for stretch in found.stretches]


def window_rows(found: Rolling) -> list[Row]:
    return [
        {"start": start, "end": end, "candidate": answer.ranking[0].author, "verdict": answer.verdict}
        | {"outsider": answer.outsider}
        | {f"p({author})": share for author, share in zip(found.authors, row, strict=True)}
        for (start, end, answer), row in zip(found.windows, found.probabilities.tolist(), strict=True)
    ]


def contrast_summary(found: Contrast) -> str:
    ours, theirs = (f"{name} ({plural(len(points), 'segment')})" for name, points in (found.primary, found.secondary))
    return f"Craig's Zeta of {found.unit}: {ours} against {theirs}, in segments of about {found.segment:,} words."


def spaced(feature: str) -> str:
    """A space at the edge of a run of characters would not be seen."""
    return feature.replace(" ", "␣") if feature != feature.strip() else feature


def marker_rows(found: Contrast, most: int | None = None) -> list[Row]:
    sides = (found.primary, found.preferred), (found.secondary, found.avoided)
    return [{"favours": cloud.name} | marker._asdict() for cloud, markers in sides for marker in markers[:most]]


def placement_rows(found: Contrast) -> list[Row]:
    """The mean place of each group's and each questioned text's segments."""
    return [
        {"text": cloud.name, "segments": len(cloud.points)}
        | dict(zip(("preferred", "avoided"), cloud.centre, strict=True))
        for cloud in (found.primary, found.secondary, *found.questioned)
    ]
