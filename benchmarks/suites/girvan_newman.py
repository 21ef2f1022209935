from collections.abc import Iterator

import networkx as nx

from algorithms import Graph, generators, girvan_newman, modularity
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Girvan-Newman, whole dendrogram"


def _race(name: str, graph: Graph) -> Race:
    theirs, plain = inputs.as_igraph(graph), inputs.as_networkx(graph)
    peers = {
        "igraph": Entrant(
            theirs.community_edge_betweenness,
            lambda tree: modularity(graph, tree.as_clustering().membership),
        )
    }
    if name == "football":
        peers["NetworkX"] = Entrant(
            lambda: list(nx.community.girvan_newman(plain)),
            lambda levels: max(nx.community.modularity(plain, level) for level in levels),
        )
    return Race(name, Entrant(lambda: girvan_newman(graph), lambda run: run.modularity), peers)


def races(seed: int) -> Iterator[Race]:
    for name, graph in (
        *inputs.real("football.gml"),
        inputs.planted(5, 24, 7, seed),
        inputs.planted(8, 40, 8, seed),
        ("random, 1,000 edges", generators.random_graph(500, 1000, seed)),
        ("ring of 60 cliques", generators.ring_of_cliques(60, 6)),
    ):
        yield _race(name, graph)
