"""The report on the measures of a result: of the whole partition, or of one community."""

from typing import NamedTuple

import numpy as np

from algorithms.measures.communities import community_measures
from algorithms.measures.quality import partition_measures
from algorithms.parameters import Number
from algorithms.result import DERIVED_PARTITION
from dashboard.reports import readings
from dashboard.reports.readings import Reading
from dashboard.reports.report import Report, reports
from dashboard.stories.numbers import decimal
from dashboard.stories.scene import Control, EdgeLook, NodeLook, Row, Scene, Section, Table
from dashboard.stories.story import MOST_SPOTLIT, Telling

MOST_ROWS = 200
# More lit edges than this merge into a blot.
MOST_LIT = 120


class Column(NamedTuple):
    field: str
    heading: str = ""
    """Empty for those that only the download has room for."""
    places: int | None = None
    """Ratios have fixed decimal places, so that a column lines up."""

    def text(self, value: float) -> str:
        if self.places is None or np.isnan(value):
            return decimal(value)
        return f"{value:,.{self.places}f}"


COLUMNS = (
    Column("size", "Size"),
    Column("density", "Inner density", 3),
    Column("inner_weight"),
    Column("cut", "Cut"),
    Column("volume", "Volume"),
    Column("conductance", "Conductance", 3),
    Column("expansion", "Expansion", 2),
    Column("sparsity"),
    Column("normalised_sparsity"),
    Column("pieces"),
)


@reports(
    "measures",
    "Result",
    Number("focus", "Community", "The one to measure.", 1, whole=True, unset="all"),
)
class MeasuresReport(Report):
    def __init__(self, telling: Telling) -> None:
        super().__init__(telling)
        focus = self.options["focus"]
        self.focus: int | None = focus - 1 if focus and focus <= len(self.result.groups) else None
        self.each = community_measures(self.graph, self.result.groups)
        self.on_node = self._to_community_of
        if self.focus is None:
            whole = partition_measures(self.graph, self.result.labels)
            read = readings.of_partition(whole, self.numbers, self.resolution)
            text = DERIVED_PARTITION * (self.result.cover is not None)
        else:
            read = readings.of_community(self.graph, self.each, self.focus, self.numbers)
            text = "S is the community, and R is the rest of the graph."
        self.sections = [
            self._summary(text, read),
            self._communities(),
            *(Section(each.name, each.how, formulas=each.formulas) for each in read),
        ]

    def picture(self) -> Scene:
        scene = self.plain_result()
        if self.focus is not None:
            scene.node_looks = self.stage.node_looks(NodeLook.DIM)
            scene.node_looks[self.result.groups[self.focus]] = NodeLook.PLAIN
            ends_inside = (scene.node_looks[self.graph.edges] == NodeLook.PLAIN).sum(axis=1)
            crossing = int((ends_inside == 1).sum())
            cut = EdgeLook.LIT if crossing <= MOST_LIT else EdgeLook.PLAIN
            scene.edge_looks = np.array([EdgeLook.DIM, cut, EdgeLook.PLAIN])[ends_inside]
            name, slot = self.community_name(self.focus), int(self.result_slots[self.focus])
            scene.legend = [
                (slot, f"community {name}"),
                ("lit", "its cut")
                if cut == EdgeLook.LIT
                else ("text", f"grey: its cut, {crossing:,} edges"),
            ]
        return scene

    def _to_community_of(self, node: int) -> dict[str, str | None]:
        held = self.result.memberships[node]
        return {"focus": str(held[0] + 1) if held else None}

    def _summary(self, text: str, read: list[Reading]) -> Section:
        offered = sorted({*self.listed[:MOST_ROWS], *([] if self.focus is None else [self.focus])})
        options = [(str(label + 1), f"community {self.community_name(label)}") for label in offered]
        chosen = "" if self.focus is None else str(self.focus + 1)
        values = [(name, value, each) for each in read for name, value in each.values.items()]
        rows = [
            Row([name, "≤ " * each.is_bound + decimal(value), each.better])
            for name, value, each in values
        ]
        return Section(
            "Measures",
            text,
            controls=[Control("focus", "Of", chosen, [("", "the whole partition"), *options])],
            table=Table(["Measure", "Value", "Better"], rows, footer="The formulas are below."),
        ).exporting(
            lambda: {
                "measure": [name for name, _, _ in values],
                "value": [value for _, value, _ in values],
                "upper bound only": [each.is_bound for _, _, each in values],
            }
        )

    def _communities(self) -> Section:
        shown = [column for column in COLUMNS if column.heading]
        rows = [
            Row(
                [
                    self.community_name(label),
                    *(each.text(getattr(self.each, each.field)[label]) for each in shown),
                ],
                chosen=label == self.focus,
                slot=int(self.result_slots[label]),
                nodes=self.result.groups[label][:MOST_SPOTLIT].tolist(),
                changes={"focus": None if label == self.focus else str(label + 1)},
            )
            for label in self.listed[:MOST_ROWS]
        ]
        more = f"The download has all {len(self.listed):,}." * (len(self.listed) > MOST_ROWS)
        return Section(
            "Each community",
            "Click one for all of its measures, with their formulas."
            if rows
            else "There are no communities to measure.",
            table=Table(["Name", *(each.heading for each in shown)], rows, "", more, sortable=True)
            if rows
            else None,
        ).exporting(
            lambda: {
                "community": [self.community_name(label) for label in self.listed],
                **{
                    field.replace("_", " "): getattr(self.each, field)[self.listed].tolist()
                    for field, *_ in COLUMNS
                },
            }
        )
