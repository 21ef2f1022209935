import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.cluster import KMeans, spectral_clustering
from sknetwork.embedding import Spectral

from algorithms import Graph, modularity, spectral
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Spectral clustering of the largest component, k given, ten k-means starts"


def _race(name: str, whole: Graph, k: int, seed: int) -> Race:
    graph = whole.subgraph(np.flatnonzero(whole.components == 0))
    matrix, score = inputs.as_matrix(graph), partial(modularity, graph)

    def with_scikit_learn(solver: str) -> np.ndarray:
        with warnings.catch_warnings(action="ignore"):
            return spectral_clustering(matrix, n_clusters=k, eigen_solver=solver, random_state=seed)

    def with_scikit_network() -> np.ndarray:
        points = Spectral(k - 1).fit_transform(matrix)
        return KMeans(k, n_init=10, random_state=seed).fit_predict(points)

    peers = {
        "scikit-learn LOBPCG": Entrant(partial(with_scikit_learn, "lobpcg"), score),
        "scikit-network": Entrant(with_scikit_network, score),
    }
    if graph.node_count < 6000:  # Beyond that, its factorisation takes minutes.
        peers["scikit-learn ARPACK"] = Entrant(partial(with_scikit_learn, "arpack"), score)
    ours = Entrant(lambda: spectral(graph, k, seed), lambda run: run.modularity)
    return Race(f"{name}, k = {k}", ours, peers)


def races(seed: int) -> Iterator[Race]:
    for name, graph in inputs.real("email-Eu-core.txt", "facebook_combined.txt", "power.gml"):
        yield _race(name, graph, 8, seed)
    for groups, size in ((5, 200), (10, 1000), (10, 10_000)):
        yield _race(*inputs.planted(groups, size, 20, seed), groups, seed)
