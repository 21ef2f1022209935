"""The story of spectral clustering: matrices, spectrum, embedding, rule, and back."""

from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.measures.matrices import degree_matrix
from algorithms.methods.spectral.eigen import laplacian_matrix, tensions
from algorithms.methods.spectral.method import ALL_VECTOR_RULES, TWO_WAY_RULES, Attempt, suggested_k
from algorithms.parameters import Number
from algorithms.words import count
from dashboard.stories import palette
from dashboard.stories.formula import Math, math, over
from dashboard.stories.methods.spectral.charts import (
    blocks_chart,
    matrix_chart,
    space_chart,
    spectrum_chart,
)
from dashboard.stories.methods.spectral.embedding import Line, Plane, spread, symbol
from dashboard.stories.methods.spectral.rules import RULE_LINE, RuleScenes
from dashboard.stories.numbers import decimal
from dashboard.stories.scene import Beat, Chart, Control, EdgeLook, NodeLook, Row, Scene, Table
from dashboard.stories.story import Story, Telling, tells

MOST_OTHER_COMPONENTS = 8


@tells(
    "spectral",
    Number("vector", "Eigenvector", "The one that colours the nodes.", 2, whole=True, default=2),
    Number("across", "Across", "The vector on the horizontal axis.", 1, whole=True, default=2),
    Number("up", "Up", "The vector on the vertical axis.", 1, whole=True, default=3),
)
class SpectralStory(Story):
    code = (
        "build the Laplacian from A and D",
        "find its lowest eigenvalues, and choose k",
        "place each node by the eigenvectors",
        "group the nodes there",
    )
    tall_charts = True

    def __init__(self, telling: Telling) -> None:
        super().__init__(telling)
        by_component: dict[int, list[Attempt]] = {}
        for each in self.result.steps:
            by_component.setdefault(int(each.members[0]), []).append(each)
        self.beats = [Beat(self._start, 3)]
        redraws: dict[str, Chart] = {}
        if by_component:
            first, *others = by_component.values()
            self._tell_component(first)
            self.beats += [
                Beat(partial(self._other, each), 2.5) for each in others[:MOST_OTHER_COMPONENTS]
            ]
            self.coloured_charts["matrix"] = blocks_chart(
                self.graph, self.result.labels, self.result_slots
            )
            self.beats.append(Beat(self._blocks, 4, "Blocks"))
            redraws = self.coloured_charts
        self.beats.append(self.result_beat(chart="matrix", redraws=redraws))

    def _tell_component(self, tries: list[Attempt]) -> None:
        self.attempt = attempt = _chosen(tries)
        self.part = self.graph.subgraph(attempt.members)
        self.order = np.arange(self.part.node_count)
        self.letter = "ν" if attempt.spectrum.normalised else "λ"
        available = len(attempt.spectrum.values)
        self.vector = min(self.options["vector"], available) - 1
        self.verdict_slots = self._verdict_slots(attempt)
        self.points = attempt.spectrum.embedding(
            max(attempt.k, 4) if not attempt.spectrum.tau else attempt.k
        )
        self.line = Line(self.stage, attempt.members, self.points[:, 1], "x₂")
        uses_all = self.result.settings["rule"] in ALL_VECTOR_RULES
        self._choose_axes(uses_all)

        self.charts["matrix"] = self._matrix("Adjacency matrix A", self.part.matrix)
        self.beats += [
            Beat(self._adjacency, 3.5, "Matrices"),
            Beat(self._degrees, 2.5),
            Beat(self._laplacian, 4),
            *([Beat(partial(self._second_try, tries), 5)] if len(tries) > 1 else []),
            Beat(self._spectrum, 4.5, "Spectrum"),
            Beat(self._tension, 4.5),
        ]
        self.charts["spectrum"] = spectrum_chart(attempt, self.vector, len(self.beats) - 1)
        self.beats.append(Beat(self._on_line, 4, "Embedding"))
        if uses_all and self.plane:
            self.beats.append(Beat(self._on_plane, 3.5))
        self.coloured_charts: dict[str, Chart] = {}
        if self.points.shape[1] >= 4:
            chart = partial(space_chart, self.part.names, self.points, (1, 2, 3))
            self.charts["space"] = chart(np.zeros_like(self.order))
            self.coloured_charts["space"] = chart(self.verdict_slots[attempt.verdict.labels])
            self.beats += [Beat(self._in_space, 4)] if uses_all else []
        RuleScenes(self).add()
        self.beats.append(Beat(self._back, 3.5, "Back to the graph"))

    def _verdict_slots(self, attempt: Attempt) -> Ints:
        """The colour of each of the rule's groups: its colour in the result, if it is kept."""
        slots = palette.slots_for(range(attempt.k), attempt.k)
        if attempt.kept:
            slots[attempt.verdict.labels] = self.result_slots[self.result.labels[attempt.members]]
        return slots

    def _choose_axes(self, uses_all: bool) -> None:
        attempt = self.attempt
        # With k = 2 the first vector is constant, so the rule itself sees only the line.
        in_plane = uses_all and (attempt.k > 2 or bool(attempt.spectrum.tau))
        last = attempt.k if in_plane else self.points.shape[1]
        first = 1 if attempt.spectrum.tau else 2
        self.plane: Plane | None = None
        self.axis_controls: list[Control] = []
        if last > first:
            across, up = (int(np.clip(self.options[key], first, last)) for key in ("across", "up"))
            if self.options["up"] > last and up == across:
                up -= 1
            self.plane = Plane(self.stage, attempt, self.points, (across - 1, up - 1))
            choices = [(str(each), symbol("x", each - 1)) for each in range(first, last + 1)]
            self.axis_controls = [
                Control("across", "Across", str(across), choices),
                Control("up", "Up", str(up), choices),
            ]
        self.rule_view: Line | Plane = self.plane if in_plane and self.plane else self.line

    def _matrix(self, title: str, matrix: object) -> Chart:
        return matrix_chart(title, matrix, self.graph, self.attempt.members, self.order)

    def _at_home(self, scene: Scene, colours: Ints | None = None) -> Scene:
        """The scene on the graph's own layout, with the other components dimmed."""
        members = self.attempt.members
        node_looks = self.stage.node_looks(NodeLook.DIM)
        node_looks[members] = NodeLook.PLAIN
        dimmed = node_looks[self.graph.edges[:, 0]] == NodeLook.DIM
        return replace(
            scene,
            node_looks=node_looks,
            edge_looks=np.where(dimmed, EdgeLook.DIM, EdgeLook.PLAIN),
            colours=None if colours is None else spread(self.stage, members, colours),
        )

    def _around_hub(self, scene: Scene) -> Scene:
        """The scene with the best-connected node, which serves as the example, brought out."""
        scene, hub = self._at_home(scene), self.attempt.members[self._hub]
        assert scene.node_looks is not None
        assert scene.edge_looks is not None
        scene.node_looks[hub] = NodeLook.HALO
        scene.edge_looks[(self.graph.edges == hub).any(axis=1)] = EdgeLook.LIT
        return replace(scene, chart="matrix", cursors={"matrix": self._hub})

    @property
    def _hub(self) -> int:
        return int(self.part.degrees.argmax())

    def _start(self) -> Scene:
        sentence = (
            "Give every node a number, so that neighbours get nearly the same. The best ways to do "
            "that are the eigenvectors of a matrix, the Laplacian, and in them the communities "
            "stand apart. Press Play to build it."
        )
        if self.graph.components.any():
            components = count(int(self.graph.components.max()) + 1, "component")
            sentence += f" This graph has {components}, and each is solved on its own."
        formula = math('"make " Σ_"edges" w ( x_u − x_v )^2 " small"')
        return Scene(sentence, formulas=[formula], chart="matrix", line=0)

    def _adjacency(self) -> Scene:
        name, links = (
            self.part.names[self._hub],
            int(np.diff(self.part.adjacency.indptr)[self._hub]),
        )
        entry = "the edge's weight" if self.graph.weighted else "1"
        sentence = (
            "The adjacency matrix A has a row and a column for each of "
            f"{count(len(self.order), 'node')}, "
            f"with {entry} where two are joined. The row of {name} lists its "
            f"{count(links, 'neighbour')}."
        )
        first_arc = self.part.adjacency.indptr[self._hub]
        other = self.part.names[self.part.adjacency.neighbours[first_arc]]
        formula = math(
            "A ({} , {}) = {}", name, other, decimal(self.part.adjacency.weights[first_arc])
        )
        return self._around_hub(Scene(sentence, "Adjacency", [formula], line=0))

    def _degrees(self) -> Scene:
        name, degree = self.part.names[self._hub], decimal(self.part.degrees[self._hub])
        busiest = np.argsort(-self.part.degrees, kind="stable")[:60]
        scene = Scene(
            "The degree matrix D holds each row's sum on the diagonal, and zeros elsewhere. "
            f"The largest degree is {degree}, at {name}.",
            "Degrees",
            [math("D ({} , {}) = Σ_v A ({} , v) = {}", name, name, name, degree)],
            line=0,
            legend=[("text", "numbers: degrees")],
            badges={
                int(self.attempt.members[node]): decimal(self.part.degrees[node], 3)
                for node in busiest
            },
            redraws={"matrix": self._matrix("Degree matrix D", degree_matrix(self.part))},
        )
        return self._around_hub(scene)

    def _laplacian(self) -> Scene:
        spectrum, part, hub = self.attempt.spectrum, self.part, self._hub
        matrix = laplacian_matrix(part, normalised=spectrum.normalised)
        arc = part.adjacency.indptr[hub]
        other, weight = int(part.adjacency.neighbours[arc]), decimal(part.adjacency.weights[arc])
        names, entry = (part.names[hub], part.names[other]), decimal(float(matrix[hub, other]))
        sentence = (
            "The Laplacian is D − A: degrees on the diagonal, and a negative entry for every edge."
        )
        formulas = [math("L = D − A"), math("L ({} , {}) = {}", *names, entry)]
        if spectrum.normalised:
            sentence += (
                " Dividing each entry by the root of both degrees keeps hubs from dominating."
            )
            degrees = math("√ ({} ⋅ {})", *(decimal(part.degrees[each]) for each in (hub, other)))
            formulas = [
                math('N = D^"−½" ( D − A ) D^"−½"'),
                math("N ({} , {}) = − {} = {}", *names, over(weight, degrees), entry),
            ]
        title = "Normalised Laplacian N" if spectrum.normalised else "Laplacian L = D − A"
        scene = Scene(
            sentence, "Laplacian", formulas, line=0, redraws={"matrix": self._matrix(title, matrix)}
        )
        return self._around_hub(scene)

    def _second_try(self, tries: list[Attempt]) -> Scene:
        plain, again = tries
        winner = "regularised" if self.attempt is again else "first"
        rows = [
            Row(
                [name, str(each.k), f"{each.largest_share:.0%}", decimal(each.gain, 3)],
                chosen=each is self.attempt,
            )
            for name, each in (("As it is", plain), ("Regularised", again))
        ]
        scene = Scene(
            f"Used as it is, this matrix puts {plain.largest_share:.0%} of the nodes in one "
            "community, "
            "as happens when small groups dangle from a core. So it is solved again with τ added "
            f"to every degree. The {winner} answer has the higher Q, and is shown from here on.",
            "Dangling groups",
            [math('D + τ I , τ = "mean degree" = {}', decimal(again.spectrum.tau))],
            Table(["Laplacian", "k", "Largest", "Gain in Q"], rows),
            0,
            chart="spectrum",
        )
        by_size = np.argsort(np.argsort(-np.bincount(plain.verdict.labels), kind="stable"))
        return self._at_home(scene, np.minimum(by_size, palette.SLOTS - 1)[plain.verdict.labels])

    def _spectrum(self) -> Scene:
        attempt, values, letter = self.attempt, self.attempt.spectrum.values, self.letter
        gap = suggested_k(values, len(self.order))
        sentence = "Each low eigenvalue stands for a group that is cheap to cut off."
        formulas = [math("{} = {}", symbol(letter, 1), decimal(values[1], 6))]
        if gap >= 2:
            sentence += f" The widest gap comes after {gap} of them, which suggests k = {gap}."
            high, low = decimal(values[gap]), decimal(values[gap - 1])
            names = symbol(letter, gap), symbol(letter, gap - 1)
            formulas.append(
                math(
                    "{} − {} = {} − {} = {}",
                    *names,
                    high,
                    low,
                    decimal(values[gap] - values[gap - 1]),
                )
            )
        if self.result.settings["rule"] in TWO_WAY_RULES:
            sentence += " This rule always cuts in two."
        elif self.result.settings["k"]:
            sentence += f" The settings ask for {attempt.k} here."
        if attempt.spectrum.repeated:
            sentence += (
                " The second eigenvalue is repeated, so the pictures that follow are one of many."
            )
        return self._at_home(Scene(sentence, "Spectrum", formulas, line=1, chart="spectrum"))

    def _tension(self) -> Scene:
        spectrum, column = self.attempt.spectrum, self.vector
        vector: Floats = np.zeros(self.graph.node_count)
        vector[self.attempt.members] = spectrum.vectors[:, column]
        strain = tensions(self.graph, vector)
        top, name = int(strain.argmax()), symbol("x", column)
        ends = [decimal(each, 3) for each in vector[self.graph.edges[top]]]
        total = math('x^"T" L x = Σ w ( x_u − x_v )^2 = {}', decimal(float(strain.sum())))
        equals = "" if spectrum.tau else f", which is the eigenvalue {symbol(self.letter, column)}"
        scene = Scene(
            f"Colour the nodes by {name}{', the Fiedler vector' * (column == 1)}. Each edge is a "
            f"spring, tense when its ends differ. {self.stage.edge_name(top)} is the tensest, and "
            f"all tensions add up to {decimal(float(strain.sum()))}{equals}.",
            "Eigenvector",
            [
                math(
                    '"tension" = {} ⋅ ( {} − {} )^2 = {}',
                    decimal(self.graph.weights[top]),
                    ends[0],
                    f"({ends[1]})" if ends[1].startswith("−") else ends[1],
                    decimal(strain[top], 3),
                ),
                total if spectrum.tau else math("{} = {}", total, symbol(self.letter, column)),
            ],
            line=2,
            legend=[("ramp", f"{name}, negative to positive"), ("width", "tension")],
            edge_widths=self.stage.widths_by_score(strain),
            edge_labels={
                edge: decimal(strain[edge], 2)
                for edge in (range(len(strain)) if len(strain) <= 12 else [top])
                if strain[edge] > 1e-12
            },
            badges=self._values(spectrum.vectors[:, column]),
            chart="spectrum",
            controls=[
                Control(
                    "vector",
                    "Eigenvector",
                    str(column + 1),
                    [(str(each + 1), symbol("x", each)) for each in range(1, len(spectrum.values))],
                )
            ],
        )
        return self._at_home(scene, palette.ramp(spectrum.vectors[:, column]))

    def _values(self, vector: Floats) -> dict[int, str]:
        members = self.attempt.members.tolist() if len(vector) <= 20 else []
        return {node: decimal(value) for node, value in zip(members, vector.round(4), strict=False)}

    def _on_line(self) -> Scene:
        vector, names = self.points[:, 1], self.part.names
        low, high = int(vector.argmin()), int(vector.argmax())
        scene = Scene(
            f"Slide each node to its value in the Fiedler vector, from {names[low]} on the left to "
            f"{names[high]} on the right. Well-connected nodes land together. Height only keeps "
            "them from overlapping.",
            "One dimension",
            [math("x_2 ({}) = {}", names[each], decimal(vector[each])) for each in (low, high)],
            line=2,
            legend=[("ramp", "x₂, negative to positive")],
            badges=self._values(vector),
            chart="spectrum",
        )
        return self.line.show(scene, palette.ramp(vector))

    def _coordinates(self, columns: list[int]) -> Math:
        values = ", ".join(decimal(self.points[self._hub, each], 3) for each in columns)
        return math("{} → ({})", self.part.names[self._hub], values)

    def _on_plane(self) -> Scene:
        assert self.plane
        across, up = (symbol("x", each) for each in self.plane.axes)
        sentence = (
            f"With {across} across and {up} up, each node is a point in the plane. A second "
            "vector parts groups that the first left together."
        )
        sentence += " Here every node's coordinates are scaled to length 1." * bool(
            self.attempt.spectrum.tau
        )
        scene = Scene(
            sentence,
            "Two dimensions",
            [self._coordinates(self.plane.axes)],
            line=2,
            legend=[("ramp", f"{across}, negative to positive")],
            chart="spectrum",
            controls=self.axis_controls,
        )
        return self.plane.show(scene, palette.ramp(self.points[:, self.plane.axes[0]]))

    def _in_space(self) -> Scene:
        return replace(
            self._on_plane(),
            sentence="Every further vector adds a dimension. Drag to turn these three. The rule "
            f"works with the first {self.attempt.k} vectors.",
            heading="Three dimensions",
            formulas=[self._coordinates([1, 2, 3])],
            legend=(),
            controls=(),
            chart="space",
            enlarged=True,
        )

    def _back(self) -> Scene:
        attempt = self.attempt
        labels = self.graph.components + attempt.k
        labels[attempt.members] = attempt.verdict.labels
        found = count(len(np.unique(attempt.verdict.labels)), "group")
        sentence = f"The nodes glide back to the graph, keeping the {found} found in the embedding."
        sentence += " They do not raise Q, so this component stays whole." * (not attempt.kept)
        scene = Scene(
            sentence, "Back", [self.modularity_formula(labels)], line=RULE_LINE, chart="spectrum"
        )
        return self._at_home(scene, self.verdict_slots[attempt.verdict.labels])

    def _other(self, tries: list[Attempt]) -> Scene:
        attempt = _chosen(tries)
        done = self.graph.components <= self.graph.components[attempt.members[0]]
        outcome = (
            f"divides into {attempt.k}"
            if attempt.kept
            else "stays whole, since dividing it does not raise Q"
        )
        return Scene(
            f"The component {self.stage.group_name(attempt.members)} is solved in the same "
            f"way, and {outcome}.",
            "Next component",
            [math("ΔQ = {}", self.numbers.math(attempt.gain))],
            line=RULE_LINE,
            colours=np.where(done, self.result_slots[self.result.labels], palette.NEUTRAL),
        )

    def _blocks(self) -> Scene:
        labels = self.result.labels
        ends = labels[self.graph.edges]
        inside = int((ends[:, 0] == ends[:, 1]).sum())
        return Scene(
            "Sort the matrix's rows and columns by community, and the edges gather in blocks "
            "on the "
            f"diagonal: {inside:,} of the {count(self.graph.edge_count, 'edge')} fall inside one.",
            "Blocks",
            [self.modularity_formula(labels)],
            line=RULE_LINE,
            colours=self.coloured(self.result_slots[labels]),
            chart="matrix",
            redraws=self.coloured_charts,
        )


def _chosen(tries: list[Attempt]) -> Attempt:
    return next((each for each in tries if each.kept), tries[0])
