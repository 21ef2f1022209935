from collections.abc import Iterator

from algorithms import Graph
from algorithms.methods.greedy.method import greedy
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Greedy agglomeration"


def _race(name: str, graph: Graph) -> Race:
    fastgreedy = inputs.as_igraph(graph).simplify().community_fastgreedy
    peer = Entrant(fastgreedy, lambda tree: tree.as_clustering().modularity)
    return Race(name, Entrant(lambda: greedy(graph), lambda run: run.modularity), {"igraph": peer})


def races(seed: int) -> Iterator[Race]:
    for name, graph in (
        *inputs.real("ca-GrQc.txt", "email-Eu-core.txt", "PGPgiantcompo.graph"),
        *inputs.real("facebook_combined.txt", "ca-HepPh.txt"),
        inputs.planted(20, 100, 10, seed),
        inputs.planted(50, 200, 20, seed),
    ):
        yield _race(name, graph)
