import itertools
from collections.abc import Iterator
from functools import partial

import networkit
import networkx as nx
from sknetwork.clustering import Louvain

from algorithms import Graph, louvain, modularity
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Louvain"


def _race(name: str, graph: Graph, seed: int) -> Race:
    score, seeds = partial(modularity, graph), itertools.count(seed)
    kit, matrix = inputs.as_networkit(graph), inputs.as_matrix(graph)
    lean = Louvain(modularity="newman", return_probs=False, return_aggregate=False)
    peers = {
        "NetworKit": Entrant(
            lambda: networkit.community.PLM(kit).run().getPartition(),
            lambda found: score(found.getVector()),
        ),
        "igraph": Entrant(
            inputs.as_igraph(graph).community_multilevel, lambda found: score(found.membership)
        ),
        "scikit-network": Entrant(lambda: lean.fit_predict(matrix), score),
    }
    if graph.edge_count < 15_000:
        plain = inputs.as_networkx(graph)
        peers["NetworkX"] = Entrant(
            lambda: nx.community.louvain_communities(plain, seed=seed),
            lambda found: nx.community.modularity(plain, found),
        )
    ours = Entrant(lambda: louvain(graph, seed=next(seeds)), lambda run: run.modularity)
    return Race(name, ours, peers)


def races(seed: int) -> Iterator[Race]:
    for name, graph in (
        *inputs.real("ca-GrQc.txt", "email-Eu-core.txt", "polblogs.gml", "PGPgiantcompo.graph"),
        *inputs.real("facebook_combined.txt", "ca-HepPh.txt"),
        inputs.planted(20, 100, 10, seed),
        inputs.planted(50, 200, 20, seed),
        inputs.planted(200, 500, 20, seed),
    ):
        yield _race(name, graph, seed)
