"""The story of spectral clustering: matrices, spectrum, embedding, rule, and back."""

from functools import partial

import numpy as np

from algorithms.methods.spectral.method import Attempt
from algorithms.parameters import Number
from algorithms.words import count
from dashboard.stories import palette
from dashboard.stories.formula import math
from dashboard.stories.methods.spectral.charts import blocks_chart
from dashboard.stories.methods.spectral.component import Component, chosen
from dashboard.stories.methods.spectral.matrices import MatrixScenes
from dashboard.stories.methods.spectral.rules import RULE_CODE, RuleScenes
from dashboard.stories.methods.spectral.vectors import VectorScenes
from dashboard.stories.scene import Beat, Chart, Scene
from dashboard.stories.story import Story, Telling, tells

MOST_OTHER_COMPONENTS = 8


@tells(
    "spectral",
    Number("vector", "Eigenvector", "The one that colours the nodes.", 2, whole=True, default=2),
    Number("across", "Across", "The vector on the horizontal axis.", 1, whole=True, default=2),
    Number("up", "Up", "The vector on the vertical axis.", 1, whole=True, default=3),
)
class SpectralStory(Story):
    tall_charts = True

    def __init__(self, telling: Telling) -> None:
        super().__init__(telling)
        self.code = (
            "build the Laplacian from A and D",
            "find its lowest eigenvalues, and choose k",
            "place each node by the eigenvectors",
            *RULE_CODE[self.result.settings["rule"]],
        )
        by_component: dict[int, list[Attempt]] = {}
        for each in self.result.steps:
            by_component.setdefault(int(each.members[0]), []).append(each)
        self.beats = [Beat(self._start, 3)]
        self.closing_charts: dict[str, Chart] = {}
        if by_component:
            first, *others = by_component.values()
            self.component = component = Component(self, first)
            vectors = VectorScenes(self, component)
            for phase in (MatrixScenes(self, component), vectors, RuleScenes(self, component)):
                phase.add()
            self.closing_charts = vectors.space(
                [
                    palette.css(slot)
                    for slot in component.verdict_slots[component.attempt.verdict.labels]
                ]
            )
            self.closing_charts["matrix"] = blocks_chart(
                self.graph, self.result.labels, self.result_slots
            )
            self.beats += [
                Beat(self._back, 3.5, "Back to the graph"),
                *(Beat(partial(self._other, each), 2.5) for each in others[:MOST_OTHER_COMPONENTS]),
                Beat(self._blocks, 4, "Blocks"),
            ]
        self.beats.append(self.result_beat(chart="matrix", redraws=self.closing_charts))

    def _start(self) -> Scene:
        sentence = (
            "Give every node a number, so that neighbours get nearly the same. The best ways to "
            "do that are the eigenvectors of a matrix, the Laplacian, and in them the "
            "communities stand apart. Press Play to build it."
        )
        if self.graph.components.any():
            components = count(int(self.graph.components.max()) + 1, "component")
            sentence += f" This graph has {components}, and each is solved on its own."
        formula = math('"make " Σ_"edges" w ( x_u − x_v )^2 " small"')
        return Scene(sentence, formulas=[formula], chart="matrix", line=0)

    def _back(self) -> Scene:
        attempt = self.component.attempt
        labels = self.graph.components + attempt.k
        labels[attempt.members] = attempt.verdict.labels
        found = count(len(np.unique(attempt.verdict.labels)), "group")
        sentence = f"The nodes glide back to the graph, keeping the {found} found in the embedding."
        sentence += " They do not raise Q, so this component stays whole." * (not attempt.kept)
        scene = Scene(
            sentence,
            "Back",
            [self.modularity_formula(labels)],
            line=len(self.code) - 1,
            chart="spectrum",
        )
        return self.component.at_home(scene, self.component.verdict_slots[attempt.verdict.labels])

    def _other(self, tries: list[Attempt]) -> Scene:
        attempt = chosen(tries)
        done = self.graph.components <= self.graph.components[attempt.members[0]]
        outcome = (
            f"divides into {attempt.k}"
            if attempt.kept
            else "stays whole, since dividing it does not raise Q"
        )
        return Scene(
            f"The component {self.stage.group_name(attempt.members)} is solved in the same way, "
            f"and {outcome}.",
            "Next component",
            [math("ΔQ = {}", self.numbers.math(attempt.gain))],
            line=len(self.code) - 1,
            colours=np.where(done, self.result_slots[self.result.labels], palette.NEUTRAL),
        )

    def _blocks(self) -> Scene:
        labels = self.result.labels
        ends = labels[self.graph.edges]
        inside = int((ends[:, 0] == ends[:, 1]).sum())
        return Scene(
            "Sort the matrix's rows and columns by community, and the edges gather in blocks on "
            f"the diagonal: {inside:,} of the {count(self.graph.edge_count, 'edge')} fall inside "
            "one.",
            "Blocks",
            [self.modularity_formula(labels)],
            line=len(self.code) - 1,
            colours=self.coloured(self.result_slots[labels]),
            chart="matrix",
            enlarged=True,
            redraws=self.closing_charts,
        )
