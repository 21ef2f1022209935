from collections.abc import Iterator

from algorithms import Graph, generators
from algorithms.methods.exact_modularity.method import exact_modularity
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Exact modularity, to a proven optimum"


def _race(name: str, graph: Graph) -> Race:
    theirs = inputs.as_igraph(graph)
    return Race(
        name,
        Entrant(lambda: exact_modularity(graph, time_limit=None), lambda run: run.modularity),
        {"igraph": Entrant(theirs.community_optimal_modularity, lambda found: found.modularity)},
    )


def races(seed: int) -> Iterator[Race]:
    # The inputs are small because igraph's time grows steeply and it has no time limit.
    for name, graph in (
        *inputs.real("karate.gml", "lesmis.gml"),
        inputs.planted(4, 10, 6, seed, mixing=0.15),
        ("random, 45 edges", generators.random_graph(22, 45, seed)),
        ("ring of 10 cliques", generators.ring_of_cliques(10, 5)),
    ):
        yield _race(name, graph)
