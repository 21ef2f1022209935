"""The table of all methods, and the heat map of how far they agree."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from algorithms import METHODS, Graph, agreement
from algorithms.comparison import Trial
from algorithms.measures.known import against_known
from algorithms.measures.quality import partition_measures
from algorithms.result import DERIVED_PARTITION
from algorithms.words import duration, listing
from dashboard.comparing.pair import KNOWN
from dashboard.stories import figures
from dashboard.stories.numbers import decimal
from dashboard.stories.palette import listed_communities
from dashboard.stories.scene import Changes, Chart, Control, Row, Section, Table

Columns = dict[str, list[Any]]


def overview(
    graph: Graph, trials: Sequence[Trial], known: str | None, groupings: Sequence[str]
) -> list[Section]:
    trials = sorted(trials, key=lambda each: list(METHODS).index(each.method.name))
    ran = [each for each in trials if each.result]
    columns = _columns(graph, ran, known)
    best = int(np.argmax(columns["Q"])) if ran and graph.edge_count else None
    rival = KNOWN if known else "louvain" if best is None else ran[best].method.name
    rows = [
        Row(
            [_cell(name, values[place]) for name, values in columns.items()],
            "*" * (trial.result is not None and trial.result.cover is not None),
            changes=_pair(trial.method.name, rival),
        )
        for place, trial in enumerate(ran)
    ]
    rows += [
        Row(
            [_cell("Method", each.method.title), *["–"] * (len(columns) - 1)],
            f"about {duration(each.seconds)}" if each.seconds else "not run",
            changes={"page": None, "method": each.method.name},
        )
        for each in trials
        if each.skipped
    ]
    options = [("", "none"), *((name, name) for name in groupings)]
    table = Section(
        "Every method, with its default settings",
        _verdict(columns, known) if best is not None else "",
        verdict=True,
        controls=[Control("known", "Known grouping", known or "", options)] if groupings else [],
        table=Table(list(columns), rows, footer=_footer(trials), sortable=True),
    ).exporting(lambda: columns)
    return [table, *([_agreement(graph, ran, known)] if len(ran) > 1 else [])]


def _columns(graph: Graph, ran: Sequence[Trial], known: str | None) -> Columns:
    results = [each.result for each in ran if each.result]
    measures = [partition_measures(graph, each.labels) for each in results]
    columns: Columns = {
        "Method": [each.method.title for each in ran],
        "Groups": [len(listed_communities(each)) for each in results],
        "Q": [each.modularity for each in results],
        "Coverage": [each.coverage for each in measures],
        "Performance": [each.performance for each in measures],
    }
    if known:
        matches = [against_known(graph, each.labels, known) for each in results]
        columns |= {"NMI": [each.nmi for each in matches], "ARI": [each.ari for each in matches]}
    for each in results:
        if getattr(each, "optimal", False):
            columns["Gap"] = [max(round(each.modularity - q, 12), 0.0) for q in columns["Q"]]
    return columns | {"Time, ms": [1000 * each.seconds for each in ran]}


def _cell(column: str, value: Any) -> str:
    if column == "Method":
        return str(value).split(",")[0]
    if column == "Groups":
        return f"{value:,}"
    if column == "Time, ms" or math.isnan(value):
        return decimal(value, 3)
    return f"{value:.3f}".replace("-0.000", "0.000").replace("-", "−")


def _verdict(columns: Columns, known: str | None) -> str:
    def leaders(measure: str) -> tuple[str, str]:
        top = max(columns[measure])
        names = [
            name
            for name, value in zip(columns["Method"], columns[measure], strict=True)
            if value >= top - 1e-9
        ]
        return f"{listing(names, 3)} {'has' if len(names) == 1 else 'have'}", f"{top:.3f}"

    who, value = leaders("Q")
    sentence = f"{who} the highest modularity ({value})"
    sentence += ", the proven optimum." if "Gap" in columns else "."
    if known and not math.isnan(columns["ARI"][0]):
        # NMI would reward a method for leaving every node alone.
        who, value = leaders("ARI")
        sentence += f" {who} the closest match to “{known}” (ARI {value})."
    return sentence + " Click a row to see it side by side."


def _footer(trials: Sequence[Trial]) -> str:
    notes = [
        "Coverage is the share of weight inside communities. Performance is the share of pairs "
        "that are joined and together, or apart and not joined. NMI and ARI are 1 for a perfect "
        "match with the known grouping; only ARI is corrected for chance, and isolated nodes "
        "are left out. "
        "Gap is the distance from the proven optimum of Q, where that was found."
    ]
    if any(each.result and each.result.cover is not None for each in trials):
        notes.append(f"* Its communities overlap or leave nodes out. {DERIVED_PARTITION}")
    if any(each.skipped for each in trials):
        notes.append("– Too slow or too large to run here. Click it for the ways that work.")
    return "\n".join(notes)


def _pair(left: str, right: str) -> Changes:
    return {"left": left, "right": right, "view": "pair"}


def _agreement(graph: Graph, ran: Sequence[Trial], known: str | None) -> Section:
    entries = [
        (each.method.name, each.method.title, each.result.labels) for each in ran if each.result
    ]
    if known:
        entries.append((KNOWN, "Known grouping", np.array(graph.attributes[known], dtype=object)))
    keys, titles, labels = zip(*entries, strict=True)
    linked = ~graph.isolated
    scores = np.ones((len(keys), len(keys)))
    for a, b in itertools.combinations(range(len(keys)), 2):
        scores[a, b] = scores[b, a] = agreement(labels[a][linked], labels[b][linked]).ari
    cells = {
        "type": "heatmap",
        "z": scores.round(3).tolist(),
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, "var(--sunken)"], [1, "var(--cold)"]],
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "text": [
            [f"{max(value, 0):.2f}".removeprefix("0").replace("1.00", "1") for value in row]
            for row in scores
        ],
        "texttemplate": "%{text}",
        "textfont": {"color": "var(--ink)", "size": 10},
        "hovertext": [[f"{row} and {column}" for column in titles] for row in titles],
        "hovertemplate": "%{hovertext}: ARI %{z}<extra></extra>",
    }
    axis = {
        "tickvals": list(range(len(keys))),
        "ticktext": [title.split(",")[0] for title in titles],
        "showgrid": False,
        "showline": False,
    }
    figure = figures.figure(
        [cells],
        axis | {"range": [-0.5, len(keys) - 0.5], "tickangle": -45},
        axis | {"range": [len(keys) - 0.5, -0.5]},
        margin={"l": 140, "r": 10, "t": 10, "b": 112},
    )
    return Section(
        "How far they agree",
        "The adjusted Rand index (ARI): 1 is the same partition, and 0 is chance. Click a cell to "
        "see the two side by side.",
        chart=Chart(
            "Agreement", figure, cells=[[_pair(row, column) for column in keys] for row in keys]
        ),
    ).exporting(lambda: {"method": titles, **dict(zip(titles, scores.tolist(), strict=True))})
