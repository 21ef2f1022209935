"""The report on who is in each community: all of them, one of them, or one node."""

from functools import cached_property
from typing import Any

import numpy as np

from algorithms.arrays import Flags
from algorithms.evidence.flags import CommunityFlags, community_flags
from algorithms.measures.communities import CommunityMeasures, community_measures
from algorithms.parameters import Number
from algorithms.profiles import Trait, best_connected, traits
from algorithms.words import count, listing
from dashboard.parts import part_id
from dashboard.reports import colouring
from dashboard.reports.node import NodeSections
from dashboard.reports.report import Report, reports
from dashboard.stories.links import ToNode
from dashboard.stories.numbers import decimal
from dashboard.stories.scene import Action, Control, EdgeLook, NodeLook, Row, Scene, Section, Table
from dashboard.stories.story import MOST_SPOTLIT, Telling

MOST_ROWS = 200
BACK = Action("← All communities", {"focus": None, "node": None})


@reports(
    "communities",
    "Members",
    Number("focus", "Community", "The one in focus.", 1, whole=True, unset="all"),
    Number("node", "Node", "The node in focus, counted from 0.", whole=True, unset="none"),
    *colouring.OPTIONS,
)
class CommunitiesReport(Report):
    def __init__(self, telling: Telling) -> None:
        super().__init__(telling)
        focus, node = self.options["focus"], self.options["node"]
        self.groups, self.address = self.result.groups, telling.address
        self.focus: int | None = focus - 1 if focus and focus <= len(self.groups) else None
        self.node: int | None = node if node is not None and node < self.graph.node_count else None
        self.colouring = colouring.Colouring(self)
        self.on_node = ToNode({"focus": None})
        if self.node is not None:
            self.sections = NodeSections(self, self.node).sections([BACK])
        elif self.focus is not None:
            self.sections = self._about_community(self.focus)
        else:
            self.sections = [self._overview(), *self._warnings()]

    @cached_property
    def measures(self) -> CommunityMeasures:
        return community_measures(self.graph, self.groups)

    @cached_property
    def flags(self) -> CommunityFlags:
        return community_flags(self.graph, self.groups, self.resolution)

    def _warning(self, label: int) -> str:
        if self.flags.disconnected[label]:
            return f"It is in {self.measures.pieces[label]} unconnected pieces."
        if self.flags.under_limit[label]:
            return "It is under the resolution limit, so it could hide two groups."
        return ""

    def _warnings(self) -> list[Section]:
        def named(flagged: Flags) -> str:
            return listing([self.community_name(each) for each in self.listed if flagged[each]], 8)

        notes = []
        if broken := named(self.flags.disconnected):
            notes.append(f"Community {broken}: in pieces that no inner path joins.")
        if small := named(self.flags.under_limit):
            notes.append(
                f"Community {small}: less inner weight than {decimal(self.flags.limit, 3)}, the "
                "resolution limit here. Modularity can prefer one such community to two clear "
                "groups inside it. Open it as a graph to see."
            )
        return [Section("⚠ Worth a second look", " ".join(notes))] if notes else []

    def picture(self) -> Scene:
        scene = self.plain_result()
        if self.node is not None:
            touching = (self.graph.edges == self.node).any(axis=1)
            scene.node_looks = self.stage.node_looks(NodeLook.DIM)
            scene.node_looks[self.graph.edges[touching]] = NodeLook.PLAIN
            scene.node_looks[self.node] = NodeLook.HALO
            scene.edge_looks = np.where(touching, EdgeLook.STRONG, EdgeLook.DIM)
        elif self.focus is not None:
            scene.node_looks = self.stage.node_looks(NodeLook.DIM)
            scene.node_looks[self.groups[self.focus]] = NodeLook.PLAIN
            inside = (scene.node_looks[self.graph.edges] == NodeLook.PLAIN).all(axis=1)
            scene.edge_looks = np.where(inside, EdgeLook.PLAIN, EdgeLook.DIM)
            hubs = best_connected(self.graph, self.groups[self.focus])[0][:3]
            scene.node_looks[hubs] = NodeLook.RING
        return self.colouring.apply(scene)

    def _hubs(self, label: int, most: int) -> list[str]:
        hubs = best_connected(self.graph, self.groups[label])[0][:most]
        return [self.graph.names[node] for node in hubs]

    def _overview(self) -> Section:
        shown, measures = self.listed[:MOST_ROWS], self.measures
        marks = traits(self.graph, [self.groups[label] for label in shown])
        columns = ["Name", "Size", "Density", "Conductance", "Best connected", "Marked by"]
        width = len(columns) - (not any(marks))
        rows = [
            Row(
                [
                    self.community_name(label),
                    f"{len(self.groups[label]):,}",
                    _share(measures.density[label]),
                    _share(measures.conductance[label]),
                    ", ".join(self._hubs(label, 3)),
                    ", ".join(map(_briefly, marked[:2])),
                ][:width],
                "⚠" * bool(self._warning(label)),
                slot=int(self.result_slots[label]),
                nodes=self.groups[label][:MOST_SPOTLIT].tolist(),
                changes={"focus": str(label + 1)},
            )
            for label, marked in zip(shown, marks, strict=True)
        ]
        more = f"The download has all {len(self.listed):,}." * (len(self.listed) > len(shown))
        return Section(
            self.tally(len(self.listed) + int(self.graph.isolated.sum())),
            "Density is the share of a community's pairs that are joined. Conductance is the "
            "share of its edge ends that lead out, so lower is better sealed. Click a community "
            "to name it or open it, or a node to see its links.",
            table=Table(columns[:width], rows, "lrrrll", more, sortable=True),
        ).exporting(self._overview_data)

    def _overview_data(self) -> dict[str, list[Any]]:
        labels = self.listed
        marks = traits(self.graph, [self.groups[label] for label in labels])
        return {
            "community": [label + 1 for label in labels],
            "name": [self.names.get(label) for label in labels],
            "size": [len(self.groups[label]) for label in labels],
            "density": self.measures.density[labels].tolist(),
            "conductance": self.measures.conductance[labels].tolist(),
            "best connected": [", ".join(self._hubs(label, 10)) for label in labels],
            "disconnected": self.flags.disconnected[labels].tolist(),
            "under the resolution limit": self.flags.under_limit[labels].tolist(),
            "marked by": [", ".join(map(_briefly, marked)) for marked in marks],
        }

    def _about_community(self, label: int) -> list[Section]:
        members, inner = best_connected(self.graph, self.groups[label])
        title = self.names.get(label) or f"Community {label + 1}"
        own = [node for node in members.tolist() if self.result.memberships[node][0] == label]
        named = [node for node in own if f"name.{node}" in self.address]
        anchor = max(named, key=str) if named else own[0] if own else None
        naming = Control(f"name.{anchor}", "Name", self.names.get(label, ""), hint="Give it a name")
        sections = [
            Section(
                title,
                f"{count(len(members), 'node')}, gathered around {listing(self._hubs(label, 3))}. "
                f"Inner density {decimal(self.measures.density[label], 2)}, conductance "
                f"{decimal(self.measures.conductance[label], 2)}. {self._warning(label)}",
                verdict=True,
                actions=[
                    BACK,
                    Action(
                        "Open as a graph", {"graph": part_id(self.address), "report": "communities"}
                    ),
                ],
                controls=[] if anchor is None else [naming],
            )
        ]
        if marked := traits(self.graph, [members])[0]:
            rows = [Row([_subject(each), *_amounts(each)]) for each in marked[:12]]
            sections.append(
                Section(
                    "What marks it out", table=Table(["Attribute", "Here", "Whole graph"], rows)
                )
            )
        outer = self.graph.degrees[members] - inner
        shown = {self.known: self.graph.attributes[self.known]} if self.known else {}
        rows = [
            Row(
                [
                    self.graph.names[node],
                    *(
                        "" if values[node] is None else str(values[node])
                        for values in shown.values()
                    ),
                    decimal(inner[at]),
                    decimal(round(outer[at], 9)),
                ],
                nodes=[node],
                changes={"node": str(node)},
            )
            for at, node in enumerate(members[:MOST_ROWS].tolist())
        ]
        more = f"The download has all {len(members):,}." * (len(members) > MOST_ROWS)
        table = Table(
            ["Node", *shown, "Links inside", "Links out"], rows, footer=more, sortable=True
        )
        data = {
            "node": [self.graph.names[node] for node in members],
            "links inside": inner.tolist(),
            "links out": outer.tolist(),
        }
        data |= {
            f"{name} (attribute)" if name in data else name: [values[node] for node in members]
            for name, values in self.graph.attributes.items()
        }
        return [*sections, Section("Members", table=table).exporting(lambda: data)]


def _share(value: float) -> str:
    return "–" if np.isnan(value) else f"{value:.2f}"


def _subject(trait: Trait) -> str:
    return (
        f"mean {trait.attribute}" if trait.value is None else f"{trait.attribute} = {trait.value}"
    )


def _amounts(trait: Trait) -> list[str]:
    amounts = (trait.inside, trait.overall)
    return [decimal(each, 3) if trait.value is None else f"{each:.0%}" for each in amounts]


def _briefly(trait: Trait) -> str:
    return f"{_subject(trait)} ({_amounts(trait)[0]})"
