from collections.abc import Iterator

from algorithms import Graph, generators
from algorithms.methods.cut_clustering.tree import cut_tree
from benchmarks import inputs
from benchmarks.race import Entrant, Race

TITLE = "Gomory-Hu cut tree"


def _race(name: str, graph: Graph) -> Race:
    theirs = inputs.as_igraph(graph)
    return Race(
        name,
        Entrant(lambda: cut_tree(graph), lambda tree: float(tree[1].sum())),
        {"igraph": Entrant(theirs.gomory_hu_tree, lambda tree: sum(tree.es["flow"]))},
        measure="tree weight",
    )


def races(seed: int) -> Iterator[Race]:
    for name, graph in (
        *inputs.real("football.gml", "polblogs.gml", "power.gml"),
        inputs.planted(10, 100, 10, seed),
        ("ring of 150 cliques", generators.ring_of_cliques(150, 6)),
    ):
        yield _race(name, graph)
