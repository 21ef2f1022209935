from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from algorithms import Graph, layout
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Layout, with the share of a node's k neighbours that are among the k drawn nearest to it"
SCORED_NODES = 2000


def neighbours_kept(graph: Graph, drawing: Any) -> float:
    points = np.array(drawing)
    tree, (indptr, neighbours, _, _) = KDTree(points), graph.adjacency
    shares = []
    for node in np.random.default_rng(0).choice(np.flatnonzero(~graph.isolated), SCORED_NODES):
        own = neighbours[indptr[node] : indptr[node + 1]]
        nearest = np.asarray(tree.query(points[node], len(own) + 1)[1])
        shares.append(np.isin(own, nearest[nearest != node][: len(own)]).mean())
    return float(np.mean(shares))


def races(seed: int) -> Iterator[Race]:
    for name, graph in (
        *inputs.real("ca-GrQc.txt", "PGPgiantcompo.graph"),
        inputs.planted(25, 200, 10, seed),
    ):
        theirs, score = inputs.as_igraph(graph), partial(neighbours_kept, graph)
        peers = {
            "DrL": Entrant(theirs.layout_drl, score),
            "Fruchterman-Reingold": Entrant(theirs.layout_fruchterman_reingold, score),
        }
        ours = Entrant(partial(layout, graph, seed), score)
        yield Race(f"{name}, {graph.node_count:,} nodes", ours, peers, "kept")
