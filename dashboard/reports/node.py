"""What the communities report says about one node."""

import numpy as np

from algorithms.profiles import offers
from algorithms.result import DERIVED_PARTITION
from algorithms.words import listing
from dashboard.reports.report import Report
from dashboard.stories import palette
from dashboard.stories.numbers import decimal
from dashboard.stories.scene import Action, Row, Section, Table
from dashboard.stories.story import MOST_SPOTLIT

MOST_ROWS = 200


class NodeSections:
    def __init__(self, report: Report, node: int) -> None:
        self.report, self.node = report, node

    def sections(self, actions: list[Action]) -> list[Section]:
        node, slots = self.node, palette.slots_by_label(self.report.result)
        name, labels = self.report.graph.names[node], self.report.result.labels
        homes = [
            self.report.community_name(label) for label in self.report.result.memberships[node]
        ]
        home, *others = found = offers(self.report.graph, labels, node, self.report.resolution)
        text = (
            f"{'Node ' * name[:1].isdigit()}{name} has degree "
            f"{decimal(self.report.graph.degrees[node])}, and is in "
        )
        text += f"community {listing(homes)}." if homes else "no community."
        if others and others[0].gain > 1e-12:
            text += (
                f" Moving it to {self._label_name(others[0].community)} would raise Q by "
                f"{decimal(others[0].gain, 3)}."
            )
        elif others:
            text += " No move would raise Q."
        rows = [
            Row(
                [
                    self._label_name(each.community),
                    decimal(each.link),
                    self.report.numbers.text(each.gain),
                ],
                "its own" * (each is home),
                slot=int(slots[each.community]),
                nodes=np.flatnonzero(labels == each.community)[:MOST_SPOTLIT].tolist(),
            )
            for each in found[:MOST_ROWS]
        ]
        links = Table(["Community", "Links", "ΔQ if it moved"], rows)
        facts = [
            Row([key, str(values[node])])
            for key, values in self.report.graph.attributes.items()
            if values[node] is not None
        ]
        return [
            Section(f"Node {name}", text, verdict=True, actions=actions),
            Section(
                "Links into each community",
                DERIVED_PARTITION * (self.report.result.cover is not None),
                table=links,
            ),
            *(
                [Section("Attributes", table=Table(["Attribute", "Value"], facts, "ll"))]
                if facts
                else []
            ),
        ]

    def _label_name(self, label: int) -> str:
        held = self.report.result.memberships[int(np.argmax(self.report.result.labels == label))]
        return self.report.community_name(held[0]) if held else "none"
