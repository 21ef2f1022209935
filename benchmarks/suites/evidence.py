import random
import statistics
from collections.abc import Iterator
from typing import Any

import igraph
import networkit
import numpy as np

from algorithms import Graph, louvain
from algorithms.evidence.chance import against_chance
from algorithms.evidence.scales import sweep_scale
from algorithms.evidence.seeds import stability
from algorithms.measures.quality import partition_measures
from algorithms.measures.structure import locality, node_betweenness
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Measures and evidence"
REWIRINGS = 19
SEEDS = 20


def _evidence(name: str, graph: Graph, seed: int) -> Iterator[Race]:
    peer = inputs.as_igraph(graph)

    def rewired_q() -> float:
        copy = peer.copy()
        copy.rewire(10 * copy.ecount())
        return float(copy.community_multilevel().modularity)

    yield Race(
        f"{REWIRINGS} rewirings, {name}",
        Entrant(lambda: against_chance(graph, seed, rewirings=REWIRINGS).rewired, np.mean),
        {"igraph": Entrant(lambda: [rewired_q() for _ in range(REWIRINGS)], statistics.fmean)},
        "mean Q by chance",
    )
    # The peer only makes the runs: it has no consensus, confidence or plateaus to add.
    yield Race(
        f"{SEEDS} seeds, {name}",
        Entrant(lambda: stability(graph, seed, runs=SEEDS).runs, _mean_q),
        {"igraph": Entrant(lambda: [peer.community_multilevel() for _ in range(SEEDS)], _mean_q)},
        "mean Q",
    )
    values = [point.value for point in sweep_scale(graph, seed).points]
    yield Race(
        f"{len(values)} resolutions, {name}",
        Entrant(
            lambda: sweep_scale(graph, seed).points,
            lambda points: max(point.modularity for point in points),
        ),
        {
            "igraph": Entrant(
                lambda: [peer.community_multilevel(resolution=value) for value in values],
                lambda runs: max(peer.modularity(run.membership) for run in runs),
            )
        },
        "best Q",
    )


def _mean_q(runs: list[Any]) -> float:
    return statistics.fmean(run.modularity for run in runs)


def _measures(name: str, graph: Graph, seed: int) -> Iterator[Race]:
    peer, kit, labels = inputs.as_igraph(graph), inputs.as_networkit(graph), louvain(graph).labels
    yield Race(
        f"locality, {name}",
        Entrant(lambda: locality(graph).observed, float),
        {
            "igraph": Entrant(peer.transitivity_undirected, float),
            "NetworKit": Entrant(
                lambda: networkit.globals.ClusteringCoefficient.exactGlobal(kit), float
            ),
        },
        "locality",
    )
    yield Race(
        f"node betweenness, {name}",
        Entrant(lambda: node_betweenness(graph, graph.node_count, seed).scores, np.max),
        {"igraph": Entrant(peer.betweenness, max)},
        "highest",
    )
    yield Race(
        f"intra-cluster conductance, {name}",
        Entrant(lambda: partition_measures(graph, labels).intra_conductance, float),
        measure="conductance",
    )


def races(seed: int) -> Iterator[Race]:
    igraph.set_random_number_generator(None)  # Its own generator is quicker than Python's.
    for name, graph in (*inputs.real("email-Eu-core.txt"), inputs.planted(20, 100, 10, seed)):
        simple = Graph(graph.nodes, graph.edges[~graph.is_loop], graph.weights[~graph.is_loop])
        yield from _evidence(name, simple, seed)
        yield from _measures(name, simple, seed)
    igraph.set_random_number_generator(random)
