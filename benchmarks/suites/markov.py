from collections.abc import Iterator

import markov_clustering
import numpy as np

from algorithms import Graph, Result, markov
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Markov clustering"
# Up to here the peer may be quicker on a dense matrix, so it runs both ways.
DENSE_UP_TO = 1500


def _race(name: str, graph: Graph) -> Race:
    def peer(matrix: object) -> Entrant:
        return Entrant(
            lambda: markov_clustering.get_clusters(markov_clustering.run_mcl(matrix)),
            lambda found: Result.overlapping(graph, list(map(np.array, found))).modularity,
        )

    peers = {"markov_clustering": peer(inputs.as_matrix(graph))}
    if graph.node_count <= DENSE_UP_TO:
        peers["markov_clustering, dense"] = peer(graph.matrix.toarray())
    return Race(name, Entrant(lambda: markov(graph), lambda run: run.modularity), peers)


def races(seed: int) -> Iterator[Race]:
    for name, graph in (
        *inputs.real("football.gml", "email-Eu-core.txt", "power.gml", "ca-GrQc.txt"),
        inputs.planted(100, 30, 12, seed),
    ):
        yield _race(name, graph)
