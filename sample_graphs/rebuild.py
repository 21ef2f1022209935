"""Write the sample files again: `python sample_graphs/rebuild.py` (needs scikit-learn).

Links name samples, so a released sample must not change. Use this to add one.
"""

from pathlib import Path
from typing import Any

import networkx as nx
from sklearn.datasets import load_digits
from sklearn.neighbors import kneighbors_graph

from algorithms import Graph, as_graph, generators


def karate() -> Graph:
    club = nx.karate_club_graph()
    # Zachary's paper numbers the members from 1.
    return as_graph(nx.relabel_nodes(club, {node: node + 1 for node in club}), weighted=False)


def southern_women() -> Graph:
    source = nx.davis_southern_women_graph()
    for _, attributes in source.nodes(data=True):
        attributes["kind"] = "event" if attributes.pop("bipartite") else "woman"
    return as_graph(source)


def digits(count: int = 500, neighbours: int = 5) -> Graph:
    data = load_digits()
    links = as_graph(kneighbors_graph(data.data[:count], neighbours))
    shown = data.target[:count].tolist()
    names = [f"{digit} (#{place + 1})" for place, digit in enumerate(shown)]
    return Graph(names, links.edges, links.weights, {"digit": shown})


def write(graph: Graph, path: Path) -> None:
    def value(item: Any) -> str:
        return f'"{item}"' if isinstance(item, str) else f"{item:g}"

    lines = ["graph ["]
    for node, name in enumerate(graph.names):
        extra = "".join(f" {key} {value(column[node])}" for key, column in graph.attributes.items())
        lines.append(f'node [ id {node} label "{name}"{extra} ]')
    for (source, target), weight in zip(graph.edges.tolist(), graph.weights, strict=True):
        extra = f" weight {weight:g}" if graph.weighted else ""
        lines.append(f"edge [ source {source} target {target}{extra} ]")
    path.write_text("\n".join([*lines, "]\n"]), encoding="ascii")


if __name__ == "__main__":
    for name, graph in {
        "textbook": as_graph(["AB", "AC", "BC", "BD", "DE", "DF", "DG", "EF", "FG"]),
        "karate": karate(),
        "les-miserables": as_graph(nx.les_miserables_graph()),
        "florentine": as_graph(nx.florentine_families_graph()),
        "southern-women": southern_women(),
        "digits": digits(),
        "ring-of-cliques": generators.ring_of_cliques(30, 5),
        "barbell": generators.barbell(6, 2),
        "planted": generators.planted_partition(4, 20, 6, 1, seed=1),
        "planted-faint": generators.planted_partition(4, 32, 6, 4, seed=1),
        "random": generators.random_graph(100, 150, seed=1),
    }.items():
        write(graph, Path(__file__).with_name(f"{name}.gml"))
