from collections.abc import Iterator

import numpy as np
from sklearn.cluster import AgglomerativeClustering

from algorithms import Graph, modularity
from algorithms.methods.single_link import single_link
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Single link, to 20 clusters"
K = 20


def _race(name: str, graph: Graph, seed: int) -> Race:
    # Held to the graph's edges, single link on random points breaks the ties at random too.
    points = np.random.default_rng(seed).random((graph.node_count, 2))
    model = AgglomerativeClustering(K, linkage="single", connectivity=inputs.as_matrix(graph))
    peer = Entrant(lambda: model.fit_predict(points), lambda labels: modularity(graph, labels))
    ours = Entrant(lambda: single_link(graph, K, seed), lambda run: run.modularity)
    return Race(name, ours, {"scikit-learn": peer})


def races(seed: int) -> Iterator[Race]:
    for name, graph in (
        *inputs.real("PGPgiantcompo.graph", "facebook_combined.txt"),
        inputs.planted(50, 200, 20, seed),
        inputs.planted(200, 500, 20, seed),
    ):
        yield _race(name, graph, seed)
