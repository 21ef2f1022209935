from collections.abc import Iterator

import numpy as np

from algorithms import Graph, generators
from algorithms.methods.min_cut.method import min_cut
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Minimum cut of the largest component"


def _race(name: str, whole: Graph) -> Race:
    graph = whole.subgraph(np.flatnonzero(whole.components == 0))
    return Race(
        name,
        Entrant(lambda: min_cut(graph), lambda cut: cut.weight),
        {"igraph": Entrant(inputs.as_igraph(graph).mincut, lambda cut: cut.value)},
        measure="cut weight",
    )


def races(seed: int) -> Iterator[Race]:
    for name, graph in (
        *inputs.real("football.gml", "polblogs.gml", "power.gml"),
        inputs.planted(10, 200, 20, seed),
        ("ring of 300 cliques", generators.ring_of_cliques(300, 6)),
    ):
        yield _race(name, graph)
