"""The report on how much the result depends on the seed."""

from functools import partial

import numpy as np

from algorithms.arrays import Ints
from algorithms.evidence.seeds import SURE_FROM, stability, stability_seconds
from algorithms.measures.agreement import agreement
from algorithms.measures.matching import match
from algorithms.result import DERIVED_PARTITION
from algorithms.words import count
from dashboard.reports.questioning import WAIT, asks_first
from dashboard.reports.report import Report, reports
from dashboard.stories import palette
from dashboard.stories.formula import math, over
from dashboard.stories.numbers import decimal
from dashboard.stories.scene import Beat, NodeLook, Row, Scene, Section, Table
from dashboard.stories.story import LEGEND_ENTRIES, MOST_SPOTLIT, Telling

TITLE = "Over many seeds"
PLAYED_RUNS = 12
MOST_ROWS = 10
MOST_BADGES = 12


@reports("stability", "Stability", WAIT)
class StabilityReport(Report):
    ends = ("Consensus", "Consensus")

    def __init__(self, telling: Telling) -> None:
        super().__init__(telling)
        method, settings = self.method, self.result.settings
        if asks_first(self, TITLE, stability_seconds(self.graph, method, settings)):
            return
        self.found = found = stability(self.graph, method=method, settings=settings)
        text = " ".join([found.verdict, *found.notes])
        self.sections = [Section(TITLE, text, verdict=True)]
        if found.distinct == 1:
            return
        self.labels = found.consensus.labels
        own_slots = palette.slots_by_label(self.result)
        self.slots = _matched(self.labels, self.result.labels, own_slots)
        self.own_names = {
            slot: self.community_name(self.listed[slot]) for slot in own_slots.tolist() if slot >= 0
        }
        """By slot, the names of the run's communities, which their matches take over."""
        self.doubtful = np.argsort(found.confidence, kind="stable")
        self.sections += [self._nodes(), self._consensus(), self._runs()]
        played = range(min(len(found.runs), PLAYED_RUNS))
        self.beats = [
            Beat(partial(self._confidence, "Press Play to see the runs one by one.")),
            *(Beat(partial(self._run, run), 1.2) for run in played),
            Beat(partial(self._confidence, ""), key="Consensus"),
        ]

    def _name(self, label: int) -> str:
        own = self.own_names.get(int(self.slots[label]))
        return own or self.stage.group_name(self.found.consensus.groups[label])

    def _confidence(self, prompt: str) -> Scene:
        confidence = self.found.confidence
        # Among hundreds of doubtful nodes, a dozen badges would single out arbitrary ones.
        unsure = np.flatnonzero(confidence < SURE_FROM)
        badged = self.doubtful[: min(len(unsure), MOST_BADGES) if len(unsure) <= 100 else 0]
        shown = palette.listed_communities(self.found.consensus)[:LEGEND_ENTRIES]
        swatches = [(int(self.slots[label]), self._name(label)) for label in shown]
        return Scene(
            f"The smaller a node, the less often it keeps this community. {prompt}".strip(),
            colours=self.coloured(self.slots[self.labels]),
            radii=self.stage.radii * (0.45 + 0.7 * confidence**2),
            badges={int(node): f"{confidence[node]:.0%}" for node in badged},
            legend=[("text", "consensus:"), *swatches, ("text", "smaller: less certain")],
        )

    def _run(self, place: int) -> Scene:
        run = self.found.runs[place]
        moved = match(self.labels, run.labels).disagreeing
        looks = self.stage.node_looks()
        if len(moved) > 2 * MOST_BADGES:
            looks = self.stage.node_looks(NodeLook.DIM)
        looks[moved] = NodeLook.PLAIN if len(moved) > 2 * MOST_BADGES else NodeLook.RING
        placed = f"puts {count(len(moved), 'node')} elsewhere than" if len(moved) else "matches"
        return Scene(
            f"This run, with Q = {decimal(run.modularity, 3)}, {placed} the consensus.",
            f"Seed {self.found.seeds[place]}",
            colours=self.coloured(_matched(run.labels, self.labels, self.slots)[run.labels]),
            node_looks=looks,
        )

    def _nodes(self) -> Section:
        confidence, names, runs = self.found.confidence, self.graph.names, len(self.found.runs)
        least = self.doubtful[0]
        rows = [
            Row(
                [names[node], f"{confidence[node]:.0%}"],
                slot=int(self.slots[self.labels[node]]),
                nodes=[node],
            )
            for node in self.doubtful[:MOST_ROWS].tolist()
        ]
        return Section(
            "Least certain nodes",
            "A run keeps a node if the node's community there and in the consensus have more than "
            "half of their members in common.",
            formulas=[
                math(
                    "confidence({}) = {} = {}",
                    names[least],
                    over("runs that keep it", "runs"),
                    over(str(round(confidence[least] * runs)), str(runs)),
                )
            ],
            table=Table(["Node", "Confidence"], rows, footer="The download has every node."),
        ).exporting(
            lambda: {
                "node": names,
                "consensus community": (self.labels + 1).tolist(),
                "confidence": confidence.tolist(),
            }
        )

    def _consensus(self) -> Section:
        consensus, sure = self.found.consensus, self.found.community_confidence
        listed, groups = palette.listed_communities(consensus), consensus.groups
        nmi = agreement(self.labels, self.result.labels).nmi
        rows = [
            Row(
                [
                    self._name(label),
                    f"{len(groups[label]):,}",
                    f"{sure[label]:.0%}",
                ],
                slot=int(self.slots[label]),
                nodes=groups[label][:MOST_SPOTLIT].tolist(),
            )
            for label in listed[: palette.SLOTS]
        ]
        more = f"The download has all {len(listed):,}." * (len(listed) > len(rows))
        return Section(
            "The consensus",
            f"Each node goes where most runs put it. That makes {count(len(listed), 'community')} "
            f"with Q = {decimal(consensus.modularity)}; against your run, NMI = {decimal(nmi, 3)}. "
            "A community has the name of its match in your run. "
            + DERIVED_PARTITION
            * (self.result.cover is not None),
            table=Table(["Community", "Size", "Confidence"], rows, footer=more, sortable=True),
        ).exporting(
            lambda: {
                "consensus community": [label + 1 for label in listed],
                "size": [len(groups[label]) for label in listed],
                "mean confidence": sure[listed].tolist(),
            }
        )

    def _runs(self) -> Section:
        found = self.found
        columns = {
            "seed": found.seeds,
            "communities": [len(palette.listed_communities(run)) for run in found.runs],
            "Q": [run.modularity for run in found.runs],
            "NMI with the consensus": found.nmi.tolist(),
        }
        rows = [
            Row(
                [str(seed), f"{groups:,}", decimal(quality), decimal(nmi, 3)],
                chosen=seed == found.seeds[0],
                changes={"seed": str(seed), "branch": None, "report": None},
            )
            for seed, groups, quality, nmi in zip(*columns.values(), strict=True)
        ]
        return Section(
            "The runs",
            "NMI is against the consensus. Click a seed to open its run.",
            table=Table(["Seed", "Communities", "Q", "NMI"], rows, sortable=True),
        ).exporting(lambda: columns)


def _matched(labels: Ints, others: Ints, their_slots: Ints) -> Ints:
    """A slot for each label: its partner's among `others`, or else one that they leave free."""
    slots = np.full(labels.max() + 1, palette.GREY)
    partners = match(others, labels).partners
    slots[list(partners)] = their_slots[list(partners.values())]
    free = np.setdiff1d(np.arange(palette.SLOTS), their_slots)
    unmatched = np.setdiff1d(np.arange(len(slots)), list(partners))[: len(free)]
    slots[unmatched] = free[: len(unmatched)]
    return slots
