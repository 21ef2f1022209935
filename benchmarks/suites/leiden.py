import itertools
from collections.abc import Iterator
from functools import partial

import leidenalg

from algorithms import Graph, modularity
from algorithms.methods.leiden.method import leiden
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Leiden, two rounds"


def _race(name: str, graph: Graph, seed: int) -> Race:
    score, seeds, theirs = (
        partial(modularity, graph),
        itertools.count(seed),
        inputs.as_igraph(graph),
    )
    runs = {"igraph": partial(theirs.community_leiden, "modularity", n_iterations=2)}
    if graph.edge_count < 150_000:
        runs["leidenalg"] = partial(
            leidenalg.find_partition, theirs, leidenalg.ModularityVertexPartition, n_iterations=2
        )
    peers = {
        peer: Entrant(run, lambda found: score(found.membership)) for peer, run in runs.items()
    }
    ours = Entrant(lambda: leiden(graph, seed=next(seeds)), lambda run: run.modularity)
    return Race(name, ours, peers)


def races(seed: int) -> Iterator[Race]:
    for name, graph in (
        *inputs.real("ca-GrQc.txt", "email-Eu-core.txt", "PGPgiantcompo.graph"),
        *inputs.real("facebook_combined.txt", "ca-HepPh.txt"),
        inputs.planted(20, 100, 10, seed),
        inputs.planted(50, 200, 20, seed),
        inputs.planted(200, 500, 20, seed),
    ):
        yield _race(name, graph, seed)
