"""Two results side by side: matched colours, disagreeing nodes, and the flows between them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms import METHODS, Graph, Result, SettingError, agreement
from algorithms.arrays import Ints
from algorithms.measures.matching import Matching, match
from algorithms.parameters import Choice, Number
from algorithms.partition import encode, groups_of
from algorithms.result import DERIVED_PARTITION
from algorithms.words import count
from dashboard.address import DEFAULTS, View
from dashboard.stories import figures, palette
from dashboard.stories.numbers import decimal
from dashboard.stories.scene import Action, Chart, Control, Row, Section, Table

KNOWN = "known"
SIDES = ("left", "right")
MOST_STREAMS = 14
MOST_ROWS = 200


def side_address(address: Mapping[str, str], side: str, known: str | None) -> dict[str, str] | None:
    """The Explore address of one side, or None for the known grouping.

    `left=louvain&left.seed=3` names a side. Until it is named, the left is the run being explored.
    """
    address = {**DEFAULTS, **address}
    shared = {"graph": address["graph"], "known": known or "", "step": "result"}
    if side == "left" and side not in address:
        explored = View.parse(address)
        copied = explored.method.format(explored.settings)
        if any(key.startswith("left.") for key in address):
            copied.pop("branch", None)  # It fits only the run that it was taken in.
        address[side] = explored.method.name
        address = {f"left.{key}": text for key, text in copied.items()} | address
    other = "spectral" if address.get("left", address["method"]) == "louvain" else "louvain"
    method = address.get(side) or (KNOWN if known else other)
    if method == KNOWN:
        if not known:
            raise SettingError("This graph has no known grouping to compare with.")
        return None
    settings = {
        key.removeprefix(f"{side}."): text
        for key, text in address.items()
        if key.startswith(f"{side}.")
    }
    return settings | shared | {"method": method}


def explore_action(view: View, address: Mapping[str, str]) -> Action:
    """The way from one side to the same run on the Explore page."""
    settings = dict.fromkeys(view.settings) | view.method.format(view.settings)
    back = {
        "page": None,
        "method": view.method.name,
        "known": address.get("known"),
        "step": "result",
    }
    return Action("Explore this", back | settings)


def side_controls(side: str, view: View | None, known: str | None) -> list[Control]:
    """The choice of method, and its main settings and seed."""
    options = [(name, each.title) for name, each in METHODS.items()]
    options += [(KNOWN, f"Known: {known}")] if known else []
    controls = [Control(side, side.title(), view.method.name if view else KNOWN, options)]
    for each in view.method.parameters if view else ():
        assert view
        key, value = f"{side}.{each.name}", each.format(view.settings[each.name])
        if (each.main or each.name == "resolution") and each.applies(view.settings):
            if isinstance(each, Choice):
                controls.append(Control(key, each.label, value, list(each.options.items())))
            elif isinstance(each, Number):
                controls.append(Control(key, each.label, value, hint=each.unset))
        elif each.name == "seed":
            controls.append(Control(key, each.label, value, hint="0"))
    return controls


@dataclass(frozen=True)
class Side:
    title: str
    result: Result[Any]
    names: Mapping[int, str]
    unlabelled: Ints | None = None

    @classmethod
    def of_attribute(cls, graph: Graph, attribute: str) -> "Side":
        values = graph.attributes[attribute]
        codes = encode(values)
        result = Result[Any].overlapping(graph, groups_of(codes + 1)[1:])
        names = {label: str(values[members[0]]) for label, members in enumerate(result.groups)}
        return cls(attribute, result, names, np.flatnonzero(codes < 0))

    @property
    def labels(self) -> Ints:
        """-1 for a node that the known grouping leaves out, and for an isolated one."""
        labels = np.where(self.result.graph.isolated, -1, self.result.labels)
        labels[self.unlabelled if self.unlabelled is not None else []] = -1
        return labels

    def name_of(self, node: int) -> str:
        held = self.result.memberships[node]
        if not held:
            return "none"
        return self.names.get(held[0]) or f"no. {held[0] + 1}"


def slot_order(left: Ints, right: Ints, partners: Mapping[int, int]) -> list[int]:
    """The slot to show for each of the right side's, so that partners share a colour."""
    order = {
        int(right[b]): int(left[a]) for b, a in partners.items() if min(left[a], right[b]) >= 0
    }
    # A community with no partner takes, if it can, a colour that the left does not use.
    used = int(left.max(initial=-1)) + 1
    slots = range(max(palette.SLOTS, used, int(right.max(initial=-1)) + 1))
    spare = iter(sorted(set(slots) - set(order.values()), key=lambda slot: (slot < used, slot)))
    return [order[slot] if slot in order else next(spare) for slot in slots]


