from collections.abc import Iterator

import networkx as nx

from algorithms import Graph, clique_percolation
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Clique percolation"


def _race(name: str, graph: Graph, k: int) -> Race:
    plain = inputs.as_networkx(graph)
    ours = Entrant(lambda: clique_percolation(graph, k).communities, len)
    peer = Entrant(lambda: list(nx.community.k_clique_communities(plain, k)), len)
    return Race(f"{name}, k = {k}", ours, {"NetworkX": peer}, "communities")


def races(seed: int) -> Iterator[Race]:
    for name, graph in (
        *inputs.real("football.gml", "ca-GrQc.txt", "PGPgiantcompo.graph"),
        inputs.planted(100, 30, 14, seed),
    ):
        for k in (3, 4):
            yield _race(name, graph, k)
    for name, graph in inputs.real("ca-HepPh.txt"):
        yield _race(name, graph, 5)
