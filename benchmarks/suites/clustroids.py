from collections.abc import Iterator

import numpy as np
from scipy.sparse import csgraph

from algorithms import Graph
from algorithms.methods.clustroids.method import clustroids
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "k-median, 20 centres"
K = 20


def _on_the_hop_matrix(graph: Graph, centres: np.ndarray) -> float:
    """The usual recipe, as no graph library has this method: all hops first, then alternate."""
    hops, cost = csgraph.shortest_path(graph.matrix, unweighted=True), np.inf
    while (lower := hops[centres].min(axis=0).sum()) < cost:
        labels, cost = hops[centres].argmin(axis=0), lower
        clusters = [np.flatnonzero(labels == label) for label in range(len(centres))]
        centres = np.array([each[hops[np.ix_(each, each)].sum(0).argmin()] for each in clusters])
    return float(cost)


def _race(name: str, graph: Graph, seed: int) -> Race:
    first = np.random.default_rng(seed).choice(graph.node_count, K, replace=False)
    names = [graph.nodes[node] for node in first]
    ours = Entrant(
        lambda: clustroids(graph, objective="median", centres=names), lambda run: run.cost
    )
    peer = Entrant(lambda: _on_the_hop_matrix(graph, first), float)
    return Race(name, ours, {"SciPy's hop matrix": peer}, "cost")


def races(seed: int) -> Iterator[Race]:
    for name, graph in (
        *inputs.real("facebook_combined.txt"),
        inputs.planted(20, 100, 14, seed),
        inputs.planted(20, 200, 20, seed),
    ):
        yield _race(name, graph, seed)