class Pair:
    def __init__(self, left: Side, right: Side) -> None:
        self.left, self.right, self.graph = left, right, left.result.graph
        self.matching: Matching = match(left.labels, right.labels)
        self.slots = [palette.slots_by_label(side.result) for side in (left, right)]
        self.order = slot_order(self.slots[0], self.slots[1], self.matching.partners)

    def sections(self) -> list[Section]:
        left, right, nodes = self.left, self.right, self.matching.disagreeing
        scores = agreement(
            *(np.where(side.labels < 0, np.nan, side.labels) for side in (left, right))
        )
        compared = self.graph.node_count - scores.left_out
        text = (
            f"They place {compared - len(nodes):,} of {count(compared, 'node')} alike. The "
            f"{len(nodes):,} that differ stand out."
            if len(nodes)
            else "They are the same partition."
        )
        text += f" Left out as isolated or unlabelled: {scores.left_out:,}." * bool(scores.left_out)
        if any(side.result.cover is not None and side.unlabelled is None for side in (left, right)):
            text += f" {DERIVED_PARTITION}"
        values = {
            "NMI": scores.nmi,
            "Adjusted MI": scores.ami,
            "Adjusted Rand": scores.ari,
            "VI": scores.vi,
        }
        summary = Table(
            list(values), [Row([decimal(round(each, 12), 3) for each in values.values()])]
        )
        rows = [
            Row([self.graph.names[node], left.name_of(node), right.name_of(node)], nodes=[node])
            for node in nodes[:MOST_ROWS].tolist()
        ]
        more = f"The download has all {len(nodes):,}." * (len(nodes) > MOST_ROWS)
        differing = Section(
            "Nodes that differ",
            table=Table(
                ["Node", left.title.split(",")[0], right.title.split(",")[0]],
                rows,
                footer=more,
                sortable=True,
            ),
        )
        return [
            Section("Agreement", text, verdict=True, table=summary).exporting(
                lambda: {name: [value] for name, value in values.items()}
            ),
            *([Section("From left to right", chart=self._sankey())] if compared else []),
            *([differing.exporting(self._differing)] if rows else []),
        ]

    def _differing(self) -> dict[str, list[str]]:
        nodes = self.matching.disagreeing.tolist()
        return {
            "node": [self.graph.names[node] for node in nodes],
            f"left: {self.left.title}": [self.left.name_of(node) for node in nodes],
            f"right: {self.right.title}": [self.right.name_of(node) for node in nodes],
        }

    def _sankey(self) -> Chart:
        flows = self.matching.flows
        # Communities past the largest few flow as "others".
        slots = np.column_stack([each[flows[:, side]] for side, each in enumerate(self.slots)])
        apart = (slots >= 0) & (flows[:, :2] < MOST_STREAMS)
        ends = np.where(apart, flows[:, :2], MOST_STREAMS) + np.array([0, MOST_STREAMS + 1])
        streams, stream_of = np.unique(ends, axis=0, return_inverse=True)
        bars, links = np.unique(streams, return_inverse=True)
        names, colours = [], []
        for bar in bars.tolist():
            place, label = divmod(bar, MOST_STREAMS + 1)
            side = (self.left, self.right)[place]
            slot = palette.GREY if label == MOST_STREAMS else int(self.slots[place][label])
            first = int(np.argmax(side.labels == label))
            names.append(
                "others" if label == MOST_STREAMS else figures.label(side.name_of(first)[:18])
            )
            colours.append(palette.css(self.order[slot] if place and slot >= 0 else slot))
        sankey = {
            "type": "sankey",
            "arrangement": "fixed",
            "valueformat": ",d",
            "textfont": {"color": "var(--ink)", "shadow": "none"},
            "node": {
                "label": names,
                "color": colours,
                "pad": 7,
                "thickness": 10,
                "line": {"width": 0},
            },
            "link": {
                "source": links[:, 0].tolist(),
                "target": links[:, 1].tolist(),
                "value": np.bincount(stream_of, flows[:, 2]).tolist(),
                "color": [_see_through(colours[source]) for source in links[:, 0]],
            },
        }
        return Chart("Flows", figures.figure([sankey], margin=dict.fromkeys("lrtb", 10)))


def _see_through(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:] if colour.startswith("#") else "8590a1")
    return f"rgba({red},{green},{blue},0.35)"
