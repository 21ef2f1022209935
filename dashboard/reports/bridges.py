"""The report on what joins the communities."""

import numpy as np

from algorithms.profiles import bridges
from algorithms.result import DERIVED_PARTITION
from algorithms.words import count
from dashboard.reports.report import Report, reports
from dashboard.stories.links import ToNode
from dashboard.stories.numbers import decimal
from dashboard.stories.scene import EdgeLook, NodeLook, Row, Scene, Section, Table
from dashboard.stories.story import Telling

MOST_ROWS = 100
MOST_RINGED = 5


@reports("bridges", "Bridges")
class BridgesReport(Report):
    def __init__(self, telling: Telling) -> None:
        super().__init__(telling)
        self.found = bridges(self.graph, self.result.labels)
        self.on_node = ToNode({"report": "communities", "focus": None})
        if len(self.found.edges):
            self.sections = [self._nodes(), self._edges()]
        else:
            self.sections = [Section("Bridges", "No edge joins two communities.", verdict=True)]

    def picture(self) -> Scene:
        edge_looks, node_looks = (
            self.stage.edge_looks(EdgeLook.DIM),
            self.stage.node_looks(NodeLook.DIM),
        )
        few = len(self.found.edges) <= 300
        edge_looks[self.found.edges] = EdgeLook.STRONG if few else EdgeLook.PLAIN
        node_looks[self.found.nodes] = NodeLook.PLAIN
        node_looks[self.found.nodes[:MOST_RINGED]] = NodeLook.RING
        return self.plain_result(edge_looks=edge_looks, node_looks=node_looks)

    def _home(self, node: int) -> str:
        held = self.result.memberships[node]
        return self.community_name(held[0]) if held else "none"

    def _nodes(self) -> Section:
        found, names = self.found, self.graph.names
        shares = found.outward / self.graph.degrees[found.nodes]
        colours = self.plain_result().colours
        assert colours is not None
        assert self.on_node
        rows = [
            Row(
                [
                    names[node],
                    decimal(found.outward[at]),
                    f"{shares[at]:.0%}",
                    str(found.reached[at]),
                ],
                slot=int(colours[node]),
                nodes=[node],
                changes=self.on_node(node),
            )
            for at, node in enumerate(found.nodes[:MOST_ROWS].tolist())
        ]
        what = "Weight" if self.graph.weighted else "Edges"
        return Section(
            "Bridging nodes",
            f"Of {count(len(found.nodes), 'node')} with edges into another community, "
            f"{self.stage.called(found.nodes[0])} reaches out the most. "
            + DERIVED_PARTITION
            * (self.result.cover is not None),
            verdict=True,
            table=Table(
                ["Node", f"{what} out", "Of its own", "Communities reached"],
                rows,
                footer=_more(len(found.nodes)),
                sortable=True,
            ),
        ).exporting(
            lambda: {
                "node": [names[node] for node in found.nodes],
                "community": [self._home(node) for node in found.nodes],
                "weight out": found.outward.tolist(),
                "share of degree": shares.tolist(),
                "communities reached": found.reached.tolist(),
            }
        )

    def _edges(self) -> Section:
        edges, shares = self.found.edges, self.found.shares
        ends = self.graph.edges[edges]
        rows = [
            Row(
                [self.stage.edge_name(edge), " – ".join(map(self._home, pair)), f"{share:.0%}"],
                nodes=pair,
            )
            for edge, pair, share in zip(
                edges[:MOST_ROWS], ends[:MOST_ROWS].tolist(), shares, strict=False
            )
        ]
        return Section(
            "Bridging edges",
            f"Of {count(self.graph.edge_count, 'edge')}, {len(edges):,} run between communities. "
            "An edge with a share of 100% is the only link between its two.",
            table=Table(
                ["Edge", "Communities", "Share"], rows, "lrr", _more(len(edges)), sortable=True
            ),
        ).exporting(
            lambda: {
                "source": [self.graph.names[node] for node in ends[:, 0]],
                "target": [self.graph.names[node] for node in ends[:, 1]],
                "source community": [self._home(node) for node in ends[:, 0]],
                "target community": [self._home(node) for node in ends[:, 1]],
                "weight": np.asarray(self.graph.weights[edges]).tolist(),
                "share": shares.tolist(),
            }
        )


def _more(total: int) -> str:
    return f"The download has all {total:,}." if total > MOST_ROWS else ""
